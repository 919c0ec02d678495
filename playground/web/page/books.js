// The tabs, and the two that follow the rules: the rulebook and the diff. Each is worked out only while it is open.

/** @import { Answers } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { Game } from "./game.js" */
import { Channel, sentence } from "./api.js";
import { capitalised, drawn, find, html, offer, prose, tell } from "./dom.js";

/** While the rules are being typed, a tab waits so long before it follows. */
const DELAY_MILLISECONDS = 400;

export class Books {
  #game;
  #board;
  #opened;
  #channel = new Channel();
  #baseline = find("baseline", HTMLSelectElement);
  #tab = "game";
  #edition = 0;

  /**
   * @param {Game} game
   * @param {Board} board
   * @param {string} opened The file's text when the page was opened.
   */
  constructor(game, board, opened) {
    this.#game = game;
    this.#board = board;
    this.#opened = opened;
    const tabs = [...document.querySelectorAll("[role=tab]")];
    for (const tab of tabs) tab.addEventListener("click", () => this.#open(tabs, tab));
    this.#baseline.onchange = () => void this.#update(0);
    game.listen(({ parent }) => {
      /** @type {[string, string][]} */
      const parents = parent ? [["parent", `its parent, ${parent}`]] : [];
      offer(this.#baseline, [...parents, ["opened", "the file as it was opened"]]);
      if (this.#edition !== game.edition) void this.#update(DELAY_MILLISECONDS);
    });
  }

  /**
   * @param {Element[]} tabs
   * @param {Element} chosen
   */
  #open(tabs, chosen) {
    for (const tab of tabs) {
      const panel = find(tab.getAttribute("aria-controls") ?? "", HTMLElement);
      tab.ariaSelected = String(tab === chosen);
      panel.hidden = tab !== chosen;
      if (tab === chosen) this.#tab = panel.id;
    }
    void this.#update(0);
  }

  /** @param {number} delay */
  async #update(delay) {
    this.#edition = this.#game.edition;
    if (this.#tab === "game" || !this.#game.view) return this.#channel.cancel();
    const job = this.#tab === "diff" ? "diff" : "rulebook";
    const panel = find(job === "diff" ? "differences" : job, HTMLElement);
    const earlier = job === "diff" && this.#baseline.value === "opened" ? this.#opened : null;
    panel.ariaBusy = "true";
    if (!panel.hasChildNodes()) panel.append("Working…");
    try {
      const answer = await this.#channel.ask(job, { text: this.#game.rules, earlier }, delay);
      if (!answer) return;
      panel.replaceChildren(...("html" in answer ? [drawn(answer.html)] : this.#diff(answer)));
    } catch (error) {
      panel.replaceChildren(...prose(sentence(error)));
    }
    panel.ariaBusy = "false";
  }

  /** @param {Answers["diff"]} diff */
  #diff({ summary, changes, witness }) {
    const listing = [html("p", { className: "faint" }, summary), drawn(changes)];
    if (!witness) return listing;
    const lines = witness.differences.map(capitalised);
    const onclick = async () => {
      await this.#game.begin(witness.line);
      if (witness.move) this.#board.point(witness.move);
      tell(...lines);
      find("board", HTMLElement).scrollIntoView({ block: "nearest" });
    };
    const button = html("button", { className: "primary", onclick }, "Show the witness on the board");
    return [html("p", {}, button), ...lines.map((line) => html("p", {}, line)), ...listing];
  }
}
