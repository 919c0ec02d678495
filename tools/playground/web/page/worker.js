// A worker that runs the service for the static site. Its first message is the WebAssembly module, and each later one a question.

/**
 * What `tools/playground/wasm/lib.rs` exports.
 * @typedef {object} ServiceModule
 * @property {WebAssembly.Memory} memory
 * @property {(bytes: number) => number} room Gives its one buffer this length, and returns the address.
 * @property {(jobBytes: number) => number} answer Replaces a job and its question there by the answer, and returns its length.
 */

onmessage = ({ data: module }) => {
  const instance = new WebAssembly.Instance(module, { host: { milliseconds: () => performance.now() } });
  const service = /** @type {ServiceModule} */ (instance.exports);
  onmessage = ({ data: { job, question } }) => postMessage(answerOf(service, job, question));
};

/**
 * @param {ServiceModule} service
 * @param {string} job In ASCII, so that its length is its number of bytes.
 * @param {string} question In JSON, as the answer is.
 */
function answerOf(service, job, question) {
  const bytes = new TextEncoder().encode(job + question);
  bufferOf(service, bytes.length).set(bytes);
  const answerLength = service.answer(job.length);
  return new TextDecoder().decode(bufferOf(service, answerLength));
}

/**
 * The service's buffer, at this length.
 * @param {ServiceModule} service
 * @param {number} length
 */
function bufferOf(service, length) {
  // The memory may grow in this call, so it is looked up afterwards. An address comes as a signed number.
  const address = service.room(length) >>> 0;
  return new Uint8Array(service.memory.buffer, address, length);
}
