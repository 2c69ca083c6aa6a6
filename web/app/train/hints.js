// Hints for a position, one at a time.
import { ask } from "../api.js";
import { isSame, queryOf } from "../board/desk.js";
import { find } from "../dom.js";

const LEVELS = 4;

export class Hints {
  /** @type {import("../board.js").Frame[]} */
  #path = [];
  /** @type {import("../api.js").View[]} */
  #given = [];

  /** @param {import("../board/desk.js").Desk} desk */
  constructor(desk) {
    this.desk = desk;
  }

  /**
   * Shows the next hint above the earlier ones.
   * @param {import("../board.js").Frame[]} path
   * @param {string[]} line The answer to hint at, if one is given
   * @param {import("../api.js").Watch} watch
   */
  async next(path, line, watch) {
    const earlier = isSame(path, this.#path) ? this.#given.slice(0, LEVELS - 1) : [];
    const { view } = await ask(
      "hint",
      { ...queryOf(path), line, level: earlier.length + 1, view: true },
      watch,
    );
    [this.#path, this.#given] = [path, [...earlier, view]];
    this.desk.dismiss();
    for (const [index, given] of [...this.#given.entries()].reverse()) {
      const element = this.desk.append(given, path, "beside");
      element.classList.add("hint");
      find(element, "h2").textContent = `Hint ${index + 1} of ${LEVELS}`;
    }
  }
}
