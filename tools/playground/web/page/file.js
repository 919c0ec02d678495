// Keeping the editor and the served file in step: saving, and merging what other programs write.

/** @import { Editor } from "./editor.js" */
/** @import { Stretch } from "./merge.js" */
/** @import { Source } from "./source.js" */
import { button, find, html } from "./dom.js";
import { hunks, stretches } from "./merge.js";
import { say, warn } from "./notices.js";
import * as server from "./server.js";

const POLL_MILLISECONDS = 700;
const CHANGED_ELSEWHERE = 409;

export class ServedFile {
  #id;
  #source;
  #editor;
  /** @type {server.Content | null} What is on the disk, while it overlaps with the user's changes. */
  #rival = null;
  #shownOverlaps = "";
  /** Saves and polls take turns, so that a poll never takes a save for someone else's change. */
  #turns = Promise.resolve();

  /**
   * @param {string} id
   * @param {Source} source
   * @param {Editor} editor
   */
  constructor(id, source, editor) {
    this.#id = id;
    this.#source = source;
    this.#editor = editor;
    button("keep-mine").onclick = () => this.#settle(({ mine }) => mine);
    button("take-theirs").onclick = () => this.#settle(({ theirs }) => theirs);
    button("keep-both").onclick = () => this.#settle(({ mine, theirs }) => [...theirs, ...mine]);
    void this.#follow();
  }

  save() {
    return this.#inTurn(async () => {
      await this.#poll();
      if (this.#rival) return find("conflict", HTMLElement).scrollIntoView({ block: "nearest" });
      try {
        this.#source.rebase(await server.save(this.#id, this.#editor.text, this.#source.draft.kept.revision ?? ""));
        warn("save", null);
      } catch (error) {
        if (error instanceof server.Refusal && error.status === CHANGED_ELSEWHERE) await this.#poll();
        else warn("save", error);
      }
    });
  }

  /** @param {() => Promise<void>} task */
  #inTurn(task) {
    return (this.#turns = this.#turns.then(task));
  }

  async #follow() {
    for (;;) {
      await this.#inTurn(() => this.#poll());
      await this.#source.refreshParents();
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
  }

  async #poll() {
    try {
      const latest = await server.read(this.#id);
      warn("read", null);
      if (latest.revision === this.#source.draft.kept.revision) this.#showOverlaps(null, []);
      else this.#merge(latest, () => null);
    } catch (error) {
      warn("read", error);
    }
  }

  /** @param {(overlap: Stretch) => string[]} choose */
  #settle(choose) {
    if (this.#rival) this.#merge(this.#rival, choose);
  }

  /**
   * Takes the file's changes into the text, unless some overlap with the user's is left undecided.
   * @param {server.Content} latest
   * @param {(overlap: Stretch) => string[] | null} choose
   */
  #merge(latest, choose) {
    const base = this.#source.draft.kept.base ?? "";
    const parts = stretches(base, this.#editor.text, latest.text);
    const overlaps = parts.filter((part) => !(part.merged ?? choose(part)));
    if (overlaps.length > 0) return this.#showOverlaps(latest, overlaps);
    const isMerge = !this.#rival && this.#source.isChanged && this.#editor.text !== latest.text;
    this.#showOverlaps(null, []);
    this.#editor.follow(parts.flatMap((part) => part.merged ?? choose(part) ?? []).join("\n"));
    this.#source.rebase(latest);
    const count = hunks("theirs", base.split("\n"), latest.text).length;
    const places = count === 1 ? "one place" : `${count} places`;
    if (isMerge && count > 0)
      say("file-notice", `The file was changed elsewhere, in ${places}. That is merged with your changes.`);
  }

  /**
   * @param {server.Content | null} rival
   * @param {Stretch[]} overlaps
   */
  #showOverlaps(rival, overlaps) {
    this.#rival = rival;
    find("conflict", HTMLElement).hidden = rival === null;
    // Each poll comes here, and must not undo a selection in the lines.
    if (JSON.stringify(overlaps) === this.#shownOverlaps) return;
    this.#shownOverlaps = JSON.stringify(overlaps);
    /** @type {(whose: string, lines: string[]) => HTMLElement} */
    const version = (whose, lines) =>
      html("div", {}, html("strong", {}, whose), html("pre", {}, lines.length > 0 ? lines.join("\n") : "(deleted)"));
    const versions = overlaps.flatMap(({ mine, theirs }) => [version("Yours", mine), version("The file's", theirs)]);
    find("overlaps", HTMLElement).replaceChildren(...versions);
  }
}
