// Checks of the arguments' types. The module trusts them, and a wrong one would corrupt its memory.

import { QigenError } from "./errors.js";
import type { Notation } from "./types.js";

/** More than any rule file or game record may have. The module's memory never shrinks. */
const MAX_LENGTH = 8 * 1024 * 1024;
const MAX_INTEGER = 2 ** 31 - 1;

function wrongTypeError(name: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${wanted}, not ${value === null ? "null" : typeof value}`);
}

/** Gives back a string that is not too long, and throws for anything else. `name` is what the error calls it. */
export function text(value: string, name: string): string {
  if (typeof value !== "string") throw wrongTypeError(name, "a string", value);
  if (value.length > MAX_LENGTH) throw new QigenError(`over ${MAX_LENGTH} characters in ${name}`, "argument");
  return value;
}

/** Gives back a whole number of 32 bits, and throws for anything else. `name` is what the error calls it. */
export function integer(value: number, name: string): number {
  if (typeof value !== "number") throw wrongTypeError(name, "a number", value);
  if (!Number.isInteger(value) || Math.abs(value) > MAX_INTEGER) {
    throw new RangeError(`${name} must be a whole number of 32 bits, not ${value}`);
  }
  return value;
}

/** The number by which the module knows a notation. */
export function notationNumber(notation: Notation): number {
  const number = notation?.value;
  if (typeof number !== "number") throw wrongTypeError("the notation", "one of `Notation`", notation);
  return integer(number, "the notation");
}
