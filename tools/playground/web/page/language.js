// How the editor colours and indents a rule file.

/** @import { Words } from "./shapes.js" */
import * as cm from "./vendor/libraries.js";

const WORD = /^\p{XID_Continue}(?:-?\p{XID_Continue})*/u;
/** What follows a rule's name: its colon, perhaps after the rules that it refers to. */
const AFTER_RULE_NAME = /^\s*(:|(on|after|limits) .*:)/;
/** A number, or a square such as `e4`. */
const NUMBER = /^[a-z]?\d/;
/** The style sheet has a class for each. */
const STYLES = ["comment", "statement", "keyword", "builtin", "number", "string", "defined"];

/**
 * What the tokens so far tell of the next.
 * @typedef {object} State
 * @property {boolean} expectsName Whether the next word is a name that is being defined.
 * @property {boolean} isInBlock
 * @property {string} last The last word or mark.
 */

/**
 * The editor's extensions for the rule language.
 * @param {Words} words From the service's grammar.
 */
export function language(words) {
  const classes = STYLES.map((style) => ({ tag: cm.Tag.define(), class: style }));
  const tokenTable = Object.fromEntries(classes.map((each) => [tokenNameOf(each.class), each.tag]));
  const parser = cm.StreamLanguage.define({
    startState: () => ({ expectsName: false, isInBlock: false, last: "" }),
    token: (stream, state) => {
      const style = readToken(stream, state, words);
      return style && tokenNameOf(style);
    },
    indent: (state, line, { unit }) => unit * depthOf(line, state),
    tokenTable,
    languageData: { commentTokens: { line: "#" }, indentOnInput: /^\s*\}$/, wordChars: "-" },
  });
  return [parser, cm.syntaxHighlighting(cm.HighlightStyle.define(classes)), cm.indentOnInput()];
}

/**
 * The prefix keeps a style apart from CodeMirror's own token of that name.
 * @param {string} style
 */
function tokenNameOf(style) {
  return `rules-${style}`;
}

/**
 * Takes one token from the stream. A word that opens a line is a statement's, or else a rule's name.
 * @param {cm.StringStream} stream
 * @param {State} state
 * @param {Words} words
 * @returns {string | null} One of `STYLES`, or none for plain text.
 */
function readToken(stream, state, { keywords, statements, declaring, builtins }) {
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  const isDeclared = state.expectsName;
  const mayOpenRule = stream.pos === stream.indentation() || state.last === "{";

  const isString = stream.match(/^"[^"]*"?/);
  const isWord = !isString && stream.match(WORD);
  if (!isString && !isWord) stream.next();
  const token = stream.current();
  state.expectsName = false;
  state.last = token;
  if (token === "{" || token === "}") state.isInBlock = token === "{";

  if (isString) return "string";
  if (!isWord) return null;
  const namesRule = mayOpenRule && stream.match(AFTER_RULE_NAME, /* consume */ false);
  if (isDeclared || namesRule) return "defined";
  if (NUMBER.test(token)) return "number";
  if (stream.start === 0 && statements.includes(token)) {
    state.expectsName = declaring.includes(token);
    return "statement";
  }
  if (builtins.includes(token)) return "builtin";
  return keywords.includes(token) ? "keyword" : null;
}

/**
 * By how many steps a line is indented: one in a block, and one more if it goes on after a comma.
 * @param {string} line
 * @param {State} state
 */
function depthOf(line, { isInBlock, last }) {
  if (line.startsWith("}")) return 0;
  return Number(isInBlock) + Number(last === ",");
}
