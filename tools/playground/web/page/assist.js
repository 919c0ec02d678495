// The language server's help in the editor: completion, hover and formatting.

/** @import { Editor } from "./editor.js" */
/** @import { Source } from "./source.js" */
import { Channel, ask } from "./service.js";
import { button, fromMarkup, html } from "./dom.js";
import { withFailureNotice } from "./notices.js";
import * as cm from "./vendor/libraries.js";

/** A list of completions holds while the word at the cursor grows. */
const WORD = /^[\p{XID_Continue}-]*$/u;

/**
 * @param {Editor} editor
 * @param {Source} source
 */
export function connectAssist(editor, source) {
  const [completions, hovers] = [new Channel(), new Channel()];

  /** @param {cm.CompletionContext} context */
  const complete = async (context) => {
    if (!context.explicit && !context.matchBefore(/\p{XID_Continue}$/u)) return null;
    const rules = await source.rulesOf(context.state.doc.toString());
    const answer = await completions.ask("complete", { rules, offset: context.pos }).catch(() => null);
    if (!answer) return null;
    const options = answer.items.map(({ label, sort, detail }, index) => {
      return { label, detail: detail.replaceAll("`", "") || sort, sortText: String(index).padStart(5, "0") };
    });
    return { from: answer.range[0], options, validFor: WORD };
  };

  const hover = cm.hoverTooltip(
    async (_, offset) => {
      const answer = await hovers.ask("hover", { rules: await source.rulesOf(editor.text), offset }).catch(() => null);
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

  // Nothing is chosen at first, so Enter ends the line unless the typist has picked a word.
  editor.extend([
    cm.autocompletion({ override: [complete], selectOnOpen: false, icons: false, interactionDelay: 0 }),
    hover,
  ]);

  button("format").onclick = withFailureNotice("file-notice", async () => {
    const rules = await source.rulesOf(editor.text);
    const { text } = await ask("format", { rules });
    if (rules.text === editor.text) editor.replace(text);
  });
}
