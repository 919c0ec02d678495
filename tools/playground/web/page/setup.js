// Setting up a position by dragging pieces. While its tab is open, it stands in place of the board.

/** @import { Board } from "./board.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Game } from "./game.js" */
/** @import { Answers, Arrangement, Line, Token } from "./shapes.js" */
/** @import { Tabs } from "./tabs.js" */
import { Channel } from "./service.js";
import { button, capitalised, find, fromMarkup, html, offer } from "./dom.js";
import { NEW_GAME } from "./history.js";
import { say, sentence, withFailureNotice } from "./notices.js";
import { showDrawing } from "./stage.js";
import { writeStatement } from "./statements.js";
import { keep, recall } from "./store.js";

/** @typedef {{ token: Token, square: string | null, ghost: HTMLElement }} Drag From a square, or from the palette. */

const ERASER = "eraser";

export class Setup {
  #game;
  #key;
  #channel = new Channel();
  #root = find("setup-board", HTMLElement);
  #hands = find("hands", HTMLElement);
  #turn = find("turn", HTMLSelectElement);
  /** @type {Answers["arrange"] | null} */
  #shown = null;
  /** @type {Arrangement | null} With the changes that are not drawn yet. */
  #wanted = null;
  /** @type {Token | typeof ERASER | null} What a click on a square puts there. */
  #brush = null;
  /** @type {Arrangement[]} What stood there before each change. */
  #earlier = [];
  /** @type {Drag | null} */
  #drag = null;

  /**
   * @param {{ game: Game, board: Board, editor: Editor, tabs: Tabs }} parts
   * @param {string} key The draft's.
   */
  constructor({ game, board, editor, tabs }, key) {
    this.#game = game;
    this.#key = key;
    const refresh = () => tabs.current === "setup" && void this.#draw(recall("arrangement", key), game.view?.line);
    game.listen(refresh);
    tabs.listen(() => {
      this.#root.hidden = tabs.current !== "setup";
      find("board", HTMLElement).hidden = !this.#root.hidden;
      board.redraw();
      refresh();
    });

    /** @type {(id: string, use: (line: Line) => Promise<unknown>) => void} */
    const finish = (id, use) => {
      button(id).onclick = withFailureNotice("setup-notice", async () => {
        await use({ ...NEW_GAME, fen: this.#shown?.fen ?? null });
        keep("arrangement", key, null);
        tabs.open(id === "setup-test" ? "tests" : "game");
      });
    };
    finish("setup-play", (line) => game.begin(line));
    finish("setup-start", (line) => writeStatement(game, editor, "start", line).then(() => game.begin(NEW_GAME)));
    finish("setup-test", (line) => writeStatement(game, editor, "test", line).then(() => game.begin(line)));
    button("setup-clear").onclick = () => this.#change((all) => Object.assign(all, { board: {}, hands: [] }));
    button("setup-from-start").onclick = () => this.#take(NEW_GAME);
    button("setup-from-game").onclick = () => this.#take(game.view?.line);
    button("setup-undo").onclick = () =>
      this.#earlier.length > 0 && this.#draw(this.#earlier.pop() ?? null, undefined, true);
    button("eraser").onclick = () => this.#pick(ERASER);
    this.#turn.onchange = () => this.#change((all) => (all.turn = Number(this.#turn.value)));
    this.#hands.onclick = () => this.#brush && this.#brush !== ERASER && this.#hold(this.#brush, null);

    this.#root.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#follow(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", () => this.#endDrag());
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const square = squareAt(event);
    if (square === null || event.button !== 0) return;
    const token = this.#wanted?.board[square];
    if (token) this.#beginDrag(token, square);
    else this.#paint(square);
  }

  /**
   * @param {Token} token
   * @param {string | null} square
   */
  #beginDrag(token, square) {
    this.#endDrag();
    const ghost = html("div", { className: "ghost", hidden: true }, fromMarkup(this.#entryOf(token)?.svg ?? ""));
    document.body.append(ghost);
    this.#drag = { token, square, ghost };
  }

  /** @param {PointerEvent} event */
  #follow({ clientX, clientY }) {
    if (!this.#drag) return;
    this.#drag.ghost.hidden = false;
    this.#drag.ghost.style.translate = `${clientX}px ${clientY}px`;
  }

  #endDrag() {
    this.#drag?.ghost.remove();
    this.#drag = null;
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#drag) return;
    const [{ token, square: from }, to] = [this.#drag, squareAt(event)];
    this.#endDrag();
    if (to !== null && to === from) this.#paint(to);
    else if (document.elementFromPoint(event.clientX, event.clientY)?.closest("#hands")) this.#hold(token, from);
    else if (to !== null || from !== null)
      this.#change(({ board }) => {
        if (from !== null) delete board[from];
        if (to !== null) board[to] = token;
      });
  }

  /**
   * A second click with the same piece takes it away.
   * @param {string} square
   */
  #paint(square) {
    const brush = this.#brush;
    if (!brush) return;
    this.#change(({ board }) => {
      if (brush === ERASER || isSame(brush, board[square])) delete board[square];
      else board[square] = brush;
    });
  }

  /**
   * @param {Token} token
   * @param {string | null} from
   */
  #hold(token, from) {
    if (!this.#entryOf(token)?.canBeHeld) return say("setup-notice", `No hand can hold the ${token.name}.`);
    this.#change(({ board, hands }) => {
      if (from !== null) delete board[from];
      hands.push(token);
    });
  }

  /** @param {Token | typeof ERASER} brush */
  #pick(brush) {
    this.#brush = isSame(brush, this.#brush) ? null : brush;
    this.#showBrush();
  }

  /** @param {Line} [line] From whose end the pieces are taken. */
  #take(line) {
    if (this.#wanted) this.#earlier.push(this.#wanted);
    void this.#draw(null, line, true);
  }

  /** @param {(arrangement: Arrangement) => unknown} change */
  #change(change) {
    if (!this.#wanted) return;
    this.#earlier.push(this.#wanted);
    this.#wanted = structuredClone(this.#wanted);
    change(this.#wanted);
    void this.#draw(this.#wanted, undefined, true);
  }

  /**
   * @param {Arrangement | null} arrangement
   * @param {Line} [line] From whose end the pieces are taken if there is no arrangement.
   * @param {boolean} [isWork] Whether it is to be kept until it is used.
   */
  async #draw(arrangement, line, isWork) {
    const { rules, flipped } = this.#game;
    if (!rules) return say("setup-notice", "A position can be set up once the rules have no error.");
    try {
      const answer = await this.#channel.ask("arrange", { rules, arrangement, line, flipped });
      if (!answer) return;
      if (isWork) keep("arrangement", this.#key, answer.arrangement);
      this.#show(answer);
    } catch (error) {
      this.#wanted = this.#shown?.arrangement ?? null;
      if (this.#earlier.at(-1) === this.#wanted) this.#earlier.pop();
      // A kept arrangement that the rules no longer allow at all must not block the tab.
      if (!this.#wanted && arrangement) await this.#draw(null, line);
      say("setup-notice", sentence(error));
    }
  }

  /** @param {Answers["arrange"]} answer */
  #show(answer) {
    const { arrangement, palette, svg, fen, refusal } = answer;
    const isPaletteNew = JSON.stringify(palette) !== JSON.stringify(this.#shown?.palette);
    [this.#shown, this.#wanted] = [answer, arrangement];
    showDrawing(this.#root, svg);
    button("setup-undo").disabled = this.#earlier.length === 0;
    if (isPaletteNew) this.#showPalette(palette);
    this.#hands.hidden = !palette.some((entry) => entry.canBeHeld);
    this.#hands.replaceChildren("In hand:", ...arrangement.hands.map((token, index) => this.#heldButton(token, index)));
    offer(
      this.#turn,
      (this.#game.view?.sides ?? []).map((name, side) => [String(side), `${capitalised(name)} to move`]),
    );
    this.#turn.value = String(arrangement.turn);
    for (const id of ["setup-play", "setup-start", "setup-test"]) button(id).disabled = fen === null;
    say("setup-notice", ...(refusal ? [sentence(refusal)] : []));
  }

  /** @param {Answers["arrange"]["palette"]} palette */
  #showPalette(palette) {
    const rows = [0, 1, null].map((side) => {
      const buttons = palette
        .filter((entry) => entry.token.side === side)
        .map(({ token }) => {
          const choice = this.#button(token);
          choice.onclick = () => this.#pick(token);
          choice.onpointerdown = () => this.#beginDrag(token, null);
          choice.dataset.token = JSON.stringify(token);
          return choice;
        });
      // Some games' pieces show their side only by the way that they point.
      const owner = side === null ? "Neither side" : capitalised(this.#game.view?.sides[side] ?? "");
      return html("div", { hidden: buttons.length === 0 }, html("small", { className: "faint" }, owner), ...buttons);
    });
    find("palette", HTMLElement).replaceChildren(...rows);
    this.#showBrush();
  }

  #showBrush() {
    button("eraser").ariaPressed = String(this.#brush === ERASER);
    for (const choice of find("palette", HTMLElement).querySelectorAll("button"))
      choice.ariaPressed = String(choice.dataset.token === JSON.stringify(this.#brush));
  }

  /**
   * @param {Token} token
   * @param {number} index
   */
  #heldButton(token, index) {
    const held = this.#button(token);
    held.onclick = (event) => {
      event.stopPropagation();
      this.#change(({ hands }) => hands.splice(index, 1));
    };
    return held;
  }

  /** @param {Token} token */
  #button(token) {
    const name = token.side === null ? token.name : `${this.#game.view?.sides[token.side]} ${token.name}`;
    return html(
      "button",
      { className: "token", title: name, ariaLabel: name },
      fromMarkup(this.#entryOf(token)?.svg ?? ""),
    );
  }

  /** @param {Token} token */
  #entryOf(token) {
    return this.#shown?.palette.find((entry) => isSame(entry.token, token));
  }
}

/** @type {(a: unknown, b: unknown) => boolean} */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {PointerEvent} event */
function squareAt({ clientX, clientY }) {
  const tile = document.elementFromPoint(clientX, clientY)?.closest("#setup-board [data-square]");
  return tile?.getAttribute("data-square") ?? null;
}
