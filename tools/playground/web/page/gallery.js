// The list of games: ways to begin one, the user's own, and the bundled ones.

/** @import { Host } from "./service.js" */
/** @import { BundledGame, RuleFile } from "./shapes.js" */
import { ask, download } from "./service.js";
import { button, capitalised, find, html, offer } from "./dom.js";
import { addressOf, adopt, ownDrafts } from "./drafts.js";
import { nameOf, renamed } from "./header.js";
import { pack } from "./link.js";
import { NEW_GAME } from "./history.js";
import { say, withFailureNotice } from "./notices.js";
import { drafts } from "./store.js";

const NEW_NAME = "my-game";
const MAX_FILE_BYTES = 1024 * 1024;
/** What a reader puts in place of bytes that it cannot decode. */
const REPLACEMENT_CHARACTER = "\ufffd";

export class Gallery {
  #host;
  #games;
  #dialog = find("gallery", HTMLDialogElement);

  /**
   * @param {Host} host
   * @param {BundledGame[]} games
   * @param {(text: string) => void} importIni Opens the importer with a text.
   */
  constructor(host, games, importIni) {
    this.#host = host;
    this.#games = games;
    button("games").onclick = () => this.show();
    this.#connectNewGames();
    connectOpening(importIni);
  }

  /** @param {...string} complaints What to tell above the list. */
  show(...complaints) {
    find("shelves", HTMLElement).replaceChildren(...this.#ownGroup(), ...this.#bundledGroups());
    say("gallery-notice", ...complaints);
    this.#dialog.showModal();
  }

  /** The ways to begin a game: as a child of a bundled one, from nothing, or from a starter. */
  #connectNewGames() {
    const parent = find("new-parent", HTMLSelectElement);
    const names = this.#games.map(({ name }) => name).sort();
    /** @type {[string, string][]} */
    const options = names.map((name) => [name, name]);
    offer(parent, options);
    parent.value = this.#host.game;
    connectNewGame(button("new-child"), () => template(parent.value));
    connectNewGame(button("new-whole"), () => template(null));
    for (const target of this.#dialog.querySelectorAll("button")) {
      const { starter } = target.dataset;
      if (starter) connectNewGame(target, async () => (await download(`starters/${starter}`)).text());
    }
  }

  #ownGroup() {
    const { file } = this.#host;
    const served = file ? [entry(`file=${file.id}`, file.name, "the served file")] : [];
    const own = ownDrafts().map(([key, { text }]) => entry(key, nameOf(text) ?? "unnamed", ""));
    return group("Your games", [...served, ...own]);
  }

  /** A group for each family. That of the usual game stands first. */
  #bundledGroups() {
    const editedDrafts = drafts().filter(([, { text, base }]) => text !== base);
    const editedKeys = new Set(editedDrafts.map(([key]) => key));
    const families = [...new Set(this.#games.map((game) => game.family))];
    const home = this.#games.find((game) => game.name === this.#host.game)?.family;
    families.sort((a, b) => Number(b === home) - Number(a === home));
    return families.flatMap((family) => {
      const members = this.#games.filter((game) => game.family === family).sort((a, b) => a.name.localeCompare(b.name));
      const entries = members.map(({ name, title }) => {
        const key = `game=${name}`;
        return entry(key, title, editedKeys.has(key) ? `${name}, changed` : name);
      });
      return group(capitalised(family), entries);
    });
  }
}

/**
 * Makes a button open a text as a new game of the user's, under a name that no other has.
 * @param {HTMLButtonElement} target
 * @param {() => Promise<string>} fetchText
 */
function connectNewGame(target, fetchText) {
  target.onclick = withFailureNotice("gallery-notice", async () => {
    const text = await fetchText();
    await openText(renamed(text, freeName()), []);
  });
}

/**
 * The text with which a new game begins.
 * @param {string | null} parent None for a game that stands alone.
 */
async function template(parent) {
  const { text } = await ask("template", { name: NEW_NAME, parent });
  return text;
}

/**
 * The ways to bring in a file of the user's: a rule file, or a `variants.ini`.
 * @param {(text: string) => void} importIni
 */
function connectOpening(importIni) {
  const picker = find("open-file", HTMLInputElement);
  button("open-ini").onclick = () => importIni("");
  button("open").onclick = () => picker.click();
  picker.onchange = withFailureNotice("gallery-notice", async () => {
    const [chosen] = picker.files ?? [];
    if (!chosen) return;
    // Unless the picker is emptied, to choose the same file again would be no change.
    const text = await textOf(chosen).finally(() => (picker.value = ""));
    if (/\.ini$/i.test(chosen.name)) return importIni(text);
    if (text.includes(REPLACEMENT_CHARACTER))
      throw new Error(`the file ${chosen.name} is not UTF-8; save it so, and open it again`);
    await openText(text.replace(/\r\n?/g, "\n"), []);
  });
}

/**
 * Opens a text as one of the user's games. If the browser keeps nothing, the address carries it.
 * @param {string} text
 * @param {RuleFile[]} parents
 */
export async function openText(text, parents) {
  const { key, isKept } = adopt(text, parents);
  location.assign(isKept ? addressOf(key) : await pack({ text, parents, line: NEW_GAME, future: [] }));
}

/** A name for a new game that none of the user's has. */
function freeName() {
  const taken = new Set(ownDrafts().map(([, { text }]) => nameOf(text)));
  let name = NEW_NAME;
  for (let number = 2; taken.has(name); number += 1) name = `${NEW_NAME}-${number}`;
  return name;
}

/**
 * A file's text. Unlike `File.text`, a reader knows UTF-16 by its byte-order mark.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_FILE_BYTES) throw new Error(`the file ${file.name} is larger than 1 MiB`);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** @type {(title: string, entries: HTMLElement[]) => HTMLElement[]} A heading and a list, or nothing if that is empty. */
const group = (title, entries) => (entries.length > 0 ? [html("h3", {}, title), html("ul", {}, ...entries)] : []);

/** @type {(key: string, title: string, remark: string) => HTMLElement} A link to a draft. */
const entry = (key, title, remark) =>
  html("li", {}, html("a", { href: addressOf(key) }, title, " ", html("small", { className: "faint" }, remark)));
