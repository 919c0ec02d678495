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

export class Gallery {
  #host;
  #games;
  #dialog = find("gallery", HTMLDialogElement);

  /**
   * @param {Host} host
   * @param {BundledGame[]} games
   * @param {(text: string) => void} importIni
   */
  constructor(host, games, importIni) {
    const parent = find("new-parent", HTMLSelectElement);
    const file = find("open-file", HTMLInputElement);
    this.#host = host;
    this.#games = games;
    offer(
      parent,
      games
        .map(({ name }) => name)
        .sort()
        .map((name) => [name, name]),
    );
    parent.value = host.game;
    button("games").onclick = () => this.show();

    /** @type {(target: HTMLButtonElement, text: () => Promise<string>) => void} */
    const begins = (target, text) => {
      target.onclick = withFailureNotice("gallery-notice", async () => openText(renamed(await text(), freeName()), []));
    };
    /** @type {(parent: string | null) => Promise<string>} */
    const template = async (parent) => (await ask("template", { name: NEW_NAME, parent })).text;
    begins(button("new-child"), () => template(parent.value));
    begins(button("new-whole"), () => template(null));
    for (const starter of this.#dialog.querySelectorAll("button"))
      if (starter.dataset.starter)
        begins(starter, async () => (await download(`starters/${starter.dataset.starter}`)).text());

    button("open-ini").onclick = () => importIni("");
    button("open").onclick = () => file.click();
    file.onchange = withFailureNotice("gallery-notice", async () => {
      const [chosen] = file.files ?? [];
      if (!chosen) return;
      const text = await textOf(chosen).finally(() => (file.value = ""));
      if (/\.ini$/i.test(chosen.name)) importIni(text);
      else if (text.includes("\ufffd"))
        throw new Error(`the file ${chosen.name} is not UTF-8; save it so, and open it again`);
      else await openText(text.replace(/\r\n?/g, "\n"), []);
    });
  }

  /** @param {...string} complaints */
  show(...complaints) {
    const edited = new Set(drafts().flatMap(([key, { text, base }]) => (text === base ? [] : key)));
    const own = ownDrafts().map(([key, { text }]) => entry(key, nameOf(text) ?? "unnamed", ""));
    const { file } = this.#host;
    const yours = file ? [entry(`file=${file.id}`, file.name, "the served file"), ...own] : own;
    const families = [...new Set(this.#games.map((game) => game.family))];
    // The family of the usual game stands first.
    const home = this.#games.find((game) => game.name === this.#host.game)?.family;
    families.sort((a, b) => Number(b === home) - Number(a === home));
    const bundled = families.flatMap((family) => {
      const members = this.#games.filter((game) => game.family === family).sort((a, b) => a.name.localeCompare(b.name));
      const entries = members.map(({ name, title }) =>
        entry(`game=${name}`, title, edited.has(`game=${name}`) ? `${name}, changed` : name),
      );
      return group(capitalised(family), entries);
    });
    find("shelves", HTMLElement).replaceChildren(...group("Your games", yours), ...bundled);
    say("gallery-notice", ...complaints);
    this.#dialog.showModal();
  }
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

function freeName() {
  const taken = new Set(ownDrafts().map(([, { text }]) => nameOf(text)));
  let name = NEW_NAME;
  for (let number = 2; taken.has(name); number += 1) name = `${NEW_NAME}-${number}`;
  return name;
}

/**
 * Unlike `File.text`, a reader knows UTF-16 by its byte-order mark.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    if (file.size > 1 << 20) throw new Error(`the file ${file.name} is larger than 1 MiB`);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** @type {(title: string, entries: HTMLElement[]) => HTMLElement[]} */
const group = (title, entries) => (entries.length > 0 ? [html("h3", {}, title), html("ul", {}, ...entries)] : []);

/** @type {(key: string, title: string, remark: string) => HTMLElement} */
const entry = (key, title, remark) =>
  html("li", {}, html("a", { href: addressOf(key) }, title, " ", html("small", { className: "faint" }, remark)));
