// A board to play on, with the line that it belongs to and the answer that is being read.
import { ask } from "./api.js";
import { Board, isWhiteToMove, sideOf } from "./board.js";
import { button, find, make } from "./dom.js";
import { Hand, figure, manName } from "./hand.js";
import { clickedStep, controls, enableControls, markStep, statusOf, stepFor } from "./steps.js";

/** @import { Query, View } from "./api.js" */
/** @import { Frame, Overlay } from "./board.js" */

/**
 * @typedef {object} Host The screen that a desk is on
 * @property {import("./task.js").Task} task
 * @property {(frame: Frame) => unknown} onMove A legal move was made from the position shown.
 * @property {() => boolean} [mayMove]
 * @property {() => unknown} [onShow] Another position is shown.
 * @property {() => unknown} [onStep] A key or a control led to it.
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

export class Desk {
  /** @type {Frame[]} The game, or the moves that were played. */
  line = [{ fen: START, move: null, san: "", label: "", check: null }];
  /** @type {Frame[]} From the start to the position shown. It may leave the line. */
  path = this.line;
  /** @type {{view: View, lead: Frame[]} | undefined} `lead` is the path to the view's step 0. */
  #answer;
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
    this.controls = make("div", { class: "controls" }, this.#status, ...controls((key) => this.press(key)));
    find(screen, ".desk").append(this.board.element, this.controls);
    this.answer = find(screen, ".answer");
    this.answer.addEventListener("click", (event) => {
      const step = clickedStep(event);
      if (step === undefined) return;
      this.go(this.#pathTo(step));
      this.board.element.scrollIntoView({ block: "nearest" });
    });
    this.draw();
  }

  get frame() {
    return this.path[this.path.length - 1];
  }

  get isOnLine() {
    return isStartOf(this.path, this.line);
  }

  /** The step of the answer that is shown, if the position is one of the answer's. */
  get step() {
    if (!this.#answer || !isStartOf(this.#answer.lead, this.path)) return undefined;
    const { view, lead } = this.#answer;
    /** @type {(at: number, frame: Frame) => number} */
    const next = (at, { fen }) => view.steps.findIndex((step) => step.parent === at && step.fen === fen);
    const step = this.path.slice(lead.length).reduce(next, 0);
    return step < 0 ? undefined : step;
  }

  /**
   * Starts afresh with a line, shown at a ply and from the side that is then to move.
   * @param {Frame[]} line
   * @param {number} ply
   */
  load(line, ply = line.length - 1) {
    this.line = line;
    this.board.isFromWhite = isWhiteToMove(line[ply].fen);
    this.board.men.clear();
    this.dismiss();
    this.go(line.slice(0, ply + 1));
  }

  /** @param {Frame[]} path */
  go(path) {
    this.path = path;
    this.#legal = undefined;
    this.draw();
    this.host.onShow?.();
  }

  /**
   * Makes a move part of the line, and shows it.
   * @param {Frame} frame
   */
  play(frame) {
    const path = [...this.path, frame];
    if (!isStartOf(path, this.line)) this.line = path;
    this.go(path);
  }

  /**
   * @param {View} view
   * @param {Frame[]} lead The path to the position that it is about
   */
  present(view, lead) {
    this.#answer = { view, lead };
    this.answer.innerHTML = view.html;
    this.answer.scrollTop = 0;
    this.draw();
  }

  dismiss() {
    this.#answer = undefined;
    this.answer.replaceChildren();
    this.draw();
  }

  /** @param {Overlay} extra Drawn where the answer draws nothing */
  draw(extra = {}) {
    const step = this.step;
    const { arrows, marks } = step === undefined || !this.#answer ? extra : this.#answer.view.steps[step];
    this.board.show({ ...this.frame, arrows, marks });
    this.hand.release();
    this.#promotion.replaceChildren();
    this.#status.textContent = statusOf(this.frame);
    enableControls(this.controls, (key) => this.#pathFor(key) !== undefined);
    markStep(this.answer, step);
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether it did anything.
   */
  press(key) {
    if (key === "f") {
      this.board.isFromWhite = !this.board.isFromWhite;
      this.go(this.path);
      return true;
    }
    const path = this.#pathFor(key);
    if (!path) return false;
    this.go(path);
    if (key !== "ArrowUp" && key !== "ArrowDown") this.host.onStep?.();
    if (!this.isOnLine) markStep(this.answer, this.step)?.scrollIntoView({ block: "nearest" });
    return true;
  }

  /**
   * The keys follow the line while it goes on, and the answer beyond it.
   * @param {string} key
   */
  #pathFor(key) {
    const { path, line, step } = this;
    if (key === "Home") return path.length > 1 ? path.slice(0, 1) : undefined;
    if (key === "ArrowLeft") return path.length > 1 ? path.slice(0, -1) : undefined;
    if (this.isOnLine && path.length < line.length) {
      if (key === "ArrowRight") return line.slice(0, path.length + 1);
      if (key === "End") return line;
    }
    const next =
      step === undefined || !this.#answer ? undefined : stepFor(this.#answer.view.steps, step, key);
    return next === undefined ? undefined : this.#pathTo(next);
  }

  /**
   * @param {number} step
   * @returns {Frame[]}
   */
  #pathTo(step) {
    if (!this.#answer) return this.path;
    const frame = this.#answer.view.steps[step];
    return frame.parent === null ? this.#answer.lead : [...this.#pathTo(frame.parent), frame];
  }

  /** @param {string} square */
  #mayLift(square) {
    const man = this.board.men.get(square);
    const isToMove = man !== undefined && (sideOf(man) === "white") === isWhiteToMove(this.frame.fen);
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
      return button({ "aria-label": manName(letter) }, () => this.host.onMove(frame), figure(letter));
    });
    this.#promotion.replaceChildren(
      ...choices,
      button({ "aria-label": "Take back" }, () => this.draw(), "×"),
    );
    choices[0].focus();
  }
}
