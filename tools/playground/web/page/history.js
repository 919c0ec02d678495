// The games that were played under one draft. A new one never replaces an earlier one, so each beginning can be undone.

/** @import { Line, Witness } from "./shapes.js" */
import { keep, recall } from "./store.js";

const MAX_GAMES = 30;

/** @type {Line} */
export const NEW_GAME = { fen: null, setup: [], moves: [] };

/**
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

/** @type {(game: Played) => string} */
const identity = ({ line, future }) => JSON.stringify([line.fen, line.setup, line.moves, future]);

export class History {
  #key;
  #games;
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
    this.#seen = new Map(this.#games.map((game) => [game.id, identity(game)]));
  }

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
   * The game before this one, or after it.
   * @param {-1 | 1} way
   */
  neighbour(way) {
    return this.#games[this.#index + way] ?? null;
  }

  /** @param {-1 | 1} way */
  turnTo(way) {
    this.#index += way;
    this.#keep();
  }

  /** @param {Played} game */
  replace(game) {
    this.#games[this.#index] = game;
    this.#keep();
  }

  /**
   * Begins a game just after this one, unless it is this one.
   * @param {Played} game
   */
  add(game) {
    if (identity(game) !== identity(this.now)) this.#games.splice((this.#index += 1), 0, game);
    this.replace(game);
  }

  #dropFurthest() {
    if (this.#index < MAX_GAMES / 2) this.#games.pop();
    else [this.#games, this.#index] = [this.#games.slice(1), this.#index - 1];
  }

  /** Takes in what other tabs have played since. Where two have gone on with one game, it becomes two. */
  #absorb() {
    for (const game of recall("history", this.#key)?.games ?? []) {
      if (this.#seen.get(game.id) === identity(game)) continue;
      const index = this.#games.findIndex((own) => own.id === game.id);
      if (index === this.#index) this.#games[index] = { ...this.now, id: newId() };
      if (index >= 0 && index !== this.#index) this.#games[index] = game;
      else this.#games.splice(this.#index++, 0, game);
    }
  }

  #keep() {
    this.#absorb();
    for (const game of this.#games) this.#seen.set(game.id, identity(game));
    while (this.#games.length > MAX_GAMES) this.#dropFurthest();
    keep("history", this.#key, { games: this.#games, index: this.#index, start: this.#start });
  }
}
