// The built-in rules and the language's words, to search and read.
import { ask } from "../api.js";
import { button, counted, find, findAs, make } from "../dom.js";
import { withCode } from "../task.js";
import { coloured } from "./editor.js";

/** @import { Answers, Excerpt, Watch } from "../api.js" */

/** What each kind of rule is for. @type {Record<string, string>} */
const KINDS = {
  plan: "A plan proposes a move, and what to try after each reply.",
  pattern: "A pattern sees something in a position, for other rules to use.",
  idea: "An idea gives the words that explain a move.",
  theme: "A theme names a kind of puzzle.",
  defence: "A defence suggests a reply that a plan must meet.",
  toll: "A toll makes a move seem more or less likely to work.",
  define: "A definition gives a name to an expression.",
};

export class Reference {
  /** @type {Answers["reference"] | undefined} */
  #data;

  /**
   * @param {HTMLElement} screen
   * @param {{start: (rule: Excerpt) => unknown, show: (fen: string) => unknown}} host
   */
  constructor(screen, host) {
    this.host = host;
    this.rules = find(screen, "#built-in");
    this.words = find(screen, "#words");
    this.rules.addEventListener("input", () => this.#listRules());
    this.words.addEventListener("input", () => this.#listWords());
  }

  /** @param {Watch} watch */
  async load(watch) {
    if (this.#data) return;
    this.#data = await ask("reference", {}, watch);
    this.#listRules();
    this.#listWords();
  }

  #listRules() {
    const kind = findAs(this.rules, "select", HTMLSelectElement).value;
    const order = Object.keys(KINDS);
    const rules = (this.#data?.rules ?? []).filter((rule) => !kind || rule.kind === kind);
    rules.sort((one, other) => order.indexOf(one.kind) - order.indexOf(other.kind));
    const found = search(this.rules, rules, ({ source, file }) => `${file} ${source}`);
    find(this.rules, ".found").textContent = `${counted(found.length, "rule")}. ${KINDS[kind] ?? ""}`;
    find(this.rules, "ul").replaceChildren(...found.map((rule) => this.#rule(rule)));
  }

  /** @param {Excerpt} rule */
  #rule(rule) {
    const { name, kind, doc, source, file } = rule;
    const about = [
      make("b", {}, name),
      " ",
      make("small", {}, kind),
      make("span", { class: "note" }, ...withCode(doc)),
    ];
    const details = make("details", {}, make("summary", {}, ...about));
    const example = source.match(/^\s*example\s+"([^"]+)"/m)?.[1];
    const fill = () => {
      const start = button({ class: "primary" }, () => this.host.start(rule), "Start from this");
      const show = example ? button({}, () => this.host.show(example), "Show its example") : "";
      const lines = source.split("\n").map((line) => make("div", {}, ...coloured(line)));
      const where = make("span", { class: "note wide" }, `${KINDS[kind]} From ${file}.`);
      details.append(make("pre", {}, ...lines), make("div", { class: "row" }, start, show, where));
    };
    details.addEventListener("toggle", fill, { once: true });
    return make("li", {}, details);
  }

  #listWords() {
    const words = (this.#data?.words ?? []).filter(({ doc, signature }) => doc || signature);
    const found = search(this.words, words, ({ signature }) => signature);
    // Words that are explained together stand together.
    const meanings = new Set(found.map(({ doc }) => doc));
    const entries = [...meanings].map((doc) => {
      const forms = found.filter((word) => word.doc === doc).map(({ name, signature }) => signature || name);
      // The reference's own links lead nowhere here.
      const meaning = doc.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1").replaceAll("\\|", "|");
      return make(
        "li",
        {},
        make("b", {}, forms.join("\n").replaceAll("\n", " · ")),
        make("p", {}, ...withCode(meaning)),
      );
    });
    find(this.words, ".found").textContent = counted(found.length, "word");
    find(this.words, "ul").replaceChildren(...entries);
  }
}

/**
 * The entries that have every word of a tab's search field: in the name first, then in the meaning, then anywhere.
 * @template {{name: string, doc: string}} Entry
 * @param {HTMLElement} tab
 * @param {Entry[]} entries
 * @param {(entry: Entry) => string} rest
 */
function search(tab, entries, rest) {
  const words = findAs(tab, "input", HTMLInputElement).value.toLowerCase().trim().split(/\s+/);
  const rank = (/** @type {Entry} */ entry) => {
    const { name, doc } = entry;
    if (name.toLowerCase() === words.join("")) return 0;
    const texts = [name, `${name} ${doc}`, `${name} ${doc} ${rest(entry)}`];
    return (
      1 + texts.findIndex((text) => words.every((word) => text.toLowerCase().includes(word))) || Infinity
    );
  };
  const ranked = entries.map((entry) => ({ entry, rank: rank(entry) })).filter(({ rank }) => rank < Infinity);
  return ranked.sort((one, other) => one.rank - other.rank).map(({ entry }) => entry);
}
