// The rules and the game under them. Whatever shows either listens here.
//
// An edit never changes the line that the player made. If the new rules refuse it, the view shows what can be kept,
// and the line comes back once they allow it again.

/** @import { Finding, Line, View } from "./api.js" */
import { Channel, sentence } from "./api.js";
import { tell } from "./dom.js";

/** @type {Line} */
export const NEW_GAME = { fen: null, setup: [], moves: [] };

export class Game {
  /** The last text that had no error. The board plays by it. */
  rules = "";
  /** @type {View | null} */
  view = null;
  /** Rises whenever the rules may have changed, in a parent too. */
  edition = 0;

  /** @type {string | null} The editor's text, until it has been checked. */
  #unchecked = null;
  #line = NEW_GAME;
  /** @type {string[]} The moves that were taken back. */
  #future = [];
  /** @type {string | null} */
  #reached = null;
  #flipped = false;
  #channel = new Channel();
  #steps = Promise.resolve();
  #waiting = 0;
  /** @type {((view: View) => void)[]} */
  #listeners = [];
  #showFindings;

  /** @param {(findings: Finding[]) => void} showFindings */
  constructor(showFindings) {
    this.#showFindings = showFindings;
  }

  /** @param {(view: View) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** The moves that can be played again. */
  get future() {
    return this.view?.notice ? [] : this.#future;
  }

  /**
   * Checks a text, and takes it as the rules if it has no error.
   * @param {string} text
   */
  async edit(text) {
    this.#unchecked = text;
    if (this.#waiting) return;
    try {
      const question = { text, line: this.#line, reached: this.#reached, flipped: this.#flipped };
      const answer = await this.#channel.ask("position", question);
      if (!answer) return;
      this.#unchecked = null;
      this.#showFindings(answer.findings);
      if (!answer.view) return;
      this.rules = text;
      this.edition += 1;
      this.#show(answer.view);
    } catch (error) {
      const help = this.view ? "the board plays by the last rules that could be read" : "change the rules to try again";
      this.#showFindings([{ severity: "error", message: sentence(error), help, place: "", range: null }]);
    }
  }

  /**
   * Plays a move that was chosen in a view, unless the game has gone on since.
   * @param {string} move
   * @param {View} view
   */
  play(move, view) {
    return this.#step((now) => {
      if (now.fen !== view.fen) return null;
      const future = this.future[0] === move ? this.future.slice(1) : [];
      return { line: { ...now.line, moves: [...now.line.moves, move] }, future };
    });
  }

  /**
   * Goes back or forward in the game.
   * @param {(ply: number) => number} to
   */
  seek(to) {
    return this.#step(({ line }) => {
      const all = [...line.moves, ...this.future];
      const ply = Math.max(0, to(line.moves.length));
      return { line: { ...line, moves: all.slice(0, ply) }, future: all.slice(ply) };
    });
  }

  /**
   * @param {Line} line
   * @param {boolean} [shuffle] Whether to draw the start position by lot.
   */
  begin(line, shuffle) {
    return this.#step(() => ({ line, future: [], shuffle }));
  }

  /** @param {boolean} [flipped] */
  flip(flipped = !this.#flipped) {
    this.#flipped = flipped;
    return this.seek((ply) => ply);
  }

  /**
   * Changes the line, after any change that is under way. One that the rules refuse is told, and changes nothing.
   * @param {(view: View) => { line: Line, future: string[], shuffle?: boolean } | null} plan
   */
  #step(plan) {
    this.#waiting += 1;
    this.#steps = this.#steps.then(async () => {
      try {
        const step = this.view && plan(this.view);
        if (!step) return;
        const question = { text: this.rules, line: step.line, flipped: this.#flipped, shuffle: step.shuffle };
        const view = (await this.#channel.ask("position", question))?.view;
        if (!view) return tell("A parent of this file has errors.");
        this.#line = view.line;
        this.#future = step.future;
        this.#reached = view.fen;
        this.#show(view);
      } catch (error) {
        tell(sentence(error));
      } finally {
        this.#waiting -= 1;
        if (this.#unchecked !== null) void this.edit(this.#unchecked);
      }
    });
    return this.#steps;
  }

  /** @param {View} view */
  #show(view) {
    this.view = view;
    tell(...(view.notice ? [view.notice] : []));
    for (const listener of this.#listeners) listener(view);
  }
}
