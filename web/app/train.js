// The Train screen: chooses the next puzzle, and keeps the score.
import { addressOf } from "./analyse.js";
import { ask, frameAfter } from "./api.js";
import { Desk, queryOf } from "./desk.js";
import { counted, find, findAs, make } from "./dom.js";
import { Exercise } from "./exercise.js";
import { download, onFile, readFile } from "./files.js";
import { Progress, keyOf } from "./progress.js";
import { Task } from "./task.js";

/** @import { Puzzle, Watch } from "./api.js" */

export class Train {
  /** @type {Puzzle[]} */
  #builtIn = [];
  /** @type {{name: string, puzzles: Puzzle[]} | undefined} */
  #file;
  /** @type {Map<string, string>} What to call each theme */
  #titles = new Map();
  /** @type {Set<string>} The puzzles that were put aside, until no other is left */
  #skipped = new Set();
  /** @type {Puzzle[]} Those that were asked for by name, which come first */
  #queue = [];
  /** @type {Exercise | undefined} */
  #exercise;

  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.screen = screen;
    this.task = new Task(find(screen, ".task"));
    this.desk = new Desk(screen, this);
    this.progress = new Progress((error) => this.task.report(error));
    this.source = findAs(screen, "[name=source]", HTMLSelectElement);
    this.theme = findAs(screen, "[name=theme]", HTMLSelectElement);
    this.rating = findAs(screen, "[name=rating]", HTMLSelectElement);
    this.#listen();
  }

  #listen() {
    const { screen, task, progress } = this;
    const actions = {
      again: () => this.#exercise?.tryAgain(),
      hint: () => task.run("Looking for a hint", async (watch) => this.#exercise?.hint(watch)),
      solution: () => task.run("Solving", async (watch) => this.#exercise?.reveal(watch)),
      next: () => this.press("n"),
      export: () => download("wherefore-progress.json", progress.export()),
    };
    for (const [name, action] of Object.entries(actions))
      this.#button(name).addEventListener("click", action);
    find(screen, ".choices").addEventListener("change", () => {
      this.#queue = [];
      task.run("Loading", (watch) => this.#next(watch));
    });
    onFile(findAs(screen, "[name=puzzles]", HTMLInputElement), screen, (file) => this.#read(file));
    onFile(findAs(screen, "[name=progress]", HTMLInputElement), null, (file) =>
      task.run("Reading", async () => {
        progress.import(await file.text());
        this.#list();
        task.note("Your progress was imported.");
      }),
    );
    const field = findAs(screen, ".typed input", HTMLInputElement);
    find(screen, ".typed").addEventListener("submit", (event) => {
      event.preventDefault();
      const { turn } = this.#exercise ?? {};
      if (!turn) return;
      task.run("Reading", async (watch) => {
        this.onMove(await frameAfter(queryOf(turn.path), field.value, watch));
        field.value = "";
      });
    });
  }

  open() {
    if (this.#exercise) return;
    this.task.run("Loading", async (watch) => {
      if (!this.#builtIn.length) {
        const { puzzles, themes } = await ask("puzzles", {}, watch);
        this.#builtIn = puzzles.sort((one, other) => Number(one.rating) - Number(other.rating));
        this.#titles = new Map([...this.#titles, ...Object.entries(themes)]);
      }
      await this.#next(watch);
    });
  }

  /**
   * Keeps the errors of a game among the user's own, and starts on them.
   * @param {Puzzle[]} errors
   */
  practise(errors) {
    this.progress.addErrors(errors);
    this.#queue = errors;
    this.#exercise = undefined;
    this.#choose("errors");
    location.hash = "train";
  }

  /** @param {string} key */
  press(key) {
    if (key !== "n") return this.desk.press(key);
    if (this.#exercise) this.#skipped.add(keyOf(this.#exercise.puzzle));
    this.task.run("Loading", (watch) => this.#next(watch));
    return true;
  }

  mayMove() {
    return this.#exercise?.isAtTurn ?? false;
  }

  /** @param {import("./board.js").Frame} frame */
  onMove(frame) {
    this.task.run(`Trying ${frame.label}`, async (watch) => this.#exercise?.attempt(frame, watch));
  }

  onShow() {
    const exercise = this.#exercise;
    const isOpen = exercise !== undefined && !exercise.isOver;
    const isAway = isOpen && !exercise.isAtTurn && exercise.standing.state === "wrong";
    this.#button("again").hidden = !isAway;
    for (const part of [this.#button("hint"), this.#button("solution"), find(this.screen, ".typed")]) {
      part.hidden = !isOpen;
    }
    const next = this.#button("next");
    next.hidden = !exercise;
    next.textContent = isOpen ? "Skip" : "Next puzzle";
    next.classList.toggle("primary", !isOpen);
    const link = findAs(this.screen, "a.button", HTMLAnchorElement);
    link.hidden = !exercise?.isOver;
    link.href = addressOf((exercise?.start.at(-1) ?? this.desk.frame).fen);
  }

  /** @param {string} name */
  #button(name) {
    return find(this.screen, `button[name=${name}]`);
  }

  /** @param {File} file */
  #read(file) {
    this.task.run("Reading", async (watch) => {
      const { puzzles, themes, remark } = await readFile(file, "puzzles", watch);
      this.#file = { name: file.name, puzzles };
      this.#titles = new Map([...this.#titles, ...Object.entries(themes)]);
      this.#queue = [];
      this.#choose("file");
      await this.#next(watch);
      if (remark) this.task.note(remark);
    });
  }

  /** @param {string} source */
  #choose(source) {
    this.#list();
    [this.source.value, this.theme.value, this.rating.value] = [source, "", ""];
  }

  /** Fills in the choices and the score, and gives the puzzles that are chosen. */
  #list() {
    const { errors, missed, entries } = this.progress;
    const sources = new Map([
      ["built-in", { name: "Built in", puzzles: this.#builtIn }],
      ["errors", { name: "My errors", puzzles: errors }],
      ["missed", { name: "Missed before", puzzles: missed }],
    ]);
    if (this.#file) sources.set("file", this.#file);
    fill(
      this.source,
      [...sources].map(([value, { name, puzzles }]) => [value, `${name} (${puzzles.length})`]),
    );
    const puzzles = sources.get(this.source.value)?.puzzles ?? [];
    const names = [...new Set(puzzles.flatMap(({ themes }) => themes))];
    const themes = names.map((name) => [name, this.#titles.get(name) ?? name]);
    fill(this.theme, [["", "Any theme"], ...themes.sort((one, other) => one[1].localeCompare(other[1]))]);
    const due = missed.filter((puzzle) => this.progress.isDue(puzzle)).length;
    const solved = counted(entries.filter((entry) => entry.solved > 0).length, "puzzle");
    find(this.screen, ".score").textContent =
      `${solved} solved. ${missed.length} to come back, ${due} due now.`;
    return puzzles.filter((puzzle) => this.#isChosen(puzzle));
  }

  /** @param {Puzzle} puzzle */
  #isChosen({ themes, rating }) {
    const [least, most] = this.rating.value.split("-").map(Number);
    const isInRange = !this.rating.value || (rating !== null && least <= rating && rating <= most);
    return isInRange && (!this.theme.value || themes.includes(this.theme.value));
  }

  /** @param {Watch} watch */
  async #next(watch) {
    this.progress.load();
    const chosen = this.#list();
    const left = chosen.filter((it) => !this.#skipped.has(keyOf(it)));
    if (!left.length) this.#skipped.clear();
    const puzzle = this.#queue.shift() ?? this.progress.next(left.length ? left : chosen);
    this.#exercise = undefined;
    this.desk.dismiss();
    this.#tell();
    if (!puzzle) return;
    this.desk.load((await ask("line", { fen: puzzle.fen, moves: puzzle.moves }, watch)).frames);
    const mark = (/** @type {boolean} */ isSolved) => {
      this.progress.record(puzzle, isSolved);
      this.#list();
    };
    this.#exercise = new Exercise(puzzle, this.desk, mark, () => this.#tell());
    this.#tell();
  }

  #tell() {
    const { standing, puzzle } = this.#exercise ?? {};
    const verdict = find(this.screen, ".verdict");
    const advice =
      this.source.value === "errors" ? "Review a game, and retry its errors." : "Widen the choice below.";
    const about = [puzzle?.id, puzzle?.rating && `rated ${puzzle.rating}`].filter(Boolean).join(", ");
    verdict.dataset.state = standing?.state ?? "none";
    verdict.replaceChildren(
      make("h2", {}, standing?.title ?? "No puzzle here"),
      make("p", {}, standing?.detail ?? advice),
      make("p", { class: "note" }, about),
    );
    this.onShow();
  }
}

/**
 * Replaces the options, and keeps the choice if it is still among them.
 * @param {HTMLSelectElement} select
 * @param {string[][]} options Each value, and its text
 */
function fill(select, options) {
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value, false, value === chosen)));
}
