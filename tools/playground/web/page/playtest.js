// A short playtest. The service plays a few games for each question, and the report follows them.

/** @import { Editor } from "./editor.js" */
/** @import { Game } from "./game.js" */
/** @import { Answers } from "./shapes.js" */
/** @import { Source } from "./source.js" */
import { offerBaselines } from "./baseline.js";
import { Channel } from "./service.js";
import { button, find, fromMarkup, html, offerDownload } from "./dom.js";
import { say, sentence } from "./notices.js";
import { keep, recall } from "./store.js";

/** The report's own style is for a page to itself. */
const FITTING_STYLE =
  ":host { color: var(--ink) } h1 { font-size: 1.1rem } table { font-size: 12px } th, td { padding-left: 0.7rem }";

export class Playtest {
  #key;
  #game;
  #editor;
  #baseline;
  #channel = new Channel();
  #bar = find("playtest-progress", HTMLProgressElement);
  /** A shadow keeps the report's style and the page's apart. */
  #report = find("report", HTMLElement).attachShadow({ mode: "open" });
  /** The rules that the report is about, as JSON. It is empty while there is no report. */
  #tested = "";

  /**
   * @param {Game} game
   * @param {Editor} editor
   * @param {Source} source
   */
  constructor(game, editor, source) {
    this.#key = source.draft.key;
    this.#game = game;
    this.#editor = editor;
    this.#baseline = offerBaselines(find("rival", HTMLSelectElement), game, source, { mayBeNone: true });
    find("playtest-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      void this.#run();
    };
    button("playtest-stop").onclick = () => this.#channel.cancel();
    game.listen(() => this.#showStaleness());
    const kept = recall("playtest", this.#key);
    this.#tested = kept?.tested ?? "";
    if (kept) this.#showReport(kept.page);
  }

  async #run() {
    const { rules } = this.#game;
    if (rules?.text !== this.#editor.text) return say("playtest-notice", "The rules have an error; mend that first.");
    const question = { rules, ...readForm(), baseline: await this.#baseline() };
    this.#tested = JSON.stringify(rules);
    this.#report.replaceChildren();
    button("playtest-download").hidden = true;
    // A bar without a value shows only that work goes on.
    this.#bar.removeAttribute("value");
    this.#showRunning(true);
    say("playtest-notice", "Playing…");
    try {
      await this.#playAll(question);
    } catch (error) {
      say("playtest-notice", sentence(error), "Fewer nodes or plies make a game shorter.");
    }
    this.#showRunning(false);
  }

  /**
   * Asks for more games until none is left, or the user stops it. Each answer's `progress` goes into the next question.
   * @param {object} question
   */
  async #playAll(question) {
    /** @type {object | null} */
    let progress = null;
    let tally = "No game";
    for (;;) {
      /** @type {Answers["playtest"] | null} */
      const answer = await this.#channel.ask("playtest", { ...question, progress });
      if (!answer) return say("playtest-notice", `Stopped. ${tally} played.`);
      const { played, left, html: page } = answer;
      progress = answer.progress;
      tally = `${played} of ${played + left} games`;
      this.#bar.value = played / (played + left);
      this.#showReport(page);
      keep("playtest", this.#key, { tested: this.#tested, page });
      say("playtest-notice", left > 0 ? `${tally} played…` : `Done. ${tally} played.`);
      if (left === 0) return;
    }
  }

  /** @param {string} page */
  #showReport(page) {
    this.#report.replaceChildren(fromMarkup(page), html("style", {}, FITTING_STYLE));
    button("playtest-download").hidden = false;
    button("playtest-download").onclick = () => offerDownload("playtest.html", page);
  }

  /** @param {boolean} isRunning */
  #showRunning(isRunning) {
    this.#bar.hidden = !isRunning;
    button("playtest-stop").hidden = !isRunning;
    button("playtest-run").disabled = isRunning;
    this.#showStaleness();
  }

  /** Warns if the report is about other rules than the current ones. */
  #showStaleness() {
    const isStale = this.#tested !== "" && this.#tested !== JSON.stringify(this.#game.rules);
    find("playtest-stale", HTMLElement).hidden = !isStale;
  }
}

/** The numbers in the form, under the service's names for them. */
function readForm() {
  /** @type {(id: string) => number} */
  const number = (id) => find(`playtest-${id}`, HTMLInputElement).valueAsNumber;
  return {
    games: number("games"),
    settings: { seed: number("seed"), nodes: number("nodes"), opening: number("opening"), max_plies: number("plies") },
  };
}
