// The engine, which moves whenever it is its side's turn at the end of the game's line.

/** @import { Game } from "./game.js" */
/** @import { View } from "./shapes.js" */
import { Channel } from "./service.js";
import { capitalised, find, offer } from "./dom.js";
import { sentence, tell } from "./notices.js";
import { keep, recall } from "./store.js";

// Values of `Game.engine`.
const NO_SIDE = "";
const FIRST_SIDE = "0";
export const BOTH_SIDES = "01";

/** So that the player's own move is seen first. */
const PAUSE_MILLISECONDS = 100;
const FIRST_RETRY_MILLISECONDS = 1000;
const LAST_RETRY_MILLISECONDS = 16_000;

export class Opponent {
  #game;
  #channel = new Channel();
  #side = find("opponent", HTMLSelectElement);
  #strength = find("strength", HTMLSelectElement);

  /**
   * @param {Game} game
   * @param {string} key The draft's.
   */
  constructor(game, key) {
    const kept = recall("opponent", key);
    const remember = () => keep("opponent", key, { engine: game.engine, strength: this.#strength.value });
    this.#game = game;
    game.engine = kept?.engine ?? NO_SIDE;
    this.#strength.value = kept?.strength ?? this.#strength.value;
    this.#strength.onchange = remember;
    this.#side.onchange = () => {
      game.engine = this.#side.value;
      remember();
      // The engine moves only at the end of a game, so the position on the board becomes the end of one.
      if (game.isEngineTurn && game.future.length > 0) void game.branch();
      // The player's side stands at the bottom.
      void game.flip(game.engine === FIRST_SIDE);
    };
    game.listen((view) => {
      /** @type {[string, string][]} */
      const sides = view.sides.map((name, side) => [String(side), capitalised(name)]);
      offer(this.#side, [[NO_SIDE, "Off"], ...sides, [BOTH_SIDES, "Both"]]);
      this.#side.value = game.engine;
      if (this.#isDue(view)) void this.#think(view);
      else this.#channel.cancel();
    });
  }

  /**
   * Whether the engine is to move now. A player may play on past a claim, but two engines would never stop.
   * @param {View} view
   */
  #isDue({ outcome, legal }) {
    const { engine, isEngineTurn, future } = this.#game;
    const isOver = legal.length === 0 || (engine === BOTH_SIDES ? outcome !== null : outcome?.isFinal);
    return isEngineTurn && !isOver && future.length === 0;
  }

  /**
   * Asks for a move until the engine has made one, or the board has changed. After each failure it waits longer.
   * @param {View} view
   */
  async #think(view) {
    const game = this.#game;
    // A strength is a time, and for an easy opponent also a depth.
    const [milliseconds, depth] = this.#strength.value.split(" ").map(Number);
    const question = { rules: game.rules, line: view.line, milliseconds, depth };
    find("activity", HTMLElement).textContent = "the engine is thinking…";
    let delay = PAUSE_MILLISECONDS;
    while (game.view === view) {
      try {
        const answer = await this.#channel.ask("engine", question, delay);
        if (!answer) return;
        await game.play(answer.move, view, "engine");
      } catch (error) {
        tell(`${sentence(error)} The engine will try again.`);
      }
      delay = Math.min(Math.max(2 * delay, FIRST_RETRY_MILLISECONDS), LAST_RETRY_MILLISECONDS);
    }
  }
}
