// The Analyse screen: any position, its solution, and the verdict on any move.
import { Refusal, ask, frameAfter } from "./api.js";
import { Desk, queryOf } from "./desk.js";
import { find, findAs } from "./dom.js";
import { keep, recall } from "./files.js";
import { Hints } from "./hints.js";
import { MoveList } from "./moves.js";
import { Setup } from "./setup.js";
import { Task } from "./task.js";

/** @import { Watch } from "./api.js" */
/** @import { Frame } from "./board.js" */

/** Win at Chess, 1. */
const FIRST = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1";
/** Browsers limit how often the address may change. */
const ADDRESS_MILLIS = 150;

/** @type {(fen: string) => string} */
export const addressOf = (fen) => `#analyse?fen=${fen.replaceAll(" ", "_")}`;

export class Analyse {
  #isLoaded = false;
  #addressTimer = 0;

  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.screen = screen;
    this.task = new Task(find(screen, ".task"));
    this.desk = new Desk(screen, this);
    this.hints = new Hints(this.desk);
    this.moves = new MoveList(find(screen, ".moves"), (ply) => {
      this.desk.go(this.desk.line.slice(0, ply + 2));
      this.onStep();
    });
    this.setup = new Setup(findAs(screen, ".setup", HTMLFormElement), this.desk, (fen) =>
      this.#leaveSetup(fen),
    );
    this.auto = findAs(screen, "[name=auto]", HTMLInputElement);
    this.auto.checked = recall("auto") !== "false";
    this.deeper = find(screen, "[name=deeper]");
    this.#listen();
  }

  #listen() {
    const [form, field] = [find(this.screen, ".paste"), findAs(this.screen, "textarea", HTMLTextAreaElement)];
    const enter = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (field.value.trim()) this.task.run("Reading", (watch) => this.#enter(field, watch));
    };
    form.addEventListener("submit", enter);
    field.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && enter(event));
    field.addEventListener("input", (event) => {
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") enter(event);
    });
    const actions = {
      solve: () => this.#solve(false),
      deeper: () => this.#solve(true),
      hint: () => this.#run("Looking for a hint", (watch) => this.hints.next([], watch)),
      threat: () => this.#threat(),
      setup: () => this.#openSetup(),
      auto: () => {
        keep("auto", String(this.auto.checked));
        this.#refresh();
      },
    };
    for (const [name, action] of Object.entries(actions)) {
      find(this.screen, `[name=${name}]`).addEventListener("click", action);
    }
  }

  /** @param {URLSearchParams} parameters */
  open(parameters) {
    const fen = parameters.get("fen") ?? (this.#isLoaded ? undefined : FIRST);
    if (fen === undefined) return this.onShow();
    this.task.run("Reading", async (watch) => this.#load((await ask("line", { fen }, watch)).frames));
  }

  /** @param {string} key */
  press(key) {
    return !this.setup.isOpen && this.desk.press(key);
  }

  /** @param {Frame} frame */
  onMove(frame) {
    const lead = this.desk.path;
    this.desk.dismiss();
    this.desk.play(frame);
    this.#run(`Trying ${frame.label}`, async (watch) => {
      const { view } = await ask("why", { ...queryOf(lead), move: frame.move, view: true }, watch);
      this.desk.present(view, lead);
    });
  }

  onStep() {
    if (this.desk.step === undefined) this.#refresh();
  }

  onShow() {
    const { line, path, frame, isOnLine } = this.desk;
    if (this.moves.line !== line) this.moves.list(line);
    this.moves.mark(isOnLine ? path.length - 2 : -1);
    findAs(this.screen, "[name=fen]", HTMLInputElement).value = frame.fen;
    this.deeper.hidden = true;
    clearTimeout(this.#addressTimer);
    this.#addressTimer = window.setTimeout(() => {
      if (!this.screen.hidden) history.replaceState(null, "", addressOf(frame.fen));
    }, ADDRESS_MILLIS);
  }

  /**
   * @param {HTMLTextAreaElement} field
   * @param {Watch} watch
   */
  async #enter(field, watch) {
    const text = field.value.trim();
    if (/^[^\s/]{1,12}$/.test(text) && text !== "startpos") {
      this.onMove(await frameAfter(queryOf(this.desk.path), text, watch));
    } else {
      const frames = await this.#read(text, watch);
      history.pushState(null, "", addressOf(frames[frames.length - 1].fen));
      this.#load(frames);
      field.blur();
    }
    field.value = "";
  }

  /**
   * @param {string} text
   * @param {Watch} watch
   */
  async #read(text, watch) {
    if (/^https?:\S+$/.test(text) && text.split(/\/|%2F/i).length < 10) {
      throw new Refusal("that link holds no position, and the app fetches nothing; paste the PGN or the FEN");
    }
    if (/^(?!\d+\.|\[)[^\n,]*$/.test(text)) return (await ask("line", { fen: text }, watch)).frames;
    const { games, puzzles, refused } = await ask("read", new Blob([text]), watch);
    if (games.length) return (await ask("line", { pgn: games[0].pgn }, watch)).frames;
    if (!puzzles.length) throw new Refusal(refused.at(0)?.error ?? "that is not a position or a game");
    return (await ask("line", { fen: puzzles[0].fen, moves: puzzles[0].moves }, watch)).frames;
  }

  /** @param {Frame[]} frames */
  #load(frames) {
    this.#isLoaded = true;
    this.setup.close();
    this.desk.load(frames);
    this.#refresh();
  }

  #refresh() {
    this.task.cancel();
    this.hints.forget();
    this.desk.dismiss();
    if (this.auto.checked) this.#solve(false);
  }

  /**
   * @param {string} label
   * @param {(watch: Watch) => Promise<unknown>} work
   */
  #run(label, work) {
    this.deeper.hidden = true;
    this.task.run(label, work);
  }

  /** @param {boolean} isDeep */
  #solve(isDeep) {
    const lead = this.desk.path;
    this.#run("Solving", async (watch) => {
      const nodes = isDeep ? (await ask("status", null, watch)).limits.nodes : undefined;
      const { view, stop } = await ask("solve", { ...queryOf(lead), nodes, view: true }, watch);
      this.desk.present(view, lead);
      this.deeper.hidden = isDeep || !["nodes", "quiet"].includes(stop);
    });
  }

  #threat() {
    const lead = this.desk.path;
    this.#run("Looking for a threat", async (watch) => {
      this.desk.present((await ask("threat", { ...queryOf(lead), view: true }, watch)).view, lead);
    });
  }

  #openSetup() {
    this.task.cancel();
    this.desk.dismiss();
    this.setup.open();
    this.setup.brushes[0].focus({ focusVisible: false });
  }

  /** @param {string | undefined} fen */
  #leaveSetup(fen) {
    if (fen === undefined) {
      this.setup.close();
      this.#refresh();
    } else {
      this.task.run("Reading", async (watch) => this.#load((await ask("line", { fen }, watch)).frames));
    }
  }
}
