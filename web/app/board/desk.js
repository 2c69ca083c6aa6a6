// A board to play on, with the line that it belongs to and the answers that are being read.
import { ask } from "../api.js";
import { Board, isWhiteToMove, piecesOf, sideOf } from "../board.js";
import { button, find, make } from "../dom.js";
import { clickedStep, controls, enableControls, markStep, onPointing, statusOf, stepFor } from "../steps.js";
import { Hand, figure, pieceName } from "./hand.js";
import { elementsOf } from "./markup.js";

/** @import { Query, View } from "../api.js" */
/** @import { Frame, Overlay } from "../board.js" */

/**
 * @typedef {object} Host The screen that a desk is on
 * @property {import("../task.js").Task} task
 * @property {(frame: Frame) => unknown} onMove A legal move was made from the position shown.
 * @property {(path: Frame[]) => Frame[]} [lineFrom] The line that a path is on, or has left. By default, `line`.
 * @property {() => boolean} [mayMove]
 * @property {() => unknown} [onShow] Another position is shown.
 * @property {() => unknown} [onStep] A key or a control led to it.
 * @typedef {{view: View, lead: Frame[], element: HTMLElement}} Answer `lead` is the path to the view's step 0.
 */

export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/** No repetition reaches further back. */
const REMEMBERED_PLIES = 100;

/** @type {(start: Frame[], whole: Frame[]) => boolean} */
export const isStartOf = (start, whole) => start.every(({ fen }, ply) => fen === whole[ply]?.fen);

/** @type {(one: Frame[], other: Frame[]) => boolean} */
export const isSame = (one, other) => one.length === other.length && isStartOf(one, other);

/**
 * The position at the end of a path, as the server takes it.
 * @param {Frame[]} path
 * @returns {Query}
 */
export function queryOf(path) {
  const lastPass = path.findLastIndex(({ move }) => move === null);
  const [first, ...rest] = path.slice(Math.max(0, lastPass, path.length - 1 - REMEMBERED_PLIES));
  return { fen: first.fen, moves: rest.flatMap(({ move }) => move ?? []) };
}

/**
 * The step of an answer that a path leads to, if it is one of the answer's.
 * @param {Answer} answer
 * @param {Frame[]} path
 */
function stepOf({ view, lead }, path) {
  if (!isStartOf(lead, path)) return undefined;
  /** @type {(at: number, frame: Frame) => number} */
  const next = (at, { fen }) => view.steps.findIndex((step) => step.parent === at && step.fen === fen);
  const step = path.slice(lead.length).reduce(next, 0);
  return step < 0 ? undefined : step;
}

/**
 * @param {Answer} answer
 * @param {number} step
 * @returns {Frame[]}
 */
function pathTo(answer, step) {
  const frame = answer.view.steps[step];
  return frame.parent === null ? answer.lead : [...pathTo(answer, frame.parent), frame];
}

export class Desk {
  /** @type {Frame[]} The game, or the moves that were played. */
  line = [{ fen: START, move: null, san: "", label: "", check: null }];
  /** @type {Frame[]} From the start to the position shown. It may leave the line. */
  path = this.line;
  /** @type {Overlay} Drawn where no answer has the position */
  overlay = {};
  /** @type {Answer[]} Of those that have the position shown, the first draws on it and leads the keys. */
  #answers = [];
  /** @type {Promise<Frame[]> | undefined} */
  #legal;
  #status = make("span", { "aria-live": "polite" });
  #promotion = make("div", { class: "promotion", role: "group", "aria-label": "Promote to" });

  /**
   * @param {HTMLElement} screen
   * @param {Host} host
   */
  constructor(screen, host) {
    this.host = host;
    this.board = new Board(make("div", { class: "board" }), true);
    /** @type {import("./hand.js").Player} */
    this.player = {
      mayLift: (square) => this.#mayLift(square),
      targets: async (from) => (await this.#movesFrom(from)).map(({ move }) => String(move).slice(2, 4)),
      drop: (from, to) => this.#drop(from, to),
    };
    this.hand = new Hand(this.board, this.player);
    this.board.element.append(this.#promotion);
    /** @type {{draw: () => void} | undefined} What has borrowed the board */
    this.borrower = undefined;
    this.controls = make("div", { class: "controls" }, this.#status, ...controls((key) => this.press(key)));
    find(screen, ".desk").append(this.board.element, this.controls);
    this.answer = find(screen, ".answer");
    this.board.show(this.frame);
    this.hand.release();
  }

  get frame() {
    return this.path[this.path.length - 1];
  }

  get #line() {
    return this.host.lineFrom?.(this.path) ?? this.line;
  }

  get isOnLine() {
    return isStartOf(this.path, this.#line);
  }

  get #current() {
    const found = this.#answers.map((answer) => ({ answer, step: stepOf(answer, this.path) ?? -1 }));
    return found.find(({ step }) => step >= 0);
  }

  /** The step that is shown, if the position is one of an answer's. */
  get step() {
    return this.#current?.step;
  }

  /**
   * Starts afresh at the end of a path, seen from the side that is then to move unless another is named.
   * @param {Frame[]} path
   * @param {boolean} isFromWhite
   */
  load(path, isFromWhite = isWhiteToMove(path[path.length - 1].fen)) {
    this.line = path;
    this.board.isFromWhite = isFromWhite;
    this.board.pieces.clear();
    this.#answers = [];
    this.answer.replaceChildren();
    this.go(path);
  }

  /** @param {Frame[]} path */
  go(path) {
    this.path = path;
    this.overlay = {};
    this.#legal = undefined;
    this.draw();
    this.host.onShow?.();
  }

  /**
   * Shows an answer in place of any others.
   * @param {View} view
   * @param {Frame[]} lead The path to the position that it is about
   */
  present(view, lead) {
    this.dismiss();
    this.answer.scrollTop = 0;
    return this.append(view, lead, "leading");
  }

  /**
   * Shows an answer under the others.
   * @param {View} view
   * @param {Frame[]} lead
   * @param {"leading" | "beside" | "folded"} rank Unless it leads, it draws on the board only once it is clicked.
   */
  append(view, lead, rank) {
    const [heading, ...rest] = elementsOf(view.html);
    const element =
      rank === "folded"
        ? make("details", { class: rank }, make("summary", {}, heading), ...rest)
        : make("article", { class: rank }, heading, ...rest);
    const answer = { view, lead, element };
    const promote = () => (this.#answers = [answer, ...this.#answers.filter((it) => it !== answer)]);
    element.addEventListener("click", (event) => {
      const step = clickedStep(event);
      if (step === undefined || !view.steps[step]) return;
      promote();
      this.go(pathTo(answer, step));
    });
    element.addEventListener("toggle", () => {
      if (element.hasAttribute("open")) promote();
      else this.#answers = [...this.#answers.filter((it) => it !== answer), answer];
      this.draw();
    });
    onPointing(element, view.steps, (sight) => (sight ? this.#glance(sight) : this.draw()));
    if (rank === "leading") promote();
    else this.#answers.push(answer);
    this.answer.append(element);
    this.paint();
    return element;
  }

  dismiss() {
    this.#answers = [];
    this.answer.replaceChildren();
    this.paint();
  }

  /** Draws the position afresh, and lets go of any piece. */
  draw() {
    this.paint();
    this.hand.release();
    this.#promotion.replaceChildren();
  }

  /** An answer may come at any time, so this leaves alone a move that is being made. */
  paint() {
    if (this.borrower) return this.borrower.draw();
    const current = this.#current;
    const { arrows, marks } = current ? current.answer.view.steps[current.step] : this.overlay;
    this.board.show({ ...this.frame, arrows, marks });
    this.#status.textContent = statusOf(this.frame);
    enableControls(this.controls, (key) => this.#pathFor(key) !== undefined);
    for (const answer of this.#answers) markStep(answer.element, stepOf(answer, this.path));
  }

  /** @param {Frame & Overlay} sight Shown for a moment, in place of the position */
  #glance(sight) {
    this.board.show(sight);
    this.#status.textContent = statusOf(sight);
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether it did anything.
   */
  press(key) {
    if (key === "f") {
      this.board.isFromWhite = !this.board.isFromWhite;
      this.draw();
      return true;
    }
    const path = this.borrower ? undefined : this.#pathFor(key);
    if (!path) return false;
    this.go(path);
    if (key !== "ArrowUp" && key !== "ArrowDown") this.host.onStep?.();
    const current = this.isOnLine ? undefined : this.#current;
    if (current) markStep(current.answer.element, current.step)?.scrollIntoView({ block: "nearest" });
    return true;
  }

  /**
   * The keys follow the line while it goes on, and an answer beyond it.
   * @param {string} key
   */
  #pathFor(key) {
    const [{ path }, line, current] = [this, this.#line, this.#current];
    if (key === "Home") return path.length > 1 ? path.slice(0, 1) : undefined;
    if (key === "ArrowLeft") return path.length > 1 ? path.slice(0, -1) : undefined;
    if (isStartOf(path, line) && path.length < line.length) {
      if (key === "ArrowRight") return line.slice(0, path.length + 1);
      if (key === "End") return line;
    }
    const next = current && stepFor(current.answer.view.steps, current.step, key);
    return current && next !== undefined ? pathTo(current.answer, next) : undefined;
  }

  /** @param {string} square */
  #mayLift(square) {
    const piece = piecesOf(this.frame.fen).get(square);
    const isToMove = piece !== undefined && (sideOf(piece) === "white") === isWhiteToMove(this.frame.fen);
    return isToMove && (this.host.mayMove?.() ?? true);
  }

  /** @param {string} from */
  async #movesFrom(from) {
    try {
      this.#legal ??= ask("position", { fen: this.frame.fen }).then(({ legal }) => legal);
      return (await this.#legal).filter(({ move }) => move?.startsWith(from));
    } catch (error) {
      this.#legal = undefined;
      this.host.task.report(error);
      return [];
    }
  }

  /**
   * @param {string} from
   * @param {string | undefined} to
   */
  async #drop(from, to) {
    const path = this.path;
    const moves = (await this.#movesFrom(from)).filter(({ move }) => move?.slice(2, 4) === to);
    if (path !== this.path || moves.length === 0) return;
    if (moves.length === 1) return void this.host.onMove(moves[0]);
    const choices = moves.map((frame) => {
      const role = String(frame.move)[4];
      const letter = isWhiteToMove(this.frame.fen) ? role.toUpperCase() : role;
      return button({ "aria-label": pieceName(letter) }, () => this.host.onMove(frame), figure(letter));
    });
    this.#promotion.replaceChildren(
      ...choices,
      button({ "aria-label": "Take back" }, () => this.draw(), "×"),
    );
    choices[0].focus();
  }
}
