// The package's functions and its `Board`, as a program that was written for ffish.js calls them.

import assert from "node:assert/strict";
import { test } from "node:test";
import init, { QigenError } from "qigen";

const qigen = await init();
const SLOW_ROOKS = "variant slow extends chess\npiece rook { walk: step orthogonal }\n";

test("a game is played, written and taken back", () => {
  const board = new qigen.Board();
  assert.equal(board.variationSan("f2f3 e7e5 g2g4 d8h4"), "1. f3 e5 2. g4 Qh4#");
  board.pushSanMoves("f3 e5 g4 Qh4#");
  assert.equal(board.isGameOver(), true);
  assert.equal(board.result(), "0-1");
  assert.equal(board.checkedPieces(), "e1");
  board.pop();
  assert.equal(board.moveStack(), "f2f3 e7e5 g2g4");
  assert.equal(board.turn(), false);
  assert.equal(board.gamePly(), 3);
});

test("a move has the notations of ffish.js", () => {
  assert.equal(new qigen.Board("xiangqi").sanMove("h3e3", qigen.Notation.XIANGQI_WXF), "C2=5");
  assert.equal(new qigen.Board("shogi").sanMove("c3c4", qigen.Notation.SHOGI_HODGES), "P-7f");
  assert.equal(new qigen.Board().sanMove("g1f3", qigen.Notation.LAN), "Ng1-f3");
});

test("an illegal move is refused in the way of ffish.js", () => {
  const board = new qigen.Board();
  assert.equal(board.push("e2e5"), false);
  assert.equal(board.pushSan("Ke2"), false);
  assert.equal(board.sanMove("e2e5"), "");
  assert.equal(board.fen(), qigen.startingFen("chess"));
});

test("a game is read from PGN", () => {
  const game = qigen.readGamePGN('[White "胡荣华"]\n[Variant "Crazyhouse"]\n\n1. e4 d5 2. exd5 {so} Qxd5 3. P@e4 *');
  assert.deepEqual([game.headers("White"), game.mainlineMoves()], ["胡荣华", "e2e4 d7d5 e4d5 d8d5 P@e4"]);
});

test("rules are checked, explained and compared", () => {
  const [error] = qigen.check("variant mine extends xiangqo");
  assert.deepEqual([error.code, error.line, error.column], ["unknown-parent", 1, 22]);
  assert.notEqual(qigen.explain(SLOW_ROOKS), qigen.explain("chess"));
  assert.equal(qigen.diff("chess", "chess").same, true);
  assert.notEqual(qigen.diff("chess", SLOW_ROOKS).witness, null);
});

test("a faulty section keeps only itself out", () => {
  const [fault] = qigen.loadVariantConfig("[faulty:chess]\nmaxRank = many\n\n[sound:chess]\ndoubleStep = false");
  assert.equal(fault.line, 2);
  assert.equal(new qigen.Board("sound").numberLegalMoves(), 12);
  assert.throws(() => new qigen.Board("faulty"), { kind: "rules" });
});

test("a text replaces no variant until that is unloaded", () => {
  const board = new qigen.Board(qigen.loadRules("variant upload extends chess"));
  assert.throws(() => qigen.loadRules("variant upload extends shogi"), /already/);
  qigen.unloadVariant("upload");
  assert.equal(new qigen.Board(qigen.loadRules("variant upload extends shogi")).numberLegalMoves(), 30);
  assert.equal(board.numberLegalMoves(), 20);
});

test("bad input throws, and leaves the module usable", () => {
  const board = new qigen.Board();
  const deleted = new qigen.Board();
  deleted.delete();
  const nested = `variant deep extends chess\nforbid deep: ${"(".repeat(100_000)}`;
  /** @type {[() => unknown, new (...args: never[]) => Error][]} */
  const calls = [
    [() => new qigen.Board("chesss"), QigenError],
    [() => board.setFen("8/8 w"), QigenError],
    [() => board.pushMoves("\ud800"), QigenError],
    [() => board.pop(), QigenError],
    [() => board.sanMove("e2e4", { value: 99 }), QigenError],
    [() => board.fen(false, NaN), RangeError],
    [() => deleted.fen(), QigenError],
    [() => qigen.loadRules(nested), QigenError],
    [() => qigen.readGamePGN("1. e5"), QigenError],
    // @ts-expect-error: a caller without types can do this.
    [() => board.push(7), TypeError],
  ];
  for (const [call, error] of calls) {
    assert.throws(call, error, String(call));
    assert.equal(board.numberLegalMoves(), 20);
  }
});
