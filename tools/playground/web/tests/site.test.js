import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { join, relative } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { SITE, serve } from "./hosts.js";

const entries = await readdir(SITE, { recursive: true, withFileTypes: true });
const paths = entries
  .filter((entry) => entry.isFile())
  .map((entry) => relative(SITE, join(entry.parentPath, entry.name)));

test("the whole site is under 2 MB when it is gzipped", async () => {
  const sizes = await Promise.all(paths.map(async (path) => gzipSync(await readFile(join(SITE, path))).length));
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total < 2_000_000, `it has ${total} bytes`);
});

test("`qigen serve` has the same page and the same manual", async (t) => {
  const { address, stop } = await serve("xiangqi");
  t.after(stop);
  for (const path of paths.filter((path) => !/^(service\.wasm|host\.json|LICENSE-.*)$/.test(path)))
    assert.equal(await (await fetch(address + path)).text(), await readFile(join(SITE, path), "utf8"), path);
});
