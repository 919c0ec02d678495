// What the page reads of a rule file by itself: the `variant` line, to name a draft and to look for its parents.

/** @import { RuleFile } from "./shapes.js" */

/** More than the checker allows, so that it is the one to tell of a circle or of too many. */
const MAX_ANCESTORS = 33;

/** @param {string} text */
export function headerOf(text) {
  return text.split("\n").find((line) => /^variant\s/.test(line.trimStart())) ?? "";
}

/** @param {string} text */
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
  for (let child = text; ancestors.length < MAX_ANCESTORS;) {
    const words = [...(headerOf(child).match(/"[^"]*"|#.*|[^\s"#]+/g) ?? [])];
    const wanted = words.includes("extends") ? (words[words.indexOf("extends") + 1] ?? "") : "";
    /** @type {(file: RuleFile) => boolean} */
    const isWanted = (file) =>
      wanted.startsWith('"') ? lastPart(file.path) === lastPart(wanted.slice(1, -1)) : nameOf(file.text) === wanted;
    const parent = files.find((file) => !ancestors.includes(file) && isWanted(file));
    if (!parent) break;
    ancestors.push(parent);
    child = parent.text;
  }
  return ancestors;
}

/** @param {string} path */
export function lastPart(path) {
  return path.split(/[/\\]/).at(-1) ?? path;
}
