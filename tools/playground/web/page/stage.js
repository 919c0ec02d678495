// Putting one of the service's drawings on the stage, which holds the board of the game and that for setting up.

import { find, fromMarkup } from "./dom.js";

/**
 * Replaces an element's content by a drawing, whose proportions the stage takes.
 * @param {HTMLElement} root
 * @param {string} markup
 */
export function showDrawing(root, markup) {
  const fresh = fromMarkup(markup).firstElementChild;
  if (!(fresh instanceof SVGSVGElement)) return;
  const { width, height } = fresh.viewBox.baseVal;
  find("stage", HTMLElement).setAttribute("style", `--aspect: ${width / height}; --natural: ${width}px`);
  root.replaceChildren(fresh);
}
