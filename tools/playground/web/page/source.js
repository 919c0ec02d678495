// The editor's text as the rules of a question: with its path and its parents. Each change of it is kept in the browser.

/** @import { Host } from "./service.js" */
/** @import { Draft } from "./drafts.js" */
/** @import { Editor } from "./editor.js" */
/** @import { BundledGame, RuleFile, Rules } from "./shapes.js" */
import { ownDrafts } from "./drafts.js";
import { ancestorsAmong, fileNameOf, headerOf, nameOf } from "./header.js";
import { warn } from "./notices.js";
import * as server from "./server.js";
import { keep, recall, watchDrafts } from "./store.js";

export class Source {
  draft;
  /** The served file, if that is what is edited. */
  file;
  /** What a diff and a playtest may compare with: the bundled text, or else the text as the page opened it. */
  original;

  #editor;
  #bundledNames;
  /** @type {{ header: string, parents: Promise<RuleFile[]> } | null} The last `variant` line, and its parents. */
  #lineage = null;
  /** @type {RuleFile[]} The server's last answer, which stands in while it gives none. */
  #lastParents = [];
  #isFollowingOtherTab = false;
  /** @type {(() => void)[]} */
  #listeners = [];

  /**
   * @param {Draft} draft
   * @param {Editor} editor
   * @param {Host} host
   * @param {BundledGame[]} games
   */
  constructor(draft, editor, host, games) {
    this.draft = draft;
    this.file = draft.sort === "file" ? host.file : null;
    this.original = draft.kept.base ?? draft.kept.text;
    this.#editor = editor;
    this.#bundledNames = new Set(games.map((game) => game.name));
    editor.listen(() => this.#keep());
    watchDrafts((key) => {
      if (key === draft.key) this.#followOtherTab();
      else void this.refreshParents();
    });
  }

  /** Whether the text is not that of the bundled game, or of the file. */
  get isChanged() {
    return this.#editor.text !== this.draft.kept.base;
  }

  /** @param {() => void} listener Called when the text, its base or a parent has changed. */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {string | null} name */
  isBundled(name) {
    return this.#bundledNames.has(name ?? "");
  }

  /**
   * A text with its path and its parents. Those are looked for again only if the `variant` line has changed.
   * @param {string} text
   * @returns {Promise<Rules>}
   */
  async rulesOf(text) {
    const header = headerOf(text);
    if (this.#lineage?.header !== header) this.#lineage = { header, parents: this.#findParents(header) };
    return this.#withParents(text, this.#lineage.parents);
  }

  /** The `original` text as rules. Its parents are not remembered, since those of the editor's text are the ones to follow. */
  originalRules() {
    return this.#withParents(this.original, this.#findParents(headerOf(this.original)));
  }

  /**
   * @param {string} text
   * @param {Promise<RuleFile[]>} parents
   * @returns {Promise<Rules>}
   */
  async #withParents(text, parents) {
    return { path: this.file?.name ?? fileNameOf(text), text, parents: await parents };
  }

  /** Looks for changes in the parents. */
  async refreshParents() {
    const old = this.#lineage;
    if (!old) return;
    const parents = await this.#findParents(old.header);
    const isUnchanged = JSON.stringify(parents) === JSON.stringify(await old.parents);
    const isOvertaken = this.#lineage !== old;
    if (isUnchanged || isOvertaken) return;
    this.#lineage = { header: old.header, parents: Promise.resolve(parents) };
    this.#announce();
  }

  /**
   * Notes that the text is now one that was made from this content of the file.
   * @param {server.Content} content
   */
  rebase({ text, revision }) {
    Object.assign(this.draft.kept, { base: text, revision });
    this.#keep();
  }

  /** Keeps the editor's text in the browser, unless it has just come from there, and tells the listeners. */
  #keep() {
    this.draft.kept.text = this.#editor.text;
    if (!this.#isFollowingOtherTab) keep("draft", this.draft.key, this.draft.kept);
    warn("deleted", null);
    this.#announce();
  }

  #announce() {
    for (const listener of this.#listeners) listener();
  }

  /** Two tabs on one draft show one text, or the later keystroke would erase the other tab's work. */
  #followOtherTab() {
    const kept = recall("draft", this.draft.key);
    warn("deleted", kept ? null : "this game was deleted in another tab; change its text to keep it after all");
    if (!kept) return;
    this.#isFollowingOtherTab = true;
    this.draft.kept = kept;
    this.#editor.follow(kept.text);
    this.#isFollowingOtherTab = false;
    this.#announce();
  }

  /** @param {string} header */
  async #findParents(header) {
    if (!this.file) return this.#parentsInBrowser(header);
    try {
      this.#lastParents = await server.parents(this.file.id, header);
      warn("parents", null);
    } catch (error) {
      warn("parents", error);
    }
    return this.#lastParents;
  }

  /**
   * The parents among those that came with the text, or else among the user's other games. Of two with one name the older
   * is taken, so that a new one, from a link say, changes no game that is there. A bundled name always means the bundled game.
   * @param {string} header
   */
  #parentsInBrowser(header) {
    const others = ownDrafts().filter(([key, { text }]) => key !== this.draft.key && !this.isBundled(nameOf(text)));
    const files = others.map(([, { text }]) => ({ path: fileNameOf(text), text }));
    const parents = ancestorsAmong(header, [...(this.draft.kept.parents ?? []), ...files]);
    /** @type {(parent: RuleFile) => boolean} */
    const hasNamesake = (parent) => files.some((file) => file !== parent && file.path === parent.path);
    const twin = parents.find((parent) => files.includes(parent) && hasNamesake(parent));
    const cause =
      twin && `several of your games are called \`${nameOf(twin.text)}\`, and this one inherits from the oldest`;
    warn("parents", cause ?? null);
    return parents;
  }
}
