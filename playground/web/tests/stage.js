// A playground in headless Chromium. `QIGEN` names the program, and `CHROMIUM` the browser if it is not on the path.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const QIGEN = process.env.QIGEN ?? "../../target/debug/qigen";

/** @type {import("node:child_process").ChildProcess[]} */
const servers = [];
process.once("exit", () => servers.forEach((server) => server.kill()));

export function launch() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = folders.flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? paths.find(existsSync);
  if (!executablePath) throw new Error("install Chromium, or name it in CHROMIUM");
  return chromium.launch({ executablePath });
}

export class Stage {
  /** @type {string[]} The page's uncaught errors, and its requests to any other address. */
  faults = [];

  /**
   * @param {Page} page
   * @param {import("node:child_process").ChildProcess} server
   */
  constructor(page, server) {
    this.page = page;
    this.server = server;
  }

  /**
   * @param {Browser} browser
   * @param {string} variant
   * @param {BrowserContextOptions} [options]
   */
  static async open(browser, variant, options) {
    const server = spawn(QIGEN, ["serve", variant, "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
    servers.push(server);
    const [address] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(30_000) });
    const stage = new Stage(await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options }), server);
    stage.page.on("pageerror", (error) => stage.faults.push(String(error)));
    stage.page.on("request", (request) => request.url().includes(address) || stage.faults.push(request.url()));
    await stage.page.goto(address);
    await stage.page.locator("#board svg, #findings li").first().waitFor();
    return stage;
  }

  async close() {
    await this.page.context().close();
    this.server.kill();
  }

  /** @param {string} name */
  square(name) {
    return this.page.locator(`[data-square="${name}"]`);
  }

  /** @param {...string} squares */
  async click(...squares) {
    for (const name of squares) await this.square(name).click();
  }

  /** @param {string} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /**
   * Waits until some element holds a text.
   * @param {string} selector
   * @param {string | RegExp} hasText
   */
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  /**
   * Waits until the position's FEN holds a text.
   * @param {string} part
   */
  reaches(part) {
    const title = this.page.locator("#board > svg > title", { hasText: part });
    return title.waitFor({ state: "attached" }).catch(async (error) => {
      throw new Error(`no ${part} in ${await this.page.inputValue("#fen")}`, { cause: error });
    });
  }

  /** @param {string} fen */
  async setUp(fen) {
    await this.page.fill("#fen", fen);
    await this.press("Set FEN");
    await this.reaches(fen);
  }

  /**
   * Types at the end of the rule file.
   * @param {string} text
   */
  async append(text) {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("ControlOrMeta+End");
    await this.page.keyboard.type(text);
  }

  /** @param {number} count */
  async erase(count) {
    await this.append("");
    for (let left = count; left > 0; left -= 1) await this.page.keyboard.press("Backspace");
  }
}
