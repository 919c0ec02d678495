// The language server's help in the editor: completion, hover and formatting.

/** @import { Editor } from "./editor.js" */
/** @import { Source } from "./source.js" */
import { Channel, ask } from "./service.js";
import { button, fromMarkup, html } from "./dom.js";
import { withFailureNotice } from "./notices.js";
import * as cm from "./vendor/libraries.js";

/** A list of completions holds while the word at the cursor grows. */
const WORD = /^[\p{XID_Continue}-]*$/u;
/** The editor sorts completions by a text, so each one's place in the service's order is padded to so many digits. */
const RANK_DIGITS = 5;

/**
 * @param {Editor} editor
 * @param {Source} source
 */
export function connectAssist(editor, source) {
  editor.extend([completion(source), hoverTips(editor, source)]);
  button("format").onclick = withFailureNotice("file-notice", async () => {
    const rules = await source.rulesOf(editor.text);
    const { text } = await ask("format", { rules });
    // What was typed in the meantime must not be lost.
    if (rules.text === editor.text) editor.replace(text);
  });
}

/**
 * The extension that offers words while one is typed, or when the user asks.
 * @param {Source} source
 */
function completion(source) {
  const channel = new Channel();
  /** @param {cm.CompletionContext} context */
  const complete = async (context) => {
    if (!context.explicit && !context.matchBefore(/\p{XID_Continue}$/u)) return null;
    const rules = await source.rulesOf(context.state.doc.toString());
    const answer = await channel.ask("complete", { rules, offset: context.pos }).catch(() => null);
    if (!answer) return null;
    const options = answer.items.map(({ label, sort, detail }, rank) => ({
      label,
      detail: detail.replaceAll("`", "") || sort,
      sortText: String(rank).padStart(RANK_DIGITS, "0"),
    }));
    return { from: answer.range[0], options, validFor: WORD };
  };
  // Nothing is chosen at first, so Enter ends the line unless the typist has picked a word.
  return cm.autocompletion({ override: [complete], selectOnOpen: false, icons: false, interactionDelay: 0 });
}

/**
 * The extension that explains the word under the pointer.
 * @param {Editor} editor
 * @param {Source} source
 */
function hoverTips(editor, source) {
  const channel = new Channel();
  return cm.hoverTooltip(
    async (_, offset) => {
      const rules = await source.rulesOf(editor.text);
      const answer = await channel.ask("hover", { rules, offset }).catch(() => null);
      if (!answer?.hover) return null;
      const { range, html: markup } = answer.hover;
      return {
        pos: range[0],
        end: range[1],
        create: () => ({ dom: html("div", { className: "hover book" }, fromMarkup(markup)) }),
      };
    },
    { hideOnChange: true },
  );
}
