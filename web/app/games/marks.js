// How errors are counted and shown in a list.
import { make } from "../dom.js";

/** Each grade's plural and sign. @type {Record<string, [string, string]>} */
export const GRADES = {
  blunder: ["blunders", "??"],
  mistake: ["mistakes", "?"],
  inaccuracy: ["inaccuracies", "?!"],
};

/**
 * @param {{grade: string}[]} lessons
 * @returns {{grade: string, count: number, words: string}[]} For each grade that occurs
 */
export function countsOf(lessons) {
  return Object.entries(GRADES).flatMap(([grade, [plural]]) => {
    const count = lessons.filter((lesson) => lesson.grade === grade).length;
    return count ? { grade, count, words: `${count} ${count === 1 ? grade : plural}` } : [];
  });
}

/** @param {{grade: string}[]} lessons */
export const badgesOf = (lessons) =>
  countsOf(lessons).map(({ grade, count, words }) =>
    make(
      "span",
      { class: "count", "data-kind": grade, title: words, role: "img", "aria-label": words },
      `${count} ${GRADES[grade][1]}`,
    ),
  );

/** @type {(result: string) => string} */
export const resultOf = (result) => ({ "1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½" })[result] ?? "–";

/** @type {(result: string, side: import("../api.js").Side | undefined) => "won" | "lost" | "drawn" | undefined} */
export function fateOf(result, side) {
  if (!side || result === "*") return undefined;
  return result === "1/2-1/2" ? "drawn" : (result === "1-0") === (side === "white") ? "won" : "lost";
}
