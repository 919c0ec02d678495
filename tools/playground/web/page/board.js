// Moving pieces on the service's drawing, by click or by drag.
//
// Some moves take a second square: a capture in passing goes on from its victim, and a second action puts a piece down.
// Until that square is chosen, the board shows the move half made.

/** @import { Game } from "./game.js" */
/** @import { Move, View } from "./shapes.js" */
import { closeChooser, groupByForm, openChooser, secondPieceOf } from "./chooser.js";
import { Channel } from "./service.js";
import { button, find, svg } from "./dom.js";
import * as hints from "./hints.js";
import { sentence, tell } from "./notices.js";
import { showDrawing } from "./stage.js";

/** @typedef {string | number} Spot A square's name, or the kind of a piece in hand. */
/** @typedef {{ clientX: number, clientY: number }} Point */

const DROP_ADVICE = "To put a new piece on that square, click the square alone.";

export class Board {
  #game;
  #root = find("board", HTMLElement);
  #channel = new Channel();
  /** @type {Spot | null} */
  #selected = null;
  /** @type {Map<Spot | null, () => void> | null} While a move is half made: what each square that ends it does. */
  #unfinished = null;
  /** @type {{ spot: Spot, piece: SVGGraphicsElement | null, wasSelected: boolean } | null} */
  #press = null;
  #fen = "";

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    game.listen((view) => {
      // An edit that keeps the position keeps the chosen piece, whose new targets then show.
      this.#select(view.fen === this.#fen ? this.#selected : null);
      this.#fen = view.fen;
    });
    this.#root.addEventListener("pointerdown", (event) => {
      this.#root.setPointerCapture(event.pointerId);
      if (event.pointerType !== "touch" && event.button === 0) this.#down(event);
    });
    this.#root.addEventListener("pointermove", (event) => this.#drag(event));
    this.#root.addEventListener("pointerup", (event) => this.#up(event));
    this.#root.addEventListener("pointercancel", () => this.#press?.piece && this.#select(null));
    // A finger on a piece drags it. Anywhere else it scrolls the page. The grab waits for the touch's own event, which
    // would be lost if the drawing were replaced first.
    this.#root.addEventListener(
      "touchstart",
      (event) => {
        if (event.touches[0]) this.#down(event.touches[0]);
        if (this.#press?.piece) event.preventDefault();
      },
      { passive: false },
    );
    addEventListener("keydown", (event) => event.key === "Escape" && this.redraw());
    button("cancel").onclick = () => this.redraw();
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
    if (!view || !this.#isPlayersTurn()) return false;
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

  /** If it is not, the player is told. */
  #isPlayersTurn() {
    const { isEngineTurn, future, view } = this.#game;
    if (!isEngineTurn || view?.outcome?.isFinal) return true;
    tell(
      future.length > 0 ? "It is the engine's turn here. Redo, or switch the engine off." : "It is the engine's turn.",
    );
    return false;
  }

  /** @param {Point} point */
  #down(point) {
    const spot = this.#spotAt(point);
    if (spot === null || !this.#isPlayersTurn()) return;
    const wasSelected = spot === this.#selected;
    const isOwn = typeof spot === "number" || this.#piece(spot)?.dataset.side === String(this.#game.view?.turn);
    const isAimedAt = this.#selected !== null && !wasSelected && (!isOwn || this.#movesTo(spot).length > 0);
    const grabs = !this.#unfinished && !isAimedAt && this.#piece(spot);
    if (grabs) this.#select(spot);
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
    piece.ownerSVGElement?.append(piece);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [press, spot] = [this.#press, this.#spotAt(event)];
    this.#press = null;
    if (!press) return;
    // A player may well click the piece that is to follow before its square, so no click takes the first half back.
    if (this.#unfinished) return this.#unfinished.get(spot)?.();
    const isClick = spot === press.spot || (spot === null && !press.piece);
    if (press.piece && isClick && !press.wasSelected) return this.#select(spot);
    if (typeof spot === "string" && (press.piece || isClick)) this.#aim(this.#meantBy(spot));
    else this.#select(null);
  }

  /**
   * Where layers are overlaid, a player may click the square on which the piece will land in place of the move's target.
   * @param {string} square
   */
  #meantBy(square) {
    if (!this.#game.view?.isOverlaid || this.#movesTo(square).length > 0) return square;
    /** @type {(name: string) => string} */
    const withoutLayer = (name) => name.replace(/^[A-Z]/, "");
    const targets = this.#moves().flatMap((move) => move.targets);
    return targets.find((target) => withoutLayer(target) === withoutLayer(square)) ?? square;
  }

  /**
   * Sends the chosen piece to a square.
   * @param {string} square
   */
  #aim(square) {
    const [view, from, ending] = [this.#game.view, this.#selected, this.#movesTo(square)];
    const passing = this.#moves().filter((move) => move.via === square);
    this.#select(null);
    if (!view) return;
    const drops = view.legal.filter((move) => move.origin === null && move.targets[0] === square);
    if (from === null) return drops.length > 0 ? this.#decide(view, drops, true) : undefined;
    if (passing.length > 0) this.#pass(view, from, square, [...passing, ...ending.filter((move) => !move.via)]);
    else if (ending.length > 0) this.#decide(view, ending, from === square);
    else if (typeof from === "number") void this.attempt(`${view.kinds[from]?.letter}@${square}`);
    else if (from !== square) void this.attempt(from + square, undefined, drops.length > 0 ? [DROP_ADVICE] : []);
  }

  /**
   * Shows the piece on the square of its first capture, and asks where it ends.
   * @param {View} view
   * @param {Spot} from
   * @param {string} via
   * @param {Move[]} moves
   */
  #pass(view, from, via, moves) {
    this.#carry(from, via, true);
    const ends = [...new Set(moves.map((move) => move.targets[0]))];
    /** @type {(end: string) => () => void} */
    const finish = (end) => () => {
      this.#select(null);
      this.#decide(
        view,
        moves.filter((move) => move.targets[0] === end),
        false,
      );
    };
    const stop = ends.includes(via) ? ", or click it to stop here" : "";
    this.#await(new Map(ends.map((end) => [end, finish(end)])), `Choose where the piece goes on to${stop}.`);
  }

  /**
   * Begins the one form of a move, or asks which is meant.
   * @param {View} view
   * @param {Move[]} moves
   * @param {boolean} asks Even if there is only one.
   */
  #decide(view, moves, asks) {
    const groups = groupByForm(moves);
    if (groups[0] && groups.length === 1 && !asks) this.#begin(view, groups[0]);
    else openChooser(view, groups, (group) => this.#begin(view, group));
  }

  /**
   * Shows the piece on its target, and plays the move or asks for the square of its second action.
   * @param {View} view
   * @param {[Move, ...Move[]]} group
   */
  #begin(view, group) {
    const [move] = group;
    this.#carry(move.origin ?? move.kind, move.targets[0], move.captures);
    if (group.length === 1) return this.#play(move);
    const ends = new Map(group.map((move) => [move.second?.square ?? "", () => this.#play(move)]));
    this.#await(ends, `Choose a square for the ${secondPieceOf(view, move)?.name}.`);
  }

  /**
   * @param {Map<string, () => void>} ends
   * @param {string} prompt
   */
  #await(ends, prompt) {
    this.#unfinished = ends;
    this.#mark(new Map([...ends.keys()].map((square) => [square, []])));
    button("cancel").hidden = false;
    tell(prompt);
  }

  /**
   * Moves a piece in the drawing alone.
   * @param {Spot} from
   * @param {string} to
   * @param {boolean} captures
   */
  #carry(from, to, captures) {
    const [piece, victim, { x, y }] = [this.#piece(from), this.#piece(to), this.#centre(to)];
    if (captures && victim !== piece) victim?.remove();
    piece?.setAttribute("transform", `translate(${x} ${y})`);
    piece?.removeAttribute("data-at");
  }

  /** @param {Move} move */
  #play(move) {
    const { view } = this.#game;
    if (view) void this.#game.play(move.text, view, "player").then(() => this.#game.view === view && this.redraw());
  }

  /**
   * Draws the position afresh, with a piece chosen or none.
   * @param {Spot | null} spot
   */
  #select(spot) {
    const { view, isEngineTurn } = this.#game;
    if (!view) return;
    if (this.#unfinished) tell();
    [this.#selected, this.#unfinished, this.#press] = [spot, null, null];
    closeChooser();
    button("cancel").hidden = true;
    showDrawing(this.#root, view.svg);
    for (const origin of new Set(isEngineTurn ? [] : view.legal.map((move) => move.origin)))
      this.#tile(origin ?? "")?.classList.add("movable");
    /** @type {Map<string, Set<string>>} */
    const targets = new Map();
    for (const move of this.#moves()) {
      for (const square of move.via ? [move.via, ...move.targets] : move.targets)
        targets.set(square, (targets.get(square) ?? new Set()).add(move.rule.replace(/\+.*/, "")));
    }
    if (spot !== null) this.#piece(spot)?.before(hints.selection(this.#centre(spot), this.#tile(String(spot))));
    this.#markWitness();
    this.#mark(targets);
  }

  /** @param {Map<string, Iterable<string>>} targets By square, the rules that lead there. */
  #mark(targets) {
    const marks = [...targets].map(([square, rules]) => {
      this.#tile(square)?.classList.add("reachable");
      return hints.target(square, this.#centre(square), this.#piece(square) !== null, [...rules].join(", "));
    });
    this.#root.firstElementChild?.append(svg("g", { class: "hints" }, ...marks));
  }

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
  #moves() {
    return this.#game.view?.legal.filter((move) => (move.origin ?? move.kind) === this.#selected) ?? [];
  }

  /** @param {Spot} spot */
  #movesTo(spot) {
    return this.#moves().filter((move) => move.targets.some((target) => target === spot));
  }

  /**
   * @param {Point} point
   * @returns {Spot | null}
   */
  #spotAt({ clientX, clientY }) {
    const found = document.elementFromPoint(clientX, clientY)?.closest("#board :is([data-square], [data-hand])");
    return found instanceof SVGElement ? (found.dataset.square ?? Number(found.dataset.hand)) : null;
  }

  /** @param {Spot} spot */
  #centre(spot) {
    const element = typeof spot === "number" ? this.#piece(spot) : this.#tile(spot);
    return element ? hints.centre(element) : new DOMPoint();
  }

  /** @type {(spot: Spot) => SVGGraphicsElement | null} */
  #piece = (spot) => this.#root.querySelector(`[data-${typeof spot === "number" ? "hand" : "at"}="${spot}"]`);

  /** @type {(square: string) => SVGGraphicsElement | null} */
  #tile = (square) => this.#root.querySelector(`[data-square="${square}"]`);
}
