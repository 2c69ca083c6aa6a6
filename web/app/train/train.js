// The Train screen: one puzzle after another, and the score.
import { addressOf } from "../analyse/address.js";
import { Refusal, ask, frameAfter } from "../api.js";
import { Desk, queryOf } from "../board/desk.js";
import { counted, find, findAs } from "../dom.js";
import { onFiles } from "../files.js";
import { readAll, remarkOn } from "../reading.js";
import { puzzle as isPuzzle } from "../store/kinds.js";
import { choose, setting } from "../store/settings.js";
import { valueOf } from "../store/shapes.js";
import { put, store } from "../store/store.js";
import { discard } from "../store/trash.js";
import { Task } from "../task.js";
import { Coach } from "./coach.js";
import { Exercise } from "./exercise.js";
import { Picker, errors } from "./picker.js";
import { keyOf, missed, progress, record, standingOf } from "./schedule.js";
import { addSet, sets } from "./sets.js";

/** @import { Puzzle, Watch } from "../api.js" */

/**
 * Notes the puzzle that a reload is to bring back.
 * @param {Puzzle | undefined} puzzle
 * @param {boolean} isMissed Whether its miss has been counted
 */
function keepOpen(puzzle, isMissed = false) {
  choose("train.puzzle", puzzle ? JSON.stringify(puzzle) : "");
  choose("train.missed", puzzle && isMissed ? keyOf(puzzle) : "");
}

export class Train {
  /** @type {Puzzle | undefined} */
  #puzzle;

  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.screen = screen;
    this.task = new Task(find(screen, ".task"));
    this.desk = new Desk(screen, this);
    this.coach = new Coach(screen, this.task);
    this.picker = new Picker(screen);
    this.#listen();
    for (const table of [progress, errors, sets]) table.watch(() => screen.hidden || this.#update());
  }

  #listen() {
    const { screen, task, picker } = this;
    const actions = {
      next: () => this.press("n"),
      over: () => this.#go(() => picker.startOver()),
      widen: () => this.#go(() => picker.change({ source: "built-in" })),
      delete: () => this.#delete(),
    };
    for (const [name, action] of Object.entries(actions))
      this.#button(name).addEventListener("click", action);
    for (const [name, field] of Object.entries(picker.fields)) {
      field.addEventListener("change", () => this.#go(() => picker.change({ [name]: field.value })));
    }
    onFiles(findAs(screen, "[type=file]", HTMLInputElement), screen, (files) => this.#read(files));
    const field = findAs(screen, ".typed input", HTMLInputElement);
    find(screen, ".typed").addEventListener("submit", (event) => {
      event.preventDefault();
      const { turn } = this.coach.exercise ?? {};
      if (!turn) return;
      field.select();
      task.run("Reading", async (watch) => {
        this.onMove(await frameAfter(queryOf(turn.path), field.value, watch));
        field.value = "";
      });
    });
  }

  open() {
    this.task.run("Loading", async (watch) => {
      if (!this.#puzzle && !this.picker.queue.length)
        this.picker.queue = [valueOf(setting("train.puzzle"))].filter(isPuzzle);
      if (!this.#puzzle) return this.#next(watch);
      await this.picker.load(watch);
      this.#score();
    });
  }

  /**
   * Goes to the puzzles of a source.
   * @param {string} source
   * @param {Puzzle[]} first Errors to start with, which are kept among the user's own
   */
  practise(source, first = []) {
    store.add(first.map((puzzle) => put("errors", { id: keyOf(puzzle), puzzle })));
    this.picker.change({ source });
    this.picker.queue = [...first];
    this.#clear();
    location.hash = "train";
  }

  /** @param {string} key */
  press(key) {
    if (key !== "n") return this.desk.press(key);
    this.#go(() => this.#puzzle && this.picker.skip(this.#puzzle));
    return true;
  }

  mayMove() {
    return this.coach.exercise?.isAtTurn ?? false;
  }

  /** @param {import("../board.js").Frame} frame */
  onMove(frame) {
    this.coach.attempt(frame);
  }

  onShow() {
    const { exercise } = this.coach;
    const isOpen = exercise !== undefined && !exercise.isOver;
    this.coach.enable();
    find(this.screen, ".typed").hidden = !isOpen;
    const next = this.#button("next");
    next.textContent = isOpen ? "Skip" : "Next puzzle";
    next.classList.toggle("primary", !isOpen);
    const link = findAs(this.screen, "a.button", HTMLAnchorElement);
    link.hidden = !exercise?.isOver;
    link.href = addressOf((exercise?.start.at(-1) ?? this.desk.frame).fen, false);
  }

  /** @param {string} name */
  #button(name) {
    return find(this.screen, `button[name=${name}]`);
  }

  /** @param {() => unknown} prepare */
  #go(prepare) {
    prepare();
    this.task.run("Loading", (watch) => this.#next(watch));
  }

  #update() {
    this.picker.list();
    this.#score();
    // What has come may be just what was wanting.
    if (!this.#puzzle && !this.task.isBusy && this.coach.verdict.dataset.state === "none") this.open();
  }

  #score() {
    const [back, solved] = [missed(), progress.all.filter((entry) => standingOf(entry).solved > 0)];
    const due = back.filter(({ due }) => due <= Date.now()).length;
    find(this.screen, ".score").textContent =
      `${counted(solved.length, "puzzle")} solved. ${back.length} to come back, ${due} due now.`;
    const isKept = this.#puzzle && errors.get(keyOf(this.#puzzle)) && this.picker.choice.source === "errors";
    this.#button("delete").hidden = !isKept && !sets.get(this.picker.choice.source);
    this.#button("delete").textContent = isKept ? "Delete this error" : "Delete this file";
  }

  async #delete() {
    const [set, id] = [sets.get(this.picker.choice.source), this.#puzzle && keyOf(this.#puzzle)];
    if (set) await discard(set.name, [put("sets", set), { kind: "contents", id: set.id }]);
    else if (id) await discard("an error to retry", [{ kind: "errors", id }]);
    this.press("n");
  }

  /** @param {File[]} files */
  #read(files) {
    this.task.run("Reading", async (watch) => {
      const remarks = [];
      for (const file of files) {
        const contents = await readAll(file, watch);
        if (!contents.puzzles.length) {
          const needed = `there are no puzzles in ${file.name}; give puzzle CSV, EPD, or PGN with FEN headers`;
          throw new Refusal(remarkOn(contents.refused) || needed);
        }
        this.picker.change({ source: await addSet(file.name, contents) });
        remarks.push(remarkOn(contents.refused));
      }
      await this.#next(watch);
      if (remarks.some(Boolean)) this.task.note(remarks.join(" ").trim());
    });
  }

  #clear() {
    this.#puzzle = this.coach.exercise = undefined;
    keepOpen(undefined);
    this.desk.dismiss();
    this.coach.tell({ state: "loading", title: "Train", detail: "" });
    this.#button("over").hidden = this.#button("widen").hidden = true;
    this.#button("next").hidden = false;
    this.onShow();
  }

  /** @param {Watch} watch */
  async #next(watch) {
    await this.picker.load(watch);
    const next = this.picker.next();
    if ("none" in next) return this.#offer(next);
    const { puzzle, isDue } = next;
    const { frames } = await ask("line", { fen: puzzle.fen, moves: puzzle.moves }, watch).catch(
      async (error) => {
        // One that cannot be set must not bar the way to the others. If this fails too, the fault is not the puzzle's.
        await ask("status", null, watch);
        this.picker.skip(puzzle);
        throw error;
      },
    );
    let isRecorded = setting("train.missed") === keyOf(puzzle);
    this.#clear();
    this.desk.load(frames);
    this.#puzzle = puzzle;
    const about = [
      isDue && "Missed before, and due again",
      puzzle.id,
      puzzle.rating && `${isDue || puzzle.id ? "" : "A puzzle "}rated ${puzzle.rating}`,
    ];
    const tell = () => {
      const { outcome, verdict, isOver } = exercise;
      if (outcome !== undefined && !isRecorded) {
        isRecorded = true;
        record(puzzle, outcome);
      }
      keepOpen(isOver ? undefined : puzzle, isRecorded);
      const detail = isOver && !outcome ? "It will come back later." : verdict.detail;
      this.coach.tell({ ...verdict, detail }, about.filter(Boolean).join(", "));
      this.onShow();
    };
    const exercise = (this.coach.exercise = new Exercise(puzzle, this.desk, tell));
    if (isRecorded) exercise.outcome = false;
    tell();
    this.#score();
  }

  /** @param {{none: string, isDone: boolean}} end */
  #offer({ none, isDone }) {
    this.#clear();
    this.coach.tell({ state: "none", title: isDone ? "All done" : "No puzzle here", detail: none });
    this.#button("next").hidden = true;
    this.#button("over").hidden = !isDone;
    this.#button("widen").hidden = false;
    this.#score();
  }
}
