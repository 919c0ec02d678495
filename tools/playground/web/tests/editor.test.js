// The editor, and the help in it.

import assert from "node:assert/strict";
import { mainScene, scene } from "./scenes.js";
import { CHILD, FORD, linkTo } from "./stage.js";

/**
 * Whether a box lies within another.
 * @typedef {{ x: number, y: number, width: number, height: number }} Box
 * @type {(inner: Box | null, outer: Box | null) => boolean}
 */
const isInside = (inner, outer) =>
  !!inner &&
  !!outer &&
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.width <= outer.x + outer.width + 1 &&
  inner.y + inner.height <= outer.y + outer.height + 1;

mainScene("completion offers an inherited name, hover tells its rule, and a fix mends a slip", async (open) => {
  const stage = await open(linkTo(`# 𠮷象\n${CHILD}`));
  await stage.append("piece horse { trot: step forward, within pal");
  await stage.sees(".cm-tooltip-autocomplete", "palace");
  await stage.page.keyboard.press("Tab");
  await stage.page.keyboard.type(", qiuet }\n");
  await stage.page.locator("#findings .fix", { hasText: "quiet" }).click();
  await stage.page.locator("#findings .error").waitFor({ state: "detached" });
  assert.ok((await stage.text()).endsWith("piece horse { trot: step forward, within palace, quiet }\n"));
  await stage.page.locator(".cm-content").getByText("trot").hover();
  await stage.sees("#tips .hover", /trot.*forward/);
  await stage.page.locator("#tips .hover svg").first().waitFor();
});

mainScene("a brace unindents, Tab indents, and Escape lets the focus leave", async (open) => {
  const stage = await open(linkTo(CHILD));
  await stage.append("piece horse {\ntrot: step forward,\nquiet\n}\n");
  await stage.page.keyboard.press("Tab");
  await stage.page.keyboard.type("# x");
  assert.equal(await stage.text(), `${CHILD}piece horse {\n  trot: step forward,\n    quiet\n}\n  # x`);
  await stage.page.keyboard.press("Escape");
  await stage.page.keyboard.press("Tab");
  assert.equal(await stage.page.locator(".cm-content:focus").count(), 0);
  await stage.press("Format");
  await stage.sees(".cm-line", /^# x$/);
});

scene("an error on the last line stays in sight, and so does its tip", async (open) => {
  const stage = await open("?game=xiangqi");
  await stage.append("zone broken = hom");
  await stage.sees("#findings .error", "there is no hom in this game");
  const slip = stage.page.locator(".cm-lintRange-error", { hasText: /^hom$/ });
  assert.ok(isInside(await slip.boundingBox(), await stage.page.locator(".cm-scroller").boundingBox()));
  await slip.hover();
  const tip = stage.page.locator(".cm-tooltip", { hasText: "did you mean" });
  await stage.page.waitForFunction(
    () => (document.querySelector("#tips .cm-tooltip")?.getBoundingClientRect().y ?? -1) > 0,
  );
  assert.ok(isInside(await tip.boundingBox(), { x: 0, y: 0, width: 1440, height: 900 }));
  await tip.getByRole("button", { name: "Write home" }).click();
  await stage.sees(".cm-line", "zone broken = home");
});

scene("in dark mode, what is typed in the search box can be read", async (open) => {
  const stage = await open("?game=xiangqi", { colorScheme: "dark" });
  await stage.append("");
  await stage.page.keyboard.press("ControlOrMeta+f");
  for (const control of [".cm-textfield", ".cm-button"]) {
    const { color, backgroundColor, backgroundImage } = await stage.page
      .locator(control)
      .first()
      .evaluate((element) => {
        const { color, backgroundColor, backgroundImage } = getComputedStyle(element);
        return { color, backgroundColor, backgroundImage };
      });
    const [ink = 0, ground = 0] = [color, backgroundColor].map((each) => Number(each.match(/\d+/)?.[0]));
    assert.ok(ink - ground > 150 && backgroundImage === "none", control);
  }
});

scene("each test's result shows in place, and a failure on the board", async (open) => {
  const tests = 'test good { allows "h3e3" }\ntest crossing { play "c1e3 a7a6 e3c5 a6a5 c5c6" }\n';
  const stage = await open(linkTo(CHILD + tests));
  await stage.sees("#tally", "1/2");
  await stage.sees(".test-passed", "good");
  await stage.sees(".test-failed", "crossing");
  await stage.sees(".cm-lintRange-error", /^c5c6$/);
  await stage.tab("Tests");
  await stage.press("crossing");
  await stage.reaches("/p1B6/");
  await stage.append(FORD);
  await stage.sees("#tally", "2/2");
  await stage.press("Make the game on the board a test");
  await stage.sees("#tally", "3/3");
  assert.match(await stage.text(), /play "c1e3 a7a6 e3c5 a6a5"\n {2}only ".*c5c6/);
});

scene("the manual and the bundled games are read beside the text, and an example opens", async (open) => {
  const stage = await open(linkTo(CHILD));
  await stage.tab("Manual");
  await stage.page.selectOption("#reading", "The rule language");
  await stage.page.locator("#article a", { hasText: "Notations" }).click();
  await stage.sees("#article h3", "In a rule file");
  await stage.page.goBack();
  await stage.sees("#article h1", "The rule language");
  await stage.page.selectOption("#reading", "The bundled games");
  await stage.page.locator("#article a", { hasText: /^janggi$/ }).click();
  await stage.sees("#article pre", "variant janggi");
  assert.equal(await stage.text(), CHILD);
  await stage.page.selectOption("#reading", "The rule language");
  await stage.leaves(() => stage.page.getByRole("button", { name: "Open this example" }).first().click());
  await stage.sees("#title", "A duel");
});

scene("the rulebook has pictures, and follows the text", async (open) => {
  const stage = await open(linkTo(CHILD + FORD));
  await stage.tab("Rulebook");
  await stage.sees("#rulebook code", "ford");
  await stage.sees("#rulebook figure svg", "帥");
  await stage.append("piece horse { gallop: step (1,3) }");
  await stage.sees("#rulebook code", "gallop");
});

scene("each starter opens without a finding, under a name of its own", async (open) => {
  const stage = await open("?game=xiangqi");
  const starters = ["A variant of", "Two kings", "Leaders and guards", "A race", "Palace and river", "Drops"];
  for (const [index, starter] of starters.entries()) {
    await stage.press("Games");
    await stage.leaves(() => stage.press(starter));
    await stage.sees("#file-name", index === 0 ? "my-game.rules" : `my-game-${index + 1}.rules`);
    await stage.sees("#status", "to move");
    assert.equal(await stage.page.locator("#findings li").count(), 0);
  }
});
