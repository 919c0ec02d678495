// The `Board` of ffish.js. Each method checks its arguments, and leaves the rest to the module's own board.

import { integer, notationNumber, text } from "./arguments.js";
import { native, QigenError, unlessIllegal } from "./errors.js";
import { NativeBoard } from "./native.js";
import { Notation } from "./types.js";

/** A game in one variant, as in ffish.js. Moves are coordinates, and a list of them has a space between each two. */
export class Board {
  #state: NativeBoard | null;

  /** Without a variant it is chess, and without a FEN the start position. With `is960`, castling goes to the rook. */
  constructor(variant = "", fen = "", is960 = false) {
    this.#state = native(() => new NativeBoard(text(variant, "the variant"), text(fen, "the FEN"), Boolean(is960)));
  }

  /** Frees its memory at once. The garbage collector does so too, in its own time. */
  delete(): void {
    this.#state?.free();
    this.#state = null;
  }

  isDeleted(): boolean {
    return this.#state === null;
  }

  variant(): string {
    return this.#board.variant();
  }

  is960(): boolean {
    return this.#board.is_960();
  }

  legalMoves(): string {
    return native(() => this.#board.legal_moves());
  }

  legalMovesSan(): string {
    return native(() => this.#board.legal_moves_san());
  }

  numberLegalMoves(): number {
    return native(() => this.#board.count_moves());
  }

  /** Plays a move, and returns whether it was legal. */
  push(move: string): boolean {
    return playIfLegal(() => this.#board.push(text(move, "the move")));
  }

  /** Plays a move in a notation, and returns whether it was legal. It must be written as `sanMove` writes it. */
  pushSan(move: string, notation = Notation.SAN): boolean {
    const number = notationNumber(notation);
    return playIfLegal(() => this.#board.push_written(text(move, "the move"), number));
  }

  /** Plays moves. An illegal one throws, and says why. The moves before it stay played. */
  pushMoves(moves: string): void {
    for (const move of words(moves)) native(() => this.#board.push(move));
  }

  /** Plays moves in a notation. An illegal one throws, as in `pushMoves`. */
  pushSanMoves(moves: string, notation = Notation.SAN): void {
    const number = notationNumber(notation);
    for (const move of words(moves)) native(() => this.#board.push_written(move, number));
  }

  /** Takes back the last move. */
  pop(): void {
    if (!this.#board.pop()) throw new QigenError("no move has been played", "move");
  }

  /** Begins a new game in the start position. */
  reset(): void {
    this.setFen("");
  }

  /** Begins a new game in a position. */
  setFen(fen: string): void {
    native(() => this.#board.set_fen(text(fen, "the FEN")));
  }

  /** `showPromoted` gives each promoted pawn its `~`. `countStarted` is the ply at which a player began a count. */
  fen(showPromoted = false, countStarted = 0): string {
    return this.#board.fen(Boolean(showPromoted), integer(countStarted, "countStarted"));
  }

  /** A move in a notation, or an empty string if it is illegal. */
  sanMove(move: string, notation = Notation.SAN): string {
    const number = notationNumber(notation);
    return unlessIllegal(() => this.#board.write(text(move, "the move"), number), "");
  }

  /** Moves that follow each other from here, in a notation, or an empty string if one is illegal. */
  variationSan(moves: string, notation = Notation.SAN, moveNumbers = true): string {
    const number = notationNumber(notation);
    return unlessIllegal(() => this.#board.write_line(text(moves, "the moves"), number, Boolean(moveNumbers)), "");
  }

  /** True if the first side is to move. */
  turn(): boolean {
    return this.#board.turn();
  }

  fullmoveNumber(): number {
    return this.#board.move_number();
  }

  halfmoveClock(): number {
    return this.#board.halfmove_clock();
  }

  gamePly(): number {
    return this.#board.game_ply();
  }

  /** Whether the first side, or with `false` the second, lacks the material to win. */
  hasInsufficientMaterial(turn: boolean): boolean {
    return native(() => this.#board.lacks_material(Boolean(turn)));
  }

  isInsufficientMaterial(): boolean {
    return this.hasInsufficientMaterial(true) && this.hasInsufficientMaterial(false);
  }

  /** With `claimDraw`, an ending counts that a player could claim. */
  isGameOver(claimDraw = false): boolean {
    return native(() => this.#board.is_over(Boolean(claimDraw)));
  }

  /** As PGN writes it, which is `*` while play goes on. */
  result(claimDraw = false): string {
    return native(() => this.#board.result(Boolean(claimDraw)));
  }

  /** The squares of the royal pieces that are in check. */
  checkedPieces(): string {
    return native(() => this.#board.checked_pieces());
  }

  isCheck(): boolean {
    return native(() => this.#board.is_check());
  }

  /** Whether the kings face each other, in a game in which that must be answered. */
  isBikjang(): boolean {
    return this.#board.is_bikjang();
  }

  /** Whether a move is legal, and captures. */
  isCapture(move: string): boolean {
    return native(() => this.#board.is_capture(text(move, "the move")));
  }

  /** The moves so far. */
  moveStack(): string {
    return this.#board.move_stack();
  }

  /** The first side's hand, or with `false` the second's, in lower case. */
  pocket(color: boolean): string {
    return this.#board.pocket(Boolean(color));
  }

  toString(): string {
    return this.#board.compact_text();
  }

  toVerboseString(): string {
    return native(() => this.#board.verbose_text());
  }

  get #board(): NativeBoard {
    if (this.#state === null) throw new QigenError("this board has been deleted", "argument");
    return this.#state;
  }
}

/** Calls the module to play a move, and returns whether it was legal. */
function playIfLegal(play: () => void): boolean {
  return unlessIllegal(() => {
    play();
    return true;
  }, false);
}

function words(moves: string): string[] {
  return text(moves, "the moves").match(/\S+/g) ?? [];
}
