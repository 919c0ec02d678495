// What stands around the board: whose move it is, the verdict, the setups, the FEN and the buttons.

/** @import { Move, View } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { Game } from "./game.js" */
import { capitalised, find, html } from "./dom.js";
import { NEW_GAME } from "./game.js";

/** @param {string} id */
const button = (id) => find(id, HTMLButtonElement);

/**
 * @param {Game} game
 * @param {Board} board
 * @param {() => number} stride How many plies one undo takes back.
 */
export function connectPanel(game, board, stride) {
  const [fen, move] = [find("fen", HTMLTextAreaElement), find("move", HTMLInputElement)];
  button("undo").onclick = () => game.seek((ply) => ply - stride());
  button("redo").onclick = () => game.seek((ply) => ply + stride());
  button("flip").onclick = () => game.flip();
  button("restart").onclick = () => game.begin(NEW_GAME);
  button("shuffle").onclick = () => game.begin(NEW_GAME, true);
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
    button("undo").disabled = view.line.moves.length === 0;
    button("redo").disabled = game.future.length === 0;
    button("shuffle").hidden = !view.isShuffled;
    button("pass").hidden = !pass;
    button("pass").onclick = () => pass && game.play(pass.text, view);
    showVerdict(view);
    showSetups(game, view);
  });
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
      const onclick = () => game.begin({ ...NEW_GAME, setup: chosen.with(index, name) });
      return html("button", { title: name, ariaPressed: String(name === chosen[index]), onclick }, glyphs ?? name);
    });
    return html("fieldset", {}, html("legend", {}, `${capitalised(sides[side] ?? "")}'s setup`), ...buttons);
  });
  find("setups", HTMLElement).replaceChildren(...(line.fen === null && line.moves.length === 0 ? fields : []));
}
