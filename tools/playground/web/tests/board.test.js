// Playing on the board.

import assert from "node:assert/strict";
import { mainScene, scene } from "./scenes.js";
import { CHILD, FORD, PHONE, linkTo } from "./stage.js";

mainScene("shogi: a promotion is chosen, and a dropped piece promotes in its turn", async (open) => {
  const stage = await open("?game=shogi");
  /** @type {(move: string, fen: string) => Promise<void>} */
  const play = (move, fen) => stage.click(...move.split(" ")).then(() => stage.reaches(fen));
  await play("c3 c4", " b ");
  await play("g7 g6", " w ");
  await stage.click("b2", "h8");
  assert.deepEqual(await stage.page.locator("#chooser strong").allTextContents(), ["bishop", "horse"]);
  await stage.page.locator("#chooser button", { hasText: "horse" }).click();
  await stage.reaches("1r5+B1");
  await play("g9 h8", "[Bb] w");
  await stage.page.locator("[data-hand]").click();
  await stage.sees('[data-target="e5"]', "drop");
  await play("e5", "/4B4/");
  await play("a7 a6", "[b] w");
  await stage.click("e5", "h8");
  await stage.page.locator("#chooser button", { hasText: "promote" }).click();
  await stage.reaches("1r5+B1");
  await stage.page.locator("[data-hand]").dragTo(stage.square("e3"));
  await stage.sees("#notice", "B@e3 is refused");
  await stage.sees("#moves", "▲５五角");
});

scene("janggi: both sides choose a setup, and two passes end the game", async (open) => {
  const stage = await open("?game=janggi");
  await stage.page.getByRole("group", { name: "Han's setup" }).getByTitle("bnbn").click();
  await stage.reaches("rbna1abnr/");
  await stage.page.getByRole("group", { name: "Cho's setup" }).getByTitle("nbnb").click();
  await stage.reaches("/RNBA1ANBR w");
  await stage.reaches("rbna1abnr/");
  await stage.press("Pass");
  await stage.sees("#status", "Han to move");
  assert.equal(await stage.page.locator("#setups button").count(), 0);
  await stage.press("Pass");
  await stage.sees("#verdict", /0-1 \(double-pass\).*73\.5 to 72/);
  await stage.sees("#moves", "한수쉼");
  await stage.press("Undo");
  await stage.page.locator("#verdict").waitFor({ state: "hidden" });
  await stage.press("Redo");
  await stage.sees("#verdict", "double-pass");
});

scene("an edit keeps the position, and the moves come back with the rule", async (open) => {
  const stage = await open(linkTo(CHILD + FORD));
  await stage.setUp("5k3/9/9/9/9/2B6/P8/9/9/3K5 w");
  await stage.click("c5", "c6");
  await stage.reaches("/2B6/9/P8/");
  await stage.append("remove elephant's ford");
  await stage.sees("#notice", "The position is kept without its moves, since c5c6 cannot be played");
  await stage.reaches("/2B6/9/P8/");
  assert.equal(await stage.page.locator("#moves button").count(), 0);
  await stage.erase("remove elephant's ford".length);
  await stage.sees("#moves", "相七进一");
  await stage.page.fill("#fen", "9/9 w");
  await stage.press("Set FEN");
  await stage.sees("#notice", "mine has 10 ranks, not 2");
});

scene("on a phone a finger taps and drags, and nothing is wider than the screen", async (open) => {
  const stage = await open("?game=chess", PHONE);
  await stage.setUp("4k3/1P5p/8/8/8/8/8/4K3 w");
  await stage.square("b7").tap();
  await stage.square("b8").tap();
  await stage.page.locator("#chooser button", { hasText: "knight" }).tap();
  await stage.reaches("1N2k3/");
  const session = await stage.page.context().newCDPSession(stage.page);
  for (const [type, square] of /** @type {const} */ ([
    ["touchStart", "h7"],
    ["touchMove", "h6"],
    ["touchMove", "h5"],
  ])) {
    const box = await stage.square(square).boundingBox();
    assert.ok(box);
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: box.x + 20, y: box.y + 20 }] });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await stage.reaches("/7p/8/8/8/4K3 w");
  assert.equal(await stage.page.evaluate(() => document.documentElement.scrollWidth), 360);
});

scene("a double click on Pass passes once", async (open) => {
  const stage = await open("?game=janggi");
  await stage.page.locator("#pass").click({ clickCount: 1 });
  await stage.sees("#status", "Han to move");
  // The second click of a double one may well come after the board has changed.
  const box = await stage.page.locator("#pass").boundingBox();
  assert.ok(box);
  await stage.page.mouse.move(box.x + 5, box.y + 5);
  await stage.page.mouse.down({ clickCount: 2 });
  await stage.page.mouse.up({ clickCount: 2 });
  await stage.play("a7 a6");
  await stage.hasPlies(2);
  await stage.sees("#status", "Cho to move");
});

scene("a click on the duck leaves the move half made, and Cancel takes it back", async (open) => {
  const stage = await open("?game=duck");
  await stage.setUp("4k3/8/8/8/3*4/8/8/4K2R w K");
  await stage.click("e1", "h1", "d4");
  await stage.sees("#notice", "Choose a square for the duck");
  await stage.click("e1");
  await stage.reaches("/8/8/8/4*RK1 b");
  await stage.click("e8", "e7");
  await stage.press("Cancel");
  await stage.click("e8", "d8");
  await stage.square("e1").dragTo(stage.square("a5"));
  await stage.reaches("3k4/8/8/*7/8/8/8/5RK1 w");
});

scene("a lion takes two pieces, takes one and returns, or stops on it", async (open) => {
  const stage = await open("?game=chushogi");
  const start = "k11/12/12/12/6p5/5p6/5N6/12/12/12/12/K11 w";
  for (const [end, ranks] of [
    ["g8", "/6N5/12/12/"],
    ["f6", "/6p5/12/5N6/"],
    ["f7", "/6p5/5N6/12/"],
  ]) {
    await stage.setUp(start);
    await stage.click("f6", "f7");
    await stage.sees("#notice", "Choose where the piece goes on to");
    await stage.click(end ?? "");
    await stage.reaches(ranks ?? "");
  }
  await stage.setUp(start);
  await stage.click("f6", "g8");
  await stage.page.locator("#chooser button", { hasText: "taking on f7" }).click();
  await stage.reaches("/6N5/12/12/");
});

scene("hexagons and layers are played by clicks, and a goal is named", async (open) => {
  const stage = await open("?game=glinski");
  await stage.play("f5 f6", "e7 e6");
  await stage.choose("game=alice");
  await stage.play("e2 e4", "e7 Be5", "g1 f3", "b8 c6", "Bf3 Be5");
  await stage.reaches("/4N3/4|P3/");
  await stage.choose("game=kingofthehill");
  assert.match((await stage.square("e4").textContent()) ?? "", /wins|goal/);
  assert.equal(await stage.square("e3").textContent(), "e3");
});

scene("on a phone, the first and the last promotion of Grand chess can be reached", async (open) => {
  const stage = await open("?game=grand", { ...PHONE, viewport: { width: 320, height: 480 } });
  for (const which of /** @type {const} */ (["first", "last"])) {
    await stage.setUp("k9/10/10/5P4/10/10/10/10/10/K9 w");
    await stage.square("f7").tap();
    await stage.square("f8").tap();
    const [frame, top] = await Promise.all(
      ["#chooser", "#chooser button"].map((each) => stage.page.locator(each).first().boundingBox()),
    );
    assert.ok(frame && top && top.y >= frame.y);
    await stage.page.locator("#chooser button")[which]().tap();
    await stage.reaches("/K9 b");
  }
});

scene("a click on an empty square offers the drops there", async (open) => {
  const stage = await open("?game=ataxx");
  await stage.click("a7", "b7");
  await stage.sees("#notice", "click the square alone");
  await stage.click("b7");
  await stage.page.locator("#chooser button", { hasText: "clone" }).click();
  await stage.reaches("PP4p/");
});

scene("a turn of two moves keeps its number when it is taken back", async (open) => {
  const stage = await open("?game=marseillais");
  await stage.play("e2 e4", "e7 e5", "d7 d5");
  await stage.press("Undo");
  await stage.reaches("/pppp1ppp/");
  await stage.reload();
  await stage.sees("#moves li", /^1.e4e5d5$/);
});
