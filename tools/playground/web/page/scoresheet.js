// The list of moves, in a notation of the game.
//
// The service writes only the moves that it has not written yet. Until it answers, those show as coordinates.

/** @import { Game } from "./game.js" */
/** @import { View } from "./shapes.js" */
import { Channel } from "./service.js";
import { find, html, offer } from "./dom.js";
import { sentence, tell } from "./notices.js";
import { keep, recall } from "./store.js";

/**
 * The moves that the service last wrote, and under what.
 * @typedef {object} Sheet
 * @property {string} start The notation and the line's start, as one text to compare.
 * @property {number} edition That of the rules.
 * @property {string[]} moves In coordinates.
 * @property {string[]} written In the notation.
 * @property {boolean[]} continues For each move: whether it goes on with a turn that was under way.
 */

const TURNS_PER_ROW = 2;
/** While the rules are being typed, the list waits so long before it is written anew. */
const DELAY_MILLISECONDS = 300;

export class Scoresheet {
  #game;
  #channel = new Channel();
  #notation = find("notation", HTMLSelectElement);
  /** All that the list on the screen depends on, as one text to compare. */
  #shown = "";
  /** @type {Sheet} */
  #sheet = { start: "", edition: 0, moves: [], written: [], continues: [] };

  /**
   * @param {Game} game
   * @param {string} key The draft's.
   */
  constructor(game, key) {
    this.#game = game;
    game.listen((view) => {
      const chosen = this.#notation.value || (recall("notation", key) ?? "");
      /** @type {[string, string][]} */
      const options = view.notations.map((name) => [name, name]);
      offer(this.#notation, options);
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
    const notation = this.#notation.value;
    const moves = [...view.line.moves, ...future];
    const start = JSON.stringify([notation, view.line.fen, view.line.setup]);
    const old = this.#alreadyWritten(start, moves);
    this.#show(view, [...old, ...moves.slice(old.length)]);
    // Other rules may write the same moves in another way.
    const known = edition === this.#sheet.edition ? old : [];
    if (known.length === moves.length) return this.#channel.cancel();
    try {
      const question = { rules, line: { ...view.line, moves }, notation, known: known.length };
      const isRewrite = known.length < old.length;
      const answer = await this.#channel.ask("scoresheet", question, isRewrite ? DELAY_MILLISECONDS : 0);
      if (!answer) return;
      const written = [...known, ...answer.written];
      this.#sheet = { start, edition, moves, written, continues: answer.continues };
      this.#show(view, [...written, ...moves.slice(written.length)]);
    } catch (error) {
      tell(sentence(error));
    }
  }

  /**
   * The last sheet's texts for as many of the first moves as it shares with these.
   * @param {string} start
   * @param {string[]} moves
   */
  #alreadyWritten(start, moves) {
    const sheet = this.#sheet;
    if (start !== sheet.start) return [];
    const firstDifference = moves.findIndex((move, ply) => move !== sheet.moves[ply]);
    return sheet.written.slice(0, firstDifference < 0 ? moves.length : firstDifference);
  }

  /**
   * @param {View} view
   * @param {string[]} texts One for each move, also for those that were taken back.
   */
  #show({ first, line, continues: played }, texts) {
    // The view knows nothing of the moves that were taken back.
    const continues = [...played, ...this.#sheet.continues.slice(played.length)];
    // Most edits of the rules leave the list as it is, and a long one takes time to lay out.
    const shown = JSON.stringify([first, line.moves.length, continues, texts]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const buttons = texts.map((text, index) => {
      const ply = index + 1;
      const onclick = () => this.#game.seek(() => ply);
      return html("button", { ariaCurrent: String(ply === line.moves.length), onclick }, text);
    });
    const list = find("moves", HTMLElement);
    list.replaceChildren(...numberedRows(groupByTurn(buttons, continues), first));
    const current = buttons[line.moves.length - 1];
    if (current) list.scrollTop = current.offsetTop - list.offsetTop - list.clientHeight / 2;
  }
}

/**
 * A cell for each turn, which holds the buttons of its moves.
 * @param {HTMLElement[]} buttons
 * @param {boolean[]} continues
 */
function groupByTurn(buttons, continues) {
  const starts = [...buttons.keys()].filter((index) => index === 0 || !continues[index]);
  return starts.map((start, turn) => html("div", {}, ...buttons.slice(start, starts[turn + 1])));
}

/**
 * A row for each move number, with a turn of each side. If the second side begins, the first cell is blank.
 * @param {HTMLElement[]} turns
 * @param {View["first"]} first
 */
function numberedRows(turns, first) {
  const cells = first.turn === 1 && turns.length > 0 ? [html("i", {}), ...turns] : turns;
  return Array.from({ length: Math.ceil(cells.length / TURNS_PER_ROW) }, (_, row) => {
    const start = row * TURNS_PER_ROW;
    return html("li", {}, html("span", {}, `${first.number + row}.`), ...cells.slice(start, start + TURNS_PER_ROW));
  });
}
