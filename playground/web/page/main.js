// Opens the file, and joins the parts of the page.

import { read, start } from "./api.js";
import { Board } from "./board.js";
import { Books } from "./books.js";
import { find, offer } from "./dom.js";
import { Editor } from "./editor.js";
import { RuleFile, warn } from "./file.js";
import { Game } from "./game.js";
import { Opponent } from "./opponent.js";
import { connectPanel } from "./panel.js";
import { Scoresheet } from "./scoresheet.js";

async function open() {
  const { games, words } = await start();
  const content = await read(games.length > 0 ? new URLSearchParams(location.search).get("game") : null);
  const game = new Game((findings) => editor.show(findings));
  const editor = new Editor(content.text, words, (text) => {
    void game.edit(text);
    file.showState();
  });
  const file = new RuleFile(content, editor, () => void game.edit(editor.text));
  const board = new Board(game);
  connectPanel(game, board, () => opponent.stride);
  const opponent = new Opponent(game);
  new Scoresheet(game);
  new Books(game, board, content.text);
  offerGames(games);
  await game.edit(content.text);
}

/** @param {string[]} games */
function offerGames(games) {
  const select = find("games", HTMLSelectElement);
  /** @type {[string, string][]} */
  const options = games.map((name) => [name, name]);
  offer(select, [["", "Games"], ...options]);
  select.hidden = games.length === 0;
  select.onchange = () => {
    const game = select.value;
    select.value = "";
    location.search = String(new URLSearchParams({ game }));
  };
}

open().catch(warn);
