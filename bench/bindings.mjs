// Times the JavaScript `Board` beside that of ffish.js, turn about in one process, and prints the ratios.
// It takes both packages from the `node_modules` of the working folder.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const VARIANTS = ["chess", "crazyhouse", "makruk", "seirawan", "grand", "shogi", "xiangqi", "janggi"];
const ROUNDS = 7;
const GAMES = 40;
const PLIES = 200;

/** @typedef {Awaited<ReturnType<typeof import("../bindings/js/dist/index.js").default>>} Module */

const require = createRequire(join(process.cwd(), "bench.js"));

/** @returns {Promise<Module>} */
async function loadPeer() {
  // It would hand its file's path to Node's `fetch`.
  const path = require.resolve("ffish");
  const binary = readFileSync(path.replace(/js$/, "wasm"));
  globalThis.fetch = async () => new Response(binary, { headers: { "content-type": "application/wasm" } });
  const peer = require(path);
  await new Promise((resolve) => (peer.onRuntimeInitialized = resolve));
  return peer;
}

/**
 * Plays random games with the calls that a page makes for each ply, and gives the microseconds for one.
 * @param {Module} module
 * @param {string} variant
 * @param {boolean} showsMoves Whether it also asks for the SAN, the FEN and check.
 */
function play(module, variant, showsMoves) {
  const board = new module.Board(variant);
  let plies = 0;
  const start = performance.now();
  for (let game = 0; game < GAMES; game++) {
    board.reset();
    for (let ply = 0; ply < PLIES && !board.isGameOver(); ply++, plies++) {
      const moves = board.legalMoves().split(" ");
      const move = moves[Math.floor(Math.random() * moves.length)];
      if (showsMoves) board.sanMove(move);
      board.push(move);
      if (showsMoves) (board.fen(), board.isCheck());
    }
  }
  const time = ((performance.now() - start) * 1000) / plies;
  board.delete();
  return time;
}

/** @param {number[]} numbers */
function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

/** @type {Module} */
const qigen = await (await import(pathToFileURL(require.resolve("qigen")).href)).default();
const peer = await loadPeer();

console.log("| Game | Ratio, playing | Ratio, with SAN and FEN |\n|---|---|---|");
for (const variant of VARIANTS) {
  const ratios = [false, true].map((showsMoves) => {
    const round = () => play(peer, variant, showsMoves) / play(qigen, variant, showsMoves);
    return median(Array.from({ length: ROUNDS }, round)).toFixed(1);
  });
  console.log(`| ${variant} | ${ratios.join(" | ")} |`);
}
