// Running a test on each host of the page, and the main ones in each browser.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium, launchFirefox, serve, site } from "./hosts.js";
import { Stage } from "./stage.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions } from "playwright-core" */

/** @typedef {(ending: string, options?: BrowserContextOptions) => Promise<Stage>} Open */
/** @typedef {(open: Open, host: string) => Promise<void>} Body */
/** @typedef {keyof typeof browsers} BrowserName */

/** @type {(() => Promise<unknown>)[]} */
const cleanUps = [];
after(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

const browsers = {
  Chromium: shared(launchChromium, (browser) => browser.close()),
  Firefox: shared(launchFirefox, (browser) => browser.close()),
};
const hosts = {
  server: shared(
    () => serve("xiangqi"),
    (host) => host.stop(),
  ),
  site: shared(site, (host) => host.stop()),
};

/**
 * A test in Chromium, against `qigen serve` and against the static site.
 * @type {(name: string, body: Body) => void}
 */
export function scene(name, body) {
  define(name, body, "server", "Chromium");
  define(name, body, "site", "Chromium");
}

/**
 * The same, and in Firefox too. That takes the site, which leaves the most to the browser.
 * @type {(name: string, body: Body) => void}
 */
export function mainScene(name, body) {
  scene(name, body);
  define(name, body, "site", "Firefox");
}

/** @type {(name: string, body: Body, host: keyof typeof hosts, browser: BrowserName) => void} */
function define(name, body, host, browser) {
  test(`${name} (${host}, ${browser})`, async (t) => {
    const { address } = await hosts[host]();
    await body((ending, options) => open(t, browser, address, ending, options), host);
  });
}

/**
 * A tab that is closed with the test, which fails if the page had a fault.
 * @param {TestContext} t
 * @param {BrowserName} browser
 * @param {string} address
 * @param {string} ending
 * @param {BrowserContextOptions} [options]
 */
export async function open(t, browser, address, ending, options) {
  const stage = await Stage.open(await browsers[browser](), address, ending, options);
  t.after(async () => {
    await stage.close();
    assert.deepEqual(stage.faults, []);
  });
  return stage;
}

/**
 * What is started for the first test that needs it, and stopped after the last.
 * @template T
 * @param {() => Promise<T>} start
 * @param {(started: T) => Promise<unknown>} stop
 */
function shared(start, stop) {
  /** @type {Promise<T> | null} */
  let started = null;
  cleanUps.push(async () => started?.then(stop, () => {}));
  return () => (started ??= start());
}
