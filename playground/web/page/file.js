// Keeping the editor and the file in step: saving, and following what other programs write.

/** @import { Content } from "./api.js" */
/** @import { Editor } from "./editor.js" */
import { Refusal, read, save, sentence } from "./api.js";
import { find, html, prose } from "./dom.js";

const POLL_MILLISECONDS = 700;

export class RuleFile {
  #editor;
  #recheck;
  /** The file from which the editor's text was made. */
  #base;
  /** The file as it was last seen. */
  #latest;
  /** Saves and polls take turns, so that a poll never takes a save for someone else's change. */
  #turns = Promise.resolve();
  #isUnreadable = false;

  /**
   * @param {Content} content
   * @param {Editor} editor
   * @param {() => void} recheck Called when a parent has changed.
   */
  constructor(content, editor, recheck) {
    this.#editor = editor;
    this.#recheck = recheck;
    this.#base = this.#latest = content;
    const button = find("save", HTMLButtonElement);
    const keep = () => (content.revision ? this.#inTurn(() => this.#save()) : this.#download());
    find("file-name", HTMLElement).textContent = content.name;
    button.textContent = content.revision ? "Save" : "Download";
    button.onclick = keep;
    find("download-mine", HTMLButtonElement).onclick = () => this.#download();
    find("load-theirs", HTMLButtonElement).onclick = () => this.#load();
    addEventListener("keydown", (event) => {
      if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      void keep();
    });
    addEventListener("beforeunload", (event) => this.#isChanged && event.preventDefault());
    if (content.revision) void this.#follow();
    this.showState();
  }

  showState() {
    const isClean = !this.#isChanged;
    const [clean, changed] = this.#base.revision ? ["saved", "not saved"] : ["bundled", "changed"];
    find("file-state", HTMLElement).textContent = isClean ? clean : changed;
    find("conflict", HTMLElement).hidden = this.#base.revision === this.#latest.revision;
  }

  get #isChanged() {
    return this.#editor.text !== this.#base.text;
  }

  /** @param {() => Promise<void>} task */
  #inTurn(task) {
    return (this.#turns = this.#turns.then(task));
  }

  async #follow() {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      await this.#inTurn(() => this.#poll());
    }
  }

  async #poll() {
    try {
      const [old, latest] = [this.#latest, await read(null)];
      this.#latest = latest;
      if (this.#isUnreadable) warn(null);
      this.#isUnreadable = false;
      if (latest.revision !== this.#base.revision && (!this.#isChanged || latest.text === this.#editor.text))
        this.#load();
      if (latest.ancestry !== old.ancestry) this.#recheck();
      this.showState();
    } catch (error) {
      this.#isUnreadable = true;
      warn(error);
    }
  }

  #load() {
    this.#base = this.#latest;
    this.#editor.text = this.#latest.text;
    this.showState();
  }

  async #save() {
    try {
      this.#base = this.#latest = await save(this.#editor.text, this.#base.revision ?? "");
      warn(null);
      this.showState();
    } catch (error) {
      if (error instanceof Refusal && error.status === 409) await this.#poll();
      else warn(error);
    }
  }

  #download() {
    const { text } = this.#editor;
    const href = URL.createObjectURL(new Blob([text]));
    html("a", { href, download: this.#base.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

/**
 * Shows a failure across the top of the page, or with none takes it away.
 * @param {unknown} error
 */
export function warn(error) {
  const trouble = find("trouble", HTMLElement);
  trouble.hidden = error === null;
  trouble.replaceChildren(...prose(sentence(error)));
}
