// The two tabs that follow the rules: the rulebook and the diff. Each is worked out only while it is open.

/** @import { Game } from "./game.js" */
/** @import { Answers } from "./shapes.js" */
/** @import { Source } from "./source.js" */
/** @import { Tabs } from "./tabs.js" */
import { offerBaselines } from "./baseline.js";
import { Channel } from "./service.js";
import { capitalised, find, fromMarkup, html, prose } from "./dom.js";
import { sentence } from "./notices.js";

/** While the rules are being typed, a tab waits so long before it follows. */
const DELAY_MILLISECONDS = 400;

export class Books {
  #game;
  #tabs;
  #baseline;
  #channel = new Channel();
  /** That of the rules at the last update. */
  #edition = 0;

  /**
   * @param {Game} game
   * @param {Source} source
   * @param {Tabs} tabs
   */
  constructor(game, source, tabs) {
    const select = find("baseline", HTMLSelectElement);
    this.#game = game;
    this.#tabs = tabs;
    this.#baseline = offerBaselines(select, game, source, { mayBeNone: false });
    select.onchange = () => void this.#update(0);
    tabs.listen(() => void this.#update(0));
    game.listen(() => {
      if (this.#edition !== game.edition) void this.#update(DELAY_MILLISECONDS);
    });
  }

  /**
   * Fills whichever of the two tabs is open.
   * @param {number} delay In milliseconds.
   */
  async #update(delay) {
    // Each of the two tabs has the name of the service's job that fills it.
    const job = this.#tabs.current;
    const { rules, edition } = this.#game;
    this.#edition = edition;
    if ((job !== "diff" && job !== "rulebook") || !rules) return this.#channel.cancel();
    const panel = find(job === "diff" ? "differences" : job, HTMLElement);
    panel.ariaBusy = "true";
    if (!panel.hasChildNodes()) panel.append("Working…");
    try {
      const baseline = job === "diff" ? await this.#baseline() : null;
      const answer = await this.#channel.ask(job, { rules, baseline }, delay);
      if (!answer) return;
      const content = "html" in answer ? [fromMarkup(answer.html)] : this.#diffContent(answer);
      panel.replaceChildren(...content);
    } catch (error) {
      panel.replaceChildren(...prose(sentence(error)));
    }
    panel.ariaBusy = "false";
  }

  /** @param {Answers["diff"]} diff */
  #diffContent({ summary, changes, witness }) {
    const listing = [html("p", { className: "faint" }, summary), fromMarkup(changes)];
    if (!witness) return listing;
    const onclick = async () => {
      await this.#game.begin(witness.line, witness);
      find("board", HTMLElement).scrollIntoView({ block: "nearest" });
    };
    const button = html("button", { className: "primary", onclick }, "Show the witness on the board");
    const differences = witness.differences.map((line) => html("p", {}, capitalised(line)));
    return [html("p", {}, button), ...differences, ...listing];
  }
}
