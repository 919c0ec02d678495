// The texts that the page can open, and the choice of one by the page's address.
//
// A draft's key is `game=NAME` for a bundled game, `own=ID` for one of the user's, or `file=ID` for the served file. The
// first two are also the query of the address that opens them.

/** @import { Host } from "./service.js" */
/** @import { BundledGame, RuleFile } from "./shapes.js" */
/** @import { Kept } from "./store.js" */
import { ask } from "./service.js";
import { ancestorsAmong, nameOf } from "./header.js";
import { History, gameOf } from "./history.js";
import { isLink, unpack } from "./link.js";
import { sentence } from "./notices.js";
import * as server from "./server.js";
import { drafts, keep, recall } from "./store.js";

/** A larger link is kept only once it is edited, so that strangers cannot fill the room for the user's own work. */
const MAX_UNASKED_CHARACTERS = 50_000;

/**
 * A text that is open, with the games that were played under it.
 * @typedef {object} Draft
 * @property {string} key
 * @property {"game" | "own" | "file"} sort
 * @property {Kept} kept
 * @property {History} history
 */

/**
 * The draft that the address names. If it names none that exists, the usual one opens, with a `complaint`.
 * @param {Host} host
 * @param {BundledGame[]} games
 * @returns {Promise<{ draft: Draft, complaint: string | null }>}
 */
export async function openDraft(host, games) {
  /** @type {Draft | null} */
  let draft = null;
  let complaint = null;
  try {
    draft = isLink(location.hash) ? await fromLink(games) : await fromQuery(location.search);
  } catch (error) {
    complaint = sentence(error);
  }
  // Only the static site returns to the last draft. `qigen serve` is told what to open.
  const last = host.isServer ? null : recall("last", "");
  draft ??= await fromQuery(last ?? "").catch(() => null);
  draft ??= host.file ? await openServed(host.file.id) : await openBundled(host.game);
  if (draft.sort !== "file") keep("last", "", draft.key);
  // A link that is not kept must stay in the address, or a reload would lose it.
  const isKept = draft.sort !== "own" || recall("draft", draft.key) !== null;
  if (isKept) history.replaceState(null, "", addressOf(draft.key));
  return { draft, complaint };
}

/**
 * The address that opens a draft.
 * @param {string} key
 */
export function addressOf(key) {
  return key.startsWith("file=") ? location.pathname : `${location.pathname}?${encodeURI(key)}`;
}

/** The drafts that are no bundled game and no file. */
export function ownDrafts() {
  return drafts().filter(([key]) => key.startsWith("own="));
}

/**
 * Makes a text one of the user's drafts, unless there is one with the same text and parents.
 * @param {string} text
 * @param {RuleFile[]} parents
 * @returns {{ key: string, isKept: boolean }} The draft's key, and whether the browser has taken it.
 */
export function adopt(text, parents) {
  /** @type {(kept: Kept) => boolean} */
  const isSame = (kept) => kept.text === text && JSON.stringify(kept.parents ?? []) === JSON.stringify(parents);
  const known = ownDrafts().find(([, kept]) => isSame(kept));
  const key = known?.[0] ?? newKey();
  const isKept = keep("draft", key, { text, base: null, parents });
  return { key, isKept };
}

/** Keys sort in the order of their making, and are not the same in two tabs. */
function newKey() {
  const time = Date.now().toString(36);
  const lot = Math.random().toString(36).slice(2, 6);
  return `own=${time}${lot}`;
}

/**
 * The draft that an address's query names, or none if it names none. It throws if there is no such draft.
 * @param {string} query
 */
async function fromQuery(query) {
  const parameters = new URLSearchParams(query);
  const game = parameters.get("game");
  const own = parameters.get("own");
  if (game !== null) return openBundled(game);
  if (own === null) return null;
  const kept = recall("draft", `own=${own}`);
  if (!kept) throw new Error("this browser does not keep that game; to pass one on, use Share");
  return draftOf(`own=${own}`, "own", kept);
}

/**
 * A bundled game, with any changes that the user has made in it.
 * @param {string} name
 */
async function openBundled(name) {
  const key = `game=${name}`;
  const { text } = await ask("bundled", { name });
  return draftOf(key, "game", { text: editedCopy(key)?.text ?? text, base: text });
}

/** @param {string} id */
async function openServed(id) {
  const key = `file=${id}`;
  // A text that is not saved must open even if the file is gone.
  const unsaved = editedCopy(key);
  if (unsaved) return draftOf(key, "file", unsaved);
  const { text, revision } = await server.read(id);
  return draftOf(key, "file", { text, base: text, revision });
}

/**
 * A link never replaces a text of the user's. It opens one that is the same, or else a new one.
 * @param {BundledGame[]} games
 */
async function fromLink(games) {
  const { text, parents: offered, line, future } = await unpack(location.hash);
  const parents = ancestorsAmong(text, offered);
  const namesake = games.find((game) => game.name === nameOf(text));
  const game = namesake && parents.length === 0 ? await openBundled(namesake.name) : null;
  const draft = game?.kept.text === text ? game : openAsOwn(text, parents);
  draft.history.add(gameOf(line, future));
  return draft;
}

/**
 * A link's text as one of the user's drafts.
 * @param {string} text
 * @param {RuleFile[]} parents
 */
function openAsOwn(text, parents) {
  const isSmall = JSON.stringify([text, parents]).length <= MAX_UNASKED_CHARACTERS;
  const key = isSmall ? adopt(text, parents).key : newKey();
  return draftOf(key, "own", { text, base: null, parents });
}

/**
 * What the browser keeps of a draft, or none if that does not differ from its base.
 * @param {string} key
 */
function editedCopy(key) {
  const kept = recall("draft", key);
  return kept?.text === kept?.base ? null : kept;
}

/** @type {(key: string, sort: Draft["sort"], kept: Kept) => Draft} */
const draftOf = (key, sort, kept) => ({ key, sort, kept, history: new History(key) });
