// The list of moves, in a notation of the game.

/** @import { Game } from "./game.js" */
/** @import { View } from "./shapes.js" */
import { Channel } from "./service.js";
import { find, html, offer } from "./dom.js";
import { sentence, tell } from "./notices.js";
import { keep, recall } from "./store.js";

/** While the rules are being typed, the list waits so long before it is written anew. */
const DELAY_MILLISECONDS = 300;

export class Scoresheet {
  #game;
  #channel = new Channel();
  #notation = find("notation", HTMLSelectElement);
  #shown = "";
  /** The moves that the service last wrote, and under what. */
  #sheet = {
    start: "",
    edition: 0,
    moves: /** @type {string[]} */ ([]),
    written: /** @type {string[]} */ ([]),
    continues: /** @type {boolean[]} */ ([]),
  };

  /**
   * @param {Game} game
   * @param {string} key The draft's.
   */
  constructor(game, key) {
    this.#game = game;
    game.listen((view) => {
      const chosen = this.#notation.value || (recall("notation", key) ?? "");
      offer(
        this.#notation,
        view.notations.map((name) => [name, name]),
      );
      if (view.notations.includes(chosen)) this.#notation.value = chosen;
      void this.#update(view);
    });
    this.#notation.onchange = () => {
      keep("notation", key, this.#notation.value);
      if (game.view) void this.#update(game.view);
    };
  }

  /** @param {View} view */
  async #update(view) {
    const { rules, edition, future } = this.#game;
    const [notation, moves, sheet] = [this.#notation.value, [...view.line.moves, ...future], this.#sheet];
    const start = JSON.stringify([notation, view.line.fen, view.line.setup]);
    const differs = moves.findIndex((move, ply) => move !== sheet.moves[ply]);
    const old = start === sheet.start ? sheet.written.slice(0, differs < 0 ? moves.length : differs) : [];
    this.#show(view, [...old, ...moves.slice(old.length)]);
    const known = edition === sheet.edition ? old : [];
    if (known.length === moves.length) return this.#channel.cancel();
    try {
      const question = { rules, line: { ...view.line, moves }, notation, known: known.length };
      const answer = await this.#channel.ask(
        "scoresheet",
        question,
        known.length < old.length ? DELAY_MILLISECONDS : 0,
      );
      if (!answer) return;
      const written = [...known, ...answer.written];
      this.#sheet = { start, edition, moves, written, continues: answer.continues };
      this.#show(view, [...written, ...moves.slice(written.length)]);
    } catch (error) {
      tell(sentence(error));
    }
  }

  /**
   * @param {View} view
   * @param {string[]} texts
   */
  #show({ first, line, continues: played }, texts) {
    // The view knows nothing of the moves that were taken back.
    const continues = [...played, ...this.#sheet.continues.slice(played.length)];
    // Most edits of the rules leave the list as it is, and a long one takes time to lay out.
    const shown = JSON.stringify([first, line.moves.length, continues, texts]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const buttons = texts.map((text, index) =>
      html(
        "button",
        { ariaCurrent: String(index + 1 === line.moves.length), onclick: () => this.#game.seek(() => index + 1) },
        text,
      ),
    );
    const starts = buttons.flatMap((_, index) => (index > 0 && continues[index] ? [] : [index]));
    const turns = starts.map((start, index) => html("div", {}, ...buttons.slice(start, starts[index + 1])));
    const cells = first.turn === 1 && texts.length > 0 ? [html("i", {}), ...turns] : turns;
    const rows = Array.from({ length: Math.ceil(cells.length / 2) }, (_, row) =>
      html("li", {}, html("span", {}, `${first.number + row}.`), ...cells.slice(2 * row, 2 * row + 2)),
    );
    const list = find("moves", HTMLElement);
    list.replaceChildren(...rows);
    const current = buttons[line.moves.length - 1];
    if (current) list.scrollTop = current.offsetTop - list.offsetTop - list.clientHeight / 2;
  }
}
