// Putting one of the service's drawings on the stage.

import { find, fromMarkup } from "./dom.js";

/**
 * The stage takes the drawing's proportions.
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
