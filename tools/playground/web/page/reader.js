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

export class Reader {
  #select = find("reading", HTMLSelectElement);
  #article = find("article", HTMLElement);
  /** A page's file, or a bundled game's. */
  #wanted = "";

  /**
   * @param {Tabs} tabs
   * @param {BundledGame[]} games
   */
  constructor(tabs, games) {
    const pages = Object.entries(PAGES).map(([file, title]) => new Option(title, file));
    const files = games.map(({ name }) => `${name}.rules`).sort();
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
    tabs.listen(() => tabs.current === "manual" && !this.#wanted && void this.#open(this.#select.value));
  }

  /**
   * @param {string} file
   * @param {string} [anchor]
   */
  async #open(file, anchor) {
    this.#wanted = this.#select.value = file;
    const content = await this.#content(file).catch((error) => html("p", {}, ...prose(sentence(error))));
    if (this.#wanted !== file) return;
    this.#article.replaceChildren(content);
    const heading = [...this.#article.querySelectorAll("h1, h2, h3")].find((each) => anchorOf(each) === anchor);
    this.#article.scrollTop = heading instanceof HTMLElement ? heading.offsetTop : 0;
  }

  /** @param {string} file */
  async #content(file) {
    if (file.endsWith(".rules"))
      return html("pre", {}, (await ask("bundled", { name: file.slice(0, -".rules".length) })).text);
    const page = fromMarkup(await marked(await (await download(`manual/${file}`)).text()));
    for (const link of page.querySelectorAll("a")) this.#redirect(link, file);
    for (const table of page.querySelectorAll("table")) {
      const frame = html("div", { className: "wide" });
      table.replaceWith(frame);
      frame.append(table);
    }
    for (const code of page.querySelectorAll("code.language-rules")) {
      const onclick = () => openText(code.textContent ?? "", []);
      code.parentElement?.after(html("button", { onclick }, "Open this example"));
    }
    return page;
  }

  /**
   * A link to a page or a game stays in this tab. One to the rest of the repository has nowhere to lead.
   * @param {HTMLAnchorElement} link
   * @param {string} here
   */
  #redirect(link, here) {
    const [path = "", anchor] = (link.getAttribute("href") ?? "").split("#");
    const file = path === "" ? here : (/^[\w-]+\.md$|(?<=^\.\.\/variants\/.*\/)[^/]+\.rules$/.exec(path)?.[0] ?? null);
    if (path.startsWith("https://")) Object.assign(link, { target: "_blank", rel: "noreferrer" });
    else if (file === null) link.replaceWith(...link.childNodes);
    else
      link.onclick = (event) => {
        event.preventDefault();
        // So that Back leads to the place that the reader came from, and not to another game.
        history.replaceState({ file: here, scroll: this.#article.scrollTop }, "");
        history.pushState({ file, anchor }, "");
        void this.#open(file, anchor);
      };
  }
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
