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
  // `qigen serve` is told what to open.
  const last = host.isServer ? null : recall("last", "");
  draft ??= await fromQuery(last ?? "").catch(() => null);
  draft ??= host.file ? await served(host.file.id) : await bundled(host.game);
  if (draft.sort !== "file") keep("last", "", draft.key);
  // A link that is not kept must stay in the address, or a reload would lose it.
  const isKept = draft.sort !== "own" || recall("draft", draft.key) !== null;
  if (isKept) history.replaceState(null, "", addressOf(draft.key));
  return { draft, complaint };
}

/** @param {string} key */
export function addressOf(key) {
  return key.startsWith("file=") ? location.pathname : `${location.pathname}?${encodeURI(key)}`;
}

/** The drafts that are no bundled game and no file. */
export function ownDrafts() {
  return drafts().filter(([key]) => key.startsWith("own="));
}

/**
 * The key of the user's draft with this text, which is a new one if need be.
 * @param {string} text
 * @param {RuleFile[]} parents
 */
export function adopt(text, parents) {
  /** @type {(kept: Kept) => boolean} */
  const isSame = (kept) => kept.text === text && JSON.stringify(kept.parents ?? []) === JSON.stringify(parents);
  const known = ownDrafts().find(([, kept]) => isSame(kept));
  const key = known?.[0] ?? newKey();
  return { key, isKept: keep("draft", key, { text, base: null, parents }) };
}

/** Keys sort in the order of their making, and are not the same in two tabs. */
function newKey() {
  return `own=${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
}

/** @param {string} query */
async function fromQuery(query) {
  const parameters = new URLSearchParams(query);
  const [game, own] = [parameters.get("game"), parameters.get("own")];
  if (game !== null) return bundled(game);
  if (own === null) return null;
  const kept = recall("draft", `own=${own}`);
  if (!kept) throw new Error("this browser does not keep that game; to pass one on, use Share");
  return opened(`own=${own}`, "own", kept);
}

/** @param {string} name */
async function bundled(name) {
  const { text } = await ask("bundled", { name });
  return opened(`game=${name}`, "game", { text: editedText(`game=${name}`)?.text ?? text, base: text });
}

/** @param {string} id */
async function served(id) {
  // A text that is not saved must open even if the file is gone.
  const unsaved = editedText(`file=${id}`);
  if (unsaved) return opened(`file=${id}`, "file", unsaved);
  const { text, revision } = await server.read(id);
  return opened(`file=${id}`, "file", { text, base: text, revision });
}

/**
 * A link never replaces a text of the user's. It opens one that is the same, or else a new one.
 * @param {BundledGame[]} games
 */
async function fromLink(games) {
  const { text, parents: offered, line, future } = await unpack(location.hash);
  const parents = ancestorsAmong(text, offered);
  const namesake = games.find((game) => game.name === nameOf(text));
  const game = namesake && parents.length === 0 ? await bundled(namesake.name) : null;
  const isSmall = JSON.stringify([text, parents]).length <= MAX_UNASKED_CHARACTERS;
  /** @type {() => Draft} */
  const own = () => opened(isSmall ? adopt(text, parents).key : newKey(), "own", { text, base: null, parents });
  const draft = game?.kept.text === text ? game : own();
  draft.history.add(gameOf(line, future));
  return draft;
}

/** @param {string} key */
function editedText(key) {
  const kept = recall("draft", key);
  return kept?.text === kept?.base ? null : kept;
}

/** @type {(key: string, sort: Draft["sort"], kept: Kept) => Draft} */
const opened = (key, sort, kept) => ({ key, sort, kept, history: new History(key) });
