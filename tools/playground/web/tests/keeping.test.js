// Nothing that the user has made is lost.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { mainScene, scene } from "./scenes.js";
import { CHILD, FORD, Stage, linkTo } from "./stage.js";

mainScene("text and game outlast a reload, and a visit to another game", async (open) => {
  const stage = await open("?game=xiangqi");
  await stage.append(FORD);
  await stage.play("h3 e3", "h10 g8");
  await stage.press("Undo");
  await stage.reaches(" b ");
  for (const leave of [
    () => stage.reload(),
    () => stage.choose("game=chess").then(() => stage.choose("game=xiangqi")),
  ]) {
    await leave();
    await stage.reaches("/1C2C4/9/RNBAKABNR b");
    await stage.hasPlies(2);
    assert.ok((await stage.text()).endsWith(FORD));
  }
  await stage.press("Restore");
  await stage.sees("#file-state", "bundled");
  await stage.append("");
  await stage.page.keyboard.press("ControlOrMeta+z");
  await stage.sees("#file-state", "changed");
});

scene("a text with an error comes back with the board that it had", async (open) => {
  const stage = await open(linkTo(CHILD));
  await stage.play("h3 e3");
  await stage.append("zone = ");
  await stage.sees("#findings", "expected");
  await stage.reload();
  await stage.reaches("/1C2C4/");
  await stage.play("h10 g8");
});

mainScene("New game and Enter in the FEN box can each be undone, also after a reload", async (open) => {
  const stage = await open("?game=chess");
  await stage.play("e2 e4", "e7 e5");
  await stage.press("New game");
  await stage.hasPlies(0);
  await stage.press("Undo");
  await stage.hasPlies(2);
  await stage.page.locator("#fen").press("Enter");
  await stage.hasPlies(0);
  await stage.reload();
  await stage.press("Undo");
  await stage.hasPlies(2);
  await stage.press("Redo");
  await stage.hasPlies(0);
  await stage.play("g1 f3");
  await stage.press("Earlier game");
  await stage.hasPlies(2);
});

scene("New game keeps a setup and a shuffle", async (open) => {
  const stage = await open("?game=janggi");
  await stage.page.getByRole("group", { name: "Han's setup" }).getByTitle("bnbn").click();
  await stage.reaches("rbna1abnr/");
  await stage.play("a4 a5");
  await stage.press("New game");
  await stage.hasPlies(0);
  await stage.reaches("rbna1abnr/");

  await stage.choose("game=chess960");
  const usual = await stage.page.inputValue("#fen");
  for (let draws = 0; draws < 3; draws += 1) await stage.press("Shuffle");
  await stage.press("Flip");
  await stage.page.locator("#board > svg > title", { hasNotText: usual }).waitFor({ state: "attached" });
  await stage.page.waitForTimeout(500);
  const drawn = await stage.page.inputValue("#fen");
  await stage.play("a2 a3");
  await stage.press("New game");
  await stage.reaches(drawn);
});

scene("two tabs on one draft keep each other's typing", async (open) => {
  const first = await open(linkTo(CHILD));
  const second = new Stage(await first.page.context().newPage(), first.address);
  await second.page.goto(first.page.url());
  await second.ready();
  await second.append("# second\n");
  await first.sees(".cm-content", "# second");
  await first.append("# first");
  await second.sees(".cm-content", "# first");
  await second.reload();
  assert.equal(await second.text(), `${CHILD}# second\n# first`);
});

scene("two tabs on one draft keep each other's games", async (open) => {
  const first = await open("?game=chess");
  const second = new Stage(await first.page.context().newPage(), first.address);
  await second.page.goto(first.page.url());
  await second.ready();
  await first.play("e2 e4", "e7 e5");
  await second.play("d2 d4");
  await first.play("g1 f3");
  await second.reload();
  await second.hasPlies(3);
  await second.press("Earlier game");
  await second.sees("#moves", /^1.d4$/);
});

scene("a move in the middle of a game leaves the rest as the earlier game", async (open) => {
  const stage = await open("?game=chess");
  await stage.play("e2 e4", "e7 e5", "g1 f3", "b8 c6");
  await stage.press("e4");
  await stage.reaches("/8/8/4P3/8/PPPP1PPP/RNBQKBNR b");
  await stage.play("a7 a6");
  await stage.hasPlies(2);
  await stage.press("Earlier game");
  await stage.hasPlies(4);
});

scene("a browser that keeps nothing says so", async (open) => {
  const stage = await open("?game=chess");
  await stage.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await stage.append("# mine");
  await stage.sees("#trouble", "download your text");
  await stage.play("e2 e4");
});

scene("a download has its variant's name, and hides no bundled game", async (open) => {
  const stage = await open("?game=minixiangqi");
  const bundled = await readFile("../../../variants/xiangqi/minixiangqi.rules", "utf8");
  assert.deepEqual(await stage.downloaded(), { name: "minixiangqi.rules", text: bundled });
  await stage.append("# mine");
  const { name, text } = await stage.downloaded();
  assert.equal(name, "my-minixiangqi.rules");
  assert.match(text, /^variant my-minixiangqi [^]*# mine$/m);
  await stage.sees("#file-notice", "would hide the bundled one");
  assert.equal((await (await open(linkTo("variant 过河 extends xiangqi"))).downloaded()).name, "过河.rules");
});

scene("an unknown game gets the list of games", async (open) => {
  const stage = await open("?game=nope");
  await stage.sees("#gallery-notice", "There is no bundled game nope");
  await stage.leaves(() => stage.page.getByRole("link", { name: "Tori shogi" }).click());
  await stage.sees("#title", "Tori");
});

scene("one of the user's games extends another, and outlives a typo in it", async (open) => {
  const parent = await open(linkTo("variant base extends xiangqi\nremove cannon's fire\n"));
  const child = new Stage(await parent.page.context().newPage(), parent.address);
  await child.page.goto(parent.address + linkTo("variant heir extends base"));
  await child.sees("#status", "42 legal moves");
  await parent.append("zone = ");
  await child.sees("#findings", "base.rules:3");
  await child.play("h3 e3");
  parent.page.once("dialog", (dialog) => dialog.accept());
  await parent.leaves(() => parent.press("Delete"));
  await child.sees("#findings", "there is no variant base");
});
