// The WebAssembly build beside the native referee. `QIGEN` names the program, and `CHROMIUM` the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import init from "qigen";
import { play } from "./play.js";

/** @import { Report } from "./play.js" */

const PACKAGE = join(import.meta.dirname, "..");
const QIGEN = process.env.QIGEN ?? join(PACKAGE, "../../target/debug/qigen");
const MAX_OUTPUT_BYTES = 2 ** 30;

/**
 * The text of a child that changes nothing. A game is loaded so, since the stand-in would speak of the game itself as Fairy-Stockfish does.
 * @param {string} parent
 */
function childOf(parent) {
  return `variant child-of-${parent} extends ${parent}\nformat 2\n`;
}

const bundled = execFileSync("git", ["ls-files", "*.rules"], { cwd: join(PACKAGE, "../../variants"), encoding: "utf8" })
  .trim()
  .split("\n")
  .map((file) => basename(file, ".rules"));
const texts = bundled.map(childOf);

/**
 * Fails unless the native referee says the same of each position.
 * @param {Report[]} reports
 */
function holdAgainstReferee(reports) {
  assert.equal(new Set(reports.map((report) => report.variant)).size, bundled.length);
  const questions = reports.map(({ variant, moves }) => ({ variant: variant.replace("child-of-", ""), moves }));
  const input = questions.map((question) => JSON.stringify(question)).join("\n");
  const output = execFileSync(QIGEN, ["referee"], { input, encoding: "utf8", maxBuffer: MAX_OUTPUT_BYTES });
  const answers = output.split("\n");

  for (const [index, report] of reports.entries()) {
    const { legal, check, outcome, error } = JSON.parse(answers[index]);
    const place = `${report.variant} after ${report.moves.join(" ")}`;
    assert.equal(error, undefined, place);
    assert.deepEqual(report.legal, legal, place);
    assert.equal(report.check, check, place);
    if (outcome === null || outcome.final) assert.equal(report.result, outcome?.result ?? "*", place);
  }
}

function launchChromium() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const executablePath = process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync);
  if (!executablePath) throw new Error("install Chromium, or name it in CHROMIUM");
  return chromium.launch({ executablePath });
}

test("every bundled game plays in Node as it does natively", async () => {
  const qigen = await init();
  const variants = texts.map((text) => qigen.loadRules(text));
  holdAgainstReferee(play(qigen, variants));
});

test("every bundled game plays in Chromium as it does natively", async (context) => {
  const browser = await launchChromium();
  context.after(() => browser.close());
  const page = await browser.newPage();
  // Every request is answered from the package's folder, so no server is needed.
  await page.route("**/*", (route) => {
    const path = new URL(route.request().url()).pathname;
    return route.fulfill(path === "/" ? { contentType: "text/html", body: "" } : { path: join(PACKAGE, path) });
  });
  await page.goto("http://localhost/");

  const reports = await page.evaluate(
    async ({ texts, scripts }) => {
      const [{ default: init }, { play }] = await Promise.all(scripts.map((script) => import(script)));
      const qigen = await init();
      const variants = texts.map((text) => qigen.loadRules(text));
      return JSON.stringify(play(qigen, variants));
    },
    { texts, scripts: ["/dist/index.js", "/tests/play.js"] },
  );
  holdAgainstReferee(JSON.parse(reports));
});
