// From what the module throws to the package's errors.

import type { Diagnostic } from "./types.js";

export type ErrorKind = "rules" | "position" | "move" | "record" | "argument" | "limit";

/** An argument of the right type that qigen refuses. A wrong type is a `TypeError`. */
export class QigenError extends Error {
  override readonly name = "QigenError";

  constructor(
    message: string,
    /** What was at fault. */
    readonly kind: ErrorKind,
    /** For an error in rules: each finding, with its place. */
    readonly diagnostics: Diagnostic[] = [],
  ) {
    super(message);
  }
}

/** @internal Calls the module, which throws its errors as JSON. */
export function native<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const { message, kind, diagnostics } = JSON.parse(thrown);
    throw new QigenError(message, kind, diagnostics);
  }
}

/** @internal Calls the module, and gives `otherwise` for an illegal move, where ffish.js does not throw. */
export function unlessIllegal<T>(call: () => T, otherwise: T): T {
  try {
    return native(call);
  } catch (error) {
    if (error instanceof QigenError && error.kind === "move") return otherwise;
    throw error;
  }
}
