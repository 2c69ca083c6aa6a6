// The moves of a line, to click.
import { isWhiteToMove } from "./board.js";
import { button } from "./dom.js";

/** @type {Record<string, string>} */
const SIGNS = { blunder: "??", mistake: "?", inaccuracy: "?!", praised: "!" };

/** The pixels above the row that comes before the marked one. */
const ROW_MARGIN = 6;

export class MoveList {
  /** @type {import("./board.js").Frame[]} */
  line = [];

  /**
   * @param {HTMLElement} element
   * @param {(ply: number) => unknown} choose It is given the number of moves before the one chosen.
   */
  constructor(element, choose) {
    this.element = element;
    this.choose = choose;
  }

  /**
   * @param {import("./board.js").Frame[]} line
   * @param {Map<number, {kind: string}>} marks
   */
  list(line, marks = new Map()) {
    this.line = line;
    const moves = line.slice(1).map(({ san, label, move }, ply) => {
      const kind = marks.get(ply)?.kind;
      const text = move && (ply === 0 || isWhiteToMove(line[ply].fen)) ? label : san;
      const element = button({ class: "move" }, () => this.choose(ply), text, SIGNS[kind ?? ""] ?? "");
      if (kind) element.dataset.kind = element.title = kind;
      element.ariaLabel = kind ? `${label}, ${kind}` : label;
      return element;
    });
    this.element.replaceChildren(...moves);
  }

  /** @param {number} ply Any that is out of range marks none. */
  mark(ply) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const move = this.element.children[ply];
    if (!(move instanceof HTMLElement)) return;
    move.ariaCurrent = "step";
    // Only the list scrolls, and not the panel that it is in.
    this.element.scrollTop = move.offsetTop - move.offsetHeight - ROW_MARGIN;
  }
}
