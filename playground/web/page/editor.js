// The text of the rule file, with its highlighting and the checker's findings.

/** @import { Finding, Words } from "./api.js" */
import { find, html, prose } from "./dom.js";
import * as cm from "./vendor/codemirror.js";

const WORD = /^\p{XID_Continue}(?:-?\p{XID_Continue})*/u;
const STYLES = ["comment", "statement", "keyword", "builtin", "number", "string", "defined"];

export class Editor {
  #view;

  /**
   * @param {string} text
   * @param {Words} words
   * @param {(text: string) => void} changed
   */
  constructor(text, words, changed) {
    const extensions = [
      cm.lineNumbers(),
      cm.lintGutter(),
      cm.highlightActiveLine(),
      cm.highlightSpecialChars(),
      cm.bracketMatching(),
      cm.history(),
      cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap, ...cm.searchKeymap]),
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": "Rules" }),
      cm.EditorView.updateListener.of((update) => update.docChanged && changed(this.text)),
      highlighting(words),
    ];
    this.#view = new cm.EditorView({ doc: text, extensions, parent: find("editor", HTMLElement) });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Replaces only what differs, so that the cursor and the scroll stay. */
  set text(text) {
    const old = this.text;
    let [from, tail] = [0, 0];
    while (from < old.length && old[from] === text[from]) from += 1;
    while (from + tail < Math.min(old.length, text.length) && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
    const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
    this.#view.dispatch({ changes, annotations: cm.isolateHistory.of("full") });
  }

  /** @param {Finding[]} findings Those of the present text. */
  show(findings) {
    /** @type {cm.Diagnostic[]} */
    const diagnostics = findings.flatMap(({ severity, message, help, range }) =>
      range
        ? {
            from: range[0],
            to: range[1],
            severity: severity === "note" ? "info" : severity,
            message: `${message}\n${help}`,
          }
        : [],
    );
    this.#view.dispatch(cm.setDiagnostics(this.#view.state, diagnostics));
    find("findings", HTMLElement).replaceChildren(...findings.map((finding) => this.#entry(finding)));
  }

  /** @param {Finding} finding */
  #entry({ severity, message, help, place, range }) {
    const onclick = () => {
      if (range) this.#view.dispatch({ selection: { anchor: range[0], head: range[1] }, scrollIntoView: true });
      this.#view.focus();
    };
    const parts = [
      html("strong", {}, place && `${place}: `),
      ...prose(message),
      html("div", { className: "faint" }, ...prose(help)),
    ];
    return html("li", { className: severity }, html("button", { onclick }, ...parts));
  }
}

/**
 * The words come from the server's grammar. One that opens a line is a statement's, or else a rule's name.
 * @param {Words} words
 */
function highlighting({ keywords, statements, builtins }) {
  const tokenTable = Object.fromEntries(STYLES.map((style) => [`rules-${style}`, cm.Tag.define()]));
  /** @type {(stream: cm.StringStream, state: { names: boolean }) => string | null} */
  const style = (stream, state) => {
    if (stream.eatSpace()) return null;
    const [isName, before] = [state.names, stream.string.slice(0, stream.pos)];
    state.names = false;
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^"[^"]*"?/)) return "string";
    if (!stream.match(WORD)) {
      stream.next();
      return null;
    }
    const word = stream.current();
    if (isName || (/(^|\{)\s*$/.test(before) && stream.match(/^\s*(:|(on|after) .*:)/, false))) return "defined";
    if (/^[a-z]?\d/.test(word)) return "number";
    if (before === "" && statements.includes(word)) {
      state.names = !["board", "format", "look", "remove", "sides"].includes(word);
      return "statement";
    }
    return builtins.includes(word) ? "builtin" : keywords.includes(word) ? "keyword" : null;
  };
  const language = cm.StreamLanguage.define({
    startState: () => ({ names: false }),
    token: (stream, state) => style(stream, state)?.replace(/^/, "rules-") ?? null,
    tokenTable,
    languageData: { commentTokens: { line: "#" } },
  });
  const classes = Object.entries(tokenTable).map(([name, tag]) => ({ tag, class: name.replace("rules-", "") }));
  return [language, cm.syntaxHighlighting(cm.HighlightStyle.define(classes))];
}
