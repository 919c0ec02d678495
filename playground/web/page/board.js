// Moving pieces on the server's drawing, by click or by drag.

/** @import { Move, View } from "./api.js" */
/** @import { Game } from "./game.js" */
import { Channel, sentence } from "./api.js";
import { choose, dismiss, follower, forms } from "./chooser.js";
import { drawn, find, svg, tell } from "./dom.js";
import * as hints from "./hints.js";

/** @typedef {string | number} Spot A square's name, or the kind of a piece in hand. */
/** @typedef {{ clientX: number, clientY: number }} Point */

export class Board {
  #game;
  #root = find("board", HTMLElement);
  #channel = new Channel();
  /** @type {Spot | null} */
  #selected = null;
  /** @type {Move[] | null} The moves among which the square of a second action decides. */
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
    addEventListener("keydown", (event) => event.key === "Escape" && this.#select(null));
  }

  /**
   * Chooses the piece that would play a move.
   * @param {string} text
   */
  point(text) {
    const move = this.#game.view?.legal.find((move) => move.text === text);
    if (move) this.#select(move.origin ?? move.kind);
  }

  /**
   * Plays a move that is written in any notation, or tells what refuses it.
   * @param {string} written
   * @param {string} [notation]
   * @returns {Promise<boolean>} Whether it was legal.
   */
  async attempt(written, notation) {
    const { view, rules } = this.#game;
    try {
      const answer = view && (await this.#channel.ask("attempt", { text: rules, line: view.line, written, notation }));
      if (view && answer?.move) await this.#game.play(answer.move, view);
      else if (answer) tell(...answer.lines);
      return Boolean(answer?.move);
    } catch (error) {
      tell(sentence(error));
      return false;
    }
  }

  /** @param {Point} point */
  #down(point) {
    const spot = this.#spotAt(point);
    if (spot === null) return;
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
    const isClick = spot === press.spot || (spot === null && !press.piece);
    if (this.#unfinished) {
      const move = this.#unfinished.find((move) => move.second?.square === spot);
      return move ? this.#play(move) : this.#select(null);
    }
    if (press.piece && isClick && !press.wasSelected) return this.#select(spot);
    if (typeof spot === "string" && (press.piece || isClick)) this.#aim(spot);
    else this.#select(null);
  }

  /**
   * Sends the chosen piece to a square.
   * @param {string} square
   */
  #aim(square) {
    const [view, from, groups] = [this.#game.view, this.#selected, forms(this.#movesTo(square))];
    this.#select(null);
    if (!view || from === null) return;
    if (groups[0] && groups.length === 1 && from !== square) this.#begin(view, groups[0]);
    else if (groups[0]) choose(view, groups, (group) => this.#begin(view, group));
    else if (from !== square)
      void this.attempt(typeof from === "number" ? `${view.kinds[from]?.letter}@${square}` : from + square);
  }

  /**
   * Shows the piece on its target, and plays the move or asks for the square of its second action.
   * @param {View} view
   * @param {[Move, ...Move[]]} group
   */
  #begin(view, group) {
    const [move] = group;
    const [piece, victim] = [this.#piece(move.origin ?? move.kind), this.#piece(move.targets[0])];
    const { x, y } = this.#centre(move.targets[0]);
    if (move.captures && victim !== piece) victim?.remove();
    piece?.setAttribute("transform", `translate(${x} ${y})`);
    piece?.removeAttribute("data-at");
    if (group.length === 1) return this.#play(move);
    this.#unfinished = group;
    this.#mark(new Map(group.map((move) => [move.second?.square ?? "", []])));
    tell(`Choose a square for the ${follower(view, move)?.name}.`);
  }

  /** @param {Move} move */
  #play(move) {
    const { view } = this.#game;
    if (view) void this.#game.play(move.text, view).then(() => this.#game.view === view && this.#select(null));
  }

  /**
   * Draws the position afresh, with a piece chosen or none.
   * @param {Spot | null} spot
   */
  #select(spot) {
    const { view } = this.#game;
    if (!view) return;
    if (this.#unfinished) tell();
    [this.#selected, this.#unfinished, this.#press] = [spot, null, null];
    dismiss();
    this.#redraw(view);
    /** @type {Map<string, string[]>} */
    const targets = new Map();
    for (const move of this.#moves()) {
      for (const square of move.targets)
        targets.set(square, [...(targets.get(square) ?? []), move.rule.replace(/\+.*/, "")]);
    }
    if (spot !== null) this.#piece(spot)?.before(hints.selection(this.#centre(spot)));
    this.#mark(targets);
  }

  /** @param {View} view */
  #redraw(view) {
    const fresh = drawn(view.svg).firstElementChild;
    if (!(fresh instanceof SVGSVGElement)) return;
    const { width, height } = fresh.viewBox.baseVal;
    this.#root.parentElement?.setAttribute("style", `--aspect: ${width / height}; --natural: ${width}px`);
    this.#root.replaceChildren(fresh);
    for (const origin of new Set(view.legal.map((move) => move.origin)))
      this.#tile(origin ?? "")?.classList.add("movable");
  }

  /** @param {Map<string, string[]>} targets By square, the rules that lead there. */
  #mark(targets) {
    const marks = [...targets].map(([square, rules]) => {
      this.#tile(square)?.classList.add("reachable");
      return hints.target(square, this.#centre(square), this.#piece(square) !== null, [...new Set(rules)].join(", "));
    });
    this.#root.firstElementChild?.append(svg("g", { class: "hints" }, ...marks));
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
