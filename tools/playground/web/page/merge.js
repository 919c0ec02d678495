// Merging two texts that were made from one, line by line.

import { diffArrays } from "./vendor/libraries.js";

/** @typedef {"mine" | "theirs"} Author */
/** @typedef {{ author: Author, from: number, to: number, lines: string[] }} Hunk New lines for a range of the base's. */
/** @typedef {{ from: number, to: number, members: Hunk[] }} Group Hunks that overlap, and the range that they cover. */

/**
 * A stretch of the base that either has changed, as each has it.
 * @typedef {object} Stretch
 * @property {string[]} mine
 * @property {string[]} theirs
 * @property {string[] | null} merged None where the two changes overlap.
 */

/**
 * Cuts the base into the stretches that were changed and those between them, and merges each that it can.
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
  let done = 0;
  for (const group of groupOverlapping(all)) {
    result.push(unchangedStretch(lines.slice(done, group.from)), changedStretch(lines, group));
    done = group.to;
  }
  result.push(unchangedStretch(lines.slice(done)));
  return result;
}

/** @type {(lines: string[]) => Stretch} */
const unchangedStretch = (lines) => ({ mine: lines, theirs: lines, merged: lines });

/**
 * A group's range as each author has it. It merges if only one of them has changed it, or both in the same way.
 * @param {string[]} base
 * @param {Group} group
 * @returns {Stretch}
 */
function changedStretch(base, { from, to, members }) {
  const myHunks = members.filter((hunk) => hunk.author === "mine");
  const theirHunks = members.filter((hunk) => hunk.author === "theirs");
  const mine = applyHunks(base, from, to, myHunks);
  const theirs = applyHunks(base, from, to, theirHunks);
  const isAgreed = JSON.stringify(mine) === JSON.stringify(theirs);
  if (theirHunks.length === 0 || isAgreed) return { mine, theirs, merged: mine };
  return { mine, theirs, merged: myHunks.length === 0 ? theirs : null };
}

/**
 * What an author has changed in the base, in order. A removal and an insertion that adjoin are one hunk.
 * @param {Author} author
 * @param {string[]} base
 * @param {string} text
 */
export function hunks(author, base, text) {
  /** @type {Hunk[]} */
  const found = [];
  let line = 0;
  for (const { value, added, removed } of diffArrays(base, text.split("\n"))) {
    const beginsHunk = (added || removed) && found.at(-1)?.to !== line;
    if (beginsHunk) found.push({ author, from: line, to: line, lines: [] });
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
function groupOverlapping(sorted) {
  /** @type {Group[]} */
  const groups = [];
  for (const hunk of sorted) {
    const last = groups.at(-1);
    if (last && (hunk.from < last.to || hunk.to === last.from)) {
      last.members.push(hunk);
      last.to = Math.max(last.to, hunk.to);
    } else {
      groups.push({ from: hunk.from, to: hunk.to, members: [hunk] });
    }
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
function applyHunks(base, from, to, own) {
  /** @type {string[][]} */
  const parts = [];
  let done = from;
  for (const hunk of own) {
    parts.push(base.slice(done, hunk.from), hunk.lines);
    done = hunk.to;
  }
  parts.push(base.slice(done, to));
  return parts.flat();
}
