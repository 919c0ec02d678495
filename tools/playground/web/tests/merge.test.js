import assert from "node:assert/strict";
import { test } from "node:test";
import { stretches } from "../page/merge.js";

/** @type {(...texts: [string, string, string]) => string} Each letter is a line, and an overlap is `(mine|theirs)`. */
function merged(base, mine, theirs) {
  /** @type {(letters: string) => string} */
  const text = (letters) => [...letters].join("\n");
  const parts = stretches(text(base), text(mine), text(theirs));
  return parts.map((part) => part.merged?.join("") ?? `(${part.mine.join("")}|${part.theirs.join("")})`).join("");
}

test("changes that only touch are merged", () => {
  assert.equal(merged("abc", "Abc", "aBc"), "ABc");
  assert.equal(merged("abc", "axbc", "aBc"), "axBc");
  assert.equal(merged("abc", "abxc", "aBc"), "aBxc");
  assert.equal(merged("abc", "bc", "abcd"), "bcd");
});

test("one change that both have made counts once", () => {
  assert.equal(merged("abc", "aBcd", "aBc"), "aBcd");
  assert.equal(merged("abc", "axbc", "axbc"), "axbc");
});

test("changes to one line, or at one place, overlap", () => {
  assert.equal(merged("abc", "aBc", "aXC"), "a(Bc|XC)");
  assert.equal(merged("abc", "abcx", "abcy"), "abc(x|y)");
  assert.equal(merged("abcd", "ad", "abxcd"), "a(|bxc)d");
  assert.equal(merged("abcde", "aXe", "aBcDe"), "a(X|BcD)e");
});
