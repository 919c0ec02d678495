// Setting up a position by dragging pieces. While its tab is open, it stands in place of the board.
//
// An arrangement is a position that the rules may yet refuse, and a token is one of its pieces. The palette offers every
// token of the game. The one that is chosen there, or the eraser, is the brush.

/** @import { Board } from "./board.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Game } from "./game.js" */
/** @import { Answers, Arrangement, Line, Token } from "./shapes.js" */
/** @import { Tabs } from "./tabs.js" */
import { Channel } from "./service.js";
import { MAIN_BUTTON, button, capitalised, find, fromMarkup, html, offer } from "./dom.js";
import { NEW_GAME } from "./history.js";
import { say, sentence, withFailureNotice } from "./notices.js";
import { showDrawing } from "./stage.js";
import { writeStatement } from "./statements.js";
import { keep, recall } from "./store.js";

/**
 * @typedef {object} Drag
 * @property {Token} token
 * @property {string | null} square Where it began. None for the palette.
 * @property {HTMLElement} ghost The token's picture, which follows the pointer.
 */

const ERASER = "eraser";
/** The palette's rows: the two sides, and then the neutral pieces. */
const PALETTE_SIDES = [0, 1, null];

export class Setup {
  #game;
  #key;
  #channel = new Channel();
  #root = find("setup-board", HTMLElement);
  #hands = find("hands", HTMLElement);
  #turn = find("turn", HTMLSelectElement);
  /** @type {Answers["arrange"] | null} The service's last answer, which is on the screen. */
  #shown = null;
  /** @type {Arrangement | null} The arrangement, with the changes that are not drawn yet. */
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
    const refresh = () => {
      if (tabs.current === "setup") void this.#draw({ arrangement: recall("arrangement", key), line: game.view?.line });
    };
    game.listen(refresh);
    tabs.listen(() => {
      const isOpen = tabs.current === "setup";
      this.#root.hidden = !isOpen;
      find("board", HTMLElement).hidden = isOpen;
      board.redraw();
      refresh();
    });
    this.#connectUses(editor, tabs);
    this.#connectTools();
    this.#root.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#moveGhost(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", () => this.#endDrag());
  }

  /**
   * The three uses of a finished position: to play from it, to make it the game's start, and to begin a test in it.
   * @param {Editor} editor
   * @param {Tabs} tabs
   */
  #connectUses(editor, tabs) {
    const game = this.#game;
    /** @type {(id: string, nextTab: string, use: (line: Line) => Promise<unknown>) => void} */
    const connect = (id, nextTab, use) => {
      button(id).onclick = withFailureNotice("setup-notice", async () => {
        await use({ ...NEW_GAME, fen: this.#shown?.fen ?? null });
        keep("arrangement", this.#key, null);
        tabs.open(nextTab);
      });
    };
    connect("setup-play", "game", (line) => game.begin(line));
    connect("setup-start", "game", async (line) => {
      await writeStatement(game, editor, "start", line);
      await game.begin(NEW_GAME);
    });
    connect("setup-test", "tests", async (line) => {
      await writeStatement(game, editor, "test", line);
      await game.begin(line);
    });
  }

  /** The controls that change the arrangement. */
  #connectTools() {
    button("setup-clear").onclick = () => this.#change((all) => Object.assign(all, { board: {}, hands: [] }));
    button("setup-from-start").onclick = () => this.#takePositionOf(NEW_GAME);
    button("setup-from-game").onclick = () => this.#takePositionOf(this.#game.view?.line);
    button("setup-undo").onclick = () => {
      const arrangement = this.#earlier.pop();
      if (arrangement) void this.#draw({ arrangement, isWork: true });
    };
    button("eraser").onclick = () => this.#toggleBrush(ERASER);
    this.#turn.onchange = () => this.#change((all) => (all.turn = Number(this.#turn.value)));
    this.#hands.onclick = () => {
      if (this.#brush && this.#brush !== ERASER) this.#putInHand(this.#brush, null);
    };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const square = squareAt(event);
    if (square === null || event.button !== MAIN_BUTTON) return;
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
    const ghost = html("div", { className: "ghost", hidden: true }, fromMarkup(this.#paletteEntryOf(token)?.svg ?? ""));
    document.body.append(ghost);
    this.#drag = { token, square, ghost };
  }

  /** @param {PointerEvent} event */
  #moveGhost({ clientX, clientY }) {
    if (!this.#drag) return;
    this.#drag.ghost.hidden = false;
    this.#drag.ghost.style.translate = `${clientX}px ${clientY}px`;
  }

  #endDrag() {
    this.#drag?.ghost.remove();
    this.#drag = null;
  }

  /**
   * Ends a drag. One that has not left its square was a click.
   * @param {PointerEvent} event
   */
  #release(event) {
    if (!this.#drag) return;
    const { token, square: from } = this.#drag;
    const to = squareAt(event);
    this.#endDrag();
    if (to !== null && to === from) this.#paint(to);
    else if (isOverHands(event)) this.#putInHand(token, from);
    else if (to !== null || from !== null) this.#moveToken(token, from, to);
  }

  /**
   * @param {Token} token
   * @param {string | null} from None for a token from the palette.
   * @param {string | null} to None for one that is dragged off the board.
   */
  #moveToken(token, from, to) {
    this.#change(({ board }) => {
      if (from !== null) delete board[from];
      if (to !== null) board[to] = token;
    });
  }

  /**
   * Uses the brush on a square. A second click with the same piece takes it away.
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
   * @param {string | null} from None for a token from the palette.
   */
  #putInHand(token, from) {
    if (!this.#paletteEntryOf(token)?.canBeHeld) return say("setup-notice", `No hand can hold the ${token.name}.`);
    this.#change(({ board, hands }) => {
      if (from !== null) delete board[from];
      hands.push(token);
    });
  }

  /** @param {Token | typeof ERASER} brush */
  #toggleBrush(brush) {
    this.#brush = isSame(brush, this.#brush) ? null : brush;
    this.#showBrush();
  }

  /** @param {Line} [line] From whose end the pieces are taken. */
  #takePositionOf(line) {
    if (this.#wanted) this.#earlier.push(this.#wanted);
    void this.#draw({ arrangement: null, line, isWork: true });
  }

  /**
   * Makes a change that can be undone.
   * @param {(arrangement: Arrangement) => unknown} change Alters a copy of the arrangement in place.
   */
  #change(change) {
    if (!this.#wanted) return;
    this.#earlier.push(this.#wanted);
    this.#wanted = structuredClone(this.#wanted);
    change(this.#wanted);
    void this.#draw({ arrangement: this.#wanted, isWork: true });
  }

  /**
   * Has the service draw an arrangement. If that fails, the one on the screen stays.
   * @param {object} request
   * @param {Arrangement | null} request.arrangement
   * @param {Line} [request.line] From whose end the pieces are taken if there is no arrangement.
   * @param {boolean} [request.isWork] Whether the user has made it, so that it is to be kept until it is used.
   */
  async #draw({ arrangement, line, isWork }) {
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
      if (!this.#wanted && arrangement) await this.#draw({ arrangement: null, line });
      say("setup-notice", sentence(error));
    }
  }

  /** @param {Answers["arrange"]} answer */
  #show(answer) {
    const { arrangement, palette, svg, fen, refusal } = answer;
    const isPaletteNew = JSON.stringify(palette) !== JSON.stringify(this.#shown?.palette);
    this.#shown = answer;
    this.#wanted = arrangement;
    showDrawing(this.#root, svg);
    button("setup-undo").disabled = this.#earlier.length === 0;
    if (isPaletteNew) this.#showPalette(palette);
    this.#hands.hidden = !palette.some((entry) => entry.canBeHeld);
    this.#hands.replaceChildren("In hand:", ...arrangement.hands.map((token, index) => this.#heldButton(token, index)));
    this.#showTurn(arrangement.turn);
    for (const id of ["setup-play", "setup-start", "setup-test"]) button(id).disabled = fen === null;
    say("setup-notice", ...(refusal ? [sentence(refusal)] : []));
  }

  /** @param {number} turn */
  #showTurn(turn) {
    const sides = this.#game.view?.sides ?? [];
    /** @type {[string, string][]} */
    const options = sides.map((name, side) => [String(side), `${capitalised(name)} to move`]);
    offer(this.#turn, options);
    this.#turn.value = String(turn);
  }

  /** @param {Answers["arrange"]["palette"]} palette */
  #showPalette(palette) {
    const rows = PALETTE_SIDES.map((side) => {
      const entries = palette.filter((entry) => entry.token.side === side);
      const buttons = entries.map(({ token }) => this.#paletteButton(token));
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
   * A token that a click makes the brush, and that can be dragged onto the board.
   * @param {Token} token
   */
  #paletteButton(token) {
    const choice = this.#tokenButton(token);
    choice.onclick = () => this.#toggleBrush(token);
    choice.onpointerdown = () => this.#beginDrag(token, null);
    choice.dataset.token = JSON.stringify(token);
    return choice;
  }

  /**
   * A token in hand, which a click takes away.
   * @param {Token} token
   * @param {number} index Its place in the arrangement's `hands`.
   */
  #heldButton(token, index) {
    const held = this.#tokenButton(token);
    held.onclick = (event) => {
      // A click on the hands themselves would add the brush's piece.
      event.stopPropagation();
      this.#change(({ hands }) => hands.splice(index, 1));
    };
    return held;
  }

  /** @param {Token} token */
  #tokenButton(token) {
    const name = token.side === null ? token.name : `${this.#game.view?.sides[token.side]} ${token.name}`;
    return html(
      "button",
      { className: "token", title: name, ariaLabel: name },
      fromMarkup(this.#paletteEntryOf(token)?.svg ?? ""),
    );
  }

  /** @param {Token} token */
  #paletteEntryOf(token) {
    return this.#shown?.palette.find((entry) => isSame(entry.token, token));
  }
}

/** @type {(a: unknown, b: unknown) => boolean} */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {PointerEvent} event */
function isOverHands({ clientX, clientY }) {
  return Boolean(document.elementFromPoint(clientX, clientY)?.closest("#hands"));
}

/** @param {PointerEvent} event */
function squareAt({ clientX, clientY }) {
  const tile = document.elementFromPoint(clientX, clientY)?.closest("#setup-board [data-square]");
  return tile?.getAttribute("data-square") ?? null;
}
