// The Patterns screen: rules beside a board, checked and matched as they are typed.
import { ask } from "./api.js";
import { Desk, queryOf } from "./desk.js";
import { button, find, findAs, make } from "./dom.js";
import { Editor } from "./editor.js";
import { download, keep, onFile, recall } from "./files.js";
import { Task, withCode } from "./task.js";

/** @import { Match, Notice, Watch } from "./api.js" */

/** What the server calls the text of the editor. */
const FILE = "editor";
/** The rules are checked once the typing has paused for so long. */
const PAUSE_MILLIS = 250;

export class Patterns {
  #isOpen = false;
  #timer = 0;
  /** @type {string[]} The positions in the rules' examples */
  #examples = [];

  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.screen = screen;
    this.task = new Task(find(screen, ".task"));
    /** Checking goes on beside solving, and has its own place for a refusal. */
    this.checking = new Task(make("div", { class: "task" }));
    find(screen, ".notices").after(this.checking.element);
    this.desk = new Desk(screen, this);
    this.editor = new Editor(find(screen, ".editor"), () => this.#edited());
    this.fen = findAs(screen, "[name=fen]", HTMLInputElement);
    this.example = findAs(screen, "[name=example]", HTMLSelectElement);
    this.example.addEventListener("change", () => this.#show(this.example.value));
    this.fen.addEventListener("change", () => this.#show(this.fen.value));
    find(screen, "form").addEventListener("submit", (event) => event.preventDefault());
    find(screen, "[name=solve]").addEventListener("click", () => this.#solve());
    find(screen, "[name=save]").addEventListener("click", () => download("rules.pat", this.editor.text));
    onFile(findAs(screen, "[type=file]", HTMLInputElement), screen, (file) =>
      this.task.run("Reading", async () => this.#start(await file.text())),
    );
  }

  open() {
    if (this.#isOpen) return;
    this.task.run("Loading", async (watch) => {
      this.#start(recall("rules") || (await ask("template", { name: "MyIdea" }, watch)).rules);
      this.#isOpen = true;
    });
  }

  /** @param {string} key */
  press(key) {
    return this.desk.press(key);
  }

  /** @param {import("./board.js").Frame} frame */
  onMove(frame) {
    this.desk.dismiss();
    this.desk.play(frame);
  }

  onShow() {
    const { fen } = this.desk.frame;
    this.fen.value = fen;
    this.example.value = this.#examples.find((it) => it.split(" ")[0] === fen.split(" ")[0]) ?? "";
    this.#checkAfter(0);
  }

  /** @param {string} rules */
  #start(rules) {
    this.editor.text = rules;
    this.#edited();
    if (this.#examples.length) this.#show(this.#examples[0]);
  }

  #edited() {
    const rules = this.editor.text;
    keep("rules", rules);
    this.#examples = [...new Set([...rules.matchAll(/^\s*example\s+"([^"]+)"/gm)].map(([, fen]) => fen))];
    const chosen = this.example.value;
    const options = this.#examples.map(
      (fen, index) => new Option(`Example ${index + 1}`, fen, false, fen === chosen),
    );
    this.example.replaceChildren(new Option("Examples", ""), ...options);
    // An answer from the rules as they were would mislead.
    this.task.cancel();
    this.desk.dismiss();
    this.#checkAfter(PAUSE_MILLIS);
  }

  /** @param {string} fen */
  #show(fen) {
    if (fen)
      this.task.run("Reading", async (watch) => this.desk.load((await ask("line", { fen }, watch)).frames));
  }

  /** @param {number} millis */
  #checkAfter(millis) {
    clearTimeout(this.#timer);
    this.checking.cancel();
    this.#timer = window.setTimeout(
      () => this.checking.run("Checking", (watch) => this.#check(watch)),
      millis,
    );
  }

  /** @param {Watch} watch */
  async #check(watch) {
    const request = { ...queryOf(this.desk.path), rules: this.editor.text };
    const { errors, notices, failures, matches } = await ask("patterns", request, watch);
    const all = [...failures, ...notices];
    this.editor.underline(all.filter(({ place }) => place?.file === FILE));
    const items = all.map((notice) => this.#notice(notice));
    const sound = make("li", { class: "sound" }, "No errors, and no example fails.");
    find(this.screen, ".notices").replaceChildren(...(items.length ? items : [sound]));
    find(this.screen, "[name=solve]").toggleAttribute("disabled", errors > 0);
    find(this.screen, ".matches").replaceChildren(...matches.map(matchOf));
    const squares = new Set(matches.flatMap(({ squares }) => squares));
    this.desk.draw({ marks: [...squares].map((square) => ({ square, tint: "ours" })) });
  }

  /** @param {Notice} notice */
  #notice({ is_warning, message, place, notes, help }) {
    const link =
      place?.file === FILE &&
      button({ class: "link" }, () => this.editor.select(place), `Line ${place.line}`);
    const where = link || (place ? `${place.file}:${place.line}` : "");
    const more = make("p", { class: "note" }, ...withCode([...notes, help ?? ""].join("\n")));
    return make("li", { class: is_warning ? "warning" : "error" }, where, " ", ...withCode(message), more);
  }

  #solve() {
    const lead = this.desk.path;
    this.task.run("Solving", async (watch) => {
      const { view, proposed } = await ask(
        "solve",
        { ...queryOf(lead), rules: this.editor.text, view: true },
        watch,
      );
      this.desk.present(view, lead);
      if (proposed) this.task.note(`The move was put forward by \`${proposed.rule}\``);
      this.desk.answer.scrollIntoView({ block: "nearest" });
    });
  }
}

/** @param {Match} match */
function matchOf({ is_match, text }) {
  const [heading, ...rest] = text.split("\n");
  return make("pre", { class: is_match ? "matched" : "" }, make("b", {}, heading), "\n", rest.join("\n"));
}
