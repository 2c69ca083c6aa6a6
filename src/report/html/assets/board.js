// Draws a position as SVG, 100 units to a square. diagram.rs draws the same shapes for paper.

/**
 * @typedef {"key" | "ours" | "theirs" | "played"} Tint
 * @typedef {{from: string, to: string, tint: Tint}} Arrow
 * @typedef {{arrows?: Arrow[], marks?: {square: string, tint: Tint}[]}} Overlay
 * @typedef {object} Frame A position, and the move that led to it
 * @property {string} fen
 * @property {string | null} move In UCI notation; null for a pass, and where it is not known
 * @property {string} san
 * @property {string} label The move with its number
 * @property {string | null} check The square of a king in check
 * @typedef {Map<string, string>} Pieces The FEN letter on each occupied square
 */

const FILES = "abcdefgh";
const ARROW_GAP = 32;
const ARROW_HEAD = 40;
const SLIDE_MILLIS = 140;

/** As White sees them, from the top left. */
export const SQUARES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));

/** @type {(fen: string) => boolean} */
export const isWhiteToMove = (fen) => fen.split(" ")[1] === "w";

/** @type {(letter: string) => "white" | "black"} */
export const sideOf = (letter) => (letter === letter.toUpperCase() ? "white" : "black");

/**
 * @param {string} fen
 * @returns {Pieces}
 */
export function piecesOf(fen) {
  const ranks = fen.split(" ")[0].replaceAll("/", "");
  const letters = ranks.replace(/\d/g, (empty) => ".".repeat(Number(empty)));
  return new Map(SQUARES.flatMap((square, at) => (letters[at] === "." ? [] : [[square, letters[at]]])));
}

/** @type {(letter: string, attributes?: string) => string} */
export const drawPiece = (letter, attributes = "") =>
  `<use href="#${letter.toLowerCase()}" class="${sideOf(letter)}" ${attributes}/>`;

export class Board {
  /** @type {Pieces} */
  pieces = new Map();

  /**
   * @param {HTMLElement} element It takes the place of what this holds.
   * @param {boolean} isFromWhite Whether White's side is at the bottom.
   */
  constructor(element, isFromWhite) {
    element.innerHTML = '<svg viewBox="0 0 800 800" role="img"></svg>';
    this.element = element;
    this.svg = element.children[0];
    this.isFromWhite = isFromWhite;
  }

  /** The squares as they are drawn, from the top left. */
  get squares() {
    return this.isFromWhite ? SQUARES : [...SQUARES].reverse();
  }

  /** @param {string} square */
  #corner(square) {
    const number = this.squares.indexOf(square);
    return { x: (number % 8) * 100, y: Math.floor(number / 8) * 100 };
  }

  /** @param {string} square */
  #place(square) {
    const { x, y } = this.#corner(square);
    return `x="${x}" y="${y}"`;
  }

  /** @param {Pick<Frame, "fen" | "move" | "check"> & Overlay} frame */
  show({ fen, move, check, arrows = [], marks = [] }) {
    const before = this.pieces;
    this.pieces = piecesOf(fen);
    const moved = move ? [move.slice(0, 2), move.slice(2, 4)] : [];
    /** @type {(kind: string, square: string) => string} */
    const tile = (kind, square) => `<rect class="${kind}" ${this.#place(square)} width="100" height="100"/>`;
    const pieces = [...this.pieces].map(([at, letter]) =>
      drawPiece(letter, `${this.#place(at)} data-on="${at}"`),
    );
    const rings = marks.map(({ square, tint }) => {
      const { x, y } = this.#corner(square);
      return `<circle class="${tint}" cx="${x + 50}" cy="${y + 50}" r="46"/>`;
    });
    // The move to play is drawn last, on top.
    const shapes = [...rings, ...arrows.map((arrow) => this.#arrow(arrow)).reverse()];
    this.svg.setAttribute("aria-label", `Chess position ${fen}`);
    this.svg.innerHTML = [
      '<rect width="800" height="800" fill="url(#chequer)"/>',
      ...moved.map((square) => tile("moved", square)),
      check ? tile("check", check) : "",
      ...this.#coordinates(),
      `<g class="pieces">${pieces.join("")}</g><g class="shapes">${shapes.join("")}</g>`,
    ].join("");
    if (move && before.has(moved[0]) && before.get(moved[0]) === this.pieces.get(moved[1])) {
      this.#slide(moved[0], moved[1]);
    }
  }

  #coordinates() {
    const squares = this.squares;
    return [...FILES].map((_, line) => {
      const [left, bottom] = line % 2 === 0 ? ["on-light", "on-dark"] : ["on-dark", "on-light"];
      const rank = `<text class="${left}" x="4" y="${line * 100 + 19}">${squares[8 * line][1]}</text>`;
      return `${rank}<text class="${bottom}" x="${line * 100 + 86}" y="795">${squares[56 + line][0]}</text>`;
    });
  }

  /** @param {Arrow} arrow */
  #arrow({ from, to, tint }) {
    const [start, end] = [this.#corner(from), this.#corner(to)];
    const neck = Math.hypot(end.x - start.x, end.y - start.y) - ARROW_HEAD;
    const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
    const shaft = tint === "key" || tint === "played" ? 10 : 6;
    const head = shaft + 15;
    const tip = `V-${head}l${ARROW_HEAD} ${head}l-${ARROW_HEAD} ${head}V${shaft}`;
    const placement = `translate(${start.x + 50} ${start.y + 50}) rotate(${degrees})`;
    return `<path class="${tint}" d="M${ARROW_GAP} -${shaft}H${neck}${tip}H${ARROW_GAP}z" transform="${placement}"/>`;
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #slide(from, to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [start, end] = [this.#corner(from), this.#corner(to)];
    const transform = [`translate(${start.x - end.x}px, ${start.y - end.y}px)`, "none"];
    const piece = this.svg.querySelector(`[data-on="${to}"]`);
    piece?.animate({ transform }, { duration: SLIDE_MILLIS, easing: "ease-out" });
  }
}
