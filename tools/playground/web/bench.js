// Times the page: from the end of its download to the first board, and from a keystroke to the frame with the new moves.
//
// After 100 seeded random plies, a key turns a comment into a prohibition of one legal move's target, and another turns it
// back. Each text is new to the service. The first argument is `site` or `server`, and the others name the games.

import { execFileSync } from "node:child_process";
import { QIGEN, launchChromium, serve, site } from "./tests/hosts.js";
import { Stage } from "./tests/stage.js";

const [PLIES, STROKES] = [100, 20];
const [hostName = "site", ...named] = process.argv.slice(2);

const host = await (hostName === "server" ? serve("xiangqi") : site());
const browser = await launchChromium();
for (const game of named.length > 0 ? named : ["xiangqi"]) {
  const stage = await Stage.open(browser, host.address, `?game=${game}`);
  const opening = await timeOpening(game);
  const { plies, target } = await playAtRandom(stage, game);
  await stage.append("");
  await stage.page.keyboard.insertText(`#forbid timed: target & (any ${target}) # `);
  const times = [];
  for (let stroke = 0; stroke < STROKES; stroke += 1) {
    await stage.append("x");
    await stage.page.keyboard.press("Home");
    await stage.page.waitForTimeout(250);
    times.push(await time(stage, stroke % 2 ? "#" : "Delete"));
  }
  times.sort((a, b) => a - b);
  const keystroke = `median ${times[STROKES / 2]?.toFixed(0)} ms, longest ${times.at(-1)?.toFixed(0)} ms`;
  console.log(`${game.padEnd(20)} first board ${opening.toFixed(0)} ms; keystroke at ply ${plies}: ${keystroke}`);
  await stage.close();
}
await Promise.all([browser.close(), host.stop()]);

/**
 * In a browser that has cached nothing.
 * @param {string} game
 * @returns {Promise<number>}
 */
async function timeOpening(game) {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    const observer = new MutationObserver(() => {
      if (document.querySelector("#board svg")) requestAnimationFrame(() => performance.mark("board"));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  await page.goto(`${host.address}?game=${game}`);
  await page.waitForFunction(() => performance.getEntriesByName("board").length > 0);
  const milliseconds = await page.evaluate(() => {
    const files = performance.getEntriesByType("resource").filter(({ name }) => /(wasm|host\.json)$/.test(name));
    const downloaded = Math.max(...files.map((file) => file.startTime + file.duration));
    return (performance.getEntriesByName("board")[0]?.startTime ?? NaN) - downloaded;
  });
  await page.close();
  return milliseconds;
}

/**
 * Plays a line that leaves the game open, and gives the target of a move that is legal then.
 * @param {Stage} stage
 * @param {string} variant
 */
async function playAtRandom(stage, variant) {
  /** @type {(moves: string[]) => { fen: string, legal: string[] }} */
  const ask = (moves) =>
    JSON.parse(execFileSync(QIGEN, ["referee"], { input: JSON.stringify({ variant, moves }), encoding: "utf8" }));
  /** @type {(move: string) => string | undefined} */
  const targetOf = (move) => move.match(/^(?:.+?@|[a-p]\d+)([a-p]\d+)/)?.[1];
  /** @type {string[]} */
  const moves = [];
  let now = ask([]);
  for (let draw = 1; moves.length < PLIES && draw < 2 * PLIES; draw += 1) {
    const move = now.legal[(draw * 7919) % now.legal.length] ?? "";
    const next = ask([...moves, move]);
    if (next.legal.length < 3) continue;
    moves.push(move);
    now = next;
  }
  await stage.press("PGN");
  await stage.page.fill("#record", `[Format "uci"]\n\n${moves.join(" ")} *`);
  await stage.press("Play it on the board");
  await stage.reaches(now.fen);
  // The prohibition must leave the line itself legal.
  const untouched = now.legal
    .map(targetOf)
    .find((target) => target && !moves.some((move) => targetOf(move) === target));
  return { plies: moves.length, target: untouched };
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
