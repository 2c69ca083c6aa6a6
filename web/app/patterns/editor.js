// A text field with line numbers, in which faults are underlined.
import { make } from "../dom.js";
import { Completion } from "./completion.js";

/** @import { Notice, Place } from "../api.js" */

export class Editor {
  /** The field's own letters are invisible. These lie under them, in colour. */
  #shown = make("div", { class: "code", "aria-hidden": "true" });
  field = make("textarea", { "aria-label": "Rules", spellcheck: "false", autocapitalize: "off" });

  /**
   * @param {HTMLElement} element
   * @param {() => unknown} onEdit
   */
  constructor(element, onEdit) {
    this.completion = new Completion(this);
    element.append(make("div", {}, this.#shown, this.field, this.completion.element));
    this.field.addEventListener("input", () => {
      this.underline([]);
      onEdit();
    });
  }

  get text() {
    return this.field.value;
  }

  set text(text) {
    this.completion.close();
    this.field.value = text;
    this.underline([]);
  }

  /** @param {Place} place */
  select(place) {
    this.field.focus({ preventScroll: true });
    this.field.setSelectionRange(...this.#range(place));
    this.#shown.children[place.line - 1]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement} popup It is put under the caret's line. */
  placeAtCaret(popup) {
    const lines = this.text.slice(0, this.field.selectionStart).split("\n");
    const line = this.#shown.children[lines.length - 1];
    const [whole, box] = [this.#shown.getBoundingClientRect(), line.getBoundingClientRect()];
    const start = lines[lines.length - 1].replace(/\w*$/, "").length;
    popup.style.top = `${box.bottom - whole.top}px`;
    popup.style.left = `max(0px, min(${box.left - whole.left}px + ${start}ch, ${whole.width - popup.offsetWidth}px))`;
    popup.scrollIntoView({ block: "nearest" });
  }

  /** @param {Notice[]} notices */
  underline(notices) {
    const faults = notices.flatMap(({ place, is_warning }) =>
      place ? { range: this.#range(place), kind: is_warning ? "warning" : "error" } : [],
    );
    let next = 0;
    const lines = this.text.split("\n").map((line) => {
      const start = next;
      next += line.length + 1;
      const fault = faults.find(({ range }) => range[0] < next && Math.max(range[1], range[0] + 1) > start);
      if (!fault) return make("div", {}, ...coloured(line));
      const [from, to] = fault.range.map((at) => Math.max(0, at - start));
      const marked = make("mark", {}, line.slice(from, to));
      return make("div", { class: fault.kind }, line.slice(0, from), marked, line.slice(to));
    });
    this.#shown.replaceChildren(...lines);
  }

  /**
   * The server counts bytes of UTF-8, and a field counts units of UTF-16.
   * @param {Place} place
   * @returns {[number, number]}
   */
  #range({ bytes }) {
    const encoded = new TextEncoder().encode(this.text);
    const units = (/** @type {number} */ end) => new TextDecoder().decode(encoded.subarray(0, end)).length;
    return [units(bytes.start), units(bytes.end)];
  }
}

/**
 * Tints strings and comments.
 * @param {string} line
 */
export function coloured(line) {
  const tint = (/** @type {string} */ part) =>
    make("span", { class: part[0] === '"' ? "string" : "comment" }, part);
  return line.split(/("[^"]*"|\/\/.*)/).map((part, index) => (index % 2 ? tint(part) : part));
}
