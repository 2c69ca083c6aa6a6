// Hints for a position, one at a time.
import { ask } from "./api.js";
import { isSame, queryOf } from "./desk.js";
import { find, make } from "./dom.js";

const LEVELS = 4;

export class Hints {
  /** @type {import("./board.js").Frame[]} */
  #path = [];
  /** @type {string[]} */
  #given = [];

  /** @param {import("./desk.js").Desk} desk */
  constructor(desk) {
    this.desk = desk;
  }

  forget() {
    this.#given = [];
  }

  /**
   * Shows the next hint under the earlier ones.
   * @param {string[]} line The answer to hint at, if one is given
   * @param {import("./api.js").Watch} watch
   * @returns {Promise<boolean>} Whether a tactic was found to hint at.
   */
  async next(line, watch) {
    const path = this.desk.path;
    const earlier = isSame(path, this.#path) ? this.#given.slice(0, LEVELS - 1) : [];
    const level = earlier.length + 1;
    const { status, hint, view } = await ask("hint", { ...queryOf(path), line, level, view: true }, watch);
    this.desk.present(view, path);
    if (status === "game-over") return false;
    [this.#path, this.#given] = [path, [...earlier, hint]];
    find(this.desk.answer, "h2").textContent = `Hint ${level} of ${LEVELS}`;
    const paragraphs = earlier.map((text) => make("p", { class: "explanation earlier" }, text));
    find(this.desk.answer, ".reasons").prepend(...paragraphs);
    return status === "solved";
  }
}
