// Writing what stands on the board into the rule file.

/** @import { Editor } from "./editor.js" */
/** @import { Game } from "./game.js" */
/** @import { Line } from "./shapes.js" */
import { ask } from "./service.js";

/**
 * Makes a line the game's `start`, or adds it as a `test`. It throws unless the board plays by the editor's text.
 * @param {Game} game
 * @param {Editor} editor
 * @param {"start" | "test"} statement
 * @param {Line} line
 */
export async function writeStatement({ rules }, editor, statement, line) {
  const { change } = await ask("statement", { rules, line, statement });
  if (rules?.text !== editor.text) throw new Error("the rules have an error; mend that first");
  editor.apply([change]);
}
