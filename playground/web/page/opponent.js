// The engine, which moves whenever it is its side's turn at the end of the game's line.

/** @import { View } from "./api.js" */
/** @import { Game } from "./game.js" */
import { Channel, sentence } from "./api.js";
import { capitalised, find, offer, tell } from "./dom.js";

export class Opponent {
  #game;
  #channel = new Channel();
  #side = find("opponent", HTMLSelectElement);

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    game.listen((view) => void this.#think(view));
    this.#side.onchange = () => void game.flip(this.#side.value === "0");
  }

  /** How many plies to take back, so that the player is to move again. */
  get stride() {
    return this.#side.value === String(1 - (this.#game.view?.turn ?? 0)) ? 2 : 1;
  }

  /** @param {View} view */
  async #think(view) {
    /** @type {[string, string][]} */
    const sides = view.sides.map((name, side) => [String(side), capitalised(name)]);
    offer(this.#side, [["", "Off"], ...sides, ["01", "Both"]]);
    const isDue = this.#side.value.includes(String(view.turn)) && !view.outcome && view.legal.length > 0;
    if (!isDue || this.#game.future.length > 0) return this.#channel.cancel();
    const [milliseconds, depth] = find("strength", HTMLSelectElement).value.split(" ").map(Number);
    find("activity", HTMLElement).textContent = "the engine is thinking…";
    try {
      const answer = await this.#channel.ask(
        "engine",
        { text: this.#game.rules, line: view.line, milliseconds, depth },
        100,
      );
      if (answer) await this.#game.play(answer.move, view);
    } catch (error) {
      tell(sentence(error));
    }
  }
}
