// Playing against the engine.

import assert from "node:assert/strict";
import { mainScene, scene } from "./scenes.js";
import { CHILD, FORD, linkTo } from "./stage.js";

mainScene("the engine answers, undo takes back both moves, and the same move is answered again", async (open) => {
  const stage = await open("?game=chess");
  await stage.page.selectOption("#strength", "Easy");
  await stage.page.selectOption("#opponent", "Black");
  await stage.click("f2", "f3");
  await stage.reaches(/ w .* 2$/);
  await stage.press("Undo");
  await stage.reaches("PPPPPPPP/RNBQKBNR w KQkq - 0 1");
  await stage.click("f2", "f3");
  await stage.reaches(/ w .* 2$/);
  await stage.reload();
  await stage.click("a2", "a3");
  await stage.hasPlies(4);
});

scene("the engine plays by edited rules", async (open) => {
  const stage = await open("?game=chess");
  await stage.page.selectOption("#opponent", "Black");
  await stage.append("end escape: king on rank 3 -> win\n");
  await stage.setUp("8/8/4k3/8/8/8/8/K7 w");
  await stage.sees("#verdict", "0-1 (escape)");
  await stage.page.fill("#fen", "8/4k3/8/8/8/8/7P/K7 b");
  await stage.press("Set FEN");
  await stage.sees("#moves", /K[d-f]6/);
});

scene("the engine leaves a game alone while an edit makes it illegal", async (open) => {
  const stage = await open(linkTo(CHILD));
  await stage.play("h3 h10");
  await stage.append("remove cannon's fire");
  await stage.sees("#notice", "The position is kept");
  await stage.page.selectOption("#strength", "Easy");
  await stage.page.selectOption("#opponent", "Black");
  await stage.page.waitForTimeout(1000);
  await stage.page.locator(".cm-content").press("ControlOrMeta+/");
  await stage.hasPlies(2);
});

scene("while the engine thinks, the player cannot move for it", async (open) => {
  const stage = await open("?game=janggi");
  await stage.page.selectOption("#strength", "5 seconds");
  await stage.page.selectOption("#opponent", "Han");
  await stage.play("a4 a5");
  await stage.click("a7", "a6");
  await stage.sees("#notice", "It is the engine's turn");
  await stage.page.fill("#move", "a7a6");
  await stage.press("Play");
  assert.ok(await stage.page.locator("#pass").isDisabled());
  await stage.page.selectOption("#opponent", "Off");
  await stage.play("i7 i6");
  await stage.reaches("/p1p1p1p2/8p/P8/");
});

scene("the engine answers after a failed request", async (open, host) => {
  const stage = await open("?game=chess");
  if (host === "server") await stage.page.route("**/ask/engine", (route) => route.abort(), { times: 1 });
  else
    await stage.page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (/** @type {{ job?: string }} */ message) {
        if (message.job !== "engine") return postMessage.call(this, message);
        Worker.prototype.postMessage = postMessage;
        this.dispatchEvent(new ErrorEvent("error"));
      };
    });
  await stage.page.selectOption("#opponent", "Black");
  await stage.click("e2", "e4");
  await stage.sees("#notice", "The engine will try again");
  await stage.hasPlies(2);
});

scene(
  "a witness stays with the engine on, with an added move and a removed one marked, and is undone",
  async (open) => {
    const stage = await open(linkTo(CHILD + FORD));
    await stage.play("h3 e3");
    await stage.page.selectOption("#strength", "Easy");
    for (const [sort, difference] of [
      ["added", "Legal only in your rules"],
      ["removed", "Legal only in xiangqi"],
    ]) {
      await stage.tab("Diff");
      await stage.sees("#differences", difference ?? "");
      await stage.press("Show the witness on the board");
      await stage.page.locator(`#board .${sort}`).first().waitFor();
      await stage.tab("Game");
      const fen = await stage.page.inputValue("#fen");
      await stage.page.selectOption("#opponent", "Both");
      await stage.page.waitForTimeout(1000);
      await stage.sees("#notice", difference ?? "");
      assert.equal(await stage.page.inputValue("#fen"), fen);
      await stage.page.selectOption("#opponent", "Off");
      await stage.press("Undo");
      await stage.reaches("/1C2C4/");
      await stage.erase(FORD.length);
      await stage.append("remove cannon's fire".padEnd(FORD.length));
    }
  },
);

scene("beside six searches a move is answered, and a server tells the seventh that it is busy", async (open, host) => {
  const stage = await open("?game=xiangqi");
  const question = { rules: { path: "mine.rules", text: CHILD }, line: {}, milliseconds: 7000 };
  // A browser opens only six connections to one server, so there the searches are those of another.
  const elsewhere = async () =>
    (await fetch(`${stage.address}api/ask/engine`, { method: "POST", body: JSON.stringify(question) })).text();
  const here = () =>
    stage.page.evaluate(async (question) => {
      const service = await import(new URL("service.js", location.href).href);
      return JSON.stringify(await service.ask("engine", question));
    }, question);
  const searches = Promise.all(Array.from({ length: 7 }, host === "server" ? elsewhere : here));
  await stage.play("h3 e3", "h10 g8");
  const refusals = (await searches).filter((answer) => !answer.startsWith('{"move":'));
  assert.deepEqual(
    refusals,
    host === "server" ? ["the server is busy with other questions; try again in a moment"] : [],
  );
});
