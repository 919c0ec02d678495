// What the browser keeps between visits. Each key has the number of its format, so that a later page can convert it.

/** @import { Played } from "./history.js" */
/** @import { Arrangement, Line, RuleFile, Rules } from "./shapes.js" */
import { warn } from "./notices.js";

const PREFIX = "qigen-1:";

/**
 * A rule file as it is being edited.
 * @typedef {object} Kept
 * @property {string} text
 * @property {string | null} base The bundled text or the file's, from which it was made.
 * @property {string} [revision] That of the file.
 * @property {RuleFile[]} [parents] Those that came with it, from a link or an import.
 */

/**
 * Each is kept for each draft, but for `last`.
 * @typedef {object} Shelves
 * @property {Kept} draft
 * @property {Rules} sound The last rules without an error, while the text has one.
 * @property {{ games: Played[], index: number, start: Line }} history
 * @property {{ engine: string, strength: string }} opponent
 * @property {boolean} flipped
 * @property {string} notation
 * @property {Arrangement} arrangement
 * @property {{ tested: string, page: string }} playtest The last report, and the rules that it is about.
 * @property {string} last The key of the draft that was opened last.
 */

/** @type {Set<string>} The entries whose latest value the browser has refused. */
const refused = new Set();
addEventListener("beforeunload", (event) => refused.size > 0 && event.preventDefault());

/**
 * @template {keyof Shelves} S
 * @param {S} shelf
 * @param {string} key
 * @returns {Shelves[S] | null}
 */
export function recall(shelf, key) {
  try {
    return JSON.parse(localStorage.getItem(`${PREFIX}${shelf}:${key}`) ?? "null");
  } catch {
    // A browser that keeps nothing is reported when something is to be kept.
    return null;
  }
}

/**
 * @template {keyof Shelves} S
 * @param {S} shelf
 * @param {string} key
 * @param {Shelves[S] | null} value None removes it.
 * @returns {boolean} Whether the browser has taken it.
 */
export function keep(shelf, key, value) {
  const entry = `${PREFIX}${shelf}:${key}`;
  try {
    if (value === null) localStorage.removeItem(entry);
    else localStorage.setItem(entry, JSON.stringify(value));
    refused.delete(entry);
  } catch {
    refused.add(entry);
  }
  const cause = "this browser has no room to keep your work, or forbids it; download your text before you leave";
  warn("store", refused.size > 0 ? cause : null);
  return !refused.has(entry);
}

/**
 * Removes a draft with all that belongs to it.
 * @param {string} key
 */
export function forget(key) {
  for (const entry of entries()) if (entry.endsWith(`:${key}`)) localStorage.removeItem(entry);
}

/** @returns {[key: string, draft: Kept][]} */
export function drafts() {
  const start = `${PREFIX}draft:`;
  const keys = entries().flatMap((entry) => (entry.startsWith(start) ? entry.slice(start.length) : []));
  return keys.sort().flatMap((key) => {
    const draft = recall("draft", key);
    return draft ? [[key, draft]] : [];
  });
}

/**
 * Calls back when another tab has changed a draft.
 * @param {(key: string) => void} changed
 */
export function watchDrafts(changed) {
  const start = `${PREFIX}draft:`;
  addEventListener("storage", ({ key }) => key?.startsWith(start) && changed(key.slice(start.length)));
}

function entries() {
  try {
    return Object.keys(localStorage).filter((entry) => entry.startsWith(PREFIX));
  } catch {
    return [];
  }
}
