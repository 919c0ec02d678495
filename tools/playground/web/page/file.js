// Keeping the editor and the served file in step: saving, and merging what other programs write.
//
// The base is the file's content from which the editor's text was made. An overlap is a stretch of it that both the user
// and another program have changed. Nothing is merged or saved until the user has settled the overlaps.

/** @import { Editor } from "./editor.js" */
/** @import { Stretch } from "./merge.js" */
/** @import { Source } from "./source.js" */
import { button, find, html } from "./dom.js";
import { hunks, stretches } from "./merge.js";
import { say, warn } from "./notices.js";
import * as server from "./server.js";

const POLL_MILLISECONDS = 700;
/** The HTTP status of a save whose revision is no longer the file's. */
const CHANGED_ELSEWHERE = 409;

export class ServedFile {
  #id;
  #source;
  #editor;
  /** @type {server.Content | null} What is on the disk, while it overlaps with the user's changes. */
  #rival = null;
  #shownOverlaps = "";
  /** Saves and polls take turns, so that a poll never takes a save for someone else's change. */
  #queue = Promise.resolve();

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
    void this.#pollForever();
  }

  /** Writes the editor's text to the file, after taking in what has changed there. */
  save() {
    return this.#inTurn(async () => {
      await this.#poll();
      if (this.#rival) return find("conflict", HTMLElement).scrollIntoView({ block: "nearest" });
      try {
        const revision = this.#source.draft.kept.revision ?? "";
        const saved = await server.save(this.#id, this.#editor.text, revision);
        this.#source.rebase(saved);
        warn("save", null);
      } catch (error) {
        if (error instanceof server.Refusal && error.status === CHANGED_ELSEWHERE) await this.#poll();
        else warn("save", error);
      }
    });
  }

  /** @param {() => Promise<void>} task */
  #inTurn(task) {
    this.#queue = this.#queue.then(task);
    return this.#queue;
  }

  async #pollForever() {
    for (;;) {
      await this.#inTurn(() => this.#poll());
      await this.#source.refreshParents();
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
  }

  /** Reads the file, and merges any change of it that needs no decision. */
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

  /** @param {(overlap: Stretch) => string[]} choose Gives the lines that the user wants for each overlap. */
  #settle(choose) {
    if (this.#rival) this.#merge(this.#rival, choose);
  }

  /**
   * Takes the file's changes into the text, unless some overlap with the user's is left undecided.
   * @param {server.Content} latest
   * @param {(overlap: Stretch) => string[] | null} choose Gives an overlap's lines, or none to leave it undecided.
   */
  #merge(latest, choose) {
    const base = this.#source.draft.kept.base ?? "";
    const parts = stretches(base, this.#editor.text, latest.text);
    const overlaps = parts.filter((part) => !(part.merged ?? choose(part)));
    if (overlaps.length > 0) return this.#showOverlaps(latest, overlaps);
    const isUnaskedMerge = !this.#rival && this.#source.isChanged && this.#editor.text !== latest.text;
    const lines = parts.flatMap((part) => part.merged ?? choose(part) ?? []);
    this.#showOverlaps(null, []);
    this.#editor.follow(lines.join("\n"));
    this.#source.rebase(latest);
    if (isUnaskedMerge) tellOfMerge(base, latest.text);
  }

  /**
   * Asks the user to settle the overlaps with a content of the file, or with none takes the question away.
   * @param {server.Content | null} rival
   * @param {Stretch[]} overlaps
   */
  #showOverlaps(rival, overlaps) {
    this.#rival = rival;
    find("conflict", HTMLElement).hidden = rival === null;
    // Each poll comes here, and must not undo a selection in the lines.
    if (JSON.stringify(overlaps) === this.#shownOverlaps) return;
    this.#shownOverlaps = JSON.stringify(overlaps);
    const versions = overlaps.flatMap(({ mine, theirs }) => [version("Yours", mine), version("The file's", theirs)]);
    find("overlaps", HTMLElement).replaceChildren(...versions);
  }
}

/**
 * Says in how many places another program has changed the file, if in any.
 * @param {string} base
 * @param {string} latest
 */
function tellOfMerge(base, latest) {
  const count = hunks("theirs", base.split("\n"), latest).length;
  if (count === 0) return;
  const places = count === 1 ? "one place" : `${count} places`;
  say("file-notice", `The file was changed elsewhere, in ${places}. That is merged with your changes.`);
}

/**
 * One author's lines of an overlap, under a heading.
 * @param {string} whose
 * @param {string[]} lines
 */
function version(whose, lines) {
  const text = lines.length > 0 ? lines.join("\n") : "(deleted)";
  return html("div", {}, html("strong", {}, whose), html("pre", {}, text));
}
