// The routes of `qigen serve`.

/** @import { RuleFile } from "./shapes.js" */

/** @typedef {{ text: string, revision: string }} Content A text of the served file, and the server's name for it. */

/** The server has answered, but not with what was asked for. */
export class Refusal extends Error {
  /**
   * @param {string} cause
   * @param {number} status
   */
  constructor(cause, status) {
    super(cause);
    this.status = status;
  }
}

/** The server is gone or busy, so the same question may get an answer later. */
export class Unavailable extends Error {}

/** The HTTP status of a server that has too many questions at once. */
const BUSY = 429;

/**
 * Sends JSON to a route, and gives the JSON that comes back. It throws a `Refusal` or `Unavailable`.
 * @template T
 * @param {string} method
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
async function call(method, route, body, signal) {
  const headers = { "content-type": "application/json" };
  const request = { method, body: body && JSON.stringify(body), headers, signal };
  const response = await fetch(`api/${route}`, request).catch((error) => {
    throw signal?.aborted ? error : new Unavailable("the server does not answer; is `qigen serve` still running?");
  });
  if (response.status === BUSY) throw new Unavailable(await response.text());
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response.json();
}

/** @type {(job: string, question: object, signal?: AbortSignal) => Promise<unknown>} */
export const ask = (job, question, signal) => call("POST", `ask/${job}`, question, signal);

/** @type {(id: string) => Promise<Content>} */
export const read = (id) => call("GET", `file/${id}`);

/**
 * Writes the file, unless it has another revision by now.
 * @type {(id: string, text: string, revision: string) => Promise<Content>}
 */
export const save = (id, text, revision) => call("PUT", `file/${id}`, { text, revision });

/**
 * The ancestors that the file would have on the disk, with this `variant` line.
 * @type {(id: string, header: string) => Promise<RuleFile[]>}
 */
export const parents = (id, header) => call("POST", `file/${id}/parents`, { header });
