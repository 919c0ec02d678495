// Links, and a stranger's words.

import assert from "node:assert/strict";
import { mainScene, scene } from "./scenes.js";
import { CHILD, FORD, linkTo } from "./stage.js";

mainScene("a link opens the rules, their parent and the game in a fresh browser", async (open) => {
  const parents = [{ path: "base.rules", text: `variant base extends xiangqi\n${FORD}` }];
  const stage = await open(linkTo('variant 过河 "象过河" extends base\n', { parents }));
  await stage.play("c1 e3", "a7 a6", "e3 c5", "a6 a5");
  await stage.press("Share");
  await stage.page.waitForFunction(() => /** @type {HTMLTextAreaElement} */ (document.getElementById("link")).value);
  const link = await stage.page.inputValue("#link");
  assert.ok(link.startsWith(stage.address));
  const guest = await open(link.slice(stage.address.length));
  await guest.sees("#title", "象过河");
  await guest.hasPlies(4);
  await guest.play("c5 c6");
  await guest.reload();
  await guest.hasPlies(5);
});

scene("a link replaces no text and no game of the user's", async (open) => {
  const stage = await open(linkTo(CHILD));
  await stage.append("# mine");
  const own = new URL(stage.page.url()).search.slice(1);
  await stage.leaves(() => stage.page.goto(stage.page.url() + linkTo(CHILD)));
  assert.equal(await stage.text(), CHILD);
  await stage.choose(own);
  assert.equal(await stage.text(), `${CHILD}# mine`);
  await stage.play("h3 e3", "h10 g8");
  const line = { fen: null, setup: [], moves: ["a1a2"] };
  await stage.leaves(() => stage.page.goto(stage.page.url() + linkTo(`${CHILD}# mine`, { line })));
  await stage.hasPlies(1);
  await stage.press("Earlier game");
  await stage.hasPlies(2);
});

scene("a link changes the parent of no game, and a large one takes no room", async (open) => {
  const stage = await open(linkTo("variant base extends xiangqi"));
  /** @type {(text: string) => Promise<void>} */
  const follow = (text) => stage.leaves(() => stage.page.goto(stage.page.url() + linkTo(text)));
  await follow("variant base extends chess");
  await follow("variant heir extends base");
  await stage.sees("#status", "Red to move");
  await stage.sees("#trouble", "inherits from the oldest");
  await follow(CHILD + "# long\n".repeat(20_000));
  await stage.reload();
  await stage.sees(".cm-line", "# long");
  assert.ok((await stage.page.evaluate(() => JSON.stringify(localStorage).length)) < 10_000);
});

scene("a link that is cut short, misshapen or too large is refused, and the page works", async (open) => {
  for (const [ending, complaint] of [
    [linkTo(CHILD).slice(0, -9), "damaged"],
    [linkTo(CHILD, { line: { fen: 5, setup: [], moves: [] } }), "damaged"],
    [linkTo(CHILD, { future: Array(6000).fill("a1a2") }), "damaged"],
    [linkTo("#".repeat(200 << 20)), "more than a rule file may"],
    ["#play-2=abc", "newer playground"],
  ]) {
    const stage = await open(ending ?? "");
    await stage.sees("#gallery-notice", complaint ?? "");
    await stage.press("Close");
    await stage.play("h3 e3");
  }
  const stage = await open(linkTo(CHILD, { line: { fen: null, setup: [], moves: ["a1a9"] } }));
  await stage.sees("#notice", "The game begins anew, since a1a9");
});

mainScene("rules that run away cannot hang the page", async (open) => {
  const slow = "leap: jump empty, quiet, if count(any piece) < 32\n";
  const runaway = "forbid slow: count(piece) < 16 and enemy legal(enemy legal(count(attacked) > 100))";
  const stage = await open(linkTo(CHILD + slow + runaway, { line: { fen: null, setup: [], moves: ["h3h10"] } }));
  await stage.sees("#findings", "gave no answer in 5 seconds");
  await stage.append("");
  await stage.page.keyboard.press("ControlOrMeta+/");
  await stage.sees("#status", "Black to move");
});

mainScene("a rule file's words are shown as text", async (open) => {
  const tag = "<img src=x onerror=alert(1)>";
  const text = `## ${tag} \`<u>\`
variant marked "${tag}</title><u>" extends xiangqi
look discs: river "<u>&amp;</u>"
piece soldier "<u>" { back: step backward }
notation chinese: soldier "<u>"
test odd { allows "<u>" }
`;
  const stage = await open(linkTo(text, { future: [tag] }));
  await stage.sees("#title", tag);
  await stage.sees("#moves", tag);
  await stage.sees("#board text", "<u>&amp;</u>");
  await stage.click("a4", "a5");
  await stage.sees("#moves", "<u>");
  await stage.click("a7", "c5");
  await stage.sees("#notice", "marked.rules");
  await stage.page.getByRole("tab", { name: "Rulebook" }).click();
  await stage.sees("#rulebook p", tag);
  await stage.page.getByRole("tab", { name: "Diff" }).click();
  await stage.sees("#differences", "back");
  await stage.tab("Set up");
  await stage.sees("#palette", "<u>");
  await stage.page.locator(".cm-line", { hasText: "variant" }).getByText("marked").hover();
  await stage.sees("#tips .hover", tag);
  await stage.tab("Tests");
  await stage.sees("#results", "<u>");
  await stage.append('zone odd = "<u>"');
  await stage.sees("#findings", "<u>");
  assert.equal(await stage.page.locator("u, img:not(.cm-widgetBuffer)").count(), 0);
});
