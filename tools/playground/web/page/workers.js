// The workers in which the static site runs the service, so that rules which run away can be stopped, and never hold up the page.

/** A worker whose question is given up gets so long to finish. A new one would have to load the rules again. */
const GRACE_MILLISECONDS = 200;
/** For the first question, whose answer tells the patience for the others. */
const FIRST_PATIENCE_SECONDS = 60;
const MAX_IDLE = 3;

export class Workers {
  /** @type {Record<string, number>} By job: the seconds after which a worker that has not answered is ended. */
  patience = {};
  #module;
  /** @type {Worker[]} The one that was used last stands last, and is the likeliest to know the rules. */
  #idle = [];
  /** @type {Map<string, Promise<unknown>>} By job: the end of the work on a question that was given up. */
  #abandoned = new Map();

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {string} job
   * @param {object} question
   * @param {AbortSignal} [signal]
   * @returns {Promise<unknown>}
   */
  async ask(job, question, signal) {
    // A job's last question must end first, or quick typing would start a worker for each key.
    await this.#abandoned.get(job);
    signal?.throwIfAborted();
    const answer = this.#run(job, question, signal);
    const abandon = () => this.#abandoned.set(job, Promise.allSettled([answer]));
    signal?.addEventListener("abort", abandon);
    return answer.finally(() => signal?.removeEventListener("abort", abandon));
  }

  /**
   * Puts a question to an idle worker, or to a new one. Only a worker that has answered is used again.
   * @param {string} job
   * @param {object} question
   * @param {AbortSignal} [signal]
   */
  async #run(job, question, signal) {
    const worker = this.#idle.pop() ?? this.#start();
    const seconds = this.patience[job] ?? FIRST_PATIENCE_SECONDS;
    try {
      /** @type {string} */
      const answer = await new Promise((resolve, reject) => {
        worker.onmessage = (event) => resolve(event.data);
        worker.onerror = (event) => {
          event.preventDefault();
          reject(new Error("the worker that plays the rules failed, perhaps for lack of memory"));
        };
        setTimeout(() => reject(new Error(`these rules gave no answer in ${seconds} seconds`)), 1000 * seconds);
        signal?.addEventListener("abort", () => setTimeout(() => reject(signal.reason), GRACE_MILLISECONDS));
        worker.postMessage({ job, question: JSON.stringify(question) });
      });
      this.#idle.push(worker);
      if (this.#idle.length > MAX_IDLE) this.#idle.shift()?.terminate();
      return JSON.parse(answer);
    } catch (error) {
      worker.terminate();
      throw error;
    }
  }

  #start() {
    const worker = new Worker("worker.js");
    worker.postMessage(this.#module);
    return worker;
  }
}
