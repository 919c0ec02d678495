// The choice among the forms of a move: what the piece becomes, and what follows it.

/** @import { Move, View } from "./shapes.js" */
import { find, fromMarkup, html } from "./dom.js";

const chooser = find("chooser", HTMLElement);

/**
 * Groups the moves between two squares. Those of a group differ only in the square of their second action.
 * @param {Move[]} moves
 * @returns {[Move, ...Move[]][]}
 */
export function groupByForm(moves) {
  /** @type {Map<string, [Move, ...Move[]]>} */
  const groups = new Map();
  for (const move of moves) {
    const key = JSON.stringify([move.lands, move.rule, move.via, move.targets, move.second && [move.second.kind]]);
    groups.get(key)?.push(move) ?? groups.set(key, [move]);
  }
  return [...groups.values()];
}

/**
 * What a move's second action puts down.
 * @param {View} view
 * @param {Move} move
 */
export function secondPieceOf(view, { second }) {
  return second && (second.kind === null ? view.neutrals[second.neutral] : view.kinds[second.kind]);
}

/**
 * @param {View} view
 * @param {[Move, ...Move[]][]} groups
 * @param {(group: [Move, ...Move[]]) => void} chosen
 */
export function openChooser(view, groups, chosen) {
  const buttons = groups.map((group) => {
    const [move] = group;
    const kinds = [view.kinds[move.lands], secondPieceOf(view, move)].flatMap((kind) => kind ?? []);
    return html(
      "button",
      { onclick: () => chosen(group) },
      html("span", {}, ...kinds.map((kind) => fromMarkup(kind.svg))),
      html("strong", {}, kinds.map((kind) => kind.name).join(", then ")),
      html("small", { className: "faint" }, move.rule.replaceAll("+", ", "), move.via ? `, taking on ${move.via}` : ""),
    );
  });
  chooser.replaceChildren(...buttons);
  chooser.hidden = false;
  buttons[0]?.focus({ preventScroll: true });
}

export function closeChooser() {
  chooser.hidden = true;
}

// A tap's own click must not press the button that has just appeared under it.
let isPressed = false;
chooser.addEventListener("pointerdown", () => (isPressed = true));
chooser.addEventListener(
  "click",
  (event) => {
    if (isPressed || event.detail === 0) closeChooser();
    else event.stopPropagation();
    isPressed = false;
  },
  { capture: true },
);
