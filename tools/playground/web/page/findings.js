// The checker's findings and the tests' results: in the text, and in a list under it.

/** @import { Editor } from "./editor.js" */
/** @import { Finding, Fix, TestResult } from "./shapes.js" */
import { find, html, prose } from "./dom.js";
import * as cm from "./vendor/libraries.js";

/** @type {ReturnType<typeof cm.StateEffect.define<TestResult[]>>} */
const setVerdicts = cm.StateEffect.define();

/** A mark on each test's name, after which the style sheet writes its verdict. An edit may change any, so it ends all. */
const verdicts = cm.StateField.define({
  create: () => cm.Decoration.none,
  update(marks, { docChanged, effects }) {
    const results = effects.find((effect) => effect.is(setVerdicts))?.value;
    /** @type {(result: TestResult) => ReturnType<cm.Decoration["range"]>} */
    const mark = ({ verdict, range }) => cm.Decoration.mark({ class: `test-${verdict}` }).range(...range);
    return results ? cm.Decoration.set(results.map(mark), true) : docChanged ? cm.Decoration.none : marks;
  },
  provide: (field) => cm.EditorView.outerDecorations.from(field),
});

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
   * @param {Finding[]} findings
   * @param {string} text
   */
  show(findings, text) {
    if (text !== this.#editor.text) return;
    [this.#findings, this.#text] = [findings, text];
    this.#underline(findings);
    find("outdated", HTMLElement).hidden = findings.every((finding) => finding.severity !== "error");
    const list = find("findings", HTMLElement);
    const { view } = this.#editor;
    const changesRoom = list.hasChildNodes() || findings.length > 0;
    const cursor = changesRoom ? view.coordsAtPos(view.state.selection.main.head) : null;
    const frame = cursor && view.scrollDOM.getBoundingClientRect();
    list.replaceChildren(...findings.map((finding) => this.#entry(finding)));
    // The list takes its room from the editor, and must not cover the line that is being typed.
    if (cursor && frame && cursor.top >= frame.top && cursor.top < frame.bottom)
      view.scrollDOM.scrollTop += Math.max(0, cursor.bottom + 4 - view.scrollDOM.getBoundingClientRect().bottom);
  }

  /**
   * @param {TestResult[]} results
   * @param {string} text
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
      const renderMessage = () =>
        html("span", {}, ...prose(message), html("div", { className: "faint" }, ...prose(help)));
      const actions = fixes.map((fix) => ({ name: fix.title.replaceAll("`", ""), apply: () => this.#apply(fix) }));
      const [from, to] = range;
      return { from, to, severity: severity === "note" ? "info" : severity, message, renderMessage, actions };
    });
    view.dispatch(cm.setDiagnostics(view.state, diagnostics));
  }

  /** @param {Finding} finding */
  #entry({ severity, message, help, place, range, fixes }) {
    const parts = [
      html("strong", {}, place && `${place}: `),
      ...prose(message),
      html("div", { className: "faint" }, ...prose(help)),
    ];
    const show = html(
      "button",
      { className: "finding", disabled: !range, onclick: () => range && this.#editor.select(range) },
      ...parts,
    );
    const offers = fixes.map((fix) =>
      html("button", { className: "fix", onclick: () => this.#apply(fix) }, ...prose(fix.title)),
    );
    return html("li", { className: severity }, show, ...offers);
  }

  /** @param {Fix} fix */
  #apply({ changes }) {
    if (this.#text === this.#editor.text) this.#editor.apply(changes);
    this.#editor.view.focus();
  }
}
