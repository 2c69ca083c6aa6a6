// Which puzzles the user has chosen, and which of them comes next.
import { counted, findAs } from "../dom.js";
import { games, lessonsOf, ownGames, player, ratingOf } from "../games/library.js";
import { exercisesOf, weaknessesOf } from "../me/tally.js";
import { choose, setting } from "../store/settings.js";
import { Table } from "../store/table.js";
import { keyOf, level, missed, progress } from "./schedule.js";
import { loadBuiltIn, loadSet, sets } from "./sets.js";

/** @import { Puzzle, Watch } from "../api.js" */

/**
 * @typedef {object} Pool
 * @property {Puzzle[]} first They come first, in their order, whatever their rating.
 * @property {Puzzle[]} rest
 * @property {Record<string, string>} themes What to call each theme
 * @typedef {{source: string, theme: string, rating: string}} Choice
 */

const FIELDS = /** @type {const} */ (["source", "theme", "rating"]);
export const DRILL = "drill:";
/** The level of someone of whom nothing is known. */
const USUAL_LEVEL = 1200;
/** Puzzles so near the level count as equally near. */
const NEAR = 150;

export const errors = new Table("errors");

export const ownLevel = () => level(ratingOf(player()) ?? USUAL_LEVEL);

export class Picker {
  /** @type {Puzzle[]} Those that were asked for by name */
  queue = [];
  /** @type {Pool} */
  #pool = { first: [], rest: [], themes: {} };
  /** @type {Map<string, number>} When each puzzle was put aside */
  #skipped = new Map();
  /** What was last tried before this time counts as new. */
  #roundStart = 0;
  /** Whether a miss from outside the choice may come next. They take turns with the chosen ones. */
  #mayStray = true;

  /** @param {HTMLElement} screen */
  constructor(screen) {
    const select = (/** @type {string} */ name) => findAs(screen, `[name=${name}]`, HTMLSelectElement);
    this.fields = { source: select("source"), theme: select("theme"), rating: select("rating") };
  }

  /** @returns {Choice} */
  get choice() {
    const [source, theme, rating] = FIELDS.map((name) => setting(`train.${name}`));
    return { source: source ?? "built-in", theme: theme ?? "", rating: rating ?? "near" };
  }

  /** @param {Partial<Choice>} choice A new source starts with any theme, and the rating that suits it. */
  change({ source, theme, rating }) {
    const isGraded = source === "built-in" || source?.startsWith(DRILL);
    const usual = source ? { source, theme: "", rating: isGraded ? "near" : "" } : this.choice;
    choose("train.source", usual.source);
    choose("train.theme", theme ?? usual.theme);
    choose("train.rating", rating ?? usual.rating);
    [this.queue, this.#roundStart, this.#mayStray] = [[], 0, false];
    this.#skipped.clear();
  }

  /** Lets the puzzles that have been done come again. */
  startOver() {
    this.#roundStart = Date.now();
    this.#skipped.clear();
  }

  /** @param {Puzzle} puzzle */
  skip(puzzle) {
    this.#skipped.set(keyOf(puzzle), Date.now());
  }

  /** @param {Watch} watch */
  async load(watch) {
    await Promise.all([progress, errors, games, sets].map((table) => table.ready()));
    if (!this.#sources().has(this.choice.source)) this.change({ source: "built-in" });
    this.list();
    const pool = await this.#poolOf(this.choice.source, watch);
    watch.signal?.throwIfAborted();
    this.#pool = pool;
    this.list();
  }

  /** The errors that the user asked to retry, and the clear ones of their games, the costliest first. */
  get #errors() {
    const clear = exercisesOf(lessonsOf(player())).filter(
      ({ kind, grade }) => kind && grade !== "inaccuracy",
    );
    const puzzles = [...errors.all, ...clear].map(({ puzzle }) => puzzle);
    return [...new Map(puzzles.map((puzzle) => [keyOf(puzzle), puzzle])).values()];
  }

  #sources() {
    const sources = new Map([
      ["built-in", "Built-in puzzles"],
      ["errors", `My errors (${this.#errors.length})`],
      ["missed", `Missed before (${missed().length})`],
    ]);
    const { source } = this.choice;
    if (source.startsWith(DRILL) && ownGames(player()).length)
      sources.set(source, `Drill: ${source.slice(DRILL.length)}`);
    for (const { id, name, count } of sets.all) sources.set(id, `${name} (${count.toLocaleString("en")})`);
    return sources;
  }

  /**
   * @param {string} source
   * @param {Watch} watch
   * @returns {Promise<Pool>}
   */
  async #poolOf(source, watch) {
    if (source === "errors") return { first: [], rest: this.#errors, themes: {} };
    if (source === "missed") return { first: [], rest: missed().map(({ puzzle }) => puzzle), themes: {} };
    const { puzzles, themes } = await (sets.get(source) ? loadSet(source) : loadBuiltIn(watch));
    if (!source.startsWith(DRILL)) return { first: [], rest: puzzles, themes };
    const weakness = weaknessesOf(lessonsOf(player())).find(({ name }) => DRILL + name === source);
    const motifs = weakness?.motifs.filter((motif) => motif in themes) ?? [];
    const rest = puzzles.filter(
      (puzzle) => !motifs.length || motifs.some((it) => puzzle.themes.includes(it)),
    );
    return { first: exercisesOf(weakness?.lessons ?? []).map(({ puzzle }) => puzzle), rest, themes };
  }

  /** Fills in the fields. */
  list() {
    const { fields, choice } = this;
    const counts = new Map(choice.theme ? [[choice.theme, 0]] : []);
    for (const { themes } of this.#pool.rest.filter((puzzle) => isRated(puzzle, choice.rating))) {
      for (const theme of themes) counts.set(theme, (counts.get(theme) ?? 0) + 1);
    }
    const titles = new Map(Object.entries(this.#pool.themes));
    const themes = [...counts]
      .filter(([name]) => titles.has(name) || name === choice.theme)
      .map(([name, count]) => [name, `${titles.get(name) ?? name} (${count})`])
      .sort((one, other) => one[1].localeCompare(other[1]));
    fill(fields.source, [...this.#sources()]);
    fill(fields.theme, [["", "Any theme"], ...themes]);
    fields.theme.hidden = themes.length === 0;
    fields.rating.hidden = !["", "near"].includes(choice.rating)
      ? false
      : !this.#pool.rest.some((it) => it.rating);
    fields.rating.options[0].text = `Near my level (${ownLevel()})`;
    for (const name of FIELDS) fields[name].value = choice[name];
  }

  /**
   * A miss that is due, or else a new puzzle of those chosen.
   * @returns {{puzzle: Puzzle, isDue: boolean} | {none: string, isDone: boolean}}
   */
  next() {
    const asked = this.queue.shift();
    if (asked) return { puzzle: asked, isDue: false };
    const { source, theme, rating } = this.choice;
    const { first, rest } = this.#pool;
    const chosen = rest.filter((it) => isRated(it, rating) && (!theme || it.themes.includes(theme)));
    // Those missed before have all been tried, so one is new unless it was tried since the source was chosen.
    if (source === "missed") this.#roundStart ||= Date.now();
    const isNew = (/** @type {Puzzle} */ puzzle) => {
      const key = keyOf(puzzle);
      return !this.#skipped.has(key) && (progress.get(key)?.attempts.at(-1)?.at ?? -1) < this.#roundStart;
    };
    const fresh =
      first.find(isNew) ?? (rating === "near" ? nearest(chosen.filter(isNew)) : chosen.find(isNew));
    const due = missed()
      .filter(({ puzzle, due }) => due <= Date.now() && (this.#skipped.get(keyOf(puzzle)) ?? 0) < due)
      .map(({ puzzle }) => puzzle);
    const keys = new Set(due.length ? [...first, ...chosen].map(keyOf) : []);
    const mayStray = this.#mayStray && !(fresh && first.includes(fresh));
    const back = due.find((puzzle) => keys.has(keyOf(puzzle))) ?? (mayStray ? due.at(0) : undefined);
    this.#mayStray = !back || !fresh || keys.has(keyOf(back));
    const [puzzle, count] = [back ?? fresh, first.length + chosen.length];
    if (puzzle) return { puzzle, isDue: back !== undefined };
    if (count > 0)
      return { none: `You have been through this choice of ${counted(count, "puzzle")}.`, isDone: true };
    return {
      none: (rest.length ? undefined : ADVICE[source]) ?? "None has that theme and rating.",
      isDone: false,
    };
  }
}

/** @type {Record<string, string>} For a source that is empty */
const ADVICE = {
  errors: "Add your games under Games. Your mistakes in them will be here to try again.",
  missed: "A puzzle that you miss is kept here until you have learnt it.",
};

/** @type {(puzzle: Puzzle, range: string) => boolean} */
function isRated({ rating }, range) {
  if (!range.includes("-")) return true;
  const [least, most] = range.split("-").map(Number);
  return rating !== null && least <= rating && rating <= most;
}

/**
 * Any of those that are about as near the user's level as any is.
 * @param {Puzzle[]} puzzles
 */
function nearest(puzzles) {
  const aim = ownLevel();
  const gap = (/** @type {Puzzle} */ { rating }) => Math.abs((rating ?? aim) - aim);
  const least = puzzles.reduce((least, puzzle) => Math.min(least, gap(puzzle)), Infinity);
  const near = puzzles.filter((puzzle) => gap(puzzle) <= least + NEAR);
  return near.at(Math.random() * near.length);
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[][]} options Each value, and its text
 */
function fill(select, options) {
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
}
