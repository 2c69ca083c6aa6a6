// What the user has solved and missed, and when each miss comes back. docs/app.md describes the format.
import { Refusal } from "./api.js";
import { keep, recall } from "./files.js";

/** @import { Puzzle } from "./api.js" */

/**
 * @typedef {object} Entry Times are in milliseconds since 1970.
 * @property {number} solved
 * @property {number} missed
 * @property {number} streak The times solved since the last miss
 * @property {number} seen
 * @property {{at: number, puzzle: Puzzle} | null} due The puzzle is kept, since its file may not be open by then.
 * @typedef {{format: number, puzzles: Record<string, Entry>, errors: Puzzle[]}} Saved
 */

const FORMAT = 1;
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
/** How long a miss stays away: at first, and after each time that it is then solved. */
const WAITS = [10 * MINUTE, DAY, 3 * DAY, 7 * DAY];

/** @type {(puzzle: Puzzle) => string} */
export const keyOf = ({ fen, moves }) => [fen, ...moves].join(" ");

/** @type {(list: unknown) => boolean} */
const isWords = (list) => Array.isArray(list) && list.every((word) => typeof word === "string");

/** @type {(it: Partial<Puzzle> | undefined) => boolean} */
const isPuzzle = (it) =>
  typeof it?.fen === "string" && [it.moves, it.line, it.bm, it.am, it.themes].every(isWords);

/** @type {(it: Partial<Entry> | undefined) => boolean} */
const isEntry = (it) =>
  [it?.solved, it?.missed, it?.streak, it?.seen].every(Number.isFinite) &&
  (it?.due === null || (Number.isFinite(it?.due?.at) && isPuzzle(it?.due?.puzzle)));

/**
 * @param {string} text
 * @param {string} name What to call it in an error
 * @returns {Saved}
 */
function parse(text, name) {
  try {
    /** @type {Saved} */
    const saved = JSON.parse(text);
    if (saved.format > FORMAT) throw new Refusal(`${name} is from a later wherefore; upgrade to read it`);
    const isWhole = Object.values(saved.puzzles).every(isEntry) && saved.errors.every(isPuzzle);
    if (saved.format === FORMAT && isWhole) return saved;
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
  throw new Refusal(`${name} is damaged, or is not wherefore's; import a file that "Export progress" wrote`);
}

export class Progress {
  /** @type {Saved} */
  #saved = { format: FORMAT, puzzles: {}, errors: [] };

  /** @param {(error: unknown) => void} report */
  constructor(report) {
    this.report = report;
  }

  get errors() {
    return this.#saved.errors;
  }

  get entries() {
    return Object.values(this.#saved.puzzles);
  }

  /** The puzzles that were missed, and are not learnt yet. */
  get missed() {
    return this.entries.flatMap(({ due }) => due?.puzzle ?? []);
  }

  /**
   * Reads what is stored, which another tab may have changed.
   * @returns {boolean} Whether it could be read. If not, it must not be written over.
   */
  load() {
    const text = recall("progress");
    try {
      if (text !== null) this.#saved = parse(text, "the progress that this browser holds");
      return true;
    } catch (error) {
      this.report(error);
      return false;
    }
  }

  /** @param {Puzzle} puzzle */
  isDue(puzzle) {
    return (this.#saved.puzzles[keyOf(puzzle)]?.due?.at ?? Infinity) <= Date.now();
  }

  /**
   * A miss that is due, or else the first that is new, or else the one seen longest ago.
   * @param {Puzzle[]} puzzles
   */
  next(puzzles) {
    const seen = (/** @type {Puzzle} */ puzzle) => this.#saved.puzzles[keyOf(puzzle)]?.seen ?? 0;
    return puzzles.find((it) => this.isDue(it)) ?? puzzles.toSorted((a, b) => seen(a) - seen(b)).at(0);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {boolean} isSolved At the first try, and with no help
   */
  record(puzzle, isSolved) {
    this.#change(this.load(), ({ puzzles }) => {
      const entry = (puzzles[keyOf(puzzle)] ??= { solved: 0, missed: 0, streak: 0, seen: 0, due: null });
      entry.seen = Date.now();
      entry[isSolved ? "solved" : "missed"] += 1;
      // Solving it again before its time shows nothing of what will be remembered.
      if (isSolved && !this.isDue(puzzle)) return;
      entry.streak = isSolved ? entry.streak + 1 : 0;
      entry.due = entry.streak < WAITS.length ? { at: entry.seen + WAITS[entry.streak], puzzle } : null;
    });
  }

  /** @param {Puzzle[]} errors */
  addErrors(errors) {
    this.#change(this.load(), (saved) => (saved.errors = distinct([...errors, ...saved.errors])));
  }

  export() {
    return this.load() ? JSON.stringify(this.#saved) : (recall("progress") ?? "");
  }

  /**
   * Adds an exported file. Of two entries for one puzzle, the later stands.
   * @param {string} text
   */
  import(text) {
    const { puzzles, errors } = parse(text, "that file");
    this.load();
    this.#change(true, (saved) => {
      const later = Object.entries(puzzles).filter(
        ([key, { seen }]) => seen > (saved.puzzles[key]?.seen ?? 0),
      );
      saved.puzzles = { ...saved.puzzles, ...Object.fromEntries(later) };
      saved.errors = distinct([...saved.errors, ...errors]);
    });
  }

  /**
   * @param {boolean} mayWrite
   * @param {(saved: Saved) => unknown} change
   */
  #change(mayWrite, change) {
    change(this.#saved);
    if (mayWrite && !keep("progress", JSON.stringify(this.#saved))) {
      this.report(new Refusal("the browser will not store your progress; export it before you leave"));
    }
  }
}

/** @type {(puzzles: Puzzle[]) => Puzzle[]} */
const distinct = (puzzles) => [...new Map(puzzles.map((puzzle) => [keyOf(puzzle), puzzle])).values()];
