// The text of the rule file.

/** @import { Change, Range, Words } from "./shapes.js" */
import { find } from "./dom.js";
import { language } from "./language.js";
import * as cm from "./vendor/libraries.js";

const INDENT = "  ";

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
      cm.keymap.of([{ key: "Tab", run: tab, shift: cm.indentLess }]),
      cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap, ...cm.searchKeymap]),
      // Inside the editor, its frame would cut a tip off.
      cm.tooltips({ parent: find("tips", HTMLElement) }),
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": "Rules" }),
      cm.EditorView.updateListener.of((update) => update.docChanged && this.#listeners.forEach((call) => call())),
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
    const effects = changes[0] ? cm.EditorView.scrollIntoView(set.mapPos(changes[0].to, 1)) : [];
    this.view.dispatch({ changes: set, effects, annotations: cm.isolateHistory.of("full") });
  }

  /**
   * The same, for a whole text.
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

  /** @param {Range} range */
  select([anchor, head]) {
    if (head <= this.view.state.doc.length) this.view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    this.view.focus();
  }
}

/**
 * Takes a completion, or else indents. After Escape, the editor leaves Tab to the browser.
 * @param {cm.EditorView} view
 */
function tab(view) {
  if (cm.completionStatus(view.state) === "active") {
    if (!cm.selectedCompletion(view.state)) cm.moveCompletionSelection(true)(view);
    if (cm.acceptCompletion(view)) return true;
  }
  if (!view.state.selection.main.empty) return cm.indentMore(view);
  view.dispatch(view.state.replaceSelection(INDENT), { userEvent: "input" });
  return true;
}

/**
 * Only the lines that differ, so that the cursor, the scroll and the history of the others stay.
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
