// The tabs beside the board.

import { find } from "./dom.js";

export class Tabs {
  /** The id of the panel that is open. */
  current = "game";
  #tabs = [...document.querySelectorAll("[role=tab]")];
  /** @type {(() => void)[]} */
  #listeners = [];

  constructor() {
    for (const tab of this.#tabs) tab.addEventListener("click", () => this.open(panelOf(tab)));
  }

  /** @param {() => void} listener Called when a tab has been opened. */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {string} id */
  open(id) {
    this.current = id;
    document.body.dataset.tab = id;
    for (const tab of this.#tabs) {
      const isOpen = panelOf(tab) === id;
      tab.ariaSelected = String(isOpen);
      find(panelOf(tab), HTMLElement).hidden = !isOpen;
    }
    for (const listener of this.#listeners) listener();
  }
}

/**
 * The id of the panel that a tab opens.
 * @param {Element} tab
 */
function panelOf(tab) {
  return tab.getAttribute("aria-controls") ?? "";
}
