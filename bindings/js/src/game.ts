// Reading a game from PGN, as ffish.js does.

import { text } from "./arguments.js";
import { native } from "./errors.js";
import { read_pgn } from "./native.js";

/** A game that was read from PGN. */
export interface Game {
  /** The keys of its tags, in the order of the text, with a space between them. */
  headerKeys(): string;
  /** A tag's value, or an empty string. */
  headers(key: string): string;
  mainlineMoves(): string;
  /** It holds no memory of the module's, so this does nothing. */
  delete(): void;
}

/** The first game of a text. An illegal move throws, and names its line. */
export function readGamePGN(pgn: string): Game {
  const json = native(() => read_pgn(text(pgn, "the PGN")));
  const game: { tags: [key: string, value: string][]; moves: string } = JSON.parse(json);
  const tags = new Map(game.tags);
  return {
    headerKeys: () => [...tags.keys()].join(" "),
    headers: (key) => tags.get(key) ?? "",
    mainlineMoves: () => game.moves,
    delete: () => {},
  };
}
