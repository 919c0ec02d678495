// The manual and the bundled games, to read beside one's own text.

/** @import { BundledGame } from "./shapes.js" */
/** @import { Tabs } from "./tabs.js" */
import { ask, download } from "./service.js";
import { find, fromMarkup, html, prose } from "./dom.js";
import { openText } from "./gallery.js";
import { sentence } from "./notices.js";
import { marked } from "./vendor/libraries.js";

/** The pages that a designer needs first. Their links lead to the others. */
const PAGES = {
  "playground.md": "The playground",
  "tutorial.md": "Tutorial",
  "cookbook.md": "Cookbook",
  "language.md": "The rule language",
  "examples.md": "Whole games",
  "games.md": "The bundled games",
  "playtest.md": "Playtests",
  "editors.md": "Other editors",
  "import.md": "Importing",
  "records.md": "Notations and records",
  "glossary.md": "Glossary",
};

const RULES_EXTENSION = ".rules";
/** In a link's path: a page of the manual, or the file's name of a game in `../variants/`. */
const READABLE_FILE = /^[\w-]+\.md$|(?<=^\.\.\/variants\/.*\/)[^/]+\.rules$/;

export class Reader {
  #select = find("reading", HTMLSelectElement);
  #article = find("article", HTMLElement);
  /** The file that was last asked for: a page's, or a bundled game's. It is empty until the tab is first opened. */
  #wanted = "";

  /**
   * @param {Tabs} tabs
   * @param {BundledGame[]} games
   */
  constructor(tabs, games) {
    const pages = Object.entries(PAGES).map(([file, title]) => new Option(title, file));
    const files = games.map(({ name }) => name + RULES_EXTENSION).sort();
    this.#select.append(
      html("optgroup", { label: "The manual" }, ...pages),
      html("optgroup", { label: "The bundled games" }, ...files.map((file) => new Option(file, file))),
    );
    this.#select.onchange = () => void this.#open(this.#select.value);
    addEventListener("popstate", async ({ state }) => {
      if (!state?.file) return;
      await this.#open(state.file, state.anchor);
      this.#article.scrollTop = state.scroll ?? this.#article.scrollTop;
    });
    tabs.listen(() => {
      if (tabs.current === "manual" && !this.#wanted) void this.#open(this.#select.value);
    });
  }

  /**
   * Shows a file from its top or from a heading, unless another is asked for while it loads.
   * @param {string} file
   * @param {string} [anchor]
   */
  async #open(file, anchor) {
    this.#wanted = file;
    this.#select.value = file;
    const content = await this.#content(file).catch((error) => html("p", {}, ...prose(sentence(error))));
    if (this.#wanted !== file) return;
    this.#article.replaceChildren(content);
    const heading = [...this.#article.querySelectorAll("h1, h2, h3")].find((each) => anchorOf(each) === anchor);
    this.#article.scrollTop = heading instanceof HTMLElement ? heading.offsetTop : 0;
  }

  /** @param {string} file */
  async #content(file) {
    if (file.endsWith(RULES_EXTENSION)) {
      const { text } = await ask("bundled", { name: file.slice(0, -RULES_EXTENSION.length) });
      return html("pre", {}, text);
    }
    const response = await download(`manual/${file}`);
    const markdown = await response.text();
    const page = fromMarkup(await marked(markdown));
    for (const link of page.querySelectorAll("a")) this.#redirect(link, file);
    for (const table of page.querySelectorAll("table")) frameTable(table);
    for (const code of page.querySelectorAll("code.language-rules")) offerExample(code);
    return page;
  }

  /**
   * A link to a page or a game stays in this tab. One to the rest of the repository has nowhere to lead.
   * @param {HTMLAnchorElement} link
   * @param {string} here The file that has the link.
   */
  #redirect(link, here) {
    const [path = "", anchor] = (link.getAttribute("href") ?? "").split("#");
    const file = path === "" ? here : READABLE_FILE.exec(path)?.[0];
    if (path.startsWith("https://")) {
      Object.assign(link, { target: "_blank", rel: "noreferrer" });
    } else if (file === undefined) {
      link.replaceWith(...link.childNodes);
    } else {
      link.onclick = (event) => {
        event.preventDefault();
        // So that Back leads to the place that the reader came from, and not to another game.
        history.replaceState({ file: here, scroll: this.#article.scrollTop }, "");
        history.pushState({ file, anchor }, "");
        void this.#open(file, anchor);
      };
    }
  }
}

/**
 * Puts a table in a frame, which scrolls if the table is wider than the tab.
 * @param {HTMLTableElement} table
 */
function frameTable(table) {
  const frame = html("div", { className: "wide" });
  table.replaceWith(frame);
  frame.append(table);
}

/**
 * Adds a button under an example, which opens it as one of the user's games.
 * @param {Element} code
 */
function offerExample(code) {
  const onclick = () => openText(code.textContent ?? "", []);
  code.parentElement?.after(html("button", { onclick }, "Open this example"));
}

/**
 * What a link calls a heading.
 * @param {Element} heading
 */
function anchorOf(heading) {
  return (heading.textContent ?? "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N} -]/gu, "")
    .replaceAll(" ", "-");
}
