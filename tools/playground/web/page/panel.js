// What stands around the board: whose move it is, the verdict, the setups, the FEN and the buttons.

/** @import { Board } from "./board.js" */
/** @import { Game } from "./game.js" */
/** @import { Way } from "./history.js" */
/** @import { Move, View } from "./shapes.js" */
import { button, capitalised, find, html } from "./dom.js";
import { BACK, FORWARD, NEW_GAME } from "./history.js";
import { BOTH_SIDES } from "./opponent.js";

/**
 * @param {Game} game
 * @param {Board} board
 */
export function connectPanel(game, board) {
  connectButtons(game);
  connectFenForm(game);
  connectMoveForm(board);
  game.listen((view) => {
    document.title = `${view.title} · qigen`;
    find("title", HTMLElement).textContent = view.title;
    showButtons(game, view);
    showStatus(view);
    showVerdict(view);
    showSetups(game, view);
  });
}

/** @param {Game} game */
function connectButtons(game) {
  button("undo").onclick = () => undoOrRedo(game, BACK);
  button("redo").onclick = () => undoOrRedo(game, FORWARD);
  button("earlier").onclick = () => game.turnTo(BACK);
  button("flip").onclick = () => game.flip();
  button("restart").onclick = () => game.restart();
  button("shuffle").onclick = () => game.shuffle();
}

/**
 * The field that shows the position's FEN, and begins a game in one that is typed.
 * @param {Game} game
 */
function connectFenForm(game) {
  const field = find("fen", HTMLTextAreaElement);
  find("fen-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    void game.begin({ ...NEW_GAME, fen: field.value });
  };
  field.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    field.form?.requestSubmit();
  };
  let shown = "";
  game.listen(({ fen }) => {
    // An answer that leaves the position as it is must not wipe out a FEN that is being typed.
    if (fen === shown) return;
    shown = fen;
    field.value = fen;
  });
}

/**
 * The field for typing a move. One that is refused stays there, to be mended.
 * @param {Board} board
 */
function connectMoveForm(board) {
  const field = find("move", HTMLInputElement);
  find("move-form", HTMLFormElement).onsubmit = async (event) => {
    event.preventDefault();
    if (!field.value.trim()) return;
    const wasLegal = await board.attempt(field.value, find("notation", HTMLSelectElement).value);
    if (wasLegal) field.value = "";
  };
}

/**
 * @param {Game} game
 * @param {View} view
 */
function showButtons(game, view) {
  button("undo").disabled = !hasMove(game, BACK) && !game.hasGame(BACK);
  button("redo").disabled = !hasMove(game, FORWARD) && !game.hasGame(FORWARD);
  button("earlier").hidden = !game.hasGame(BACK);
  button("shuffle").hidden = !view.isShuffled;
  const pass = view.legal.find(isPass);
  button("pass").hidden = !pass;
  button("pass").disabled = game.isEngineTurn;
  button("pass").onclick = (event) => {
    // The second click of a double one would pass for the other side.
    const isRepeat = event.detail > 1;
    if (pass && !isRepeat) void game.play(pass.text, view, "player");
  };
}

/**
 * Undoes or redoes a move, and the engine's with it. Past the end of a game lies the one before it, or after it.
 * @param {Game} game
 * @param {Way} way
 */
async function undoOrRedo(game, way) {
  if (!hasMove(game, way)) return game.turnTo(way);
  // A step that fails leaves the view as it was, which ends the loop.
  let before = null;
  while (game.view !== before) {
    before = game.view;
    await game.seek((ply) => ply + way);
    if (!game.isEngineTurn || game.engine === BOTH_SIDES || !hasMove(game, way)) return;
  }
}

/**
 * Whether the game has a move to undo, or to redo. A witness has none to undo: it came in one step, and goes in one.
 * @param {Game} game
 * @param {Way} way
 */
function hasMove(game, way) {
  if (way === FORWARD) return game.future.length > 0;
  return Boolean(game.view?.line.moves.length) && !game.witness;
}

/** @param {Move} move */
function isPass({ origin, targets, kind, lands, captures, second }) {
  return origin === targets[0] && kind === lands && !captures && !second;
}

/**
 * Whose move it is and how many moves there are, or else how the game has ended.
 * @param {View} view
 */
function showStatus({ outcome, sides, turn, isCheck, legal }) {
  const toMove = `${capitalised(sides[turn] ?? "")} to move${isCheck ? ", in check" : ""}`;
  const state = outcome?.isFinal ? outcome.verdict : toMove;
  const count = outcome?.isFinal ? "" : `${legal.length} legal move${legal.length === 1 ? "" : "s"}`;
  find("status", HTMLElement).replaceChildren(state, " ", html("span", { id: "activity", className: "faint" }, count));
}

/**
 * An ending or a claim, with its grounds.
 * @param {View} view
 */
function showVerdict({ outcome }) {
  const verdict = find("verdict", HTMLElement);
  const heading = outcome && (outcome.isFinal ? outcome.verdict : `By a claim, ${outcome.verdict}`);
  verdict.hidden = !outcome;
  verdict.replaceChildren(html("strong", {}, heading ?? ""), outcome?.explanation ?? "");
}

/**
 * The choices before the first move, in the order of choosing.
 * @param {Game} game
 * @param {View} view
 */
function showSetups(game, { setups, sides, line }) {
  const chosen = setups.map((step, index) => line.setup[index] ?? step.choices[0]?.name ?? "");
  const fields = setups.map(({ side, choices }, index) => {
    const buttons = choices.map(({ name, glyphs }) => {
      const onclick = () => game.chooseSetups(chosen.with(index, name));
      return html("button", { title: name, ariaPressed: String(name === chosen[index]), onclick }, glyphs ?? name);
    });
    return html("fieldset", {}, html("legend", {}, `${capitalised(sides[side] ?? "")}'s setup`), ...buttons);
  });
  const isAtOwnStart = line.fen === null && line.moves.length === 0;
  find("setups", HTMLElement).replaceChildren(...(isAtOwnStart ? fields : []));
}
