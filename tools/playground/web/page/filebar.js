// The bar above the editor: the draft's name and state, and the ways to save it, restore it or delete it.

/** @import { Editor } from "./editor.js" */
/** @import { Source } from "./source.js" */
import { button, find, offerDownload } from "./dom.js";
import { ServedFile } from "./file.js";
import { fileNameOf, lastPart, nameOf, renamed } from "./header.js";
import { say } from "./notices.js";
import { forget } from "./store.js";

/** By the draft's sort: what the bar says while the text is as it came, and once it has changed. */
const STATES = {
  file: { unchanged: "saved", changed: "not saved" },
  game: { unchanged: "bundled", changed: "changed" },
  own: { unchanged: "", changed: "kept here" },
};

/**
 * @param {Source} source
 * @param {Editor} editor
 */
export function connectFileBar(source, editor) {
  const { sort, key } = source.draft;
  const served = source.file && new ServedFile(source.file.id, source, editor);
  const save = () => (served ? served.save() : download(source, editor));
  button("save").hidden = !served;
  button("save").onclick = save;
  button("download").classList.toggle("primary", !served);
  button("download").onclick = () => download(source, editor);
  // On a phone the editor stands far below the board.
  button("to-rules").onclick = () => find("rules", HTMLElement).scrollIntoView();
  button("restore").onclick = () => editor.replace(source.original);
  button("delete").hidden = sort !== "own";
  button("delete").onclick = () => {
    if (!confirm(`Delete ${fileNameOf(editor.text)} from this browser? That cannot be undone.`)) return;
    forget(key);
    location.replace(location.pathname);
  };
  addEventListener("keydown", (event) => {
    const isSaveKey = event.key.toLowerCase() === "s" && (event.ctrlKey || event.metaKey);
    if (!isSaveKey) return;
    event.preventDefault();
    void save();
  });
  editor.listen(() => say("file-notice"));
  source.listen(() => showState(source, editor));
  showState(source, editor);
}

/**
 * @param {Source} source
 * @param {Editor} editor
 */
function showState({ draft, file, isChanged }, editor) {
  const states = STATES[draft.sort];
  find("file-name", HTMLElement).textContent = file?.name ?? fileNameOf(editor.text);
  find("file-state", HTMLElement).textContent = isChanged ? states.changed : states.unchanged;
  button("restore").hidden = draft.sort !== "game" || !isChanged;
}

/**
 * Hands over the text under its variant's name, with any parents that only this browser has.
 * @param {Source} source
 * @param {Editor} editor
 */
async function download(source, editor) {
  const name = nameOf(editor.text);
  if (!source.file && source.isChanged && source.isBundled(name)) {
    editor.replace(renamed(editor.text, `my-${name}`));
    say("file-notice", `Your game is now called \`my-${name}\`. Under its old name it would hide the bundled one.`);
  }
  const { text, parents } = await source.rulesOf(editor.text);
  offerDownload(fileNameOf(text), text);
  // A served file's parents are on the user's disk already.
  if (source.file) return;
  for (const parent of parents) offerDownload(lastPart(parent.path), parent.text);
}
