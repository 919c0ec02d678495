// The marks on the board: the chosen piece, where it may go by which rule, and the moves of a witness.

import { svg } from "./dom.js";

const LETTER_WIDTH = 6.6;

/**
 * The middle of a tile, or of a piece in hand, in the drawing's units.
 * @param {SVGGraphicsElement} element
 */
export function centre(element) {
  const { x, y, width, height } = element.getBBox();
  return new DOMPoint(x + width / 2, y + height / 2).matrixTransform(element.transform.baseVal.consolidate()?.matrix);
}

/**
 * @param {DOMPoint} at
 * @param {Element | null} tile None for a piece in hand.
 */
export function selection({ x, y }, tile) {
  if (tile instanceof SVGPolygonElement)
    return svg("polygon", { class: "selected", points: tile.getAttribute("points") ?? "" });
  return svg("rect", { class: "selected", x: x - 29, y: y - 29, width: 58, height: 58, rx: 8 });
}

/**
 * A dot on an empty square, or a ring around a piece.
 * @param {string} square
 * @param {DOMPoint} at
 * @param {boolean} isOccupied
 * @param {string} rules
 */
export function target(square, { x, y }, isOccupied, rules) {
  const mark = svg("circle", isOccupied ? { class: "target ring", r: 27 } : { class: "target", r: 8 });
  const width = Math.min(rules.length * LETTER_WIDTH, 66);
  const label = svg(
    "g",
    { class: "label" },
    svg("rect", { x: -width / 2 - 3, y: 12, width: width + 6, height: 16, rx: 5 }),
    svg("text", { y: 24, ...(rules.length > 8 && { textLength: width, lengthAdjust: "spacingAndGlyphs" }) }, rules),
  );
  return svg("g", { "data-target": square, transform: `translate(${x} ${y})` }, mark, ...(rules ? [label] : []));
}

/**
 * A move that only one of two games allows: an arrow, or for a move from nowhere a ring.
 * @param {"added" | "removed"} sort
 * @param {DOMPoint} from
 * @param {DOMPoint} to
 */
export function difference(sort, from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const shape =
    length === 0
      ? [svg("circle", { r: 24 })]
      : [svg("path", { d: `M${18 - length} 0H-20` }), svg("path", { class: "head", d: "M-24-12L-2 0L-24 12Z" })];
  return svg("g", { class: sort, transform: `translate(${to.x} ${to.y}) rotate(${degrees})` }, ...shape);
}
