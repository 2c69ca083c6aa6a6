// Sets up a position by hand, on a desk's board.
import { SQUARES, piecesOf } from "../board.js";
import { START } from "./desk.js";
import { find, findAs, make } from "../dom.js";
import { figure, pieceName } from "./hand.js";

/** @param {import("../board.js").Pieces} pieces */
function placement(pieces) {
  const letters = SQUARES.map((square) => pieces.get(square) ?? ".").join("");
  return letters.replace(/.{8}(?!$)/g, "$&/").replace(/\.+/g, (empty) => String(empty.length));
}

export class Setup {
  /** @type {import("../board.js").Pieces} */
  #pieces = new Map();
  /** @type {string | undefined} What a click puts on a square: a piece's letter, or "" to empty it. */
  #brush;

  /**
   * @param {HTMLElement} screen
   * @param {import("./desk.js").Desk} desk
   * @param {import("../task.js").Task} task It tells what is wrong with a position.
   * @param {(fen: string | undefined) => unknown} finish It is given no position if the user cancels.
   */
  constructor(screen, desk, task, finish) {
    this.task = task;
    const form = (this.form = findAs(screen, ".setup", HTMLFormElement));
    form.append(findAs(document, "#setup", HTMLTemplateElement).content.cloneNode(true));
    this.desk = desk;
    this.turn = findAs(form, "select", HTMLSelectElement);
    this.rights = [...form.querySelectorAll("input")];
    this.brushes = [..."KQRBNP", "", ..."kqrbnp"].map((letter) => this.#brushFor(letter));
    find(form, ".palette").append(...this.brushes);
    find(form, "[name=clear]").addEventListener("click", () => this.#set("8/8/8/8/8/8/8/8 w -"));
    find(form, "[name=initial]").addEventListener("click", () => this.#set(START));
    find(form, "[name=cancel]").addEventListener("click", () => finish(undefined));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const rights = this.rights.flatMap((right) => (right.checked ? right.value : [])).join("");
      finish(`${placement(this.#pieces)} ${this.turn.value} ${rights || "-"} - 0 1`);
    });
  }

  get isOpen() {
    return !this.form.hidden;
  }

  open() {
    this.form.hidden = false;
    this.desk.host.task.cancel();
    this.desk.dismiss();
    this.desk.borrower = {
      draw: () => this.desk.board.show({ fen: placement(this.#pieces), move: null, check: null }),
    };
    this.desk.hand.player = {
      mayLift: (square) => this.#pieces.has(square),
      targets: async (from) => SQUARES.filter((square) => square !== from),
      drop: (from, to) => {
        const piece = this.#pieces.get(from) ?? "";
        this.#put(from, "");
        this.#put(to, piece);
      },
      paint: (square) => {
        if (this.#brush !== undefined)
          this.#put(square, this.#pieces.get(square) === this.#brush ? "" : this.#brush);
        return this.#brush !== undefined;
      },
    };
    this.#choose(undefined);
    this.#set(this.desk.frame.fen);
    this.brushes[0].focus({ focusVisible: false });
  }

  close() {
    this.form.hidden = true;
    this.desk.borrower = undefined;
    this.desk.hand.player = this.desk.player;
    this.desk.draw();
  }

  /** @param {string} letter */
  #brushFor(letter) {
    const attributes = { value: letter, "aria-label": letter ? pieceName(letter) : "Remove pieces" };
    const choose = () => this.#choose(this.#brush === letter ? undefined : letter);
    const brush = make("button", { type: "button", ...attributes }, letter ? figure(letter) : "×");
    // A browser may send no click for a tap that closely follows a drag, so only keys are heard by that.
    brush.addEventListener("click", (event) => event.detail === 0 && choose());
    brush.addEventListener("pointerdown", (event) => {
      if (letter) this.desk.hand.carry(event, letter, (square) => this.#put(square, letter), { tap: choose });
      else choose();
    });
    return brush;
  }

  /** @param {string | undefined} letter */
  #choose(letter) {
    this.#brush = letter;
    for (const brush of this.brushes) brush.ariaPressed = String(brush.value === letter);
  }

  /** @param {string} fen */
  #set(fen) {
    const [, turn, rights] = fen.split(" ");
    this.#pieces = piecesOf(fen);
    this.turn.value = turn;
    for (const right of this.rights) right.checked = rights.includes(right.value);
    this.#draw();
  }

  /**
   * @param {string | undefined} square
   * @param {string} letter
   */
  #put(square, letter) {
    if (square && letter) this.#pieces.set(square, letter);
    else if (square) this.#pieces.delete(square);
    this.#draw();
  }

  #draw() {
    // What was wrong with the position may have been mended.
    this.task.cancel();
    this.desk.draw();
  }
}
