// The two hosts of the page, and the two browsers.
//
// `QIGEN` names the program, and `SITE` the folder that `scripts/site` has built. `CHROMIUM` and `FIREFOX` name the
// browsers, if they are not on the path.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, firefox } from "playwright-core";

/** @typedef {{ address: string, stop: () => Promise<unknown> }} Host */

export const QIGEN = process.env.QIGEN ?? "../../../target/debug/qigen";
export const SITE = process.env.SITE ?? "../../../target/site";

/** @type {Record<string, string>} No more than any web host knows. */
const MEDIA_TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** @type {import("node:child_process").ChildProcess[]} */
const servers = [];
process.once("exit", () => servers.forEach((server) => server.kill()));

/**
 * @param {string} variant
 * @param {string} [port]
 * @returns {Promise<Host>}
 */
export async function serve(variant, port = "0") {
  const server = spawn(QIGEN, ["serve", variant, "--port", port], { stdio: ["ignore", "pipe", "ignore"] });
  servers.push(server);
  const ended = once(server, "exit");
  const [address] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(30_000) });
  return { address, stop: () => (server.kill(), ended) };
}

/**
 * A plain web host, with the site in a folder of its own.
 * @returns {Promise<Host>}
 */
export async function site() {
  if (!existsSync(join(SITE, "service.wasm"))) throw new Error("run scripts/site first, or name its folder in SITE");
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname.replace(/\/$/, "/index.html");
    const content =
      path.startsWith("/play/") && (await readFile(join(SITE, path.slice("/play/".length))).catch(() => null));
    response.writeHead(content ? 200 : 404, {
      "content-type": MEDIA_TYPES[extname(path)] ?? "application/octet-stream",
    });
    response.end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${port}/play/`, stop: async () => server.close().closeAllConnections() };
}

export function launchChromium() {
  return chromium.launch({ executablePath: installed("CHROMIUM", "chromium", "chromium-browser", "google-chrome") });
}

/**
 * An ordinary Firefox, which this channel drives through WebDriver BiDi. Playwright is held at 1.64, since later ones
 * send `emulation.setMediaFeaturesOverride`, which Firefox ESR 153 lacks.
 */
export function launchFirefox() {
  return firefox.launch({ channel: "moz-firefox", executablePath: installed("FIREFOX", "firefox-esr", "firefox") });
}

/**
 * @param {string} setting
 * @param {...string} names
 */
function installed(setting, ...names) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[setting] ?? paths.find(existsSync);
  if (!path) throw new Error(`install ${names[0]}, or name it in ${setting}`);
  return path;
}
