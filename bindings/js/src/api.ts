// All that `await init()` gives.

import { text } from "./arguments.js";
import { native } from "./errors.js";
import * as module from "./native.js";
import type { Diagnostic, Diff } from "./types.js";

export { Board } from "./board.js";
export { QigenError } from "./errors.js";
export { readGamePGN } from "./game.js";
export { Notation, Termination } from "./types.js";

const UNNAMED_FILE = "text.rules";

/** A line that names this program and its version. */
export function info(): string {
  return module.info();
}

/** The names of the variants that can be used, with a space between them. */
export function variants(): string {
  return module.variants();
}

/** Takes any option of Fairy-Stockfish's. None has an effect. */
export const setOption: (name: string, value: string) => void = ignoreOption;
export const setOptionInt: (name: string, value: number) => void = ignoreOption;
export const setOptionBool: (name: string, value: boolean) => void = ignoreOption;

function ignoreOption(name: string): void {
  text(name, "the option");
}

/** Adds the sections of a `variants.ini`, and returns what was wrong. A fault keeps only its own section out. */
export function loadVariantConfig(config: string): Diagnostic[] {
  return JSON.parse(native(() => module.load_config(text(config, "the configuration"))));
}

export function capturesToHand(variant: string): boolean {
  return native(() => module.captures_to_hand(text(variant, "the variant")));
}

export function startingFen(variant: string): string {
  return native(() => module.starting_fen(text(variant, "the variant")));
}

/** 1 for a good FEN, and otherwise Fairy-Stockfish's number for what is wrong. */
export function validateFen(fen: string, variant = "", is960 = false): number {
  return native(() => module.validate_fen(text(fen, "the FEN"), text(variant, "the variant"), Boolean(is960)));
}

/** Adds the text of a rule file, and returns its variant's name, which must be free. It may extend any earlier text. */
export function loadRules(rules: string, file = UNNAMED_FILE): string {
  return native(() => module.load_rules(text(file, "the file's name"), text(rules, "the rules")));
}

/** Forgets a section or a rule file, and frees its name. Its memory is free once its boards are. */
export function unloadVariant(variant: string): void {
  native(() => module.unload(text(variant, "the variant")));
}

/** The errors and warnings of a rule file's text. Nothing is added. */
export function check(rules: string, file = UNNAMED_FILE): Diagnostic[] {
  return JSON.parse(module.check(text(file, "the file's name"), text(rules, "the rules")));
}

/** The whole rules in plain English, for a variant's name or a rule file's text. */
export function explain(rules: string, options: { markdown?: boolean } = {}): string {
  const asMarkdown = Boolean(options.markdown);
  return native(() => module.explain(text(rules, "the rules"), asMarkdown));
}

/** What `b` changes in `a`, with a position that shows it. Each is a variant's name or a rule file's text. */
export function diff(a: string, b: string): Diff {
  return JSON.parse(native(() => module.diff(text(a, "the first rules"), text(b, "the second rules"))));
}
