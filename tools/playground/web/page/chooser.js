// The choice among the forms of a move: what the piece becomes, and what follows it.

/** @import { Move, View } from "./shapes.js" */
import { find, fromMarkup, html } from "./dom.js";

/** @typedef {[Move, ...Move[]]} Form Moves that differ only in the square of their second action. */

const chooser = find("chooser", HTMLElement);

/**
 * Groups the moves between two squares.
 * @param {Move[]} moves
 * @returns {Form[]}
 */
export function groupByForm(moves) {
  /** @type {Map<string, Form>} */
  const forms = new Map();
  for (const move of moves) {
    // The brackets tell a neutral second piece, whose kind is null, from no second action.
    const key = JSON.stringify([move.lands, move.rule, move.via, move.targets, move.second && [move.second.kind]]);
    const form = forms.get(key);
    if (form) form.push(move);
    else forms.set(key, [move]);
  }
  return [...forms.values()];
}

/**
 * The piece that a move's second action puts down, or none if it has no second action.
 * @param {View} view
 * @param {Move} move
 */
export function secondPieceOf(view, { second }) {
  if (!second) return null;
  return second.kind === null ? view.neutrals[second.neutral] : view.kinds[second.kind];
}

/**
 * Shows a button for each form.
 * @param {View} view
 * @param {Form[]} forms
 * @param {(form: Form) => void} onChoice
 */
export function openChooser(view, forms, onChoice) {
  const buttons = forms.map((form) => {
    const [move] = form;
    const kinds = [view.kinds[move.lands], secondPieceOf(view, move)].flatMap((kind) => kind ?? []);
    return html(
      "button",
      { onclick: () => onChoice(form) },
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
    const isByKeyboard = event.detail === 0;
    if (isPressed || isByKeyboard) closeChooser();
    else event.stopPropagation();
    isPressed = false;
  },
  { capture: true },
);
