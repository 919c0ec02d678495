// What stands around the board: whose move it is, the verdict, the setups, the FEN and the buttons.

/** @import { Board } from "./board.js" */
/** @import { Game } from "./game.js" */
/** @import { Move, View } from "./shapes.js" */
import { button, capitalised, find, html } from "./dom.js";
import { NEW_GAME } from "./history.js";
import { BOTH_SIDES } from "./opponent.js";

/**
 * @param {Game} game
 * @param {Board} board
 */
export function connectPanel(game, board) {
  const [fen, move] = [find("fen", HTMLTextAreaElement), find("move", HTMLInputElement)];
  button("undo").onclick = () => stride(game, -1);
  button("redo").onclick = () => stride(game, 1);
  button("earlier").onclick = () => game.turnTo(-1);
  button("flip").onclick = () => game.flip();
  button("restart").onclick = () => game.restart();
  button("shuffle").onclick = () => game.choose("shuffle");
  find("fen-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    void game.begin({ ...NEW_GAME, fen: fen.value });
  };
  fen.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    fen.form?.requestSubmit();
  };
  find("move-form", HTMLFormElement).onsubmit = async (event) => {
    event.preventDefault();
    if (move.value.trim() && (await board.attempt(move.value, find("notation", HTMLSelectElement).value)))
      move.value = "";
  };
  let shown = "";
  game.listen((view) => {
    const pass = view.legal.find(isPass);
    document.title = `${view.title} · qigen`;
    find("title", HTMLElement).textContent = view.title;
    // An answer that leaves the position as it is must not wipe out a FEN that is being typed.
    if (shown !== view.fen) fen.value = shown = view.fen;
    button("undo").disabled = !hasMove(game, -1) && !game.hasGame(-1);
    button("redo").disabled = !hasMove(game, 1) && !game.hasGame(1);
    button("earlier").hidden = !game.hasGame(-1);
    button("shuffle").hidden = !view.isShuffled;
    button("pass").hidden = !pass;
    button("pass").disabled = game.isEngineTurn;
    // The second click of a double one would pass for the other side.
    button("pass").onclick = (event) => pass && event.detail < 2 && game.play(pass.text, view, "player");
    showVerdict(view);
    showSetups(game, view);
  });
}

/**
 * Undoes or redoes a move, and the engine's with it. Past the end of a game lies the one before it, or after it.
 * @param {Game} game
 * @param {-1 | 1} way
 */
async function stride(game, way) {
  if (!hasMove(game, way)) return game.turnTo(way);
  for (let before = null; game.view !== before;) {
    before = game.view;
    await game.seek((ply) => ply + way);
    if (!game.isEngineTurn || game.engine === BOTH_SIDES || !hasMove(game, way)) return;
  }
}

/**
 * A witness came in one step, and is undone in one.
 * @param {Game} game
 * @param {-1 | 1} way
 */
function hasMove(game, way) {
  return way === 1 ? game.future.length > 0 : Boolean(game.view?.line.moves.length) && !game.witness;
}

/** @param {Move} move */
function isPass({ origin, targets, kind, lands, captures, second }) {
  return origin === targets[0] && kind === lands && !captures && !second;
}

/** @param {View} view */
function showVerdict({ outcome, sides, turn, isCheck, legal }) {
  const verdict = find("verdict", HTMLElement);
  const heading = outcome && (outcome.isFinal ? outcome.verdict : `By a claim, ${outcome.verdict}`);
  const state = outcome?.isFinal
    ? outcome.verdict
    : `${capitalised(sides[turn] ?? "")} to move${isCheck ? ", in check" : ""}`;
  const count = outcome?.isFinal ? "" : `${legal.length} legal move${legal.length === 1 ? "" : "s"}`;
  find("status", HTMLElement).replaceChildren(state, " ", html("span", { id: "activity", className: "faint" }, count));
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
      const onclick = () => game.choose(chosen.with(index, name));
      return html("button", { title: name, ariaPressed: String(name === chosen[index]), onclick }, glyphs ?? name);
    });
    return html("fieldset", {}, html("legend", {}, `${capitalised(sides[side] ?? "")}'s setup`), ...buttons);
  });
  find("setups", HTMLElement).replaceChildren(...(line.fen === null && line.moves.length === 0 ? fields : []));
}
