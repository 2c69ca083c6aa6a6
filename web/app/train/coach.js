// The words and buttons beside an exercise.
import { button, find, make } from "../dom.js";

export class Coach {
  /** @type {import("./exercise.js").Exercise | undefined} */
  exercise;

  /**
   * @param {HTMLElement} screen
   * @param {import("../task.js").Task} task
   */
  constructor(screen, task) {
    this.task = task;
    this.verdict = find(screen, ".verdict");
    this.again = button({ class: "primary" }, () => this.exercise?.tryAgain(), "Try again");
    const hint = () => task.run("Looking for a hint", async (watch) => this.exercise?.hint(watch));
    const reveal = () => task.run("Solving", async (watch) => this.exercise?.reveal(watch));
    this.aids = [button({}, hint, "Hint"), button({}, reveal, "Solution")];
    find(screen, ".aids").prepend(this.again, ...this.aids);
    this.enable();
  }

  /** @param {import("../board.js").Frame} frame */
  attempt(frame) {
    this.task.run(`Trying ${frame.label}`, async (watch) => this.exercise?.attempt(frame, watch));
  }

  /** Shows the buttons that can now be used. */
  enable() {
    const { exercise } = this;
    const isOpen = exercise !== undefined && !exercise.isOver;
    const hadFocus = [this.again, ...this.aids].find((it) => it === document.activeElement);
    this.again.hidden = !(isOpen && !exercise.isAtTurn && exercise.verdict.state === "wrong");
    for (const aid of this.aids) aid.hidden = !isOpen;
    // The keyboard goes on from here, and not from the top of the page.
    if (hadFocus?.hidden) this.verdict.focus({ preventScroll: true });
  }

  /**
   * @param {{state: string, title: string, detail: string}} verdict
   * @param {string} note
   */
  tell({ state, title, detail }, note = "") {
    this.verdict.dataset.state = state;
    this.verdict.replaceChildren(
      make("h2", {}, title),
      make("p", {}, detail),
      make("p", { class: "note" }, note),
    );
    this.enable();
  }
}
