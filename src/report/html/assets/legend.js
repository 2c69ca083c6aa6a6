// What the colours and the keys mean.
import { make } from "./dom.js";

/** @typedef {[string, string]} Entry */

/** @type {Entry[]} */
const COLOURS = [
  ["key", "The move to play"],
  ["ours", "What it threatens or prepares, and the pieces that help"],
  ["theirs", "The opponent's replies and threats, and the pieces that it turns on"],
  ["played", "The move that was played instead"],
];

/** @type {Entry[]} */
const KEYS = [
  ["← →", "Back and forward a move"],
  ["↑ ↓", "Another defence"],
  ["Home End", "The start and the end of the line"],
  ["F", "Turn the board round"],
];

/** @param {Entry[]} otherKeys */
export function legend(otherKeys) {
  /** @type {(term: (Node | string)[], meaning: string) => Node[]} */
  const entry = (term, meaning) => [make("dt", {}, ...term), make("dd", {}, meaning)];
  const colours = COLOURS.flatMap(([tint, meaning]) =>
    entry([make("span", { class: `swatch ${tint}` })], meaning),
  );
  const caps = (/** @type {string} */ keys) => keys.split(" ").map((key) => make("kbd", {}, key));
  const keys = [...KEYS, ...otherKeys].flatMap(([names, meaning]) => entry(caps(names), meaning));
  const notes =
    "Point at a sentence, or tap it, to see its facts on the board. Click a move to see its position.";
  return make(
    "div",
    { class: "legend" },
    make("dl", {}, ...colours),
    make("dl", {}, ...keys),
    make("p", { class: "note" }, notes),
  );
}
