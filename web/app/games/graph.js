// The course of a game: White's winning chance at each ply, with a dot for each error and praised move.
import { button, make } from "../dom.js";

export class Graph {
  #plies = 1;
  #cursor = make("span", { class: "cursor" });

  /**
   * @param {HTMLElement} element
   * @param {(ply: number) => unknown} choose
   */
  constructor(element, choose) {
    this.element = element;
    this.choose = choose;
    element.addEventListener("click", ({ target, clientX }) => {
      const { left, width } = element.getBoundingClientRect();
      if (!(target instanceof HTMLButtonElement))
        choose(Math.round(((clientX - left) / width) * this.#plies));
    });
  }

  /**
   * @param {number[]} chances From -1 to 1
   * @param {{ply: number, kind: string, name: string}[]} errors
   */
  draw(chances, errors) {
    this.#plies = Math.max(1, chances.length - 1);
    const heights = chances.map((chance) => 50 - 44 * chance);
    const points = heights.map((height, ply) => `${ply} ${height.toFixed(1)}`).join("L");
    this.element.innerHTML = `
      <svg viewBox="0 0 ${this.#plies} 100" preserveAspectRatio="none" role="img"
           aria-label="White's estimated winning chance through the game">
        <path class="area" d="M0 100L${points}V100z"/><path class="level" d="M0 50H${this.#plies}"/>
      </svg>`;
    const dots = errors.map(({ ply, kind, name }) => {
      const dot = button({ tabindex: "-1", "data-kind": kind, "aria-label": name, title: name }, () =>
        this.choose(ply),
      );
      Object.assign(dot.style, { left: this.#left(ply + 1), top: `${heights[ply + 1]}%` });
      return dot;
    });
    this.element.append(this.#cursor, ...dots);
    this.element.hidden = false;
  }

  /** @param {number} ply */
  mark(ply) {
    this.#cursor.style.left = this.#left(ply);
  }

  /** @param {number} ply */
  #left(ply) {
    return `${(100 * ply) / this.#plies}%`;
  }
}
