// Asking the service, wherever it runs: in a process of `qigen serve`, or on the static site in a worker.

/** @import { Answers } from "./shapes.js" */
import * as server from "./server.js";
import { Workers } from "./workers.js";

/**
 * Where the page runs, as `host.json` tells it.
 * @typedef {object} Host
 * @property {boolean} isServer
 * @property {string} game The bundled game to begin with.
 * @property {{ id: string, name: string } | null} file The one that `qigen serve` was given.
 */

/** @type {(job: string, question: object, signal?: AbortSignal) => Promise<unknown>} */
let send = server.ask;

/** Finds out where the page runs, and asks the first question. */
export async function connect() {
  /** @type {Host} */
  const host = await (await download("host.json")).json();
  const workers = host.isServer ? null : new Workers(await compileService());
  if (workers) send = workers.ask.bind(workers);
  const { games, words, patience } = await ask("start", {});
  if (workers) workers.patience = patience;
  return { host, games, words };
}

/** To compile while it streams would need a media type that not every web host gives. */
async function compileService() {
  const response = await download("service.wasm");
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * One of the page's own files.
 * @param {string} path
 */
export async function download(path) {
  const response = await fetch(path).catch(() => null);
  if (!response?.ok) throw new Error(`the page cannot load \`${path}\``);
  return response;
}

/**
 * Asks the service. It throws if the answer is an error, or the signal has given the question up.
 * @template {keyof Answers} J
 * @param {J} job
 * @param {object} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[J]>}
 */
export async function ask(job, question, signal) {
  const answer = /** @type {Answers[J] & { error?: string }} */ (await send(job, question, signal));
  signal?.throwIfAborted();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** Questions of which only the latest counts. The service stops working on one that is given up. */
export class Channel {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /**
   * Asks the service, and gives up the question before.
   * @template {keyof Answers} J
   * @param {J} job
   * @param {object} question
   * @param {number} [delay] Milliseconds to wait, in case another question follows.
   * @returns {Promise<Answers[J] | null>} None if it was given up.
   */
  async ask(job, question, delay) {
    this.cancel();
    const { signal } = this.#controller;
    try {
      if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
      return await ask(job, question, signal);
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }
}
