// What the page reads of a rule file by itself: the `variant` line, to name a draft and to look for its parents.

/** @import { RuleFile } from "./shapes.js" */

/** More than the checker allows, so that it is the one to tell of a circle or of too many. */
const MAX_ANCESTORS = 33;

/** On a `variant` line: a string, a comment or a word. */
const TOKEN = /"[^"]*"|#.*|[^\s"#]+/g;

/**
 * The `variant` line, or an empty text if there is none.
 * @param {string} text
 */
export function headerOf(text) {
  return text.split("\n").find((line) => /^variant\s/.test(line.trimStart())) ?? "";
}

/**
 * The variant's name, or none if the text gives none.
 * @param {string} text
 */
export function nameOf(text) {
  return /^\s*variant\s+([\p{XID_Continue}-]+)/u.exec(headerOf(text))?.[1] ?? null;
}

/**
 * The name under which a text is saved, and found as a parent.
 * @param {string} text
 */
export function fileNameOf(text) {
  return `${nameOf(text) ?? "unnamed"}.rules`;
}

/**
 * The same text, under another variant's name.
 * @param {string} text
 * @param {string} name
 */
export function renamed(text, name) {
  const header = headerOf(text);
  const line = header.replace(/^(\s*variant\s+)[\p{XID_Continue}-]+/u, (_, start) => start + name);
  const lines = text.split("\n");
  return lines.with(lines.indexOf(header), line).join("\n");
}

/**
 * Those of some files from which a text inherits, nearest first.
 * @param {string} text
 * @param {RuleFile[]} files
 */
export function ancestorsAmong(text, files) {
  /** @type {RuleFile[]} */
  const ancestors = [];
  let child = text;
  while (ancestors.length < MAX_ANCESTORS) {
    const reference = parentReferenceOf(child);
    const parent = files.find((file) => !ancestors.includes(file) && isReferredTo(file, reference));
    if (!parent) break;
    ancestors.push(parent);
    child = parent.text;
  }
  return ancestors;
}

/**
 * What follows `extends`: a variant's name, or a path in its quotes. It is empty if the text has no parent.
 * @param {string} text
 */
function parentReferenceOf(text) {
  const tokens = [...(headerOf(text).match(TOKEN) ?? [])];
  const index = tokens.indexOf("extends");
  return index < 0 ? "" : (tokens[index + 1] ?? "");
}

/**
 * Whether this is the file that an `extends` asks for. The browser has no folders, so of a path only the end counts.
 * @param {RuleFile} file
 * @param {string} reference
 */
function isReferredTo(file, reference) {
  const isPath = reference.startsWith('"');
  return isPath ? lastPart(file.path) === lastPart(reference.slice(1, -1)) : nameOf(file.text) === reference;
}

/**
 * A path without its folders.
 * @param {string} path
 */
export function lastPart(path) {
  return path.split(/[/\\]/).at(-1) ?? path;
}
