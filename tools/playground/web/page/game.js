// The rules and the game under them. Whatever shows either listens here.
//
// A line is a start and the moves from it, and a view is the service's account of the position at its end.
// An edit never changes the line that the player made. If the new rules refuse it, the view shows what can be kept,
// with a `notice`, and the line comes back once they allow it again.

/** @import { Draft } from "./drafts.js" */
/** @import { Played, Way } from "./history.js" */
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
/** The number of seeds for a shuffled start. */
const SEEDS = 2 ** 32;

export class Game {
  /** @type {Rules | null} The last that had no error. The board plays by them. */
  rules = null;
  /** @type {View | null} */
  view = null;
  /** Rises whenever the rules may have changed, in a parent too. */
  edition = 0;
  /** The sides that the engine plays, as a digit for each: "", "0", "1" or "01". */
  engine = "";
  /** Whether the board is seen from the second side. */
  flipped;

  #key;
  #history;
  /** @type {Rules | null} The editor's rules, until they have been checked. */
  #unchecked = null;
  /** @type {Rules | null} The editor's rules, checked or not. */
  #latest = null;
  #channel = new Channel();
  /** Settles when the last step that was asked for is done. */
  #queue = Promise.resolve();
  #pendingSteps = 0;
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

  /** @param {(view: View) => void} listener Called with each new view, after an edit or a step. */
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
    if (!witness || this.view?.notice) return null;
    return isSameMoves(witness.line, this.view?.line) ? witness : null;
  }

  /** The engine leaves a witness to the player, and so what is kept of a line that the rules refuse. */
  get isEngineTurn() {
    return this.engine.includes(String(this.view?.turn)) && !this.witness && !this.view?.notice;
  }

  /**
   * Whether the history has another game that way.
   * @param {Way} way
   */
  hasGame(way) {
    return this.#history.neighbour(way) !== null;
  }

  /**
   * Checks some rules, and plays by them if they have no error.
   * @param {Rules} rules
   */
  async edit(rules) {
    this.#unchecked = rules;
    this.#latest = rules;
    // A question now would cancel the step's own. The last step takes the edit up when it is done.
    if (this.#pendingSteps > 0) return;
    const answer = await this.#askForView(rules, { game: this.#history.now, salvage: true }).catch((error) => {
      const retry = () => this.#latest === rules && this.edit(rules);
      if (error instanceof Unavailable) setTimeout(retry, RETRY_MILLISECONDS);
      return this.#failureAsAnswer(error);
    });
    if (!answer) return;
    this.#unchecked = null;
    this.#showFindings(answer.findings, rules.text);
    if (answer.view) {
      keep("sound", this.#key, null);
      this.#adopt(rules, answer.view);
    } else if (this.rules) {
      keep("sound", this.#key, this.rules);
    } else {
      await this.#resumeSoundRules();
    }
  }

  /**
   * Plays a move that was chosen in a view, unless the game has gone on since, or it is the other one's turn.
   * @param {string} move
   * @param {View} view
   * @param {"player" | "engine"} mover
   */
  play(move, view, mover) {
    return this.#takeStep((now) => {
      if (now.fen !== view.fen || this.isEngineTurn !== (mover === "engine")) return null;
      // The engine answers only at the end of the game, so with it no move stays ahead.
      const future = this.future[0] === move && !this.engine ? this.future.slice(1) : [];
      const line = { ...now.line, moves: [...now.line.moves, move] };
      const isBranch = future.length === 0 && this.future.length > MAX_TAKEN_BACK;
      return isBranch ? this.#stepToNewGame(gameOf(line)) : this.#stepWithinGame(line, future);
    });
  }

  /**
   * Goes back or forward in the game.
   * @param {(ply: number) => number} to Gives the ply to go to, from that which is shown when this step's turn comes.
   */
  seek(to) {
    return this.#takeStep(({ line }) => {
      const all = [...line.moves, ...this.future];
      const ply = Math.max(0, to(line.moves.length));
      return this.#stepWithinGame({ ...line, moves: all.slice(0, ply) }, all.slice(ply));
    });
  }

  /** Makes the position on the board the end of the game. The moves ahead stay in the earlier game. */
  branch() {
    return this.#takeStep(({ line }) => this.#stepToNewGame(gameOf(line)));
  }

  /**
   * Returns to the game before this one, or to the one after it.
   * @param {Way} way
   */
  turnTo(way) {
    return this.#takeStep(() => {
      const game = this.#history.neighbour(way);
      if (!game) return null;
      /** @type {Step["record"]} */
      const record = (shown) => {
        this.#history.turnTo(way);
        // Only a whole line may take the place of the one that is kept.
        const isWhole = isSameMoves(shown.line, game.line) && shown.began === game.began;
        if (isWhole) this.#history.replace(shown);
      };
      return { game, began: hasMoves(game) ? game.began : undefined, salvage: true, record };
    });
  }

  /**
   * Begins a new game with a line.
   * @param {Line} line
   * @param {Witness | null} [witness]
   */
  begin(line, witness = null) {
    return this.#takeStep(() => this.#stepToNewGame({ ...gameOf(line), witness }));
  }

  /** Begins with the setups or the shuffle that were chosen last, as far as the rules still offer them. */
  restart() {
    return this.#takeStep(({ isShuffled, setups }) => {
      const { fen, setup } = this.#history.start;
      const isOffered = setup.every((name, step) => setups[step]?.choices.some((choice) => choice.name === name));
      const line = { fen: isShuffled ? fen : null, setup: isOffered ? setup : [], moves: [] };
      return { ...this.#stepToNewGame(gameOf(line)), salvage: true };
    });
  }

  /** @param {string[]} setup The name of each choice before the first move. */
  chooseSetups(setup) {
    return this.#chooseStart(setup);
  }

  /** Begins in a start position that is drawn by lot. */
  shuffle() {
    return this.#chooseStart([], Math.floor(Math.random() * SEEDS));
  }

  /**
   * Begins a game whose start the later ones have too. It replaces the current game if nothing was played in that.
   * @param {string[]} setup
   * @param {Step["shuffle"]} [shuffle]
   */
  #chooseStart(setup, shuffle) {
    const game = gameOf({ ...NEW_GAME, setup });
    /** @type {Step["record"]} */
    const record = (game) => {
      const { now, start } = this.#history;
      const isBlank = now.line.fen === start.fen && !hasMoves(now);
      if (isBlank) this.#history.replace(game);
      else this.#history.add(game);
      this.#history.start = game.line;
    };
    return this.#takeStep(() => ({ game, shuffle, record }));
  }

  /**
   * Turns the board. The service draws it, so that takes a step which changes no game.
   * @param {boolean} [flipped]
   */
  flip(flipped = !this.flipped) {
    this.flipped = flipped;
    keep("flipped", this.#key, flipped);
    return this.#takeStep(() => ({ game: this.#history.now, salvage: true, record: () => {} }));
  }

  /** @type {(game: Played) => Step} */
  #stepToNewGame = (game) => ({ game, record: (game) => this.#history.add(game) });

  /**
   * To go on from what was kept of a line is to begin another game, so that the line itself is not lost.
   * @type {(line: Line, future: string[]) => Step}
   */
  #stepWithinGame = (line, future) => {
    if (this.view?.notice) return this.#stepToNewGame(gameOf(line, future));
    return { game: { ...this.#history.now, line, future }, record: (game) => this.#history.replace(game) };
  };

  /**
   * Changes the line, after any change that is under way. One that the rules refuse is told, and changes nothing.
   * @param {(view: View) => Step | null} plan Gives the step once its turn has come, or none if there is nothing to do.
   */
  #takeStep(plan) {
    this.#pendingSteps += 1;
    this.#queue = this.#queue.then(async () => {
      try {
        const step = this.view && plan(this.view);
        if (!step || !this.rules) return;
        const answer = await this.#askForView(this.rules, step);
        const view = answer?.view;
        if (!view) return;
        step.record({ ...step.game, line: view.line, reached: view.fen, began: view.first.fen });
        this.#show(view);
      } catch (error) {
        tell(sentence(error));
      } finally {
        this.#pendingSteps -= 1;
        if (this.#unchecked !== null) void this.edit(this.#unchecked);
      }
    });
    return this.#queue;
  }

  /**
   * @param {Rules} rules
   * @param {Omit<Step, "record">} step
   */
  #askForView(rules, { game: { line, reached }, salvage, began, shuffle }) {
    return this.#channel.ask("position", { rules, line, reached, salvage, began, shuffle, flipped: this.flipped });
  }

  /**
   * A check that got no answer is shown like an error in the rules.
   * @type {(error: unknown) => { findings: Finding[], view: null }}
   */
  #failureAsAnswer = (error) => {
    const help = this.view ? "the board plays by the last rules that could be read" : "change the rules to try again";
    const finding = { message: sentence(error), help, place: "", range: null, fixes: [] };
    return { findings: [{ severity: "error", ...finding }], view: null };
  };

  /** A text that is opened with an error gets the board that it had before the error. */
  async #resumeSoundRules() {
    const rules = recall("sound", this.#key);
    if (!rules) return;
    const answer = await this.#askForView(rules, { game: this.#history.now, salvage: true }).catch(() => null);
    if (answer?.view) this.#adopt(rules, answer.view);
  }

  /**
   * Plays by these rules from now on.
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
    const differences = this.witness?.differences.map(capitalised) ?? [];
    tell(...(view.notice ? [view.notice] : differences));
    for (const listener of this.#listeners) listener(view);
  }
}

/** @type {(line: Line, other: Line | undefined) => boolean} */
const isSameMoves = (line, other) => String(line.moves) === String(other?.moves);

/** @type {(game: Played) => boolean} Moves that were taken back count too. */
const hasMoves = ({ line, future }) => line.moves.length + future.length > 0;
