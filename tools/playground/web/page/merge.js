// Merging two texts that were made from one, line by line.

import { diffArrays } from "./vendor/libraries.js";

/** @typedef {"mine" | "theirs"} Author */
/** @typedef {{ author: Author, from: number, to: number, lines: string[] }} Hunk New lines for a range of the base's. */

/**
 * A stretch of the base that either has changed, as each has it.
 * @typedef {object} Stretch
 * @property {string[]} mine
 * @property {string[]} theirs
 * @property {string[] | null} merged None where the two changes overlap.
 */

/**
 * @param {string} base
 * @param {string} mine
 * @param {string} theirs
 * @returns {Stretch[]} All of the text, in order.
 */
export function stretches(base, mine, theirs) {
  const lines = base.split("\n");
  const all = [...hunks("mine", lines, mine), ...hunks("theirs", lines, theirs)];
  all.sort((a, b) => a.from - b.from || a.to - b.to);
  /** @type {Stretch[]} */
  const result = [];
  /** @type {(same: string[]) => void} */
  const leave = (same) => void result.push({ mine: same, theirs: same, merged: same });
  let done = 0;
  for (const { from, to, members } of overlapping(all)) {
    /** @type {(author: Author) => Hunk[]} */
    const by = (author) => members.filter((hunk) => hunk.author === author);
    const [ours, others] = [applied(lines, from, to, by("mine")), applied(lines, from, to, by("theirs"))];
    const isAgreed = by("theirs").length === 0 || JSON.stringify(ours) === JSON.stringify(others);
    leave(lines.slice(done, from));
    result.push({ mine: ours, theirs: others, merged: isAgreed ? ours : by("mine").length === 0 ? others : null });
    done = to;
  }
  leave(lines.slice(done));
  return result;
}

/**
 * @param {Author} author
 * @param {string[]} base
 * @param {string} text
 */
export function hunks(author, base, text) {
  /** @type {Hunk[]} */
  const found = [];
  let line = 0;
  for (const { value, added, removed } of diffArrays(base, text.split("\n"))) {
    if ((added || removed) && found.at(-1)?.to !== line) found.push({ author, from: line, to: line, lines: [] });
    const hunk = found.at(-1);
    if (!added) line += value.length;
    if (hunk && added) hunk.lines = hunk.lines.concat(value);
    if (hunk && removed) hunk.to = line;
  }
  return found;
}

/**
 * Groups the hunks that change a line in common, or insert at one place. Those that only touch stay apart.
 * @param {Hunk[]} sorted
 */
function overlapping(sorted) {
  /** @type {{ from: number, to: number, members: Hunk[] }[]} */
  const groups = [];
  for (const hunk of sorted) {
    const last = groups.at(-1);
    if (last && (hunk.from < last.to || hunk.to === last.from)) {
      last.members.push(hunk);
      last.to = Math.max(last.to, hunk.to);
    } else groups.push({ from: hunk.from, to: hunk.to, members: [hunk] });
  }
  return groups;
}

/**
 * A range of the base, with one author's hunks in it.
 * @param {string[]} base
 * @param {number} from
 * @param {number} to
 * @param {Hunk[]} own
 */
function applied(base, from, to, own) {
  const parts = own.map((hunk, index) => [...base.slice(own[index - 1]?.to ?? from, hunk.from), ...hunk.lines]);
  return [...parts.flat(), ...base.slice(own.at(-1)?.to ?? from, to)];
}
