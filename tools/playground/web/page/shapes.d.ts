// The shapes of the service's questions and answers. `tools/playground/service/` is their other side.

/** A text, and the path under which messages cite it. */
export interface RuleFile {
  path: string;
  text: string;
}

export interface Rules extends RuleFile {
  /** The ancestors that are not bundled. */
  parents: RuleFile[];
}

/** What a diff or a playtest compares the rules with. */
export type Baseline = "parent" | { earlier: Rules };

export interface Line {
  /** None for the rules' own start position. */
  fen: string | null;
  /** The choices before the first move. */
  setup: string[];
  moves: string[];
}

export interface Words {
  keywords: string[];
  statements: string[];
  /** The statements whose second word is a new name. */
  declaring: string[];
  builtins: string[];
}

export interface BundledGame {
  name: string;
  title: string;
  family: string;
}

export type Range = [from: number, to: number];

export interface Change {
  from: number;
  to: number;
  insert: string;
}

export interface Fix {
  title: string;
  changes: Change[];
}

export interface Finding {
  severity: "error" | "warning" | "note";
  message: string;
  help: string;
  place: string;
  /** None for a finding in a parent. */
  range: Range | null;
  fixes: Fix[];
}

export interface Kind {
  name: string;
  letter: string;
  svg: string;
}

export interface Move {
  text: string;
  /** None for a drop. */
  origin: string | null;
  /** Where it captures on its way, if its ends do not tell that. */
  via: string | null;
  /** Where the piece lands, and then any partner's square. */
  targets: [string, ...string[]];
  kind: number;
  /** The kind that it is afterwards. */
  lands: number;
  /** The names of the rules that have a part in it, joined by `+`. */
  rule: string;
  captures: boolean;
  second: { kind: number | null; neutral: number; square: string } | null;
}

export interface View {
  title: string;
  parent: string | null;
  sides: string[];
  notations: string[];
  kinds: Kind[];
  neutrals: Kind[];
  setups: { side: number; choices: { name: string; glyphs: string | null }[] }[];
  /** Whether the layers are one board in two pictures, as in Alice chess. */
  isOverlaid: boolean;
  isShuffled: boolean;
  line: Line;
  /** Why the line is not the one that was asked for. */
  notice: string | null;
  first: { fen: string; number: number; turn: number };
  /** For each move of the line: whether it goes on with a turn that was under way. */
  continues: boolean[];
  fen: string;
  turn: number;
  isCheck: boolean;
  outcome: { verdict: string; explanation: string; isFinal: boolean } | null;
  svg: string;
  legal: Move[];
}

export interface Arrow {
  /** None for a drop. */
  origin: string | null;
  target: string;
}

/** A position in which two games differ, with the moves that only the new or only the old one allows. */
export interface Witness {
  line: Line;
  differences: string[];
  added: Arrow[];
  removed: Arrow[];
}

export interface Token {
  name: string;
  /** None for a neutral piece. */
  side: number | null;
}

export interface Arrangement {
  board: Record<string, Token>;
  /** One entry for each piece that is held. */
  hands: Token[];
  turn: number;
}

export interface TestResult {
  name: string;
  range: Range;
  verdict: "passed" | "failed" | "too-long";
  failures: Finding[];
  /** The game before its first failure, or else at its end. */
  line: Line;
}

export interface Section {
  name: string;
  /** Another section. */
  parent: string | null;
  text: string | null;
  faults: string[];
  notes: string[];
}

/** By job. */
export interface Answers {
  start: { games: BundledGame[]; words: Words; patience: Record<string, number> };
  bundled: { text: string };
  template: { text: string };
  position: { findings: Finding[]; view: View | null };
  attempt: { move: string | null; lines: string[] };
  arrange: {
    arrangement: Arrangement;
    palette: { token: Token; svg: string; canBeHeld: boolean }[];
    svg: string;
    fen: string | null;
    refusal: string | null;
  };
  statement: { change: Change };
  complete: { range: Range; items: { label: string; sort: string; detail: string }[] };
  hover: { hover: { range: Range; html: string } | null };
  format: { text: string };
  tests: { results: TestResult[] };
  scoresheet: { written: string[]; continues: boolean[] };
  "write-pgn": { record: string };
  "read-pgn": { line: Line; notes: string[] };
  import: { sections: Section[]; strays: string[] };
  rulebook: { html: string };
  diff: { summary: string; changes: string; witness: Witness | null };
  engine: { move: string };
  playtest: { progress: object; played: number; left: number; html: string };
}
