// The package as a user gets it: packed, and installed in a folder of its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

const PACKAGE = join(import.meta.dirname, "..");
const README = readFileSync(join(PACKAGE, "README.md"), "utf8");
const PROJECT_README = readFileSync(join(PACKAGE, "../../README.md"), "utf8");
const MAX_GZIPPED_BYTES = 1_000_000;

const project = mkdtempSync(join(tmpdir(), "qigen-"));
after(() => rmSync(project, { recursive: true }));

/**
 * @param {string} command
 * @param {string[]} args
 */
function run(command, ...args) {
  return execFileSync(command, args, { cwd: project, encoding: "utf8" });
}

/**
 * The content of each block of code in a language, on a page of Markdown.
 * @param {string} language
 * @param {string} page
 */
function blocks(language, page = README) {
  return [...page.matchAll(new RegExp("```" + language + "\n(.*?)```", "gs"))].map((match) => match[1]);
}

// The build is there already.
const archive = join(project, run("npm", "pack", "--silent", "--ignore-scripts", PACKAGE).trim());

test("what a page downloads is under 1 MB gzipped", () => {
  const files = readdirSync(join(PACKAGE, "dist")).filter((file) => !file.endsWith(".d.ts"));
  const sizes = files.map((file) => gzipSync(readFileSync(join(PACKAGE, "dist", file)), { level: 9 }).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total < MAX_GZIPPED_BYTES, `${total} bytes`);
});

test("the README's examples run", () => {
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "fording.rules"), blocks("rules")[0]);
  run("npm", "install", "--offline", "--no-audit", "--no-fund", archive);
  const [ownRules, standIn, firstMove] = [...blocks("js"), ...blocks("js", PROJECT_README)].map((example) => {
    writeFileSync(join(project, "example.js"), example);
    return run(process.execPath, "example.js");
  });
  assert.match(ownRules, /c5c6/);
  assert.equal(standIn, "exd5\n");
  assert.match(firstMove, /h10g8/);
});
