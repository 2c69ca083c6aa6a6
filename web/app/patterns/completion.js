// The list of names that opens under the caret as one types.
import { Refusal, ask } from "../api.js";
import { make } from "../dom.js";
import { withCode } from "../task.js";

/** @import { Word } from "../api.js" */

export class Completion {
  /** @type {Word[]} */
  #words = [];
  #typed = "";
  #chosen = 0;
  /** Whether the arrow keys have been used on the list. Until then Enter starts a line, as it would without a list. */
  #isTaken = false;
  #asking = new AbortController();
  #list = make("ul", { role: "listbox", id: "completions", "aria-label": "Names that fit here" });
  #about = make("p", { class: "note" });
  element = make("div", { class: "completion", hidden: "" }, this.#list, this.#about);

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    const { field } = editor;
    field.setAttribute("aria-autocomplete", "list");
    field.addEventListener("input", (event) => {
      const isTyped = event instanceof InputEvent && /^insert(Composition)?Text$/.test(event.inputType);
      const isOpen = !this.element.hidden;
      const isInName = /[A-Za-z_]\w*$|\w\.$/.test(field.value.slice(0, field.selectionStart).slice(-40));
      if ((isTyped || isOpen) && isInName) this.#ask();
      else this.close();
    });
    field.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
    for (const leaving of ["blur", "click"]) field.addEventListener(leaving, () => this.close());
    // The field keeps the focus.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
  }

  close() {
    this.#asking.abort();
    this.element.hidden = true;
    this.editor.field.removeAttribute("aria-activedescendant");
  }

  async #ask() {
    const { value, selectionStart } = this.editor.field;
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionStart)].map((it) =>
      it.toWellFormed(),
    );
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    try {
      const { typed, completions } = await ask("complete", { before, after }, { signal });
      [this.#typed, this.#words, this.#isTaken] = [typed, completions, false];
    } catch (error) {
      // The check of the rules fails for the same cause, and tells of it.
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      this.#words = [];
    }
    if (!this.#words.length) return this.close();
    const options = this.#words.map(({ name, kind }, index) => {
      const option = make("li", { role: "option", id: `completion-${index}` }, name, make("small", {}, kind));
      option.addEventListener("click", () => this.#accept(index));
      return option;
    });
    this.#list.replaceChildren(...options);
    this.element.hidden = false;
    this.#choose(0);
    this.editor.placeAtCaret(this.element);
  }

  /** @param {number} index */
  #choose(index) {
    this.#chosen = (index + this.#words.length) % this.#words.length;
    [...this.#list.children].forEach((option, at) => (option.ariaSelected = String(at === this.#chosen)));
    const [option, { signature, doc }] = [this.#list.children[this.#chosen], this.#words[this.#chosen]];
    if (option instanceof HTMLElement) this.#list.scrollTop = option.offsetTop - this.#list.clientHeight / 2;
    this.editor.field.setAttribute("aria-activedescendant", option.id);
    this.#about.replaceChildren(make("code", {}, signature), " ", ...withCode(doc.split("\n")[0]));
  }

  /** @param {number} index */
  #accept(index) {
    const { field } = this.editor;
    const [caret, { name }] = [field.selectionStart, this.#words[index]];
    // More may have been typed since the list was made.
    const typed = field.value.slice(0, caret).match(/\w*$/)?.[0] ?? this.#typed;
    field.setSelectionRange(caret - typed.length, caret);
    // Only this way of inserting can be undone with the rest of the typing.
    document.execCommand("insertText", false, name);
    this.close();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was for the list.
   */
  #key({ key, ctrlKey, shiftKey }) {
    if (key === " " && ctrlKey) return Boolean(this.#ask());
    if (this.element.hidden) return false;
    const stride = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (stride) {
      this.#isTaken = true;
      this.#choose(this.#chosen + stride);
    } else if ((key === "Tab" && !shiftKey) || (key === "Enter" && this.#isTaken)) {
      this.#accept(this.#chosen);
    } else {
      if (["Escape", "ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) this.close();
      return false;
    }
    return true;
  }
}
