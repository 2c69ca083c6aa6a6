// Long work, one piece at a time: its progress, a way to cancel it, and what went wrong.
import { Refusal } from "./api.js";
import { button, make } from "./dom.js";

/**
 * A message, with what it quotes in backticks set as code.
 * @param {string} text
 */
export const withCode = (text) =>
  text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));

export class Task {
  /** @type {AbortController | undefined} */
  #running;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  get isBusy() {
    return this.element.querySelector(".working") !== null;
  }

  /**
   * Takes the place of any work under way.
   * @param {string} label
   * @param {(watch: import("./api.js").Watch & {signal: AbortSignal}) => Promise<unknown>} work
   */
  async run(label, work) {
    this.cancel();
    const running = (this.#running = new AbortController());
    const bar = make("progress", { "aria-label": label });
    const working = make(
      "div",
      { class: "row working" },
      label,
      bar,
      button({}, () => this.cancel(), "Cancel"),
    );
    this.element.append(working);
    try {
      await work({ signal: running.signal, onProgress: (share) => (bar.value = share) });
    } catch (error) {
      if (!running.signal.aborted) this.report(error);
    } finally {
      working.remove();
    }
  }

  cancel() {
    this.#running?.abort();
    this.element.replaceChildren();
  }

  /** @param {unknown} error */
  report(error) {
    if (!(error instanceof Refusal)) reportError(error);
    this.#tell(
      "alert",
      error instanceof Refusal ? error.message : `the app failed, which is a bug: ${error}`,
    );
  }

  /** @param {string} message */
  note(message) {
    this.#tell("status", message);
  }

  /**
   * @param {"alert" | "status"} role
   * @param {string} message
   */
  #tell(role, message) {
    this.element.querySelector(`[role=${role}]`)?.remove();
    const sentence = message.replace(/^./, (first) => first.toUpperCase()).replace(/(?<=[^.\n])$/, ".");
    const told = make("p", { role }, ...withCode(sentence));
    this.element.append(told);
    told.scrollIntoView({ block: "nearest" });
  }
}
