// Telling the user what has happened.

import { capitalised, find, html, prose } from "./dom.js";

/** @type {Map<string, string>} By topic, each failure that lasts. */
const troubles = new Map();

/**
 * Says something under the board, in place of what was there.
 * @param {...string} lines
 */
export function tell(...lines) {
  say("notice", ...lines);
}

/**
 * Says something in the element of this id, in place of what was there.
 * @param {string} id
 * @param {...string} lines
 */
export function say(id, ...lines) {
  find(id, HTMLElement).replaceChildren(...lines.map((line) => html("p", {}, ...prose(line))));
}

/**
 * Shows a failure across the top of the page, or with none takes that of its topic away.
 * @param {string} topic
 * @param {unknown} error
 */
export function warn(topic, error) {
  const before = troubles.get(topic);
  if (error === null) troubles.delete(topic);
  else troubles.set(topic, sentence(error));
  if (troubles.get(topic) !== before) say("trouble", ...new Set(troubles.values()));
}

/**
 * A failure as a sentence.
 * @param {unknown} error
 */
export function sentence(error) {
  const cause = error instanceof Error ? error.message : String(error);
  return `${capitalised(cause)}${/[.?]$/.test(cause) ? "" : "."}`;
}

/**
 * Wraps an action as an event's handler, which tells any failure in the element of this id.
 * @param {string} id
 * @param {() => Promise<unknown>} action
 */
export function withFailureNotice(id, action) {
  return () => action().catch((error) => say(id, sentence(error)));
}
