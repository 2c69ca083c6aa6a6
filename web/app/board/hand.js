// Moves pieces on a board: by dragging, by two clicks or taps, or by the keyboard.
import { drawPiece, sideOf } from "../board.js";
import { make } from "../dom.js";

/**
 * @typedef {object} Player What the hand may do, and what comes of it
 * @property {(square: string) => boolean} mayLift
 * @property {(from: string) => Promise<string[]>} targets The squares to mark
 * @property {(from: string, to: string | undefined) => unknown} drop Off the board, there is no square.
 * @property {(square: string) => boolean} [paint] Takes a press for itself, if it returns true.
 */

/** @type {Record<string, string>} */
const ROLES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };
/** @type {Record<string, [number, number]>} */
const STRIDES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A pointer that strays less than so many pixels has clicked. */
const SLACK = 5;

/** @type {(letter: string) => string} */
export const pieceName = (letter) => `${sideOf(letter)} ${ROLES[letter.toLowerCase()]}`;

/** @param {string} letter */
export function figure(letter) {
  const element = make("span", { class: "figure" });
  element.innerHTML = `<svg viewBox="0 0 100 100" class="pieces" aria-hidden="true">${drawPiece(letter)}</svg>`;
  return element;
}

export class Hand {
  /** @type {string | undefined} */
  #held;
  /** @type {string[]} */
  #targets = [];
  #buttons = Array.from({ length: 64 }, (_, index) =>
    make("button", { tabindex: index === 56 ? "0" : "-1" }),
  );

  /**
   * @param {import("../board.js").Board} board
   * @param {Player} player
   */
  constructor(board, player) {
    this.board = board;
    this.player = player;
    const label = "Board. The arrow keys choose a square; Enter lifts a piece, and puts it down.";
    board.element.append(
      make("div", { class: "squares", role: "group", "aria-label": label }, ...this.#buttons),
    );
    this.#buttons.forEach((element, index) => {
      element.addEventListener("pointerdown", (event) => this.#touch(event, element.value));
      // A click leaves the focus where it is, so that the arrow keys still step through the moves.
      element.addEventListener("mousedown", (event) => event.preventDefault());
      element.addEventListener("click", (event) => event.detail === 0 && this.#press(element.value));
      element.addEventListener("keydown", (event) => this.#key(event, index));
    });
  }

  /** Lets go of any piece, and names the squares as they now stand. */
  release() {
    this.#hold(undefined, []);
  }

  /**
   * Carries a piece with the pointer. A mere click or tap calls `tap` in place of `drop`.
   * @param {PointerEvent} start
   * @param {string} letter
   * @param {(square: string | undefined) => unknown} drop
   * @param {{original?: Element | null, tap?: () => unknown}} more The drawing that is lifted, if there is one
   */
  carry(start, letter, drop, { original, tap }) {
    const [ghost, over] = [figure(letter), new AbortController()];
    ghost.classList.add("ghost");
    ghost.style.width = `${this.board.element.clientWidth / 8}px`;
    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      if (!ghost.isConnected && Math.hypot(clientX - start.clientX, clientY - start.clientY) < SLACK) return;
      Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
      original?.classList.add("lifted");
      document.body.append(ghost);
    };
    /** @param {PointerEvent} event */
    const end = ({ type, clientX, clientY }) => {
      const under = this.#buttons.find((it) => it === document.elementFromPoint(clientX, clientY));
      const wasDragged = ghost.isConnected;
      over.abort();
      ghost.remove();
      original?.classList.remove("lifted");
      if (type === "pointercancel") return;
      if (wasDragged) drop(under?.value);
      else tap?.();
    };
    addEventListener("pointermove", follow, { signal: over.signal });
    addEventListener("pointerup", end, { signal: over.signal });
    addEventListener("pointercancel", end, { signal: over.signal });
  }

  /**
   * @param {PointerEvent} event
   * @param {string} square
   */
  #touch(event, square) {
    if (event.button !== 0 || !event.isPrimary) return;
    const [letter, wasHeld] = [this.board.pieces.get(square), this.#held === square];
    this.#press(square);
    if (!letter || !(wasHeld || this.#held === square)) return;
    const original = this.board.svg.querySelector(`[data-on="${square}"]`);
    this.carry(event, letter, (to) => to !== square && this.#drop(square, to, original), { original });
  }

  /** @param {string} square */
  #press(square) {
    const held = this.#held;
    if (this.player.paint?.(square)) return;
    if (held === square) this.release();
    else if (this.player.mayLift(square) && !this.#targets.includes(square)) this.#lift(square);
    else if (held) this.#drop(held, square, null);
  }

  /** @param {string} square */
  async #lift(square) {
    this.#hold(square, []);
    const targets = await this.player.targets(square);
    if (this.#held === square) this.#hold(square, targets);
  }

  /**
   * @param {string} from
   * @param {string | undefined} to
   * @param {Element | null} dragged It is there already, and need not slide.
   */
  async #drop(from, to, dragged) {
    this.release();
    await this.player.drop(from, to);
    if (dragged) this.board.svg.getAnimations({ subtree: true }).forEach((slide) => slide.finish());
  }

  /**
   * @param {string | undefined} held
   * @param {string[]} targets
   */
  #hold(held, targets) {
    [this.#held, this.#targets] = [held, targets];
    this.board.squares.forEach((square, index) => {
      const [element, piece, isTarget] = [
        this.#buttons[index],
        this.board.pieces.get(square),
        targets.includes(square),
      ];
      element.value = square;
      element.ariaLabel = [square, piece && pieceName(piece), isTarget && "can move here"]
        .filter(Boolean)
        .join(", ");
      element.ariaPressed = square === held ? "true" : null;
      element.classList.toggle("target", isTarget);
      element.classList.toggle("occupied", piece !== undefined);
    });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} index
   */
  #key(event, index) {
    if (event.key === "Escape") return this.#held ? this.release() : this.#buttons[index].blur();
    if (!(event.key in STRIDES) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [right, down] = STRIDES[event.key];
    const within = (/** @type {number} */ line) => Math.min(7, Math.max(0, line));
    const next = this.#buttons[8 * within(Math.floor(index / 8) + down) + within((index % 8) + right)];
    this.#buttons[index].tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  }
}
