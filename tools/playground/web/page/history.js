// The games that were played under one draft. A new one never replaces an earlier one, so each beginning can be undone.

/** @import { Line, Witness } from "./shapes.js" */
import { keep, recall } from "./store.js";

const MAX_GAMES = 30;

/** @typedef {typeof BACK | typeof FORWARD} Way A step through the moves of a game, or through the games. */
export const BACK = -1;
export const FORWARD = 1;

/** @type {Line} The rules' own start, with no move played. */
export const NEW_GAME = { fen: null, setup: [], moves: [] };

/**
 * One game of a history.
 * @typedef {object} Played
 * @property {string} id The same in each tab that has the game.
 * @property {Line} line
 * @property {string[]} future The moves that were taken back.
 * @property {string | null} reached The FEN at the line's end, to fall back on if new rules refuse a move.
 * @property {string} [began] The FEN before the first move, as it was when the last one was played.
 * @property {Witness | null} witness That of a diff or a test, if the game began as one.
 */

/** @type {(line: Line, future?: string[]) => Played} */
export const gameOf = (line, future = []) => ({ id: newId(), line, future, reached: null, witness: null });

const newId = () => Math.random().toString(36).slice(2);

/** @type {(game: Played) => string} A text that is equal for two games with the same start and the same moves. */
const contentOf = ({ line, future }) => JSON.stringify([line.fen, line.setup, line.moves, future]);

export class History {
  #key;
  #games;
  /** The place of the current game. */
  #index;
  #start;
  /** By id: each game as this tab last read it or wrote it. */
  #seen;

  /** @param {string} key The draft's. */
  constructor(key) {
    const kept = recall("history", key);
    this.#key = key;
    this.#games = kept?.games ?? [gameOf(NEW_GAME)];
    this.#index = kept?.index ?? 0;
    this.#start = kept?.start ?? NEW_GAME;
    this.#seen = new Map(this.#games.map((game) => [game.id, contentOf(game)]));
  }

  /** The current game. */
  get now() {
    return this.#games[this.#index] ?? gameOf(NEW_GAME);
  }

  /** What a new game begins with: the setups that were chosen, or the shuffle that was drawn. */
  get start() {
    return this.#start;
  }

  set start(line) {
    this.#start = line;
    this.#keep();
  }

  /**
   * The game before the current one or after it, if there is one.
   * @param {Way} way
   */
  neighbour(way) {
    return this.#games[this.#index + way] ?? null;
  }

  /**
   * Makes a neighbour the current game.
   * @param {Way} way
   */
  turnTo(way) {
    this.#index += way;
    this.#keep();
  }

  /** @param {Played} game Takes the place of the current one. */
  replace(game) {
    this.#games[this.#index] = game;
    this.#keep();
  }

  /**
   * Begins a game just after the current one. If the two have the same content, it replaces that instead.
   * @param {Played} game
   */
  add(game) {
    if (contentOf(game) !== contentOf(this.now)) {
      this.#index += 1;
      this.#games.splice(this.#index, 0, game);
    }
    this.replace(game);
  }

  /** Forgets the first game or the last, whichever is further from the current one. */
  #dropFurthest() {
    if (this.#index < MAX_GAMES / 2) {
      this.#games.pop();
    } else {
      this.#games.shift();
      this.#index -= 1;
    }
  }

  /** Takes in what other tabs have played since. Where two have gone on with one game, it becomes two. */
  #absorbOtherTabs() {
    for (const game of recall("history", this.#key)?.games ?? []) {
      if (this.#seen.get(game.id) === contentOf(game)) continue;
      const index = this.#games.findIndex((own) => own.id === game.id);
      const isCurrent = index === this.#index;
      if (index >= 0 && !isCurrent) {
        this.#games[index] = game;
        continue;
      }
      // The other tab's version keeps the id, and this tab's goes on under a new one.
      if (isCurrent) this.#games[index] = { ...this.now, id: newId() };
      this.#games.splice(this.#index, 0, game);
      this.#index += 1;
    }
  }

  #keep() {
    this.#absorbOtherTabs();
    for (const game of this.#games) this.#seen.set(game.id, contentOf(game));
    while (this.#games.length > MAX_GAMES) this.#dropFurthest();
    keep("history", this.#key, { games: this.#games, index: this.#index, start: this.#start });
  }
}
