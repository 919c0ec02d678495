// Random games on the WebAssembly build. This runs in Node and in the browser.

/** @import { Qigen } from "qigen" */

/**
 * What the build says after some moves.
 * @typedef {{ variant: string, moves: string[], legal: string[], check: boolean, result: string }} Report
 */

const PLIES = 40;
// Those of the "minimal standard" generator of Park and Miller.
const MULTIPLIER = 48271;
const MODULUS = 2 ** 31 - 1;

/**
 * @param {Qigen} qigen
 * @param {string[]} variants
 * @returns {Report[]}
 */
export function play(qigen, variants) {
  const reports = [];
  let lot = 1;
  for (const variant of variants) {
    const board = new qigen.Board(variant);
    /** @type {string[]} */
    const moves = [];
    while (moves.length < PLIES) {
      const legal = board.legalMoves().split(" ").filter(Boolean).sort();
      reports.push({ variant, moves: [...moves], legal, check: board.isCheck(), result: board.result() });
      if (legal.length === 0) break;

      lot = (lot * MULTIPLIER) % MODULUS;
      const move = legal[lot % legal.length];
      board.pushMoves(move);
      moves.push(move);
    }
    board.delete();
  }
  return reports;
}
