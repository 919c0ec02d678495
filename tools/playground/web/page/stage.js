// Putting one of the service's drawings on the stage.

import { drawn, find } from "./dom.js";

/**
 * The stage takes the drawing's proportions.
 * @param {HTMLElement} root
 * @param {string} markup
 */
export function exhibit(root, markup) {
  const fresh = drawn(markup).firstElementChild;
  if (!(fresh instanceof SVGSVGElement)) return;
  const { width, height } = fresh.viewBox.baseVal;
  find("stage", HTMLElement).setAttribute("style", `--aspect: ${width / height}; --natural: ${width}px`);
  root.replaceChildren(fresh);
}
