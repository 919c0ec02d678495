// One tab of the playground, and what a user does in it.

import { readFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const FORD = "piece elephant { ford: step vertical, within ranks 5..6 }\n";
export const CHILD = "variant mine extends xiangqi\n";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/**
 * The end of a link, as the manual describes it.
 * @param {string} text
 * @param {object} [rest] In place of the link's other parts.
 */
export function linkTo(text, rest) {
  const shared = { text, parents: [], line: { fen: null, setup: [], moves: [] }, future: [], ...rest };
  return `#play-1=${deflateSync(JSON.stringify(shared)).toString("base64url")}`;
}

export class Stage {
  /** @type {string[]} The page's uncaught errors, and its requests to any other address. */
  faults = [];

  /**
   * @param {Page} page
   * @param {string} address
   */
  constructor(page, address) {
    this.page = page;
    this.address = address;
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("request", (request) => request.url().includes(new URL(address).origin) || this.faults.push(request.url()));
  }

  /**
   * Opens the page in a browser that has kept nothing.
   * @param {Browser} browser
   * @param {string} address
   * @param {string} ending A query, or the end of a link.
   * @param {BrowserContextOptions} [options]
   */
  static async open(browser, address, ending, options) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
    const stage = new Stage(await context.newPage(), address);
    await stage.page.goto(address + ending);
    await stage.ready();
    return stage;
  }

  ready() {
    return this.page.locator("#board svg, #findings li").first().waitFor();
  }

  close() {
    return this.page.context().close();
  }

  reload() {
    return this.leaves(() => this.page.reload());
  }

  /**
   * Does what opens another draft, and waits for that.
   * @param {() => Promise<unknown>} action
   */
  async leaves(action) {
    await this.page.evaluate(() => document.body.classList.add("left"));
    await action();
    await this.page.locator("body:not(.left)").waitFor();
    await this.ready();
  }

  /** @param {string} query That of the game's link in the list. */
  async choose(query) {
    await this.press("Games");
    await this.leaves(() => this.page.locator(`#shelves a[href$="${query}"]`).click());
  }

  /** @param {string} name */
  tab(name) {
    return this.page.getByRole("tab", { name: new RegExp(`^${name}\\b`) }).click();
  }

  /** The whole text, of which the editor shows only a part. */
  async downloaded() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Download")]);
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
  }

  /** The text of a short file. */
  async text() {
    await this.append("");
    const lines = await this.page.locator(".cm-line").allTextContents();
    return lines.join("\n");
  }

  /**
   * Plays moves by clicks, each as its two squares.
   * @param {...string} moves
   */
  async play(...moves) {
    for (const move of moves) {
      const before = await this.page.inputValue("#fen");
      await this.click(...move.split(" "));
      await this.page.locator("#board > svg > title", { hasNotText: before }).waitFor({ state: "attached" });
    }
  }

  /** @param {number} count Waits until the list has so many moves. */
  async hasPlies(count) {
    await this.page.waitForFunction((count) => document.querySelectorAll("#moves button").length === count, count);
  }

  /** @param {string} name */
  square(name) {
    return this.page.locator(`#stage > :not([hidden]) [data-square="${name}"]`);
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
   * @param {string | RegExp} part
   */
  reaches(part) {
    // A plain text would be matched without its outer spaces, and in either case.
    const hasText = typeof part === "string" ? new RegExp(part.replace(/[^\w ]/g, "\\$&")) : part;
    const title = this.page.locator("#board > svg > title", { hasText });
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
