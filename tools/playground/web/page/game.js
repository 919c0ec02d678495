// The rules and the game under them. Whatever shows either listens here.
//
// An edit never changes the line that the player made. If the new rules refuse it, the view shows what can be kept,
// and the line comes back once they allow it again.

/** @import { Draft } from "./drafts.js" */
/** @import { Played } from "./history.js" */
/** @import { Finding, Line, Rules, View, Witness } from "./shapes.js" */
import { Channel } from "./service.js";
import { capitalised } from "./dom.js";
import { NEW_GAME, gameOf } from "./history.js";
import { sentence, tell } from "./notices.js";
import { Unavailable } from "./server.js";
import { keep, recall } from "./store.js";

/**
 * A change of the game, and how the history takes it once the service has accepted it.
 * @typedef {object} Step
 * @property {Played} game
 * @property {(game: Played) => void} record
 * @property {boolean} [salvage] Whether to show what can be kept of a line that the rules refuse.
 * @property {string} [began] The position to begin in, if the rules have another start by now.
 * @property {number} [shuffle] A seed with which to draw the start position.
 */

/** A move replaces at most so many that were taken back. More than that stay, as the earlier game. */
const MAX_TAKEN_BACK = 2;
const RETRY_MILLISECONDS = 1500;

export class Game {
  /** @type {Rules | null} The last that had no error. The board plays by them. */
  rules = null;
  /** @type {View | null} */
  view = null;
  /** Rises whenever the rules may have changed, in a parent too. */
  edition = 0;
  /** The indices of the sides that the engine plays. */
  engine = "";
  flipped;

  #key;
  #history;
  /** @type {Rules | null} The editor's, until they have been checked. */
  #unchecked = null;
  /** @type {Rules | null} The editor's, checked or not. */
  #latest = null;
  #channel = new Channel();
  #steps = Promise.resolve();
  #waiting = 0;
  /** @type {((view: View) => void)[]} */
  #listeners = [];
  #showFindings;

  /**
   * @param {Draft} draft
   * @param {(findings: Finding[], text: string) => void} showFindings
   */
  constructor({ key, history }, showFindings) {
    this.#key = key;
    this.#history = history;
    this.#showFindings = showFindings;
    this.flipped = recall("flipped", key) ?? false;
  }

  /** @param {(view: View) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** The moves that can be played again. */
  get future() {
    return this.view?.notice ? [] : this.#history.now.future;
  }

  /** The witness, while its position is on the board. */
  get witness() {
    const { witness } = this.#history.now;
    return witness && String(witness.line.moves) === String(this.view?.line.moves) && !this.view?.notice
      ? witness
      : null;
  }

  /** The engine leaves a witness to the player, and so what is kept of a line that the rules refuse. */
  get isEngineTurn() {
    return this.engine.includes(String(this.view?.turn)) && !this.witness && !this.view?.notice;
  }

  /** @param {-1 | 1} way */
  hasGame(way) {
    return this.#history.neighbour(way) !== null;
  }

  /**
   * Checks some rules, and plays by them if they have no error.
   * @param {Rules} rules
   */
  async edit(rules) {
    this.#unchecked = this.#latest = rules;
    if (this.#waiting) return;
    const answer = await this.#ask(rules, { game: this.#history.now, salvage: true }).catch((error) => {
      const retry = () => this.#latest === rules && this.edit(rules);
      if (error instanceof Unavailable) setTimeout(retry, RETRY_MILLISECONDS);
      return this.#unanswered(error);
    });
    if (!answer) return;
    this.#unchecked = null;
    this.#showFindings(answer.findings, rules.text);
    if (answer.view) {
      keep("sound", this.#key, null);
      return this.#adopt(rules, answer.view);
    }
    if (this.rules) return void keep("sound", this.#key, this.rules);
    await this.#resume();
  }

  /**
   * Plays a move that was chosen in a view, unless the game has gone on since, or it is the other one's turn.
   * @param {string} move
   * @param {View} view
   * @param {"player" | "engine"} mover
   */
  play(move, view, mover) {
    return this.#step((now) => {
      if (now.fen !== view.fen || this.isEngineTurn !== (mover === "engine")) return null;
      // The engine answers only at the end of the game, so with it no move stays ahead.
      const future = this.future[0] === move && !this.engine ? this.future.slice(1) : [];
      const line = { ...now.line, moves: [...now.line.moves, move] };
      const isBranch = future.length === 0 && this.future.length > MAX_TAKEN_BACK;
      return isBranch ? this.#beginning(gameOf(line)) : this.#goingOn(line, future);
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
      return this.#goingOn({ ...line, moves: all.slice(0, ply) }, all.slice(ply));
    });
  }

  /** Makes the position on the board the end of the game. The moves ahead stay in the earlier game. */
  branch() {
    return this.#step(({ line }) => this.#beginning(gameOf(line)));
  }

  /**
   * Returns to the game before this one, or to the one after it.
   * @param {-1 | 1} way
   */
  turnTo(way) {
    return this.#step(() => {
      const game = this.#history.neighbour(way);
      /** @type {Step["record"]} */
      const record = (shown) => {
        this.#history.turnTo(way);
        // Only a whole line may take the place of the one that is kept.
        if (String(shown.line.moves) === String(game?.line.moves) && shown.began === game?.began)
          this.#history.replace(shown);
      };
      const began = game && game.line.moves.length + game.future.length > 0 ? game.began : undefined;
      return game && { game, began, salvage: true, record };
    });
  }

  /**
   * @param {Line} line
   * @param {Witness | null} [witness]
   */
  begin(line, witness = null) {
    return this.#step(() => this.#beginning({ ...gameOf(line), witness }));
  }

  /** Begins with the setups or the shuffle that were chosen last, as far as the rules still offer them. */
  restart() {
    return this.#step(({ isShuffled, setups }) => {
      const { fen, setup } = this.#history.start;
      const isOffered = setup.every((name, step) => setups[step]?.choices.some((choice) => choice.name === name));
      const line = { fen: isShuffled ? fen : null, setup: isOffered ? setup : [], moves: [] };
      return { ...this.#beginning(gameOf(line)), salvage: true };
    });
  }

  /** @param {string[] | "shuffle"} choice The setups, or a start position that is drawn by lot. */
  choose(choice) {
    const shuffle = choice === "shuffle" ? Math.floor(Math.random() * 2 ** 32) : undefined;
    const game = gameOf({ ...NEW_GAME, setup: choice === "shuffle" ? [] : choice });
    /** @type {Step["record"]} */
    const record = (game) => {
      const { line, future } = this.#history.now;
      const isBlank = line.fen === this.#history.start.fen && line.moves.length + future.length === 0;
      if (isBlank) this.#history.replace(game);
      else this.#history.add(game);
      this.#history.start = game.line;
    };
    return this.#step(() => ({ game, shuffle, record }));
  }

  /** @param {boolean} [flipped] */
  flip(flipped = !this.flipped) {
    this.flipped = flipped;
    keep("flipped", this.#key, flipped);
    return this.#step(() => ({ game: this.#history.now, salvage: true, record: () => {} }));
  }

  /** @type {(game: Played) => Step} */
  #beginning = (game) => ({ game, record: (game) => this.#history.add(game) });

  /**
   * To go on from what was kept of a line is to begin another game, so that the line itself is not lost.
   * @type {(line: Line, future: string[]) => Step}
   */
  #goingOn = (line, future) => {
    if (this.view?.notice) return this.#beginning(gameOf(line, future));
    return { game: { ...this.#history.now, line, future }, record: (game) => this.#history.replace(game) };
  };

  /**
   * Changes the line, after any change that is under way. One that the rules refuse is told, and changes nothing.
   * @param {(view: View) => Step | null} plan
   */
  #step(plan) {
    this.#waiting += 1;
    this.#steps = this.#steps.then(async () => {
      try {
        const step = this.view && plan(this.view);
        const view = step && this.rules && (await this.#ask(this.rules, step))?.view;
        if (!step || !view) return;
        step.record({ ...step.game, line: view.line, reached: view.fen, began: view.first.fen });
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

  /**
   * @param {Rules} rules
   * @param {Omit<Step, "record">} step
   */
  #ask(rules, { game: { line, reached }, salvage, began, shuffle }) {
    return this.#channel.ask("position", { rules, line, reached, salvage, began, shuffle, flipped: this.flipped });
  }

  /** @type {(error: unknown) => { findings: Finding[], view: null }} */
  #unanswered = (error) => {
    const help = this.view ? "the board plays by the last rules that could be read" : "change the rules to try again";
    const finding = { message: sentence(error), help, place: "", range: null, fixes: [] };
    return { findings: [{ severity: "error", ...finding }], view: null };
  };

  /** A text that is opened with an error gets the board that it had before the error. */
  async #resume() {
    const rules = recall("sound", this.#key);
    const answer = rules && (await this.#ask(rules, { game: this.#history.now, salvage: true }).catch(() => null));
    if (rules && answer?.view) this.#adopt(rules, answer.view);
  }

  /**
   * @param {Rules} rules
   * @param {View} view
   */
  #adopt(rules, view) {
    this.rules = rules;
    this.edition += 1;
    if (!view.notice && this.#history.now.reached !== view.fen)
      this.#history.replace({ ...this.#history.now, reached: view.fen });
    this.#show(view);
  }

  /** @param {View} view */
  #show(view) {
    this.view = view;
    tell(...(view.notice ? [view.notice] : (this.witness?.differences.map(capitalised) ?? [])));
    for (const listener of this.#listeners) listener(view);
  }
}
