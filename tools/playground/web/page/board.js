// Moving pieces on the service's drawing, by click or by drag.
//
// Some moves take a second square: a capture in passing goes on from its victim, and a second action puts a piece down.
// Until that square is chosen, the board shows the move half made.

/** @import { Form } from "./chooser.js" */
/** @import { Game } from "./game.js" */
/** @import { Move, View } from "./shapes.js" */
import { closeChooser, groupByForm, openChooser, secondPieceOf } from "./chooser.js";
import { Channel } from "./service.js";
import { MAIN_BUTTON, button, find, svg } from "./dom.js";
import * as hints from "./hints.js";
import { sentence, tell } from "./notices.js";
import { showDrawing } from "./stage.js";

/** @typedef {string | number} Spot A square's name, or the kind of a piece in hand. */
/** @typedef {{ clientX: number, clientY: number }} Point */

/**
 * A pointer that is down on the board.
 * @typedef {object} Press
 * @property {Spot} spot Where it went down.
 * @property {SVGGraphicsElement | null} piece The piece that it drags. None if it only points at a target.
 * @property {boolean} wasSelected Whether the spot was chosen already, so that this is a second click on it.
 */

const DROP_ADVICE = "To put a new piece on that square, click the square alone.";
/** On a board of several layers, a square's name begins with its layer's letter. */
const LAYER = /^[A-Z]/;

export class Board {
  #game;
  #root = find("board", HTMLElement);
  #channel = new Channel();
  /** @type {Spot | null} Where the chosen piece is. */
  #selected = null;
  /** @type {Map<Spot | null, () => void> | null} While a move is half made: what each square that ends it does. */
  #unfinished = null;
  /** @type {Press | null} */
  #press = null;
  /** The position that is drawn. */
  #fen = "";

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    game.listen((view) => {
      // An edit that keeps the position keeps the chosen piece, whose new targets then show.
      this.#select(view.fen === this.#fen ? this.#selected : null);
      this.#fen = view.fen;
    });
    this.#listenToPointers();
    addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.redraw();
    });
    button("cancel").onclick = () => this.redraw();
  }

  #listenToPointers() {
    this.#root.addEventListener("pointerdown", (event) => {
      this.#root.setPointerCapture(event.pointerId);
      if (event.pointerType !== "touch" && event.button === MAIN_BUTTON) this.#beginPress(event);
    });
    this.#root.addEventListener("pointermove", (event) => this.#drag(event));
    this.#root.addEventListener("pointerup", (event) => this.#endPress(event));
    this.#root.addEventListener("pointercancel", () => {
      if (this.#press?.piece) this.#select(null);
    });
    // A finger on a piece drags it. Anywhere else it scrolls the page. The grab waits for the touch's own event, which
    // would be lost if the drawing were replaced first.
    this.#root.addEventListener(
      "touchstart",
      (event) => {
        if (event.touches[0]) this.#beginPress(event.touches[0]);
        if (this.#press?.piece) event.preventDefault();
      },
      { passive: false },
    );
  }

  /** Shows the position with no piece chosen, and no move half made. */
  redraw() {
    this.#select(null);
  }

  /**
   * Plays a move that is written in any notation, or tells what refuses it.
   * @param {string} written
   * @param {string} [notation]
   * @param {string[]} [advice] What to tell besides.
   * @returns {Promise<boolean>} Whether it was legal.
   */
  async attempt(written, notation, advice = []) {
    const { view, rules } = this.#game;
    if (!view || !this.#checkPlayersTurn()) return false;
    try {
      const answer = await this.#channel.ask("attempt", { rules, line: view.line, written, notation });
      if (answer?.move) await this.#game.play(answer.move, view, "player");
      else if (answer) tell(...advice, ...answer.lines);
      return Boolean(answer?.move);
    } catch (error) {
      tell(sentence(error));
      return false;
    }
  }

  /** Whether the player may try a move. If the turn is the engine's, the player is told so. */
  #checkPlayersTurn() {
    const { isEngineTurn, future, view } = this.#game;
    if (!isEngineTurn || view?.outcome?.isFinal) return true;
    tell(
      future.length > 0 ? "It is the engine's turn here. Redo, or switch the engine off." : "It is the engine's turn.",
    );
    return false;
  }

  /**
   * Picks up the piece under the pointer, unless the press names a target for a move that is under way.
   * @param {Point} point
   */
  #beginPress(point) {
    const spot = this.#spotAt(point);
    if (spot === null || !this.#checkPlayersTurn()) return;
    const wasSelected = spot === this.#selected;
    const isOwn = isInHand(spot) || this.#piece(spot)?.dataset.side === String(this.#game.view?.turn);
    const isAimedAt = this.#selected !== null && !wasSelected && (!isOwn || this.#movesTo(spot).length > 0);
    const grabs = !this.#unfinished && !isAimedAt && this.#piece(spot) !== null;
    if (grabs) this.#select(spot);
    // To select is to draw afresh, so the piece's element is looked up only now.
    this.#press = { spot, piece: grabs ? this.#piece(spot) : null, wasSelected };
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const piece = this.#press?.piece;
    const matrix = piece?.ownerSVGElement?.getScreenCTM();
    if (!piece || !matrix) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix.inverse());
    piece.setAttribute("transform", `translate(${x} ${y})`);
    piece.classList.add("dragged");
    // What stands last in a drawing is painted on top.
    piece.ownerSVGElement?.append(piece);
  }

  /**
   * Ends a click or a drag: it finishes a half-made move, chooses a piece, sends the chosen one, or lets it go.
   * @param {PointerEvent} event
   */
  #endPress(event) {
    const press = this.#press;
    const spot = this.#spotAt(event);
    this.#press = null;
    if (!press) return;
    // A player may well click the piece that is to follow before its square, so no click takes the first half back.
    if (this.#unfinished) return this.#unfinished.get(spot)?.();
    const isClick = spot === press.spot || (spot === null && !press.piece);
    if (press.piece && isClick && !press.wasSelected) return this.#select(spot);
    if (typeof spot === "string" && (press.piece || isClick)) this.#aim(this.#targetMeantBy(spot));
    else this.#select(null);
  }

  /**
   * Where layers are overlaid, a player may click the square on which the piece will land in place of the move's target.
   * @param {string} square
   */
  #targetMeantBy(square) {
    if (!this.#game.view?.isOverlaid || this.#movesTo(square).length > 0) return square;
    /** @type {(name: string) => string} */
    const withoutLayer = (name) => name.replace(LAYER, "");
    const targets = this.#selectedMoves().flatMap((move) => move.targets);
    return targets.find((target) => withoutLayer(target) === withoutLayer(square)) ?? square;
  }

  /**
   * Sends the chosen piece to a square. With no piece chosen, it offers the drops on that square.
   * @param {string} square
   */
  #aim(square) {
    const { view } = this.#game;
    const from = this.#selected;
    const ending = this.#movesTo(square);
    const passing = this.#selectedMoves().filter((move) => move.via === square);
    this.#select(null);
    if (!view) return;
    const drops = view.legal.filter((move) => move.origin === null && move.targets[0] === square);
    if (from === null) {
      if (drops.length > 0) this.#askForForm(view, drops);
    } else if (passing.length > 0) {
      const stopping = ending.filter((move) => !move.via);
      this.#captureInPassing(view, from, square, [...passing, ...stopping]);
    } else if (ending.length > 0) {
      // A second click on a piece may be meant to let it go, so a move on the spot is never played unasked.
      if (from === square) this.#askForForm(view, ending);
      else this.#beginOrAsk(view, ending);
    } else {
      this.#explainRefusal(view, from, square, drops);
    }
  }

  /**
   * Attempts a move that is not among the legal ones, so that the service tells what refuses it.
   * @param {View} view
   * @param {Spot} from
   * @param {string} square
   * @param {Move[]} drops The legal ones on that square, which the player may have meant.
   */
  #explainRefusal(view, from, square, drops) {
    if (isInHand(from)) void this.attempt(`${view.kinds[from]?.letter}@${square}`);
    else if (from !== square) void this.attempt(from + square, undefined, drops.length > 0 ? [DROP_ADVICE] : []);
  }

  /**
   * Shows the piece on the square of its first capture, and asks where it ends.
   * @param {View} view
   * @param {Spot} from
   * @param {string} via
   * @param {Move[]} moves
   */
  #captureInPassing(view, from, via, moves) {
    this.#carry(from, via, { captures: true });
    const ends = [...new Set(moves.map((move) => move.targets[0]))];
    /** @type {(end: string) => () => void} */
    const finish = (end) => () => {
      const endingThere = moves.filter((move) => move.targets[0] === end);
      this.#select(null);
      this.#beginOrAsk(view, endingThere);
    };
    const stop = ends.includes(via) ? ", or click it to stop here" : "";
    this.#awaitSquare(new Map(ends.map((end) => [end, finish(end)])), `Choose where the piece goes on to${stop}.`);
  }

  /**
   * Begins the one form of a move, or asks which is meant.
   * @param {View} view
   * @param {Move[]} moves
   */
  #beginOrAsk(view, moves) {
    const [form, ...others] = groupByForm(moves);
    if (form && others.length === 0) this.#beginMove(view, form);
    else this.#askForForm(view, moves);
  }

  /**
   * Offers the forms of a move, even if there is only one.
   * @param {View} view
   * @param {Move[]} moves
   */
  #askForForm(view, moves) {
    openChooser(view, groupByForm(moves), (form) => this.#beginMove(view, form));
  }

  /**
   * Shows the piece on its target, and plays the move or asks for the square of its second action.
   * @param {View} view
   * @param {Form} form
   */
  #beginMove(view, form) {
    const [move] = form;
    this.#carry(originOf(move), move.targets[0], { captures: move.captures });
    if (form.length === 1) return this.#play(move);
    const ends = new Map(form.map((move) => [move.second?.square ?? "", () => this.#play(move)]));
    this.#awaitSquare(ends, `Choose a square for the ${secondPieceOf(view, move)?.name}.`);
  }

  /**
   * Leaves the move half made, until one of some squares is clicked.
   * @param {Map<string, () => void>} ends By square, what a click on it does.
   * @param {string} prompt
   */
  #awaitSquare(ends, prompt) {
    this.#unfinished = ends;
    this.#markTargets(new Map([...ends.keys()].map((square) => [square, []])));
    button("cancel").hidden = false;
    tell(prompt);
  }

  /**
   * Moves a piece in the drawing alone.
   * @param {Spot} from
   * @param {string} to
   * @param {{ captures: boolean }} how
   */
  #carry(from, to, { captures }) {
    const piece = this.#piece(from);
    const victim = this.#piece(to);
    const { x, y } = this.#centre(to);
    if (captures && victim !== piece) victim?.remove();
    piece?.setAttribute("transform", `translate(${x} ${y})`);
    piece?.removeAttribute("data-at");
  }

  /** @param {Move} move */
  #play(move) {
    const { view } = this.#game;
    if (!view) return;
    void this.#game.play(move.text, view, "player").then(() => {
      // The move was not taken, so the piece that was carried must go back.
      if (this.#game.view === view) this.redraw();
    });
  }

  /**
   * Draws the position afresh, with a piece chosen or none.
   * @param {Spot | null} spot
   */
  #select(spot) {
    const { view, isEngineTurn } = this.#game;
    if (!view) return;
    if (this.#unfinished) tell();
    this.#selected = spot;
    this.#unfinished = null;
    this.#press = null;
    closeChooser();
    button("cancel").hidden = true;
    showDrawing(this.#root, view.svg);
    if (!isEngineTurn) this.#markMovable(view.legal);
    if (spot !== null) this.#markSelection(spot);
    this.#markWitness();
    this.#markTargets(rulesByTarget(this.#selectedMoves()));
  }

  /** @param {Move[]} legal */
  #markMovable(legal) {
    const origins = new Set(legal.map((move) => move.origin));
    for (const origin of origins) this.#tile(origin ?? "")?.classList.add("movable");
  }

  /** @param {Spot} spot */
  #markSelection(spot) {
    this.#piece(spot)?.before(hints.selection(this.#centre(spot), this.#tile(String(spot))));
  }

  /** @param {Map<string, Iterable<string>>} targets By square, the rules that lead there. */
  #markTargets(targets) {
    const marks = [...targets].map(([square, rules]) => {
      this.#tile(square)?.classList.add("reachable");
      return hints.target(square, this.#centre(square), this.#piece(square) !== null, [...rules].join(", "));
    });
    this.#root.firstElementChild?.append(svg("g", { class: "hints" }, ...marks));
  }

  /** Draws the moves of a witness that only the old rules allow, and over them those that only the new ones do. */
  #markWitness() {
    const { witness } = this.#game;
    for (const sort of /** @type {const} */ (["removed", "added"])) {
      const ends = (witness?.[sort] ?? []).map(({ origin, target }) => ({ origin: origin ?? target, target }));
      // The other game's board may have squares that this one lacks.
      const shown = ends.filter(({ origin, target }) => this.#tile(origin) && this.#tile(target));
      const arrows = shown.map(({ origin, target }) =>
        hints.difference(sort, this.#centre(origin), this.#centre(target)),
      );
      if (arrows.length > 0) this.#root.firstElementChild?.append(svg("g", { class: "hints" }, ...arrows));
    }
  }

  /** The legal moves of the chosen piece. */
  #selectedMoves() {
    return this.#game.view?.legal.filter((move) => originOf(move) === this.#selected) ?? [];
  }

  /**
   * The chosen piece's moves that a click on a spot may mean: it lands there, or its partner is there.
   * @param {Spot} spot
   */
  #movesTo(spot) {
    return this.#selectedMoves().filter((move) => move.targets.some((target) => target === spot));
  }

  /**
   * @param {Point} point
   * @returns {Spot | null} None beside the squares and the hands.
   */
  #spotAt({ clientX, clientY }) {
    const found = document.elementFromPoint(clientX, clientY)?.closest("#board :is([data-square], [data-hand])");
    return found instanceof SVGElement ? (found.dataset.square ?? Number(found.dataset.hand)) : null;
  }

  /** @param {Spot} spot */
  #centre(spot) {
    const element = isInHand(spot) ? this.#piece(spot) : this.#tile(spot);
    return element ? hints.centre(element) : new DOMPoint();
  }

  /** @type {(spot: Spot) => SVGGraphicsElement | null} */
  #piece = (spot) => this.#root.querySelector(`[data-${isInHand(spot) ? "hand" : "at"}="${spot}"]`);

  /** @type {(square: string) => SVGGraphicsElement | null} */
  #tile = (square) => this.#root.querySelector(`[data-square="${square}"]`);
}

/**
 * @param {Spot} spot
 * @returns {spot is number}
 */
function isInHand(spot) {
  return typeof spot === "number";
}

/**
 * @param {Move} move
 * @returns {Spot}
 */
function originOf(move) {
  return move.origin ?? move.kind;
}

/**
 * For each square that a click may send a piece to, the rules that lead there. Of a move's rules only the first is named.
 * @param {Move[]} moves
 */
function rulesByTarget(moves) {
  /** @type {Map<string, Set<string>>} */
  const targets = new Map();
  for (const move of moves) {
    const firstRule = move.rule.replace(/\+.*/, "");
    const squares = move.via ? [move.via, ...move.targets] : move.targets;
    for (const square of squares) {
      const rules = targets.get(square) ?? new Set();
      rules.add(firstRule);
      targets.set(square, rules);
    }
  }
  return targets;
}
