// One puzzle, while it is being solved: judges each move, and plays the defence.
import { ask, frameAfter } from "./api.js";
import { isWhiteToMove } from "./board.js";
import { isSame, queryOf } from "./desk.js";
import { Hints } from "./hints.js";

/** @import { Puzzle, Watch } from "./api.js" */
/** @import { Frame } from "./board.js" */

/**
 * @typedef {object} Standing What to tell the solver
 * @property {"open" | "right" | "wrong" | "solved" | "shown"} state
 * @property {string} title
 * @property {string} detail
 */

/** Before the defence is played, so that the eye can follow. */
const PAUSE_MILLIS = 350;

export class Exercise {
  #isMarked = false;

  /**
   * @param {Puzzle} puzzle
   * @param {import("./desk.js").Desk} desk It shows the puzzle's position.
   * @param {(isSolved: boolean) => void} mark Called once: at the first slip or help, or else at the end.
   * @param {() => void} onChange
   */
  constructor(puzzle, desk, mark, onChange) {
    this.puzzle = puzzle;
    this.desk = desk;
    this.mark = mark;
    this.onChange = onChange;
    this.hints = new Hints(desk);
    this.start = desk.path;
    /** The position in which the solver is to move, and the key from there. */
    this.turn = { path: desk.path, line: puzzle.line, bm: puzzle.bm, am: puzzle.am };
    const title = `${isWhiteToMove(desk.frame.fen) ? "White" : "Black"} to move`;
    /** @type {Standing} */
    this.standing = {
      state: "open",
      title,
      detail: puzzle.am.length ? "Find a better move." : "Find the best move.",
    };
  }

  get isOver() {
    return this.standing.state === "solved" || this.standing.state === "shown";
  }

  get isAtTurn() {
    return !this.isOver && isSame(this.desk.path, this.turn.path);
  }

  /**
   * @param {Frame} frame
   * @param {Required<Watch>} watch
   */
  async attempt(frame, watch) {
    const played = [...this.turn.path, frame];
    this.desk.dismiss();
    this.desk.go(played);
    try {
      await this.#judge(frame, played, watch);
    } catch (error) {
      // A move that was not judged is taken back.
      if (!this.isOver && this.desk.path === played) this.desk.go(this.turn.path);
      throw error;
    }
  }

  /**
   * @param {Frame} frame
   * @param {Frame[]} played The path that ends with it
   * @param {Required<Watch>} watch
   */
  async #judge(frame, played, watch) {
    const { path, ...key } = this.turn;
    const request = { ...queryOf(path), ...key, move: frame.move, view: true };
    const { outcome, line, explanation, view } = await ask("attempt", request, watch);
    if (outcome === "wrong" || outcome === "short") {
      this.#markOnce(false);
      if (outcome === "short") return this.#tell("wrong", "Not the answer", explanation ?? "");
      this.desk.present(view, path);
      const isRuledOut = key.am.includes(String(frame.move));
      return this.#tell(
        "wrong",
        "Not that one",
        isRuledOut ? "That is the move to improve on." : "See why, and try again.",
      );
    }
    if (line.length > 0) return this.#defend(played, line, explanation !== null, watch);
    this.desk.line = played;
    const remark = this.#isMarked ? "It took a hint or a second try, so it will come back later." : "";
    this.#markOnce(true);
    if (outcome === "unrefuted") {
      this.#tell("solved", "That will do", explanation ?? "");
      return this.#explain(this.puzzle.line, watch);
    }
    this.#tell("solved", "Solved", remark);
    return this.#explain(this.#movesOf(played), watch);
  }

  tryAgain() {
    this.desk.dismiss();
    this.desk.go(this.turn.path);
    this.#tell(
      "open",
      `${isWhiteToMove(this.desk.frame.fen) ? "White" : "Black"} to move`,
      "Try another move.",
    );
  }

  /** @param {Watch} watch */
  async hint(watch) {
    const { line, bm, path } = this.turn;
    const answer = line.length ? line : bm.slice(0, 1);
    this.desk.go(path);
    const hasTactic = await this.hints.next(answer, watch);
    if (hasTactic || answer.length) this.#markOnce(false);
    if (hasTactic || !answer.length) return;
    const square = answer[0].slice(0, 2);
    this.desk.dismiss();
    this.desk.draw({ marks: [{ square, tint: "key" }] });
    this.#tell("open", "Hint", `Move the man on ${square}.`);
  }

  /** @param {Watch} watch */
  async reveal(watch) {
    const { path, line, bm } = this.turn;
    await this.#explain([...this.#movesOf(path), ...(line.length ? line : bm.slice(0, 1))], watch);
    this.desk.line = this.start;
    this.desk.go(this.start);
    this.#markOnce(false);
    this.#tell("shown", "The solution", "It will come back later.");
  }

  /**
   * @param {Frame[]} played
   * @param {string[]} rest The defence, and what follows
   * @param {boolean} isOwn Whether the solver has left the key
   * @param {Required<Watch>} watch
   */
  async #defend(played, [defence, ...line], isOwn, watch) {
    const reply = await frameAfter(queryOf(played), defence, watch);
    const { label } = played[played.length - 1];
    await new Promise((resume) => setTimeout(resume, PAUSE_MILLIS));
    watch.signal.throwIfAborted();
    this.turn = { path: [...played, reply], line, bm: [], am: [] };
    this.desk.line = this.turn.path;
    this.desk.go(this.turn.path);
    this.#tell(
      "right",
      isOwn ? `${label} does as much` : `${label} is right`,
      `The reply is ${reply.label}. Go on.`,
    );
  }

  /**
   * @param {string[]} line
   * @param {Watch} watch
   */
  async #explain(line, watch) {
    const { view } = await ask("solve", { ...queryOf(this.start), line, view: true }, watch);
    this.desk.present(view, this.start);
  }

  /** @param {Frame[]} path */
  #movesOf(path) {
    return path.slice(this.start.length).flatMap(({ move }) => move ?? []);
  }

  /** @param {boolean} isSolved */
  #markOnce(isSolved) {
    if (!this.#isMarked) this.mark(isSolved);
    this.#isMarked = true;
  }

  /**
   * @param {Standing["state"]} state
   * @param {string} title
   * @param {string} detail
   */
  #tell(state, title, detail) {
    this.standing = { state, title, detail };
    this.onChange();
  }
}
