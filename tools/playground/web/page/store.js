// What the browser keeps between visits. Each key has the number of its format, so that a later page can convert it.

/** @import { Played } from "./history.js" */
/** @import { Arrangement, Line, RuleFile, Rules } from "./shapes.js" */
import { warn } from "./notices.js";

const PREFIX = "qigen-1:";
/** What stands before the key in each entry of the shelf `draft`. */
const DRAFT_PREFIX = entryOf("draft", "");

/**
 * A rule file as it is being edited.
 * @typedef {object} Kept
 * @property {string} text
 * @property {string | null} base The bundled text or the file's, from which it was made.
 * @property {string} [revision] That of the file.
 * @property {RuleFile[]} [parents] Those that came with it, from a link or an import.
 */

/**
 * A shelf is one sort of thing that is kept. Each has an entry for each draft's key, but `last` has one under an empty key.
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
// The browser asks the user before such work is lost.
addEventListener("beforeunload", (event) => {
  if (refused.size > 0) event.preventDefault();
});

/**
 * What is kept on a shelf under a key, or none.
 * @template {keyof Shelves} S
 * @param {S} shelf
 * @param {string} key
 * @returns {Shelves[S] | null}
 */
export function recall(shelf, key) {
  try {
    return JSON.parse(localStorage.getItem(entryOf(shelf, key)) ?? "null");
  } catch {
    // A browser that keeps nothing is reported when something is to be kept.
    return null;
  }
}

/**
 * Puts a value on a shelf. For as long as the browser refuses any, the page warns of that.
 * @template {keyof Shelves} S
 * @param {S} shelf
 * @param {string} key
 * @param {Shelves[S] | null} value None removes it.
 * @returns {boolean} Whether the browser has taken it.
 */
export function keep(shelf, key, value) {
  const entry = entryOf(shelf, key);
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

/** @returns {[key: string, draft: Kept][]} All that are kept, in the order of their keys. */
export function drafts() {
  const draftEntries = entries().filter((entry) => entry.startsWith(DRAFT_PREFIX));
  const keys = draftEntries.map((entry) => entry.slice(DRAFT_PREFIX.length));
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
  addEventListener("storage", ({ key: entry }) => {
    if (entry?.startsWith(DRAFT_PREFIX)) changed(entry.slice(DRAFT_PREFIX.length));
  });
}

/**
 * The name under which the browser has a value.
 * @param {keyof Shelves} shelf
 * @param {string} key
 */
function entryOf(shelf, key) {
  return `${PREFIX}${shelf}:${key}`;
}

/** The names of all that the browser keeps in this format. */
function entries() {
  try {
    return Object.keys(localStorage).filter((entry) => entry.startsWith(PREFIX));
  } catch {
    return [];
  }
}
