// Times each bundled game from a keystroke to the frame that shows its new legal moves.
//
// After 20 seeded random plies, a key turns a comment into a prohibition of one legal move's target, and another turns it
// back. Arguments name the games; without any, all are timed.

import { execFileSync } from "node:child_process";
import { QIGEN, Stage, launch } from "./tests/stage.js";

const [PLIES, STROKES] = [20, 10];

const listed = execFileSync(QIGEN, ["list"], { encoding: "utf8" }).match(/^\S+/gm) ?? [];
const browser = await launch();
for (const game of process.argv.length > 2 ? process.argv.slice(2) : listed) {
  const stage = await Stage.open(browser, game);
  const target = await playAtRandom(stage, game);
  await stage.append("");
  await stage.page.keyboard.insertText(`#forbid timed: target & any ${target}`);
  await stage.page.keyboard.press("Home");
  await stage.page.keyboard.press("ArrowRight");
  await stage.page.waitForTimeout(200);
  const times = [];
  for (let stroke = 0; stroke < STROKES; stroke += 1) times.push(await time(stage, stroke % 2 ? "#" : "Backspace"));
  times.sort((a, b) => a - b);
  console.log(`${game.padEnd(20)} median ${times[STROKES / 2]?.toFixed(0)} ms, longest ${times.at(-1)?.toFixed(0)} ms`);
  await stage.close();
}
await browser.close();

/**
 * Plays a line that leaves the game open, and gives the target of a move that is legal then.
 * @param {Stage} stage
 * @param {string} variant
 */
async function playAtRandom(stage, variant) {
  /** @type {(moves: string[]) => { fen: string, legal: string[] }} */
  const ask = (moves) =>
    JSON.parse(execFileSync(QIGEN, ["referee"], { input: JSON.stringify({ variant, moves }), encoding: "utf8" }));
  const moves = [];
  let now = ask([]);
  for (let draw = 1; moves.length < PLIES && draw < 2 * PLIES; draw += 1) {
    const move = now.legal[(draw * 7919) % now.legal.length] ?? "";
    const next = ask([...moves, move]);
    if (next.legal.length < 3) continue;
    moves.push(move);
    now = next;
    await stage.page.fill("#move", move);
    await stage.page.keyboard.press("Enter");
    await stage.reaches(now.fen);
  }
  const targets = now.legal.map((move) => move.match(/^(?:.+?@|[a-p]\d+)([a-p]\d+)/)?.[1]);
  return targets.find((target) => target && !now.legal.includes(target + target));
}

/**
 * @param {Stage} stage
 * @param {string} key
 * @returns {Promise<number>}
 */
async function time({ page }, key) {
  const watch = await page.evaluateHandle(() => {
    const status = /** @type {HTMLElement} */ (document.getElementById("status"));
    const before = status.textContent;
    const done = new Promise((resolve, reject) => {
      addEventListener(
        "keydown",
        ({ timeStamp }) => {
          const shown = () => requestAnimationFrame(() => resolve(performance.now() - timeStamp));
          const observer = new MutationObserver(
            () => status.textContent !== before && (observer.disconnect(), shown()),
          );
          observer.observe(status, { childList: true });
          setTimeout(() => reject(new Error(`the page still says: ${before}`)), 5000);
        },
        { capture: true, once: true },
      );
    });
    return { done };
  });
  await page.keyboard.press(key);
  const milliseconds = await watch.evaluate(({ done }) => done);
  await page.waitForTimeout(50);
  return milliseconds;
}
