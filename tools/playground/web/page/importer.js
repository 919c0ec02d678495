// Pasting a `variants.ini`, and opening one of its sections as a game.

/** @import { RuleFile, Section } from "./shapes.js" */
import { Channel } from "./service.js";
import { button, find, html, prose } from "./dom.js";
import { openText } from "./gallery.js";
import { say, withFailureNotice } from "./notices.js";

/** @returns {(ini: string) => void} Opens the dialog with a text. */
export function connectImporter() {
  const field = find("ini", HTMLTextAreaElement);
  const list = find("sections", HTMLElement);
  const channel = new Channel();
  const convert = withFailureNotice("import-notice", async () => {
    list.replaceChildren();
    say("import-notice", "Converting…");
    const answer = await channel.ask("import", { ini: field.value });
    if (!answer) return;
    const { sections, strays } = answer;
    const converted = sections.filter((section) => section.text !== null).length;
    say("import-notice", `${converted} of ${sections.length} converted.`, ...strays);
    list.replaceChildren(...sections.map((section) => entry(section, sections)));
  });
  button("convert").onclick = convert;
  return (ini) => {
    find("importer", HTMLDialogElement).showModal();
    if (!ini) return;
    field.value = ini;
    void convert();
  };
}

/**
 * A section in the list: a button that opens it if it could be converted, and the converter's remarks.
 * @param {Section} section
 * @param {Section[]} all
 */
function entry(section, all) {
  const { name, text, faults, notes } = section;
  const heading =
    text === null
      ? html("strong", {}, `${name} cannot be converted`)
      : html("button", { onclick: () => openText(text, ancestors(section, all)) }, `Open ${name}`);
  const remarks = [...faults, ...notes].map((remark) => html("p", { className: "faint" }, ...prose(remark)));
  return html("li", { className: text === null ? "failed" : "passed" }, heading, ...remarks);
}

/**
 * The earlier sections from which one inherits, as rule files, nearest first.
 * @param {Section} section
 * @param {Section[]} all
 * @returns {RuleFile[]}
 */
function ancestors(section, all) {
  const parent = all.slice(0, all.indexOf(section)).find((earlier) => earlier.name === section.parent);
  if (!parent?.text) return [];
  return [{ path: `${parent.name}.rules`, text: parent.text }, ...ancestors(parent, all)];
}
