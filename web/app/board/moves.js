// A tree of moves, to click.
import { button, make } from "../dom.js";
import { lineThrough, tokensOf } from "./tree.js";

/** @import { TreeNode } from "../api.js" */

/** @type {Record<string, string>} */
const SIGNS = { blunder: "??", mistake: "?", inaccuracy: "?!", praised: "!" };
/** By PGN's number. */
const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];

/** @type {(node: TreeNode) => string} What stands in [% ] is for programs: clocks, scores and arrows. */
const saidOf = ({ comments = [] }) =>
  comments
    .join(" ")
    .replace(/\[%[^\]]*\]/g, "")
    .trim();

export class MoveList {
  /** @type {Map<number, HTMLElement>} By node */
  #buttons = new Map();

  /**
   * @param {HTMLElement} element
   * @param {(node: number) => unknown} choose
   */
  constructor(element, choose) {
    this.element = element;
    this.choose = choose;
  }

  /**
   * @param {TreeNode[]} nodes
   * @param {Map<number, string>} kinds What a review says of some nodes
   */
  list(nodes, kinds) {
    const main = new Set(lineThrough(nodes, 0));
    const hadFocus = this.element.contains(document.activeElement);
    this.#buttons.clear();
    const parts = tokensOf(nodes, saidOf).flatMap((token) => {
      if (typeof token === "string") return make("span", { class: "bracket" }, token);
      const [node, kind] = [nodes[token.node], kinds.get(token.node)];
      const sign = kind ? SIGNS[kind] : node.glyphs?.map((glyph) => GLYPHS[glyph]).find(Boolean);
      const attributes = { class: main.has(node) ? "move" : "move aside", tabindex: "-1" };
      const text = token.isNumbered && node.move ? node.label : node.san;
      const move = button(attributes, () => this.choose(token.node), text, sign ?? "");
      if (kind) move.dataset.kind = move.title = kind;
      move.ariaLabel = kind ? `${node.label}, ${kind}` : node.label;
      this.#buttons.set(token.node, move);
      const said = saidOf(node);
      return said ? [move, make("span", { class: "said" }, said)] : move;
    });
    this.element.replaceChildren(...parts);
    if (hadFocus) this.element.focus();
  }

  /** @param {number | undefined} node */
  mark(node) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const move = this.#buttons.get(node ?? 0);
    if (!move) return;
    move.ariaCurrent = "step";
    // Only the list scrolls, and not the panel that it is in.
    const { clientWidth, clientHeight } = this.element;
    this.element.scrollTo(
      move.offsetLeft - (clientWidth - move.offsetWidth) / 2,
      move.offsetTop - (clientHeight - move.offsetHeight) / 2,
    );
  }
}
