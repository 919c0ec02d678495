// A link that holds the rules and the game.
//
// It all stands after the `#`, which no web host is sent: `#play-1=`, and JSON that is deflated and written in Base64 for
// URLs. A link may be a stranger's, so its size is bounded and its shape is checked.

/** @import { Line, RuleFile } from "./shapes.js" */

/** @typedef {{ text: string, parents: RuleFile[], line: Line, future: string[] }} Shared */

const PREFIX = "#play-1=";
/** A file with its parents may have 1 MiB, and JSON makes that longer. */
const MAX_BYTES = 2 * 1024 * 1024;
const MAX_PARENTS = 32;
/** As many as the service plays. */
const MAX_PLIES = 5000;
/** More than any move or name has. */
const MAX_WORD = 40;
const MAX_FEN = 4000;
const DAMAGED = "this link is damaged; was all of it copied?";

/**
 * Whether the end of an address is such a link, of this format or of a later one.
 * @param {string} hash
 */
export function isLink(hash) {
  return hash.startsWith("#play-");
}

/**
 * The whole address of a link.
 * @param {Shared} shared
 */
export async function pack(shared) {
  const code = toBase64Url(await deflate(JSON.stringify(shared)));
  // A forum would take a last `-` or `_` for punctuation.
  const guard = /[-_]$/.test(code) ? "~0" : "";
  return `${location.origin}${location.pathname}${PREFIX}${code}${guard}`;
}

/**
 * What a link holds. Whatever follows its code is ignored. It throws if the link is damaged, too large or too new.
 * @param {string} hash
 * @returns {Promise<Shared>}
 */
export async function unpack(hash) {
  if (!hash.startsWith(PREFIX)) throw new Error("this link is from a newer playground");
  const code = /^[\w-]*/.exec(hash.slice(PREFIX.length))?.[0] ?? "";
  const shared = await inflate(code)
    .then(JSON.parse)
    .catch((error) => {
      throw error instanceof RangeError ? error : new Error(DAMAGED);
    });
  const { text, parents, line, future } = shared ?? {};
  const isWhole =
    typeof text === "string" &&
    isList(parents, MAX_PARENTS, (parent) => typeof parent?.path === "string" && typeof parent.text === "string") &&
    (line?.fen === null || (typeof line?.fen === "string" && line.fen.length <= MAX_FEN)) &&
    [line.setup, line.moves, future].every((words) => isList(words, MAX_PLIES, isWord));
  if (!isWhole) throw new Error(DAMAGED);
  return { text, parents, line: { fen: line.fen, setup: line.setup, moves: line.moves }, future };
}

/** @param {Uint8Array} bytes */
function toBase64Url(bytes) {
  const letters = Array.from(bytes, (byte) => String.fromCharCode(byte));
  return btoa(letters.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} code */
function fromBase64Url(code) {
  const letters = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
}

/** @param {string} text */
async function deflate(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * The text that a link's code stands for. Once that passes `MAX_BYTES`, it stops with a `RangeError`.
 * @param {string} code
 */
async function inflate(code) {
  const bytes = fromBase64Url(code);
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_BYTES) controller.terminate();
      else controller.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded);
  const text = await new Response(stream).text();
  if (size > MAX_BYTES) throw new RangeError("this link holds more than a rule file may");
  return text;
}

/** @type {(list: unknown, most: number, fits: (item: any) => boolean) => boolean} */
const isList = (list, most, fits) => Array.isArray(list) && list.length <= most && list.every(fits);

/** @type {(word: unknown) => boolean} */
const isWord = (word) => typeof word === "string" && word.length <= MAX_WORD;
