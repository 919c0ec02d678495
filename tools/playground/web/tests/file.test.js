// The file that `qigen serve` was given. The static site has none.

import assert from "node:assert/strict";
import { copyFile, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { serve } from "./hosts.js";
import { open } from "./scenes.js";
import { CHILD, FORD, linkTo } from "./stage.js";

/** @import { TestContext } from "node:test" */

const folder = await mkdtemp(join(tmpdir(), "qigen page "));
after(() => rm(folder, { recursive: true }));

/** @type {(name: string, text: string) => Promise<string>} */
async function file(name, text) {
  await writeFile(join(folder, name), text);
  return join(folder, name);
}

/**
 * @param {TestContext} t
 * @param {string} path
 * @param {"Chromium" | "Firefox"} [browser]
 */
async function served(t, path, browser = "Chromium") {
  const server = await serve(path);
  t.after(server.stop);
  return Object.assign(await open(t, browser, server.address, ""), { server });
}

for (const browser of /** @type {const} */ (["Chromium", "Firefox"]))
  test(`an elephant learns to cross the river, the file breaks, and it is saved (${browser})`, async (t) => {
    const path = join(folder, "my xiangqi.rules");
    await copyFile("../../../variants/xiangqi/xiangqi.rules", path);
    const [original, stage] = [await readFile(path, "utf8"), await served(t, path, browser)];
    await stage.click("c1", "e3");
    await stage.sees("#moves", "相七进五");
    await stage.click("a7", "a6");
    await stage.sees("#status", "Red to move");
    await stage.square("e3").dragTo(stage.square("c5"));
    await stage.sees("#moves", "相五进七");
    await stage.click("a6", "a5");
    await stage.sees("#status", "Red to move");
    await stage.click("c5", "c6");
    await stage.sees("#notice", /c5c6 is refused.*not by walk: step diagonal then straight \(my xiangqi.rules:\d+\)/);

    await stage.append(FORD);
    await stage.click("c5");
    await stage.sees('[data-target="c6"]', "ford");
    await stage.click("c6");
    await stage.reaches("/2B6/p8/");

    const line = String((original + FORD).split("\n").length);
    await stage.append("zone broken = hom\n");
    await stage.sees("#findings .error", `line ${line}: there is no hom in this game`);
    await stage.sees(".cm-lintRange-error", /^hom$/);
    const [mark, number] = await Promise.all([
      stage.page.locator(".cm-lint-marker-error").boundingBox(),
      stage.page.locator(".cm-lineNumbers .cm-gutterElement", { hasText: new RegExp(`^${line}$`) }).boundingBox(),
    ]);
    assert.ok(mark && number && Math.abs(mark.y - number.y) < 8, "the marker stands at that line");
    await stage.click("i7", "i6");
    await stage.reaches("/2B5p/");

    await stage.erase("zone broken = hom\n".length);
    await stage.page.locator("#findings li").first().waitFor({ state: "detached" });
    assert.equal(await readFile(path, "utf8"), original);
    await stage.press("Save");
    await stage.sees("#file-state", /^saved$/);
    assert.equal(await readFile(path, "utf8"), original + FORD);
  });

test("a save goes only to the file that the tab opened", async (t) => {
  // With one content, the two files have one revision too.
  const [first, second] = [await file("first.rules", CHILD), await file("second.rules", CHILD)];
  const stage = await served(t, first);
  const { port } = new URL(stage.address);
  await stage.append("# mine");
  await stage.server.stop();
  const other = await serve(second, port);
  await stage.sees("#trouble", "no longer serves the file that this tab opened");
  await Promise.all([
    stage.page.waitForResponse((response) => response.request().method() === "PUT"),
    stage.press("Save"),
  ]);
  assert.equal(await readFile(second, "utf8"), CHILD);
  await other.stop();
  t.after((await serve(first, port)).stop);
  await stage.press("Save");
  await stage.sees("#file-state", /^saved$/);
  assert.equal(await readFile(first, "utf8"), `${CHILD}# mine`);
  await stage.page.locator("#trouble").waitFor({ state: "hidden" });
});

test("another editor's change is merged, and no undo erases it", async (t) => {
  const path = await file("merged.rules", CHILD);
  const stage = await served(t, path);
  await stage.append("# mine");
  const theirs = 'variant mine "Theirs" extends xiangqi\n';
  await writeFile(path, theirs);
  await stage.sees("#file-notice", "merged with your changes");
  await stage.press("Save");
  await stage.sees("#file-state", /^saved$/);
  assert.equal(await readFile(path, "utf8"), `${theirs}# mine`);
  await stage.append("");
  for (let left = 8; left > 0; left -= 1) await stage.page.keyboard.press("ControlOrMeta+z");
  assert.equal(await stage.text(), theirs);
});

test("changes that overlap are both shown, and nothing is saved until one is chosen", async (t) => {
  const path = await file("overlap.rules", `${CHILD}\n# old`);
  const stage = await served(t, path);
  await stage.append(" and mine");
  const theirs = 'variant mine "Theirs" extends xiangqi\n\n# theirs';
  await writeFile(path, theirs);
  await stage.press("Save");
  await stage.sees("#overlaps", /Yours# old and mine.*The file's# theirs/);
  await stage.reload();
  await stage.press("Keep both");
  assert.equal(await readFile(path, "utf8"), theirs);
  assert.equal(await stage.text(), `${theirs}\n# old and mine`);

  await writeFile(path, `${theirs}\n# again`);
  await stage.press("Take the file's");
  await stage.append("");
  await stage.page.keyboard.press("ControlOrMeta+z");
  await stage.press("Save");
  await stage.sees("#file-state", /^saved$/);
  assert.equal(await readFile(path, "utf8"), `${theirs}\n# again`);
});

test("a parent beside the file is found and followed, and a typo in it leaves the last good rules", async (t) => {
  await file("base.rules", "variant base extends xiangqi\nremove cannon's fire\n");
  const stage = await served(t, await file("heir.rules", "variant heir"));
  await stage.append(" extends base");
  await stage.sees("#status", "42 legal moves");
  await file("base.rules", "variant base extends xiangqi\nremove canon's fire\n");
  await stage.sees("#findings", "base.rules:2");
  await stage.play("a1 a2", "a10 a9");
  await stage.press("New game");
  await stage.sees("#status", "42 legal moves");
  // To compare with a text that has another parent must not end the following of this one.
  await stage.tab("Diff");
  await stage.page.selectOption("#baseline", "earlier");
  await stage.sees("#differences", "have errors");
  await file("base.rules", "variant base extends xiangqi\n");
  await stage.sees("#status", "44 legal moves");
});

test("unsaved text outlasts a reload, and a link reaches neither the file nor those beside it", async (t) => {
  await file("private.rules", "variant private extends xiangqi\n");
  const stage = await served(t, await file("kept.rules", CHILD));
  await stage.append("# mine");
  await stage.leaves(() => stage.page.goto(stage.address + linkTo("variant guest extends private")));
  await stage.sees("#findings", "there is no variant private");
  assert.ok(await stage.page.locator("#save").isHidden());
  await stage.choose("/");
  await stage.sees("#file-state", "not saved");
  assert.equal(await stage.text(), `${CHILD}# mine`);
});

test("a text outlasts its server and its file", async (t) => {
  const path = await file("gone.rules", CHILD);
  const stage = await served(t, path);
  await stage.server.stop();
  await stage.append("remove cannon's fire");
  await stage.sees("#findings", "The server does not answer");
  t.after((await serve(path, new URL(stage.address).port)).stop);
  await stage.sees("#status", "42 legal moves");
  await rm(path);
  await stage.reload();
  await stage.press("Save");
  await stage.sees("#file-state", /^saved$/);
  assert.equal(await readFile(path, "utf8"), `${CHILD}remove cannon's fire`);
});
