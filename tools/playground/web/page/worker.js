// A worker that runs the service for the static site. Its first message is the WebAssembly module, and each later one a question.

/**
 * What `tools/playground/wasm/lib.rs` exports.
 * @typedef {object} ServiceModule
 * @property {WebAssembly.Memory} memory
 * @property {(bytes: number) => number} room
 * @property {(jobBytes: number) => number} answer
 */

onmessage = ({ data: module }) => {
  const instance = new WebAssembly.Instance(module, { host: { milliseconds: () => performance.now() } });
  const service = /** @type {ServiceModule} */ (instance.exports);
  /** @param {number} length */
  const buffer = (length) => {
    // The memory may grow in this call, so it is looked up afterwards. An address comes as a signed number.
    const address = service.room(length) >>> 0;
    return new Uint8Array(service.memory.buffer, address, length);
  };
  onmessage = ({ data: { job, question } }) => {
    const bytes = new TextEncoder().encode(job + question);
    buffer(bytes.length).set(bytes);
    postMessage(new TextDecoder().decode(buffer(service.answer(job.length))));
  };
};
