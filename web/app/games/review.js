// The Review screen: one game from its player's side, with its story, and each error beside the better move.
import { addressOf } from "../analyse/address.js";
import { analysisOfGame } from "../analyse/paste.js";
import { Refusal, ask } from "../api.js";
import { isWhiteToMove } from "../board.js";
import { Desk, isStartOf, queryOf } from "../board/desk.js";
import { Notebook } from "../board/notebook.js";
import { lineThrough } from "../board/tree.js";
import { button, counted, find, findAs, make } from "../dom.js";
import { exercisesOf } from "../me/tally.js";
import { store } from "../store/store.js";
import { Task } from "../task.js";
import { Graph } from "./graph.js";
import {
  NAMELESS,
  SIDES,
  choosePlayer,
  games,
  nameOf,
  pairingOf,
  placed,
  player,
  sideOf,
} from "./library.js";
import { GRADES, countsOf, resultOf } from "./marks.js";
import { review, reviewer } from "./reviewer.js";

/** @import { Lesson, Moment, Puzzle, Side, Watch } from "../api.js" */
/** @import { Frame } from "../board.js" */
/** @import { Game, Review as Stored } from "../store/kinds.js" */

/** Browsers limit how often the address may change. */
const ADDRESS_MILLIS = 150;

export class Review {
  /** @type {Game | undefined} */
  #game;
  /** @type {Frame[]} The moves that were played */
  #line = [];
  /** @type {Stored | undefined} */
  #review;
  /** @type {Moment | undefined} */
  #shown;
  #addressTimer = 0;

  /**
   * @param {HTMLElement} screen
   * @param {(puzzles: Puzzle[]) => unknown} practise
   */
  constructor(screen, practise) {
    this.screen = screen;
    this.practise = practise;
    this.task = new Task(find(screen, ".task"));
    /** The review goes on while moves are tried. */
    this.loading = new Task(find(screen, ".task.reading"));
    this.desk = new Desk(screen, this);
    this.notebook = new Notebook(screen, this.desk, (path) => this.#choose(path));
    this.graph = new Graph(find(screen, ".graph"), (ply) => this.#goTo(ply));
    const actions = {
      again: () => this.loading.run("Reviewing", (watch) => this.#loadReview(true, watch)),
      summary: () => this.#goTo(0, false),
      previous: () => this.press("p"),
      next: () => this.press("n"),
      retry: () => this.#retry(this.#lessons.filter(({ ply }) => ply === this.#shown?.ply)),
    };
    for (const [name, action] of Object.entries(actions))
      this.#button(name).addEventListener("click", action);
  }

  /** @param {URLSearchParams} parameters */
  open(parameters) {
    const id = (reviewer.open = parameters.get("game") ?? "");
    this.#game = this.#review = this.#shown = undefined;
    this.task.cancel();
    this.screen.classList.add("bare");
    this.loading.run("Reviewing", async (watch) => {
      await games.ready();
      const game = games.get(id);
      if (!game)
        throw new Refusal("that game is not in this browser; choose one under Games, or add it there");
      const analysis = await analysisOfGame(game, watch);
      await this.notebook.open(analysis, watch);
      [this.#game, this.#line] = [game, lineThrough(analysis.nodes, 0)];
      this.notebook.annotate(this.#line, new Map());
      this.screen.classList.remove("bare");
      const at = (/** @type {string} */ name) => this.#line.slice(0, Number(parameters.get(name)) + 1 || 1);
      const path = parameters.has("moment")
        ? at("moment")
        : history.state
          ? this.notebook.pathOf(history.state)
          : at("ply");
      this.desk.load(path, this.#side !== "black");
      this.#describe();
      await this.#loadReview(false, watch);
      if (parameters.has("moment") && this.desk.path === path) this.onStep();
    });
  }

  close() {
    this.loading.cancel();
    reviewer.open = undefined;
    reviewer.wake();
  }

  /**
   * @param {boolean} isAnew
   * @param {Watch} watch
   */
  async #loadReview(isAnew, watch) {
    const game = this.#game;
    if (!game) return;
    if (isAnew || !(await store.get("reviews", game.id))) await review(game, watch);
    const [stored] = await Promise.all([store.get("reviews", game.id), games.ready()]);
    watch.signal?.throwIfAborted();
    [this.#game, this.#review] = [games.get(game.id) ?? game, stored];
    this.notebook.annotate(this.#line, new Map(this.#moments.map(({ ply, kind }) => [ply, kind])));
    this.#describe();
  }

  /** @param {string} key */
  press(key) {
    if (key !== "n" && key !== "p") return this.desk.press(key) || this.notebook.press(key);
    const moment = this.#neighbour(key);
    if (moment) this.#goTo(moment.ply);
    return moment !== undefined;
  }

  /** @param {Frame[]} path */
  lineFrom(path) {
    return isStartOf(path, this.#line) ? this.#line : this.notebook.lineFrom(path);
  }

  mayMove() {
    return this.#game !== undefined;
  }

  /** @param {Frame} frame */
  onMove(frame) {
    const path = [...this.desk.path, frame];
    this.notebook.add(path);
    this.#judge(path);
  }

  /** An error stays while its move is on the board, though the next move may be a moment of its own. */
  onStep() {
    const { desk } = this;
    const here =
      isStartOf(desk.path, this.#line) && this.#moments.find(({ ply }) => ply === desk.path.length - 1);
    if (here) {
      this.task.cancel();
      this.#shown = here;
      desk.present(here.view, desk.path).dataset.kind = here.kind;
    } else if (desk.step === undefined) {
      this.#dismiss();
    }
    this.onShow();
  }

  onShow() {
    const { path, step, frame } = this.desk;
    const [shown, isPlayed] = [this.#shown, isStartOf(path, this.#line)];
    const marked = shown && (step === 0 || !isPlayed) ? this.#line.slice(0, shown.ply + 2) : path;
    this.notebook.mark(marked);
    this.graph.mark(Math.min(marked.length, this.#line.length) - 1);
    this.#button("retry").hidden = !shown || !(shown.kind in GRADES);
    this.#button("summary").hidden = !this.desk.answer.hasChildNodes();
    this.#button("next").textContent = this.desk.answer.hasChildNodes() ? "Next" : "Next key moment";
    this.#button("previous").ariaDisabled = String(!this.#neighbour("p"));
    this.#button("next").ariaDisabled = String(!this.#neighbour("n"));
    findAs(this.screen, "a.analyse", HTMLAnchorElement).href = addressOf(frame.fen, false);
    clearTimeout(this.#addressTimer);
    this.#addressTimer = window.setTimeout(() => {
      if (this.screen.hidden || !this.#game || !this.#review) return;
      const address = `#review?game=${encodeURIComponent(this.#game.id)}${shown ? `&moment=${shown.ply}` : ""}`;
      history.replaceState(
        path.slice(1).map(({ move }) => move),
        "",
        address,
      );
    }, ADDRESS_MILLIS);
  }

  /** @param {string} name */
  #button(name) {
    return find(this.screen, `button[name=${name}]`);
  }

  get #side() {
    return this.#game && sideOf(this.#game, player());
  }

  get #moments() {
    return this.#review?.moments.filter(({ ply }) => this.#line[ply + 1]) ?? [];
  }

  get #lessons() {
    return this.#game?.summary?.lessons ?? [];
  }

  /** The errors and the praised moves: the player's own, or the other side's too if there are none. */
  get #highlights() {
    const [side, all] = [
      this.#side,
      this.#moments.filter(({ kind }) => kind in GRADES || kind === "praised"),
    ];
    const own = all.filter(({ ply }) => side === (isWhiteToMove(this.#line[ply].fen) ? "white" : "black"));
    return own.length ? own : all;
  }

  /** @param {"n" | "p"} key */
  #neighbour(key) {
    const now = this.#shown?.ply ?? this.desk.path.length - 1.5;
    const all = this.#highlights;
    return key === "n" ? all.find(({ ply }) => ply > now) : all.findLast(({ ply }) => ply < now);
  }

  #dismiss() {
    this.task.cancel();
    this.#shown = undefined;
    this.desk.dismiss();
  }

  /**
   * A marked move is shown from the position before it, where the better one can be drawn beside it.
   * @param {Frame[]} path
   */
  #choose(path) {
    if (!isStartOf(path, this.#line)) return this.#judge(path);
    const isMarked = this.#moments.some(({ ply }) => ply === path.length - 2);
    this.#goTo(path.length - (isMarked ? 2 : 1), isMarked);
  }

  /** @param {Frame[]} path Its last move is judged. */
  #judge(path) {
    const [lead, { move, label }] = [path.slice(0, -1), path[path.length - 1]];
    this.#dismiss();
    this.desk.go(path);
    if (!move) return;
    this.task.run(`Trying ${label}`, async (watch) => {
      const { grade, view } = await ask("why", { ...queryOf(lead), move, view: true }, watch);
      this.desk.present(view, lead).dataset.kind = grade;
      this.onShow();
    });
  }

  /**
   * @param {number} ply
   * @param {boolean} tells Whether to tell of any moment there
   */
  #goTo(ply, tells = true) {
    this.#dismiss();
    this.desk.go(this.#line.slice(0, ply + 1));
    if (tells) this.onStep();
    // On a phone the words may be out of view.
    if (this.#shown || ply === 0) find(this.screen, ".panel").scrollTop = 0;
  }

  /** Draws the graph and the summary, as far as they are known. */
  #describe() {
    const [game, stored] = [this.#game, this.#review];
    const overview = find(this.screen, ".overview");
    const result = game && game.result !== "*" ? `, ${resultOf(game.result)}` : "";
    this.#button("again").textContent = stored ? "Review again" : "Review";
    this.graph.element.hidden = find(this.screen, ".moment").hidden = !stored;
    overview.replaceChildren();
    find(this.screen, ".pairing").textContent = game ? pairingOf(game) + result : "";
    if (!game || !stored) return;
    const marks = this.#moments.filter(({ kind }) => kind in GRADES || kind === "praised");
    const name = (/** @type {Moment} */ { ply, kind }) => `${this.#line[ply + 1].label}, ${kind}`;
    this.graph.draw(
      stored.chances,
      marks.map((mark) => ({ ...mark, name: name(mark) })),
    );
    const rows = this.#highlights.map(({ ply, kind, view }) => {
      const why = this.#lessons.find((lesson) => lesson.ply === ply)?.kind ?? "";
      const parts = [
        make("span", { class: "badge" }, kind),
        make("b", {}, view.title),
        make("span", { class: "note" }, why),
      ];
      return make(
        "li",
        { "data-kind": kind },
        button({}, () => this.#goTo(ply), ...parts),
      );
    });
    const sides = this.#side === "black" ? SIDES.toReversed() : SIDES;
    overview.append(
      make("p", { class: "explanation story" }, stored.story),
      make("div", { class: "tally" }, ...sides.map((side) => this.#tally(game, side))),
      make("ul", { class: "highlights" }, ...rows),
    );
    this.onShow();
  }

  /**
   * @param {Game} game
   * @param {Side} side
   */
  #tally(game, side) {
    const [own, accuracy] = [this.#lessons.filter((it) => it.side === side), game.summary?.accuracy[side]];
    const [name, counts] = [nameOf(game, side), countsOf(own).map(({ words }) => words)];
    const exercises = exercisesOf(own);
    const retry = button(
      { "aria-label": `Retry ${name}'s ${counted(exercises.length, "error")}` },
      () => this.#retry(exercises),
      "Retry",
    );
    const claim = button({ "aria-label": `I played ${side}` }, () => this.#claim(game, side), "That's me");
    const mayClaim = !this.#side || (game.claim !== null && this.#side !== side);
    const figure =
      typeof accuracy === "number" ? [make("strong", {}, `${Math.round(accuracy)}%`), " accuracy"] : [];
    return make(
      "div",
      { class: `player ${side}` },
      make("b", { class: "name" }, name),
      make(
        "div",
        { class: "row" },
        make("p", {}, ...figure),
        exercises.length ? retry : "",
        mayClaim ? claim : "",
      ),
      make("p", { class: "note" }, counts.join(", ") || "No error found"),
    );
  }

  /**
   * Counts a side of the game as the player's.
   * @param {Game} game
   * @param {Side} side
   */
  async #claim(game, side) {
    const claim = { player: player() ?? game[side].name ?? NAMELESS, side };
    choosePlayer(claim.player);
    await store.update("games", game.id, (old) => old && { ...old, claim });
    await games.ready();
    this.#game = { ...game, claim };
    this.desk.board.isFromWhite = side === "white";
    this.desk.draw();
    this.#describe();
  }

  /** @param {Lesson[]} lessons */
  #retry(lessons) {
    const game = this.#game;
    if (game) this.practise(lessons.map((lesson) => placed(lesson, game).puzzle));
  }
}
