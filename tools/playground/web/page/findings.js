// The checker's findings and the tests' results: in the text, and in a list under it.

/** @import { Editor } from "./editor.js" */
/** @import { Finding, Fix, TestResult } from "./shapes.js" */
import { find, html, prose } from "./dom.js";
import * as cm from "./vendor/libraries.js";

/** The room that is left between the cursor and the list. */
const CURSOR_MARGIN_PIXELS = 4;

/** @type {ReturnType<typeof cm.StateEffect.define<TestResult[]>>} */
const setVerdicts = cm.StateEffect.define();

/** A mark on each test's name, after which the style sheet writes its verdict. An edit may change any, so it ends all. */
const verdicts = cm.StateField.define({
  create: () => cm.Decoration.none,
  update(marks, { docChanged, effects }) {
    const results = effects.find((effect) => effect.is(setVerdicts))?.value;
    if (results) return cm.Decoration.set(results.map(verdictMark), /* sort */ true);
    return docChanged ? cm.Decoration.none : marks;
  },
  provide: (field) => cm.EditorView.outerDecorations.from(field),
});

/** @param {TestResult} result */
function verdictMark({ verdict, range }) {
  return cm.Decoration.mark({ class: `test-${verdict}` }).range(...range);
}

export class Findings {
  #editor;
  /** The text to which the ranges refer. */
  #text = "";
  /** @type {Finding[]} */
  #findings = [];

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    editor.extend(verdicts);
  }

  /**
   * Shows the checker's findings, unless the text has changed since.
   * @param {Finding[]} findings
   * @param {string} text The one that was checked.
   */
  show(findings, text) {
    if (text !== this.#editor.text) return;
    this.#findings = findings;
    this.#text = text;
    this.#underline(findings);
    find("outdated", HTMLElement).hidden = findings.every((finding) => finding.severity !== "error");
    this.#list(findings);
  }

  /**
   * Fills the list. That takes its room from the editor, and must not cover the line that is being typed.
   * @param {Finding[]} findings
   */
  #list(findings) {
    const list = find("findings", HTMLElement);
    const { view } = this.#editor;
    const changesRoom = list.hasChildNodes() || findings.length > 0;
    const cursor = changesRoom ? view.coordsAtPos(view.state.selection.main.head) : null;
    const frame = cursor && view.scrollDOM.getBoundingClientRect();
    const wasCursorInSight = cursor && frame && cursor.top >= frame.top && cursor.top < frame.bottom;
    list.replaceChildren(...findings.map((finding) => this.#entry(finding)));
    if (!wasCursorInSight) return;
    const covered = cursor.bottom + CURSOR_MARGIN_PIXELS - view.scrollDOM.getBoundingClientRect().bottom;
    view.scrollDOM.scrollTop += Math.max(0, covered);
  }

  /**
   * Adds the tests' verdicts and failures to the findings in the text, unless the text has changed since.
   * @param {TestResult[]} results
   * @param {string} text The one that was tested.
   */
  showTests(results, text) {
    if (text !== this.#editor.text || text !== this.#text) return;
    this.#underline([...this.#findings, ...results.flatMap((result) => result.failures)]);
    this.#editor.view.dispatch({ effects: setVerdicts.of(results) });
  }

  /** @param {Finding[]} findings */
  #underline(findings) {
    const { view } = this.#editor;
    /** @type {cm.Diagnostic[]} */
    const diagnostics = findings.flatMap(({ severity, message, help, range, fixes }) => {
      if (!range) return [];
      const renderMessage = () => html("span", {}, ...messageWithHelp(message, help));
      const actions = fixes.map((fix) => ({ name: fix.title.replaceAll("`", ""), apply: () => this.#applyFix(fix) }));
      const [from, to] = range;
      return { from, to, severity: severity === "note" ? "info" : severity, message, renderMessage, actions };
    });
    view.dispatch(cm.setDiagnostics(view.state, diagnostics));
  }

  /** @param {Finding} finding */
  #entry({ severity, message, help, place, range, fixes }) {
    const parts = [html("strong", {}, place && `${place}: `), ...messageWithHelp(message, help)];
    const show = html(
      "button",
      { className: "finding", disabled: !range, onclick: () => range && this.#editor.select(range) },
      ...parts,
    );
    const offers = fixes.map((fix) =>
      html("button", { className: "fix", onclick: () => this.#applyFix(fix) }, ...prose(fix.title)),
    );
    return html("li", { className: severity }, show, ...offers);
  }

  /**
   * A fix is left out once the text has changed, since its ranges are then wrong.
   * @param {Fix} fix
   */
  #applyFix({ changes }) {
    if (this.#text === this.#editor.text) this.#editor.apply(changes);
    this.#editor.view.focus();
  }
}

/**
 * @param {string} message
 * @param {string} help
 */
function messageWithHelp(message, help) {
  return [...prose(message), html("div", { className: "faint" }, ...prose(help))];
}
