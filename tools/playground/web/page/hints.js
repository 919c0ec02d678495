// The marks on the board: the chosen piece, where it may go by which rule, and the moves of a witness.

import { svg } from "./dom.js";

// Lengths are in the drawing's units.
const SELECTION_SIDE = 58;
const DOT_RADIUS = 8;
const RING_RADIUS = 27;
const LETTER_WIDTH = 6.6;
const MAX_LABEL_WIDTH = 66;
const LABEL_PADDING = 3;
/** A label with more letters is fitted to its width. */
const MAX_UNFITTED_LETTERS = 8;
const DIFFERENCE_RADIUS = 24;
/** An arrow begins so far from the middle of its origin. */
const ARROW_GAP = 18;
/** An arrow is drawn along the x axis, with its target at 0. */
const ARROW_HEAD = "M-24-12L-2 0L-24 12Z";
const ARROW_SHAFT_END = -20;

/**
 * The middle of a tile, or of a piece in hand, in the drawing's units.
 * @param {SVGGraphicsElement} element
 */
export function centre(element) {
  const { x, y, width, height } = element.getBBox();
  return new DOMPoint(x + width / 2, y + height / 2).matrixTransform(element.transform.baseVal.consolidate()?.matrix);
}

/**
 * The patch under the chosen piece: a polygonal tile's own outline, or else a rounded square.
 * @param {DOMPoint} at
 * @param {Element | null} tile None for a piece in hand.
 */
export function selection({ x, y }, tile) {
  if (tile instanceof SVGPolygonElement)
    return svg("polygon", { class: "selected", points: tile.getAttribute("points") ?? "" });
  const corner = { x: x - SELECTION_SIDE / 2, y: y - SELECTION_SIDE / 2 };
  return svg("rect", { class: "selected", ...corner, width: SELECTION_SIDE, height: SELECTION_SIDE, rx: 8 });
}

/**
 * A dot on an empty square, or a ring around a piece.
 * @param {string} square
 * @param {DOMPoint} at
 * @param {boolean} isOccupied
 * @param {string} rules The text of its label. An empty one gives no label.
 */
export function target(square, { x, y }, isOccupied, rules) {
  const mark = svg(
    "circle",
    isOccupied ? { class: "target ring", r: RING_RADIUS } : { class: "target", r: DOT_RADIUS },
  );
  const labels = rules ? [label(rules)] : [];
  return svg("g", { "data-target": square, transform: `translate(${x} ${y})` }, mark, ...labels);
}

/**
 * A text on a plate, just below the middle of a square.
 * @param {string} text
 */
function label(text) {
  const width = Math.min(text.length * LETTER_WIDTH, MAX_LABEL_WIDTH);
  const plate = { x: -width / 2 - LABEL_PADDING, y: 12, width: width + 2 * LABEL_PADDING, height: 16, rx: 5 };
  const fitting = text.length > MAX_UNFITTED_LETTERS && { textLength: width, lengthAdjust: "spacingAndGlyphs" };
  return svg("g", { class: "label" }, svg("rect", plate), svg("text", { y: 24, ...fitting }, text));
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
  const shape = length === 0 ? [svg("circle", { r: DIFFERENCE_RADIUS })] : arrow(length);
  return svg("g", { class: sort, transform: `translate(${to.x} ${to.y}) rotate(${degrees})` }, ...shape);
}

/** @param {number} length From the middle of its origin to that of its target. */
function arrow(length) {
  const shaft = svg("path", { d: `M${ARROW_GAP - length} 0H${ARROW_SHAFT_END}` });
  return [shaft, svg("path", { class: "head", d: ARROW_HEAD })];
}
