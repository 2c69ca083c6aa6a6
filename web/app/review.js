// The Review screen: a game with its errors marked, each beside the better move.
import { ask } from "./api.js";
import { isWhiteToMove } from "./board.js";
import { Desk, queryOf } from "./desk.js";
import { button, counted, find, findAs, make } from "./dom.js";
import { onFile, readFile } from "./files.js";
import { Graph } from "./graph.js";
import { MoveList } from "./moves.js";
import { Task } from "./task.js";

/** @import { Moment, Puzzle, Reviewed } from "./api.js" */

const GRADES = { blunder: "blunders", mistake: "mistakes", inaccuracy: "inaccuracies" };

/**
 * A review's moments. Those at a move that deserves a `!` are of the kind `praised`.
 * @param {Reviewed} review
 */
function withPraise({ moments, moves }) {
  const praised = new Set(moves.filter(({ praise }) => praise).map(({ ply }) => ply));
  return moments.map((moment) =>
    moment.kind === "found" && praised.has(moment.ply) ? { ...moment, kind: "praised" } : moment,
  );
}

export class Review {
  /** @type {{title: string, pgn: string}[]} */
  #games = [];
  /** @type {Map<number, Moment>} By ply */
  #moments = new Map();
  /** @type {Moment | undefined} */
  #shown;

  /**
   * @param {HTMLElement} screen
   * @param {(puzzles: Puzzle[]) => unknown} practise
   */
  constructor(screen, practise) {
    this.screen = screen;
    this.practise = practise;
    this.task = new Task(find(screen, ".task"));
    this.desk = new Desk(screen, this);
    this.moves = new MoveList(find(screen, ".moves"), (ply) => this.#chooseMove(ply));
    this.graph = new Graph(find(screen, ".graph"), (ply) => this.#goTo(ply));
    this.picker = findAs(screen, "[name=game]", HTMLSelectElement);
    this.picker.addEventListener("change", () => this.#review());
    onFile(findAs(screen, "[type=file]", HTMLInputElement), screen, (file) => this.#read(file));
    find(screen, ".welcome form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#read(new Blob([findAs(screen, "textarea", HTMLTextAreaElement).value]));
    });
    document.addEventListener("paste", ({ target, clipboardData }) => {
      const text =
        screen.hidden || target instanceof HTMLTextAreaElement ? "" : clipboardData?.getData("text");
      if (text) this.#read(new Blob([text]));
    });
    this.#button("again").addEventListener("click", () => this.#review());
    this.#button("previous").addEventListener("click", () => this.press("p"));
    this.#button("next").addEventListener("click", () => this.press("n"));
    this.#button("retry").addEventListener("click", () => this.#shown && this.#retry([this.#shown]));
  }

  /** @param {string} key */
  press(key) {
    if (key !== "n" && key !== "p") return this.desk.press(key);
    const error = this.#neighbour(key);
    if (error) this.#goTo(error.ply);
    return error !== undefined;
  }

  mayMove() {
    return this.#games.length > 0 && this.#button("again").hidden === true;
  }

  /** @param {import("./board.js").Frame} frame */
  onMove(frame) {
    const lead = this.desk.path;
    this.#shown = undefined;
    this.desk.dismiss();
    this.desk.go([...lead, frame]);
    this.task.run(`Trying ${frame.label}`, async (watch) => {
      const { view } = await ask("why", { ...queryOf(lead), move: frame.move, view: true }, watch);
      this.desk.present(view, lead);
    });
  }

  /** An error stays while its move is on the board, though the next move may be a moment of its own. */
  onStep() {
    const { desk } = this;
    const here = desk.isOnLine ? this.#moments.get(desk.path.length - 1) : undefined;
    if (here) {
      this.#shown = here;
      desk.present(here.view, desk.path);
    } else if (desk.step === undefined) {
      this.#shown = undefined;
      desk.dismiss();
    }
    this.onShow();
  }

  onShow() {
    const { path, isOnLine, step } = this.desk;
    const shown = this.#shown;
    const ply = shown && (step === 0 || !isOnLine) ? shown.ply : path.length - 2;
    this.moves.mark(shown || isOnLine ? ply : -1);
    this.graph.mark(Math.min(ply + 1, this.desk.line.length - 1));
    const badge = shown && make("span", { class: "badge", "data-kind": shown.kind }, shown.kind);
    find(this.screen, ".moment .label").replaceChildren(
      badge ?? "",
      " ",
      make("span", { class: "caption" }, shown?.caption ?? ""),
    );
    this.#button("retry").hidden = !shown || !(shown.kind in GRADES);
    this.#button("previous").ariaDisabled = String(!this.#neighbour("p"));
    this.#button("next").ariaDisabled = String(!this.#neighbour("n"));
  }

  /** @param {string} name */
  #button(name) {
    return find(this.screen, `button[name=${name}]`);
  }

  get #errors() {
    return [...this.#moments.values()].filter(({ kind }) => kind in GRADES);
  }

  /** @param {"n" | "p"} key */
  #neighbour(key) {
    const now = this.#shown?.ply ?? this.desk.path.length - 1.5;
    return key === "n"
      ? this.#errors.find(({ ply }) => ply > now)
      : this.#errors.findLast(({ ply }) => ply < now);
  }

  /**
   * A marked move is shown from the position before it, where the better one can be drawn beside it.
   * @param {number} ply
   */
  #chooseMove(ply) {
    if (this.#moments.has(ply)) return this.#goTo(ply);
    this.#shown = undefined;
    this.desk.dismiss();
    this.desk.go(this.desk.line.slice(0, ply + 2));
  }

  /** @param {number} ply */
  #goTo(ply) {
    this.desk.go(this.desk.line.slice(0, ply + 1));
    this.onStep();
    // On a phone the words are below the fold.
    if (this.#shown) find(this.screen, ".moment").scrollIntoView({ block: "start" });
  }

  /** @param {Blob} file */
  #read(file) {
    this.task.run("Reading", async (watch) => {
      const { games, remark } = await readFile(file, "games", watch);
      this.#games = games;
      this.picker.replaceChildren(
        ...games.map(({ title }, index) => make("option", {}, `${index + 1}. ${title}`)),
      );
      this.picker.hidden = false;
      find(this.screen, ".welcome").hidden = true;
      this.#review();
      if (remark) this.task.note(remark);
    });
  }

  #review() {
    const { pgn } = this.#games[this.picker.selectedIndex];
    this.#setMoments([]);
    this.graph.element.hidden = true;
    this.#button("again").hidden = false;
    this.task.run("Reviewing", async (watch) => {
      this.desk.load((await ask("line", { pgn }, watch)).frames, 0);
      this.moves.list(this.desk.line);
      const review = await ask("annotate", { pgn, view: true }, watch);
      this.#button("again").hidden = true;
      this.#setMoments(withPraise(review));
      const name = (/** @type {Moment} */ { ply, kind }) => `${this.desk.line[ply + 1].label}, ${kind}`;
      this.graph.draw(
        review.chances,
        this.#errors.map((error) => ({ ...error, name: name(error) })),
      );
      find(this.screen, ".tally").append(
        review.story && make("p", { class: "story" }, review.story),
        this.#tally("White", review.accuracy.white),
        this.#tally("Black", review.accuracy.black),
      );
      this.onStep();
    });
  }

  /** @param {Moment[]} moments */
  #setMoments(moments) {
    this.#moments = new Map(moments.map((moment) => [moment.ply, moment]));
    this.#shown = undefined;
    this.desk.dismiss();
    this.moves.list(this.desk.line, this.#moments);
    find(this.screen, ".moment").hidden = moments.length === 0;
    find(this.screen, ".tally").replaceChildren();
  }

  /**
   * @param {"White" | "Black"} side
   * @param {number | null} accuracy
   */
  #tally(side, accuracy) {
    const own = this.#errors.filter(
      ({ ply }) => isWhiteToMove(this.desk.line[ply].fen) === (side === "White"),
    );
    const counts = Object.entries(GRADES).flatMap(([grade, plural]) => {
      const count = own.filter(({ kind }) => kind === grade).length;
      return count === 0 ? [] : `${count} ${count === 1 ? grade : plural}`;
    });
    const words = make(
      "p",
      { class: "wide" },
      make("b", {}, side),
      ": ",
      counts.join(", ") || "no error found",
      accuracy === null ? "" : `; accuracy ${accuracy}%`,
    );
    const name = `Retry ${side}'s ${counted(own.length, "error")}`;
    const retry = own.length ? button({ "aria-label": name }, () => this.#retry(own), "Retry") : "";
    return make("div", { class: "row" }, words, retry);
  }

  /** @param {Moment[]} errors */
  #retry(errors) {
    const { line } = this.desk;
    const puzzles = errors.map(({ ply, better }) => ({
      ...queryOf(line.slice(0, ply + 1)),
      line: better,
      bm: [],
      am: [String(line[ply + 1].move)],
      id: `${this.#games[this.picker.selectedIndex].title}: instead of ${line[ply + 1].label}`,
      themes: [],
      rating: null,
    }));
    this.practise(puzzles);
  }
}
