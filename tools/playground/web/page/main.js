// Opens a draft, and joins the parts of the page.
//
// An edit passes from the `Editor` to the `Source`, which adds the parents, and on to the `Game`, which has the service
// check it. The other parts listen to the game. The page knows no rules itself: it asks the service, in `service.js`.

import { connectAssist } from "./assist.js";
import { Board } from "./board.js";
import { Books } from "./books.js";
import { connect } from "./service.js";
import { openDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { connectPgn, connectSharing } from "./exchange.js";
import { connectFileBar } from "./filebar.js";
import { Findings } from "./findings.js";
import { Gallery } from "./gallery.js";
import { Game } from "./game.js";
import { connectImporter } from "./importer.js";
import { isLink } from "./link.js";
import { tell, warn } from "./notices.js";
import { Opponent } from "./opponent.js";
import { connectPanel } from "./panel.js";
import { Playtest } from "./playtest.js";
import { Reader } from "./reader.js";
import { Scoresheet } from "./scoresheet.js";
import { Setup } from "./setup.js";
import { Source } from "./source.js";
import { Tabs } from "./tabs.js";
import { Tests } from "./tests.js";

async function open() {
  const { host, games, words } = await connect();
  const { draft, complaint } = await openDraft(host, games);
  const editor = new Editor(draft.kept.text, words);
  const source = new Source(draft, editor, host, games);
  const findings = new Findings(editor);
  const game = new Game(draft, (found, text) => findings.show(found, text));
  const board = new Board(game);
  const tabs = new Tabs();

  connectAssist(editor, source);
  connectFileBar(source, editor);
  connectPanel(game, board);
  connectSharing({ game, editor, source }, host);
  connectPgn(game);
  new Opponent(game, draft.key);
  new Scoresheet(game, draft.key);
  new Setup({ game, board, editor, tabs }, draft.key);
  new Tests(game, editor, findings);
  new Books(game, source, tabs);
  new Playtest(game, editor, source);
  new Reader(tabs, games);
  const gallery = new Gallery(host, games, connectImporter());
  if (complaint) gallery.show(complaint);

  tell("The board shows once the rules have no error.");
  await checkEachEdit(game, editor, source);
}

/**
 * Hands the game the rules now, and again whenever the text or a parent has changed.
 * @param {Game} game
 * @param {Editor} editor
 * @param {Source} source
 */
async function checkEachEdit(game, editor, source) {
  /** The rules that were last handed over, unless the text has been touched since. */
  let checked = "";
  const check = async () => {
    const rules = await source.rulesOf(editor.text);
    const isOutdated = rules.text !== editor.text;
    if (isOutdated || JSON.stringify(rules) === checked) return;
    checked = JSON.stringify(rules);
    await game.edit(rules);
  };
  editor.listen(() => (checked = ""));
  source.listen(() => void check());
  await check();
}

// A link that is pasted over the page's own address changes only what stands after the `#`.
addEventListener("hashchange", () => isLink(location.hash) && location.reload());
// A page that the Back button brings out of the browser's cache would have missed what was kept since.
addEventListener("pageshow", (event) => event.persisted && location.reload());

open().catch((error) => warn("open", error));
