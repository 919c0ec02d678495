// Taking the game elsewhere, and bringing one here: as a link, and as PGN.

/** @import { Host } from "./service.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Game } from "./game.js" */
/** @import { Source } from "./source.js" */
import { ask } from "./service.js";
import { button, find } from "./dom.js";
import { pack } from "./link.js";
import { say, sentence, tell, withFailureNotice } from "./notices.js";

/**
 * The dialog that gives a link to the rules and the game.
 * @param {{ game: Game, editor: Editor, source: Source }} parts
 * @param {Host} host
 */
export function connectSharing({ game, editor, source }, host) {
  const field = find("link", HTMLTextAreaElement);
  find("local-link", HTMLElement).hidden = !host.isServer;
  button("copy-link").onclick = () => copy(field, "share-notice");
  button("share").onclick = withFailureNotice("share-notice", async () => {
    field.value = "";
    const isSound = game.rules?.text === editor.text;
    if (isSound) say("share-notice");
    else say("share-notice", "The rules have an error, and the link has it too.");
    find("sharing", HTMLDialogElement).showModal();
    const { text, parents } = await source.rulesOf(editor.text);
    field.value = await pack({
      text,
      parents,
      line: game.view?.line ?? source.draft.history.now.line,
      future: game.future,
    });
    field.select();
  });
}

/**
 * The dialog that writes the game as PGN, and reads one that is pasted.
 * @param {Game} game
 */
export function connectPgn(game) {
  const dialog = find("pgn-dialog", HTMLDialogElement);
  const field = find("record", HTMLTextAreaElement);
  button("copy-pgn").onclick = () => copy(field, "pgn-notice");
  button("pgn").onclick = withFailureNotice("pgn-notice", async () => {
    const { rules, view, future } = game;
    if (!view) return;
    field.value = "";
    say("pgn-notice");
    dialog.showModal();
    const line = { ...view.line, moves: [...view.line.moves, ...future] };
    const { record } = await ask("write-pgn", { rules, line, notation: find("notation", HTMLSelectElement).value });
    // The user may have pasted a record in the meantime.
    if (field.value) return;
    field.value = record;
    field.select();
  });
  button("load-pgn").onclick = withFailureNotice("pgn-notice", async () => {
    const { line, notes } = await ask("read-pgn", { rules: game.rules, record: field.value });
    dialog.close();
    await game.begin(line);
    if (notes.length > 0) tell(...notes.map(sentence));
  });
}

/**
 * Copies a field's text, or else leaves it selected. A page that is not served over HTTPS has no clipboard.
 * @param {HTMLTextAreaElement} field
 * @param {string} notice The id of the element that tells the result.
 */
async function copy(field, notice) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    say(notice, "Copied.");
  } catch {
    say(notice, "This browser lets the page copy nothing. The text is selected, for you to copy.");
  }
}
