// The file's `test` blocks, which run whenever the typing pauses.

/** @import { Editor } from "./editor.js" */
/** @import { Findings } from "./findings.js" */
/** @import { Game } from "./game.js" */
/** @import { TestResult } from "./shapes.js" */
import { Channel } from "./service.js";
import { button, find, html, prose } from "./dom.js";
import { say, sentence, withFailureNotice } from "./notices.js";
import { writeStatement } from "./statements.js";

const DELAY_MILLISECONDS = 500;
const WAITING = "The tests run once the rules have no error.";
const VERDICTS = { passed: "passes", failed: "fails", "too-long": "is too much work to run here" };

export class Tests {
  #game;
  #editor;
  #findings;
  #channel = new Channel();
  #list = find("results", HTMLElement);
  #tally = find("tally", HTMLElement);
  /** That of the rules at the last run. */
  #edition = 0;

  /**
   * @param {Game} game
   * @param {Editor} editor
   * @param {Findings} findings
   */
  constructor(game, editor, findings) {
    this.#game = game;
    this.#editor = editor;
    this.#findings = findings;
    game.listen(() => {
      if (this.#edition !== game.edition) void this.#run();
    });
    editor.listen(() => this.#outdate(WAITING));
    button("add-test").onclick = withFailureNotice("tests-notice", async () => {
      if (game.view) await writeStatement(game, editor, "test", game.view.line);
    });
  }

  /**
   * Stops a run, and marks the results as old. No result may seem to be that of another text.
   * @param {string} reason
   */
  #outdate(reason) {
    this.#channel.cancel();
    this.#list.ariaBusy = "true";
    this.#tally.replaceChildren();
    say("tests-notice", reason);
  }

  async #run() {
    const { rules, edition } = this.#game;
    this.#edition = edition;
    if (rules?.text !== this.#editor.text) return this.#outdate(WAITING);
    this.#outdate("Running…");
    try {
      const answer = await this.#channel.ask("tests", { rules }, DELAY_MILLISECONDS);
      if (!answer) return;
      this.#findings.showTests(answer.results, rules.text);
      this.#show(answer.results);
    } catch (error) {
      say("tests-notice", sentence(error));
    }
  }

  /** @param {TestResult[]} results */
  #show(results) {
    const passed = results.filter((result) => result.verdict === "passed").length;
    this.#list.replaceChildren(...results.map((result) => this.#entry(result)));
    this.#list.ariaBusy = "false";
    this.#tally.textContent = results.length > 0 ? `${passed}/${results.length}` : "";
    this.#tally.className = worstVerdict(results);
    say("tests-notice", results.length > 0 ? `${passed} of ${results.length} pass.` : "This file has no `test`.");
  }

  /**
   * A test in the list. A click shows its first failure in the text, and its game on the board as a witness.
   * @param {TestResult} result
   */
  #entry({ name, range, verdict, failures, line }) {
    const differences = failures.slice(0, 1).map((failure) => failure.message);
    const show = async () => {
      this.#editor.select(failures[0]?.range ?? range);
      await this.#game.begin(line, { line, differences, added: [], removed: [] });
    };
    return html(
      "li",
      { className: verdict },
      html("button", { onclick: show, title: "Show it in the text and on the board" }, name),
      html("span", {}, ` ${VERDICTS[verdict]}`),
      ...failures.map(({ place, message }) => html("p", { className: "faint" }, `${place}: `, ...prose(message))),
    );
  }
}

/**
 * @param {TestResult[]} results
 * @returns {TestResult["verdict"]}
 */
function worstVerdict(results) {
  if (results.some((result) => result.verdict === "failed")) return "failed";
  return results.every((result) => result.verdict === "passed") ? "passed" : "too-long";
}
