// One puzzle, while it is being solved: judges each move, and plays the defence.
import { ask, frameAfter } from "../api.js";
import { isWhiteToMove } from "../board.js";
import { isSame, queryOf } from "../board/desk.js";
import { Hints } from "./hints.js";

/** @import { Watch } from "../api.js" */
/** @import { Frame } from "../board.js" */

/**
 * @typedef {{line: string[], bm: string[], am: string[]}} Key Any part of it may be empty.
 * @typedef {object} Verdict What to tell the solver
 * @property {"open" | "right" | "wrong" | "solved" | "shown"} state
 * @property {string} title
 * @property {string} detail
 */

/** Before the defence is played, so that the eye can follow. */
const PAUSE_MILLIS = 350;

export class Exercise {
  /** @type {boolean | undefined} Whether it was solved at the first try and with no help, once that is known */
  outcome;

  /**
   * @param {Key} key
   * @param {import("../board/desk.js").Desk} desk It shows the puzzle's position.
   * @param {() => void} onChange
   */
  constructor({ line, bm, am }, desk, onChange) {
    this.key = { line, bm, am };
    this.desk = desk;
    this.onChange = onChange;
    this.hints = new Hints(desk);
    this.start = desk.line = desk.path;
    /** The position in which the solver is to move, and the key from there. */
    this.turn = { path: desk.path, ...this.key };
    this.task = `${isWhiteToMove(desk.frame.fen) ? "White" : "Black"} to move`;
    /** @type {Verdict} */
    this.verdict = {
      state: "open",
      title: this.task,
      detail: `Find ${am.length ? "a better" : "the best"} move.`,
    };
  }

  get isOver() {
    return this.verdict.state === "solved" || this.verdict.state === "shown";
  }

  get isAtTurn() {
    return !this.isOver && isSame(this.desk.path, this.turn.path);
  }

  /**
   * @param {Frame} frame
   * @param {Watch} watch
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
   * @param {Watch} watch
   */
  async #judge(frame, played, watch) {
    const { path, ...key } = this.turn;
    const request = { ...queryOf(path), ...key, move: frame.move, view: true };
    const { outcome, line, explanation, view } = await ask("attempt", request, watch);
    if (outcome === "wrong" || outcome === "short") {
      this.outcome ??= false;
      if (outcome === "short") return this.#tell("wrong", "Not the answer", explanation ?? "");
      this.desk.present(view, path);
      const isRuledOut = key.am.includes(String(frame.move));
      return this.#tell("wrong", "Not that one", isRuledOut ? "That is the move to improve on." : "");
    }
    if (line.length > 0) return this.#defend(played, line, explanation !== null, watch);
    this.desk.line = played;
    this.outcome ??= true;
    this.#tell("solved", outcome === "unrefuted" ? "That will do" : "Solved", "");
    return this.#explain(this.#movesOf(played), watch);
  }

  tryAgain() {
    this.desk.dismiss();
    this.desk.go(this.turn.path);
    this.#tell("open", this.task, "Try another move.");
  }

  /** @param {Watch} watch */
  async hint(watch) {
    const { line, bm, path } = this.turn;
    await this.hints.next(path, line.length ? line : bm.slice(0, 1), watch);
    this.desk.go(path);
    this.outcome ??= false;
    this.#tell("open", this.task, "");
  }

  /** @param {Watch} watch */
  async reveal(watch) {
    const { path, line, bm } = this.turn;
    await this.#explain([...this.#movesOf(path), ...(line.length ? line : bm.slice(0, 1))], watch);
    this.desk.line = this.start;
    this.desk.go(this.start);
    this.outcome ??= false;
    this.#tell("shown", "The solution", "");
  }

  /**
   * @param {Frame[]} played
   * @param {string[]} rest The defence, and what follows
   * @param {boolean} isOwn Whether the solver has left the key
   * @param {Watch} watch
   */
  async #defend(played, [defence, ...line], isOwn, watch) {
    const reply = await frameAfter(queryOf(played), defence, watch);
    const { label } = played[played.length - 1];
    await new Promise((resume) => setTimeout(resume, PAUSE_MILLIS));
    watch.signal?.throwIfAborted();
    this.turn = { path: [...played, reply], line, bm: [], am: [] };
    this.desk.line = this.turn.path;
    this.desk.go(this.turn.path);
    this.#tell(
      "right",
      `${label} ${isOwn ? "does as much" : "is right"}`,
      `The reply is ${reply.label}. Go on.`,
    );
  }

  /**
   * Says why a line works, and what was wrong with any move that it improves on.
   * @param {string[]} line
   * @param {Watch} watch
   */
  async #explain(line, watch) {
    const query = { ...queryOf(this.start), view: true };
    const solved = await ask("solve", { ...query, line }, watch);
    // Where nothing is proved, the move is still there for a reason.
    const isTold = solved.status === "solved" || line.length === 0;
    const why = isTold ? solved : await this.#reasonsFor(line[0], watch);
    this.desk.present(why.view, this.start);
    if (!isTold && line.length > 1) this.desk.append(solved.view, this.start, "folded");
    for (const move of this.key.am.slice(0, 1)) {
      this.desk.append((await ask("why", { ...query, move }, watch)).view, this.start, "folded");
    }
  }

  /**
   * @param {string} move
   * @param {Watch} watch
   */
  async #reasonsFor(move, watch) {
    const request = { ...queryOf(this.start), move, view: true };
    const why = await ask("why", request, watch);
    const isKey = [this.key.line[0], ...this.key.bm].includes(move);
    // Another search may slightly prefer another move to the answer. An attempt gives the same reasons without that.
    return isKey && why.grade === "good" ? ask("attempt", { ...request, bm: [move] }, watch) : why;
  }

  /** @param {Frame[]} path */
  #movesOf(path) {
    return path.slice(this.start.length).flatMap(({ move }) => move ?? []);
  }

  /**
   * @param {Verdict["state"]} state
   * @param {string} title
   * @param {string} detail
   */
  #tell(state, title, detail) {
    this.verdict = { state, title, detail };
    this.onChange();
  }
}
