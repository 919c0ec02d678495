// A designer's whole loop: setting up, importing, playtesting and PGN.

import assert from "node:assert/strict";
import { mainScene, scene } from "./scenes.js";
import { CHILD, FORD, PHONE, linkTo } from "./stage.js";

/** @import { Stage } from "./stage.js" */

/** @type {(stage: Stage, name: string) => import("playwright-core").Locator} */
const token = (stage, name) => stage.page.locator("#palette").getByRole("button", { name });

/** @type {(stage: Stage, square: string, state?: "attached" | "detached") => Promise<void>} */
const holds = (stage, square, state = "attached") =>
  stage.page.locator(`#setup-board [data-at="${square}"]`).waitFor({ state });

mainScene("a game is written from nothing, set up, played to its end, playtested and shared", async (open) => {
  const stage = await open(linkTo(""));
  await stage.append(
    "variant dash\nboard 3x4 squares\npiece runner R { run: step advancing & (orthogonal | diagonal) }\n",
  );
  await stage.append("end home: runner on rank 4 -> win\nend stuck: no moves -> loss\n");
  await stage.page.locator("#findings .fix", { hasText: "empty board" }).click();
  await stage.tab("Set up");
  await token(stage, "white runner").dragTo(stage.square("b2"));
  await holds(stage, "b2");
  await stage.square("b2").dragTo(stage.square("a1"));
  await holds(stage, "a1");
  await token(stage, "black runner").click();
  await stage.click("c4");
  await holds(stage, "c4");
  await stage.press("Make it the start");
  await stage.sees(".cm-line", 'start "2r/3/3/R2 w');
  await stage.reaches("2r/3/3/R2 w");
  await stage.play("a1 a2", "c4 c3", "a2 a3", "c3 c2", "a3 a4");
  await stage.sees("#verdict", "1-0 (home)");
  await stage.tab("Playtest");
  await stage.press("Run the playtest");
  await stage.sees("#playtest-notice", "Done. 40 of 40 games");
  await stage.sees("#report td", "runner's run");
  await stage.press("Share");
  await stage.page.waitForFunction(() => /** @type {HTMLTextAreaElement} */ (document.getElementById("link")).value);
  const guest = await open(new URL(await stage.page.inputValue("#link")).hash);
  await guest.sees("#verdict", "1-0 (home)");
});

scene("a position is set up with hands and rights, is judged, outlasts a reload, and becomes a test", async (open) => {
  const stage = await open(linkTo("variant mine extends crazyhouse\n"));
  await stage.tab("Set up");
  await stage.square("h1").dragTo(stage.page.locator("#hands"));
  await holds(stage, "h1", "detached");
  await stage.square("e7").dragTo(stage.page.locator("#title"));
  await holds(stage, "e7", "detached");
  await token(stage, "white king").dragTo(stage.square("e4"));
  await stage.sees("#setup-notice", "may have at most 1");
  await stage.square("d1").dragTo(stage.square("e4"));
  await stage.sees("#setup-notice", "Black is in check, but white is to move");
  assert.ok(await stage.page.locator("#setup-play").isDisabled());
  await stage.reload();
  await stage.tab("Set up");
  await stage.page.selectOption("#turn", "Black to move");
  await stage.press("Make it a test");
  await stage.sees("#tally", "1/1");
  const fen = "rnbqkbnr/pppp1ppp/8/8/4Q3/8/PPPPPPPP/RNB1KBN1[R] b Qkq - 0 1";
  assert.ok((await stage.text()).includes(`start "${fen}"\n  in check\n  only "`));
  await stage.reaches(fen);
});

scene("a start is fitted to a new board, Clear is undone, and an earlier game keeps its own start", async (open) => {
  const stage = await open(linkTo("variant mine extends minishogi\n"));
  await stage.append("board 6x7 squares");
  await stage.page.locator("#outdated").waitFor();
  await stage.press("Fit the start to this board");
  await stage.reaches("rbsgk1/4p1/6/6/6/P5/KGSBR1");
  await stage.play("a2 a3");
  await stage.tab("Set up");
  await holds(stage, "a3");
  await stage.press("Clear");
  await holds(stage, "a1", "detached");
  await stage.press("Undo");
  await holds(stage, "a1");
  await stage.square("c1").dragTo(stage.square("f3"));
  await holds(stage, "f3");
  await stage.press("Make it the start");
  await stage.reaches("/P4S/6/KG1BR1");
  await stage.press("Earlier game");
  await stage.reaches("/P5/6/KGSBR1");
  await stage.hasPlies(1);
});

scene("on a phone, a position is set up by taps", async (open) => {
  const stage = await open("?game=minixiangqi", PHONE);
  await stage.tab("Set up");
  await token(stage, "red horse").tap();
  await stage.square("b4").tap();
  await holds(stage, "b4");
  await stage.press("Eraser");
  await stage.square("a1").tap();
  await holds(stage, "a1", "detached");
  await stage.press("Play from here");
  await stage.reaches("/1N5/7/P1PPP1P/1CNKNCR w");
  assert.equal(await stage.page.evaluate(() => document.documentElement.scrollWidth), 360);
});

scene("a variants.ini is pasted, and a section opens with its parent", async (open) => {
  const stage = await open("?game=chess");
  await stage.press("Games");
  await stage.press("Paste a variants.ini");
  await stage.page.fill(
    "#ini",
    "[greedy:chess]\nmustCapture = true\n[slow:greedy]\ndoubleStep = false\n[bad:chess]\nmustCaptur = true",
  );
  await stage.press("Convert");
  await stage.sees("#import-notice", "2 of 3 converted");
  await stage.sees("#sections .failed", /line 6.*mustCapture/);
  await stage.leaves(() => stage.press("Open slow"));
  await stage.sees("#status", "12 legal moves");
  await stage.play("e2 e3", "b7 b6", "f1 a6");
  await stage.sees("#status", "2 legal moves");
});

scene("a file is opened as Windows saves it, and one that is no UTF-8 is refused", async (open) => {
  const stage = await open("?game=chess");
  /** @type {(buffer: Buffer) => Promise<void>} */
  const upload = (buffer) =>
    stage.page.setInputFiles("#open-file", { name: "a.rules", mimeType: "text/plain", buffer });
  await stage.press("Games");
  await upload(Buffer.from([0x23, 0xcf, 0xf3]));
  await stage.sees("#gallery-notice", "is not UTF-8");
  await stage.leaves(() => upload(Buffer.from("\ufeffvariant 象 extends xiangqi\r\n", "utf16le")));
  assert.equal(await stage.text(), "variant 象 extends xiangqi\n");
  await stage.sees("#status", "44 legal moves");
});

scene("a playtest against the parent shows its progress and its plots, and can be stopped", async (open) => {
  const stage = await open(linkTo("variant mine extends minixiangqi\npiece soldier { back: step backward }\n"));
  await stage.tab("Playtest");
  await stage.page.fill("#playtest-games", "200");
  await stage.page.fill("#playtest-nodes", "2000");
  await stage.press("Run the playtest");
  await stage.sees("#playtest-notice", /\d of 400 games played…/);
  await stage.sees("#report h2", "Differences from minixiangqi");
  await stage.sees("#report td", "soldier's back");
  assert.ok((await stage.page.locator("#report svg").count()) > 1);
  await stage.press("Stop");
  await stage.sees("#playtest-notice", "Stopped");
  await stage.reload();
  await stage.tab("Playtest");
  await stage.sees("#report td", "soldier's back");
  assert.ok(await stage.page.locator("#playtest-stale").isHidden());
  await stage.append("remove repetition");
  await stage.page.locator("#playtest-stale").waitFor();
});

mainScene("a whole game is copied as PGN, and pasted", async (open) => {
  const stage = await open(linkTo(CHILD + FORD));
  await stage.play("c1 e3", "a7 a6", "e3 c5", "a6 a5", "c5 c6");
  await stage.press("PGN");
  await stage.page.waitForFunction(() => /** @type {HTMLTextAreaElement} */ (document.getElementById("record")).value);
  const record = await stage.page.inputValue("#record");
  assert.match(record, /\[Variant "Mine"\][^]*1\. 相七进五/);

  for (const [ending, isLegal] of /** @type {const} */ ([
    [linkTo(CHILD + FORD), true],
    ["?game=xiangqi", false],
  ])) {
    const other = await open(ending);
    await other.press("PGN");
    await other.page.fill("#record", record);
    await other.press("Play it on the board");
    if (isLegal) await other.reaches("/2B6/p8/");
    else await other.sees("#pgn-notice", /Line \d+.*the record is of Mine, and these are the rules of xiangqi/);
  }
});
