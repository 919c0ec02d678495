// The editor's text as the rules of a question: with its path and its parents. Each change of it is kept in the browser.

/** @import { Host } from "./desk.js" */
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
  #bundled;
  /** @type {{ header: string, parents: Promise<RuleFile[]> } | null} Those of the last `variant` line. */
  #lineage = null;
  /** @type {RuleFile[]} */
  #lastParents = [];
  #isFollowing = false;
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
    this.#bundled = new Set(games.map((game) => game.name));
    editor.listen(() => this.#keep());
    watchDrafts((key) => (key === draft.key ? this.#followOtherTab() : void this.refreshParents()));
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
    return this.#bundled.has(name ?? "");
  }

  /**
   * @param {string} text
   * @returns {Promise<Rules>}
   */
  async rulesOf(text) {
    const header = headerOf(text);
    if (this.#lineage?.header !== header) this.#lineage = { header, parents: this.#parents(header) };
    return { path: this.file?.name ?? fileNameOf(text), text, parents: await this.#lineage.parents };
  }

  /** Looks for changes in the parents. */
  async refreshParents() {
    const old = this.#lineage;
    if (!old) return;
    const parents = await this.#parents(old.header);
    if (JSON.stringify(parents) === JSON.stringify(await old.parents) || this.#lineage !== old) return;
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

  #keep() {
    this.draft.kept.text = this.#editor.text;
    if (!this.#isFollowing) keep("draft", this.draft.key, this.draft.kept);
    this.#announce();
  }

  #announce() {
    for (const listener of this.#listeners) listener();
  }

  /** Two tabs on one draft show one text, or the later keystroke would erase the other tab's work. */
  #followOtherTab() {
    const kept = recall("draft", this.draft.key);
    if (!kept) return;
    this.#isFollowing = true;
    this.draft.kept = kept;
    this.#editor.follow(kept.text);
    this.#isFollowing = false;
    this.#announce();
  }

  /** @param {string} header */
  async #parents(header) {
    if (!this.file) return ancestorsAmong(header, [...(this.draft.kept.parents ?? []), ...this.#otherDrafts()]);
    try {
      this.#lastParents = await server.parents(this.file.id, header);
      warn("parents", null);
    } catch (error) {
      warn("parents", error);
    }
    return this.#lastParents;
  }

  /** The newest first. A bundled name always means the bundled game. */
  #otherDrafts() {
    const others = ownDrafts().filter(([key, { text }]) => key !== this.draft.key && !this.isBundled(nameOf(text)));
    return others.reverse().map(([, { text }]) => ({ path: fileNameOf(text), text }));
  }
}
