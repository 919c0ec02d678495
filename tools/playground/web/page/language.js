// How the editor colours and indents a rule file.

/** @import { Words } from "./shapes.js" */
import * as cm from "./vendor/libraries.js";

const WORD = /^\p{XID_Continue}(?:-?\p{XID_Continue})*/u;
const STYLES = ["comment", "statement", "keyword", "builtin", "number", "string", "defined"];

/**
 * @typedef {object} State
 * @property {boolean} names Whether the next word is a name that is being defined.
 * @property {boolean} isInBlock
 * @property {string} last The last word or mark.
 */

/**
 * The words come from the service's grammar. One that opens a line is a statement's, or else a rule's name.
 * @param {Words} words
 */
export function language({ keywords, statements, declaring, builtins }) {
  /** @type {(stream: cm.StringStream, state: State) => string | null} */
  const style = (stream, state) => {
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    const [isName, opensLine] = [state.names, stream.pos === stream.indentation()];
    const opensRule = opensLine || state.last === "{";
    const isString = stream.match(/^"[^"]*"?/);
    const isWord = !isString && stream.match(WORD);
    if (!isString && !isWord) stream.next();
    const word = stream.current();
    [state.names, state.last] = [false, word];
    if (word === "{" || word === "}") state.isInBlock = word === "{";
    if (!isWord) return isString ? "string" : null;
    if (isName || (opensRule && stream.match(/^\s*(:|(on|after|limits) .*:)/, false))) return "defined";
    if (/^[a-z]?\d/.test(word)) return "number";
    if (stream.start === 0 && statements.includes(word)) {
      state.names = declaring.includes(word);
      return "statement";
    }
    return builtins.includes(word) ? "builtin" : keywords.includes(word) ? "keyword" : null;
  };
  const tokenTable = Object.fromEntries(STYLES.map((style) => [`rules-${style}`, cm.Tag.define()]));
  const stream = cm.StreamLanguage.define({
    startState: () => ({ names: false, isInBlock: false, last: "" }),
    token: (stream, state) => style(stream, state)?.replace(/^/, "rules-") ?? null,
    indent: ({ isInBlock, last }, line, { unit }) =>
      line.startsWith("}") ? 0 : unit * (Number(isInBlock) + Number(last === ",")),
    tokenTable,
    languageData: { commentTokens: { line: "#" }, indentOnInput: /^\s*\}$/, wordChars: "-" },
  });
  const classes = Object.entries(tokenTable).map(([name, tag]) => ({ tag, class: name.replace("rules-", "") }));
  return [stream, cm.syntaxHighlighting(cm.HighlightStyle.define(classes)), cm.indentOnInput()];
}
