// The Analyse screen: any position, with who stands better, a move, any threat, and the verdict on a move that is tried.
import { ask, frameAfter } from "../api.js";
import { Desk, START, queryOf } from "../board/desk.js";
import { Notebook } from "../board/notebook.js";
import { pgnOf } from "../board/pgn.js";
import { Setup } from "../board/setup.js";
import { lineThrough } from "../board/tree.js";
import { find, findAs, make } from "../dom.js";
import { consume } from "../files.js";
import { addGames } from "../games/library.js";
import { choose, setting } from "../store/settings.js";
import { fields, listOf, maybe, text, valueOf } from "../store/shapes.js";
import { store } from "../store/store.js";
import { freshId } from "../store/trash.js";
import { Task } from "../task.js";
import { toast } from "../toast.js";
import { Coach } from "../train/coach.js";
import { Exercise } from "../train/exercise.js";
import { addressOf } from "./address.js";
import { analysisOfPosition, readPaste } from "./paste.js";
import { Shelf } from "./shelf.js";

/** @import { Standing, Watch } from "../api.js" */
/** @import { Frame } from "../board.js" */
/** @import { Analysis } from "../store/kinds.js" */
/** @typedef {{id: string, fen: string, moves: (string | null)[]}} Place An analysis, its start, and a path in it */

/** Win at Chess, 1. */
const FIRST = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1";
/** Fewer half-moves are not a game to review. */
const LEAST_REVIEWED = 6;
/** Browsers limit how often the address may change. */
const ADDRESS_MILLIS = 150;

export class Analyse {
  #isLoaded = false;
  #addressTimer = 0;
  /** @type {Frame[]} The position that the answers are about, or that is being solved alone */
  #subject = [];

  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.screen = screen;
    this.task = new Task(find(screen, ".task"));
    /** Reading has its own place, so that what it tells outlasts the analysis that follows. */
    this.reading = new Task(find(screen, ".task.reading"));
    this.desk = new Desk(screen, this);
    this.coach = new Coach(screen, this.task);
    this.notebook = new Notebook(screen, this.desk, (path) => {
      this.desk.go(path);
      this.#refresh();
    });
    this.setup = new Setup(screen, this.desk, this.reading, (fen) =>
      fen ? this.#openPosition(fen) : this.#leaveSetup(),
    );
    this.shelf = new Shelf(findAs(document, "#shelf", HTMLDialogElement), (analysis) =>
      this.reading.run("Reading", (watch) => this.#load(analysis, undefined, true, watch)),
    );
    this.alone = findAs(screen, "[name=alone]", HTMLInputElement);
    this.alone.checked = setting("alone") === "true";
    this.#listen();
  }

  #listen() {
    addEventListener("popstate", () => clearTimeout(this.#addressTimer));
    const [form, field] = [find(this.screen, ".paste"), findAs(this.screen, "textarea", HTMLTextAreaElement)];
    const enter = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (!field.value.trim()) return;
      this.reading.run("Reading", (watch) => consume(field, (text) => this.#enter(text, field, watch)));
    };
    form.addEventListener("submit", enter);
    field.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && enter(event));
    field.addEventListener("input", (event) => {
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") enter(event);
    });
    const actions = {
      deeper: () => this.task.run("Searching longer", (watch) => this.#analyse(this.#subject, true, watch)),
      retry: () => this.#refresh(),
      setup: () => this.setup.open(),
      fresh: () => this.reading.run("Reading", (watch) => this.#openGame(watch)),
      shelf: () => this.shelf.open(),
      link: () => this.#copy(new URL(this.#address, location.href).href, "link", this.#linkRemark),
      copy: () => this.#copy(this.desk.frame.fen, "FEN"),
      review: () => this.reading.run("Reading", (watch) => this.#review(watch)),
      alone: () => {
        choose("alone", String(this.alone.checked));
        // A guess is no part of the game.
        if (!this.alone.checked) this.desk.go(this.#subject);
        this.#refresh();
      },
    };
    for (const [name, action] of Object.entries(actions)) {
      find(this.screen, `[name=${name}]`).addEventListener("click", action);
    }
  }

  /** @param {URLSearchParams} parameters */
  open(parameters) {
    const fen = parameters.get("fen");
    if (parameters.has("alone")) this.alone.checked = true;
    if (fen === null && this.#isLoaded) return this.onShow();
    this.task.cancel();
    this.desk.dismiss();
    this.reading.run("Reading", async (watch) => {
      /** @type {Place | undefined} The history has it after a reload, and the settings at a new visit. */
      const place = history.state ?? (fen === null ? lastPlace() : undefined);
      const stored = place && (await store.get("analyses", place.id));
      // A position can be opened afresh, but a game that has been deleted cannot.
      const left = stored || place?.id === place?.fen ? place : undefined;
      const analysis =
        stored ?? (await analysisOfPosition({ fen: left?.fen ?? fen ?? FIRST, moves: [] }, watch));
      await this.#load(analysis, left?.moves ?? [], false, watch);
    });
  }

  /** @param {string} key */
  press(key) {
    if (this.setup.isOpen || this.alone.checked) return this.desk.press(key);
    return this.desk.press(key) || this.notebook.press(key);
  }

  /** @param {Frame[]} path */
  lineFrom(path) {
    return this.alone.checked ? this.desk.line : this.notebook.lineFrom(path);
  }

  mayMove() {
    return this.alone.checked ? (this.coach.exercise?.isAtTurn ?? false) : this.#isLoaded;
  }

  /** @param {Frame} frame */
  onMove(frame) {
    if (this.alone.checked) return this.coach.attempt(frame);
    const path = [...this.desk.path, frame];
    this.notebook.add(path);
    this.desk.go(path);
    this.#refresh(true);
  }

  /** The answers stay while the keys go along one of their lines, and are made afresh on a move of the tree. */
  onStep() {
    if (!this.alone.checked && (this.desk.isOnLine || this.desk.step === undefined)) this.#refresh();
  }

  onShow() {
    this.notebook.mark();
    find(this.screen, "[name=review]").hidden = this.notebook.nodes.length <= LEAST_REVIEWED;
    this.coach.enable();
    clearTimeout(this.#addressTimer);
    const keep = () => this.reading.isBusy || this.#keepPlace("replaceState");
    this.#addressTimer = window.setTimeout(keep, ADDRESS_MILLIS);
  }

  /** An exercise's address is that of its start, so that it gives no move away. */
  get #address() {
    const { fen } = (this.alone.checked && this.#subject.at(-1)) || this.desk.frame;
    return addressOf(fen, this.alone.checked);
  }

  get #linkRemark() {
    if (this.alone.checked) return "It gives nothing away.";
    return this.notebook.nodes.length > 1
      ? "It holds this position alone; to share the moves, use Save PGN."
      : "";
  }

  /** @param {"pushState" | "replaceState"} way */
  #keepPlace(way) {
    if (this.screen.hidden || !this.#isLoaded) return;
    const { id, nodes } = this.notebook.analysis;
    const path = this.alone.checked ? this.#subject : this.desk.path;
    /** @type {Place} */
    const place = { id, fen: nodes[0].fen, moves: path.slice(1).map(({ move }) => move) };
    const isKept = location.hash === this.#address && JSON.stringify(history.state) === JSON.stringify(place);
    if (!isKept) history[way](place, "", this.#address);
    choose("analyse.place", JSON.stringify(place));
  }

  /**
   * @param {string} text
   * @param {HTMLElement} field
   * @param {Watch} watch
   */
  async #enter(text, field, watch) {
    if (/^(\d+\.+\s*)?[^\s/]{1,12}$/.test(text) && text !== "startpos" && !/^1\.\s/.test(text)) {
      const { exercise } = this.coach;
      if (exercise?.isOver) return;
      return this.onMove(await frameAfter(queryOf(exercise?.turn.path ?? this.desk.path), text, watch));
    }
    const pasted = await readPaste(text, watch).catch((error) => this.#playOn(text, error, watch));
    if (!pasted) return;
    const { analysis, remark } = pasted;
    await Notebook.keep(analysis);
    const moves = lineThrough(analysis.nodes, 0).map(({ move }) => move);
    await this.#load(analysis, moves.slice(1), true, watch);
    field.blur();
    if (remark) this.reading.note(remark);
  }

  /**
   * Takes a text as moves from the position shown.
   * @param {string} text
   * @param {unknown} refusal What was said of it as a position or a game, which stands if it is no such moves
   * @param {Watch} watch
   */
  async #playOn(text, refusal, watch) {
    const [{ path, frame }, moves] = [this.desk, text.split(/\s+/).filter((word) => !/^\d*\.*$/.test(word))];
    const line = this.alone.checked
      ? undefined
      : await ask("line", { fen: frame.fen, moves }, watch).catch(() => undefined);
    if (!line) throw refusal;
    const longer = [...path, ...line.frames.slice(1)];
    this.notebook.add(longer);
    this.desk.go(longer);
    this.#refresh();
  }

  /** @param {Watch} watch */
  async #openGame(watch) {
    const blank = await analysisOfPosition({ fen: START, moves: [] }, watch);
    await this.#load({ ...blank, id: freshId(), title: "A game played on the board" }, [], true, watch);
  }

  /** @param {string} fen */
  #openPosition(fen) {
    this.reading.run("Reading", async (watch) => {
      const analysis = await analysisOfPosition({ fen, moves: [] }, watch);
      await Notebook.keep(analysis);
      await this.#load(analysis, [], true, watch);
    });
  }

  /**
   * @param {Analysis} analysis
   * @param {Place["moves"] | undefined} moves Where to show it; by default, as its thumbnail does
   * @param {boolean} isNew Whether the browser's Back is to lead to what was shown before
   * @param {Watch} watch
   */
  async #load(analysis, moves, isNew, watch) {
    await this.notebook.open(analysis, watch);
    const [start, ...line] = lineThrough(analysis.nodes, 0);
    const isPosition = analysis.id === start.fen;
    const wanted = moves ?? (isPosition ? [] : line.map(({ move }) => move));
    let path = /** @type {Frame[]} */ (this.notebook.pathOf(wanted));
    // A line of an answer is not in the tree.
    if (path.length <= wanted.length && wanted.every(Boolean)) {
      path = (await ask("line", { fen: start.fen, moves: wanted }, watch).catch(() => ({ frames: path })))
        .frames;
    }
    watch.signal?.throwIfAborted();
    if (isNew && !isPosition && this.alone.checked) {
      this.alone.checked = false;
      choose("alone", "false");
      toast("“Solve it myself” is now off, so that the game is shown.");
    }
    this.#isLoaded = true;
    this.setup.close();
    this.desk.load(path, this.alone.checked ? undefined : start.fen.includes(" w "));
    this.#refresh();
    if (isNew) this.#keepPlace("pushState");
  }

  #leaveSetup() {
    this.reading.cancel();
    this.setup.close();
    this.#refresh();
  }

  /** @param {boolean} isTried Whether the last move has just been made, and is to be judged */
  #refresh(isTried = false) {
    const path = (this.#subject = this.desk.path);
    this.screen.classList.toggle("alone", this.alone.checked);
    this.coach.exercise = undefined;
    this.desk.line = path;
    this.desk.dismiss();
    this.#gauge(undefined);
    if (!this.reading.isBusy) this.reading.cancel();
    this.onShow();
    find(this.screen, "[name=deeper]").hidden = true;
    find(this.screen, "[name=retry]").hidden = false;
    this.task.run(this.alone.checked ? "Setting the task" : "Analysing", async (watch) => {
      if (this.alone.checked) await this.#pose(path, watch);
      else await Promise.all([isTried && this.#judge(path, watch), this.#analyse(path, false, watch)]);
      find(this.screen, "[name=retry]").hidden = true;
    });
  }

  /**
   * @param {Frame[]} path
   * @param {Watch} watch
   */
  async #judge(path, watch) {
    const lead = path.slice(0, -1);
    const { grade, view } = await ask(
      "why",
      { ...queryOf(lead), move: path[lead.length].move, view: true },
      watch,
    );
    const element = this.desk.append(view, lead, "beside");
    element.dataset.kind = grade;
    element.classList.add("tried");
    this.desk.answer.prepend(element);
  }

  /**
   * @param {Frame[]} path
   * @param {boolean} isDeep
   * @param {Watch} watch
   */
  async #analyse(path, isDeep, watch) {
    const query = { ...queryOf(path), view: true };
    const nodes = isDeep ? (await ask("status", null, watch)).limits.nodes : undefined;
    const { view, stop } = await ask("solve", { ...query, nodes }, watch);
    if (isDeep) this.desk.dismiss();
    this.desk.append(view, path, "leading");
    this.#gauge(view.standing);
    find(this.screen, "[name=deeper]").hidden = isDeep || !["nodes", "quiet"].includes(stop);
    // Nothing is a threat beside a mate of one's own, or a check.
    if (view.standing?.proved || path[path.length - 1].check) return;
    const threat = await ask("threat", query, watch);
    if (!threat.threat) return;
    const element = this.desk.append(threat.view, path, "folded");
    element.classList.add("threat");
    find(this.desk.answer, ".leading").before(element);
  }

  /**
   * @param {Frame[]} path
   * @param {Watch} watch
   */
  async #pose(path, watch) {
    this.coach.tell({ state: "loading", title: "Solve it yourself", detail: "" });
    const { status, pv = [] } = await ask("solve", queryOf(path), watch);
    if (status === "game-over")
      return this.coach.tell({ state: "none", title: "The game is over", detail: "" });
    const exercise = new Exercise({ line: pv, bm: [], am: [] }, this.desk, () =>
      this.coach.tell(exercise.verdict),
    );
    this.coach.exercise = exercise;
    this.coach.tell(exercise.verdict);
  }

  /** @param {Standing | undefined} standing */
  #gauge(standing) {
    const row = find(this.screen, ".standing");
    if (standing) find(row, ".gauge").style.setProperty("--white", `${50 + 50 * standing.chance}%`);
    const ground = standing && make("span", { class: "ground" }, standing.proved ? "proved" : "opinion");
    find(row, "p").replaceChildren(make("b", {}, standing?.words ?? ""), " ", ground ?? "");
    row.dataset.proved = String(standing?.proved ?? "");
  }

  /** @param {Watch} watch */
  async #review(watch) {
    const { games } = await ask("read", new Blob([pgnOf(this.notebook.analysis)]), watch);
    location.hash = `review?game=${(await addGames(games)).ids[0]}`;
  }

  /**
   * @param {string} text
   * @param {string} what
   * @param {string} remark
   */
  async #copy(text, what, remark = "") {
    try {
      await navigator.clipboard.writeText(text);
      toast(`The ${what} is copied. ${remark}`.trim());
    } catch {
      // A page that came over plain HTTP from another machine has no clipboard.
      prompt(`Copy the ${what}. ${remark}`.trim(), text);
    }
  }
}

/** @returns {Place | undefined} */
function lastPlace() {
  const place = valueOf(setting("analyse.place"));
  return fields({ id: text, fen: text, moves: listOf(maybe(text)) })(place) ? place : undefined;
}
