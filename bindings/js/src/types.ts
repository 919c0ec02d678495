// The plain values that calls take and return.

/** One finding about a rule file or an ini section. Lines and columns count from 1. */
export interface Diagnostic {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  help: string;
  file: string;
  line: number;
  column: number;
}

/** What differs between two games. */
export interface Diff {
  same: boolean;
  changes: { verb: "added" | "removed" | "changed"; sort: string; name: string }[];
  /** A short game after which their answers differ. Without a FEN, each begins in its own start position. */
  witness: { fen: string | null; moves: string[] } | null;
  /** What `qigen diff` prints. */
  text: string;
}

/** One of `Notation` or `Termination`. As in ffish.js, it is an object that holds a number. */
export interface Constant {
  readonly value: number;
}

export type Notation = Constant;

/** Numbers some names from 0, in their order. */
function constants<Name extends string>(...names: Name[]): Readonly<Record<Name, Constant>> {
  const entries = names.map((name, value) => [name, Object.freeze({ value })]);
  return Object.freeze(Object.fromEntries(entries));
}

/** The ways to write a move, with the numbers that Fairy-Stockfish gives them. */
export const Notation = constants(
  "DEFAULT",
  "SAN",
  "LAN",
  "SHOGI_HOSKING",
  "SHOGI_HODGES",
  "SHOGI_HODGES_NUMBER",
  "JANGGI",
  "XIANGQI_WXF",
  "THAI_SAN",
  "THAI_LAN",
);

/** Ffish.js has these, though none of its functions returns one. */
export const Termination = constants(
  "ONGOING",
  "CHECKMATE",
  "STALEMATE",
  "INSUFFICIENT_MATERIAL",
  "N_MOVE_RULE",
  "N_FOLD_REPETITION",
  "VARIANT_END",
);
