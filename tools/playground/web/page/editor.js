// The editor that holds the text of the rule file. It is CodeMirror, which is `cm` here.

/** @import { Change, Range, Words } from "./shapes.js" */
import { find } from "./dom.js";
import { language } from "./language.js";
import * as cm from "./vendor/libraries.js";

const INDENT = "  ";
/** Makes `mapPos` put a place behind a text that is inserted there. */
const AFTER_INSERTION = 1;

export class Editor {
  view;
  /** @type {(() => void)[]} */
  #listeners = [];

  /**
   * @param {string} text
   * @param {Words} words
   */
  constructor(text, words) {
    const extensions = [
      cm.lineNumbers(),
      cm.lintGutter(),
      cm.highlightActiveLine(),
      cm.highlightSpecialChars(),
      cm.bracketMatching(),
      cm.history(),
      cm.keymap.of([{ key: "Tab", run: completeOrIndent, shift: cm.indentLess }]),
      cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap, ...cm.searchKeymap]),
      // Inside the editor, its frame would cut a tip off.
      cm.tooltips({ parent: find("tips", HTMLElement) }),
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": "Rules" }),
      cm.EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged) this.#listeners.forEach((listener) => listener());
      }),
      language(words),
    ];
    this.view = new cm.EditorView({ doc: text, extensions, parent: find("editor", HTMLElement) });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** @param {() => void} listener Called after each change of the text. */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {cm.Extension} extension */
  extend(extension) {
    this.view.dispatch({ effects: cm.StateEffect.appendConfig.of(extension) });
  }

  /**
   * Changes the text for the user, who can undo it, and shows the place.
   * @param {Change[]} changes
   */
  apply(changes) {
    const set = this.view.state.changes(changes);
    const [first] = changes;
    const effects = first ? cm.EditorView.scrollIntoView(set.mapPos(first.to, AFTER_INSERTION)) : [];
    this.view.dispatch({ changes: set, effects, annotations: cm.isolateHistory.of("full") });
  }

  /**
   * Replaces the whole text for the user, who can undo it.
   * @param {string} text
   */
  replace(text) {
    this.apply(changesBetween(this.text, text));
  }

  /**
   * Takes in what someone else has changed. Undo takes back only the user's own changes, so it never erases that.
   * @param {string} text
   */
  follow(text) {
    this.view.dispatch({
      changes: changesBetween(this.text, text),
      annotations: cm.Transaction.addToHistory.of(false),
    });
  }

  /**
   * Selects a range and shows it, unless the text has become too short for it.
   * @param {Range} range
   */
  select([anchor, head]) {
    if (head <= this.view.state.doc.length) this.view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    this.view.focus();
  }
}

/**
 * Takes a completion, or else indents. After Escape, the editor leaves Tab to the browser.
 * @param {cm.EditorView} view
 */
function completeOrIndent(view) {
  if (cm.completionStatus(view.state) === "active") {
    if (!cm.selectedCompletion(view.state)) cm.moveCompletionSelection(true)(view);
    if (cm.acceptCompletion(view)) return true;
  }
  if (!view.state.selection.main.empty) return cm.indentMore(view);
  view.dispatch(view.state.replaceSelection(INDENT), { userEvent: "input" });
  return true;
}

/**
 * The changes that turn one text into another. They touch only the lines that differ, so that the cursor, the scroll and
 * the history of the others stay.
 * @param {string} old
 * @param {string} text
 */
function changesBetween(old, text) {
  /** @type {Change[]} */
  const changes = [];
  let from = 0;
  for (const { value, added, removed } of cm.diffLines(old, text)) {
    const to = added ? from : from + value.length;
    if (added || removed) changes.push({ from, to, insert: added ? value : "" });
    from = to;
  }
  return changes;
}
