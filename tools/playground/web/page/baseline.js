// The choice of what a diff or a playtest compares the rules with.

/** @import { Game } from "./game.js" */
/** @import { Baseline } from "./shapes.js" */
/** @import { Source } from "./source.js" */
import { offer } from "./dom.js";

/**
 * Keeps a list's options current, and gives the function that reads the choice.
 * @param {HTMLSelectElement} select
 * @param {Game} game
 * @param {Source} source
 * @param {{ mayBeNone: boolean }} options Whether the list offers to compare with nothing.
 * @returns {() => Promise<Baseline | null>}
 */
export function offerBaselines(select, game, source, { mayBeNone }) {
  // Until the user chooses, the list follows its first option, which is the likeliest.
  let isChosen = false;
  select.addEventListener("change", () => (isChosen = true));
  game.listen(({ parent }) => {
    const isBundled = source.draft.sort === "game";
    const isEdited = game.rules?.text !== source.original;
    /** @type {[string, string][]} */
    const options = [];
    if (parent) options.push(["parent", `its parent, ${parent}`]);
    if (mayBeNone) options.push(["", "nothing"]);
    /** @type {[string, string]} */
    const earlier = ["earlier", isBundled ? "the bundled game" : "the text as it was opened"];
    // Whoever edits a bundled game in place makes a variant of that game, and not of its parent.
    offer(select, isBundled && isEdited ? [earlier, ...options] : [...options, earlier]);
    if (!isChosen) select.selectedIndex = 0;
  });
  return async () => {
    if (select.value === "earlier") return { earlier: await source.originalRules() };
    return select.value === "parent" ? "parent" : null;
  };
}
