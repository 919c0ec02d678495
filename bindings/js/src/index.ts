// Loading the module, in Node and in browsers.

import * as api from "./api.js";
import instantiate from "./native.js";

export type { Board } from "./board.js";
export { type ErrorKind, QigenError } from "./errors.js";
export type { Game } from "./game.js";
export type { Diagnostic, Diff, Notation } from "./types.js";

export type Qigen = typeof api;

/** Where the module's file is, if not beside this one. The names are those of ffish.js. */
export interface Options {
  /** Gives the file's address, from its name. */
  locateFile?: (name: string) => string | URL;
  /** The file's content. */
  wasmBinary?: ArrayBuffer | ArrayBufferView;
}

let loading: Promise<Qigen> | undefined;

/** Loads the module. Later calls give the same one, with the variants that have been added to it. */
export default function init(options: Options = {}): Promise<Qigen> {
  loading ??= load(options).catch((error: unknown) => {
    // A later call may try again.
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load({ locateFile, wasmBinary }: Options): Promise<Qigen> {
  // Bundlers know this form, and ship the file.
  const address = locateFile?.("qigen.wasm") ?? new URL("./native_bg.wasm", import.meta.url);
  const content = (wasmBinary as BufferSource | undefined) ?? (await contentAt(address));
  await instantiate({ module_or_path: content });
  return { ...api };
}

/** Fetches the module's file. Node's `fetch` reads no local file, so in Node that is read from the disk. */
async function contentAt(address: string | URL): Promise<BufferSource | Response> {
  // An `import` of `node:fs` would make a bundler look for it.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  const text = String(address);
  if (files === undefined || /^(https?|data):/.test(text)) return fetch(address);
  return files.readFile(text.startsWith("file:") ? new URL(text) : text);
}
