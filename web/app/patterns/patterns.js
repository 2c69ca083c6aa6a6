// The Patterns screen: rules beside a board, checked and matched as they are typed.
import { Refusal, ask } from "../api.js";
import { Desk, queryOf } from "../board/desk.js";
import { Setup } from "../board/setup.js";
import { button, find, findAll, findAs, make } from "../dom.js";
import { download, onFiles } from "../files.js";
import { choose, setting } from "../store/settings.js";
import { valueOf } from "../store/shapes.js";
import { Task, withCode } from "../task.js";
import { Editor } from "./editor.js";
import { Folder } from "./folder.js";
import { Reference } from "./reference.js";

/** @import { Match, Notice, Watch } from "../api.js" */

/** What the server calls the text of the editor. */
const FILE = "editor";
/** The rules are checked once the typing has paused for so long. */
const PAUSE_MILLIS = 250;
/** No request takes more. */
const MOST_BYTES = 64 << 10;

export class Patterns {
  #timer = 0;
  /** @type {string[]} The positions in the rules' examples */
  #examples = [];

  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.screen = screen;
    this.task = new Task(find(screen, ".task"));
    /** Checking goes on beside solving, and has its own place for a refusal. */
    this.checking = new Task(find(screen, ".checking"));
    /** Nor does reading a file or the reference end when the board or the text changes. */
    this.filing = new Task(find(screen, ".filing"));
    this.looking = new Task(find(screen, ".looking"));
    this.desk = new Desk(screen, this);
    this.setup = new Setup(screen, this.desk, this.task, (fen) =>
      fen ? this.#show(fen) : this.setup.close(),
    );
    this.editor = new Editor(find(screen, ".editor"), () => {
      this.folder.edit({ text: this.editor.text });
      this.#edited();
    });
    this.folder = new Folder(
      (isOther) => this.#list(isOther),
      () => this.#create(false),
    );
    this.reference = new Reference(screen, {
      start: ({ name, starter }) =>
        this.#start(`my-${name.replace(/(?<=[a-z])(?=[A-Z])|_/g, "-").toLowerCase()}.pat`, starter),
      show: (fen) => this.#show(fen),
    });
    this.fen = findAs(screen, "[name=fen]", HTMLInputElement);
    this.example = findAs(screen, "[name=example]", HTMLSelectElement);
    this.file = findAs(screen, "[name=file]", HTMLSelectElement);
    this.#listen();
  }

  #listen() {
    const { screen, folder } = this;
    this.example.addEventListener("change", () => this.#show(this.example.value));
    this.fen.addEventListener("change", () => this.#show(this.fen.value));
    this.file.addEventListener("change", () => folder.open(this.file.value));
    find(screen, ".position").addEventListener("submit", (event) => event.preventDefault());
    const actions = {
      solve: () => this.#solve(),
      check: () => this.#checkAfter(0),
      setup: () => this.setup.open(),
      new: () => this.#create(true),
      save: () => download(folder.current?.name ?? "rules.pat", this.editor.text),
      rename: () => {
        const name = prompt("The file's name:", folder.current?.name)?.trim();
        if (name) folder.rename(name.replace(/(\.pat)?$/, ".pat"));
      },
      delete: () => folder.delete(),
    };
    for (const [name, action] of Object.entries(actions)) {
      find(screen, `button[name=${name}]`).addEventListener("click", action);
    }
    for (const tab of findAll(screen, ".tabs button")) tab.addEventListener("click", () => this.#turnTo(tab));
    onFiles(findAs(screen, "[type=file]", HTMLInputElement), screen, (files) =>
      this.filing.run("Reading", async () => {
        for (const file of files) await this.#start(file.name, await textOf(file));
      }),
    );
  }

  async open() {
    await this.folder.ready();
    if (!this.folder.current && !this.folder.openLast()) this.#create(false);
  }

  /** @param {string} key */
  press(key) {
    return this.desk.press(key);
  }

  /** @param {import("../board.js").Frame} frame */
  onMove(frame) {
    this.desk.dismiss();
    this.desk.line = [...this.desk.path, frame];
    this.desk.go(this.desk.line);
  }

  onShow() {
    const { fen } = this.desk.frame;
    this.fen.value = fen;
    this.example.value = this.#examples.find((it) => it.split(" ")[0] === fen.split(" ")[0]) ?? "";
    choose("rules.position", JSON.stringify({ file: this.folder.current?.id, fen }));
    this.#checkAfter(0);
  }

  /** @param {HTMLElement} chosen */
  #turnTo(chosen) {
    const tabs = findAll(this.screen, ".tabs button");
    for (const tab of tabs) {
      tab.ariaPressed = String(tab === chosen);
      find(this.screen, `#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
    }
    if (chosen !== tabs[0]) this.looking.run("Loading", (watch) => this.reference.load(watch));
  }

  /** @param {boolean} isKept */
  #create(isKept) {
    const before = this.editor.text;
    this.filing.run("Loading", async (watch) => {
      const { rules } = await ask("template", { name: "MyIdea" }, watch);
      // The user may have begun to type meanwhile.
      if (isKept || this.editor.text === before) await this.folder.create("my-idea.pat", rules, isKept);
    });
  }

  /**
   * @param {string} name
   * @param {string} rules
   */
  async #start(name, rules) {
    await this.folder.create(name, rules, true);
    this.#turnTo(find(this.screen, ".tabs button"));
  }

  /** @param {boolean} isOther Whether the text in the editor is to change */
  #list(isOther) {
    const { all, current } = this.folder;
    const wasShown = this.file.value === current?.id;
    this.file.replaceChildren(...all.map(({ id, name }) => new Option(name, id, false, id === current?.id)));
    if (!isOther || !current) return;
    this.editor.text = current.text;
    this.#edited();
    const left = valueOf(setting("rules.position"));
    if (!wasShown) this.#show(left?.file === current.id ? String(left.fen) : this.#examples[0]);
  }

  #edited() {
    const rules = this.editor.text;
    this.#examples = [...new Set([...rules.matchAll(/^\s*example\s+"([^"]+)"/gm)].map(([, fen]) => fen))];
    const chosen = this.example.value;
    const options = this.#examples.map(
      (fen, index) => new Option(`Example ${index + 1}`, fen, false, fen === chosen),
    );
    this.example.replaceChildren(new Option("Examples", ""), ...options);
    // What was said of the rules as they were would mislead.
    this.task.cancel();
    this.desk.dismiss();
    this.#checkAfter(PAUSE_MILLIS);
  }

  /** @param {string | undefined} fen */
  #show(fen) {
    if (!fen) return;
    this.task.run("Reading", async (watch) => {
      const { frames } = await ask("line", { fen }, watch);
      this.setup.close();
      this.desk.load(frames);
      this.desk.board.element.scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {number} millis */
  #checkAfter(millis) {
    clearTimeout(this.#timer);
    this.checking.cancel();
    this.screen.querySelector(".sound")?.replaceChildren("Checking…");
    find(this.screen, "[name=check]").hidden = true;
    const timer = (this.#timer = window.setTimeout(async () => {
      let isChecked = false;
      await this.checking.run("Checking", async (watch) => (isChecked = await this.#check(watch)));
      if (!isChecked && timer === this.#timer) this.#withdraw();
    }, millis));
  }

  /** Takes back what an earlier check said, when the latest was cancelled or has failed. */
  #withdraw() {
    find(this.screen, ".notices").replaceChildren(
      make("li", { class: "warning" }, "These rules are not checked."),
    );
    find(this.screen, ".matches").replaceChildren();
    find(this.screen, "[name=check]").hidden = false;
    find(this.screen, "[name=solve]").removeAttribute("disabled");
    this.desk.overlay = {};
    this.desk.draw();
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
    this.desk.overlay = { marks: [...squares].map((square) => ({ square, tint: "ours" })) };
    this.desk.paint();
    return true;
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

/** @param {File} file */
async function textOf(file) {
  if (file.size > MOST_BYTES)
    throw new Refusal(`\`${file.name}\` is over 64 KiB; use it with \`wherefore serve --patterns\``);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new Refusal(`\`${file.name}\` is not UTF-8; save it in that encoding, and open it again`);
  }
}

/** @param {Match} match */
function matchOf({ is_match, text }) {
  const [heading, ...rest] = text.split("\n");
  return make("pre", { class: is_match ? "matched" : "" }, make("b", {}, heading), "\n", rest.join("\n"));
}
