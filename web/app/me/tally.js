// Adds up a player's errors. What each is, and what it cost, the review has said.

/** @import { Lesson } from "../api.js" */

/** @type {(lessons: Lesson[]) => number} In game points */
export const costOf = (lessons) => lessons.reduce((sum, { cost }) => sum + cost, 0);

/** A theme that less than this share of a weakness's errors have does not choose its puzzles. */
const TYPICAL = 0.2;

/**
 * The kinds of error, the costliest first, each with the puzzle themes that are typical of it.
 * @template {Lesson} Error
 * @param {Error[]} all
 */
export function weaknessesOf(all) {
  const kinds = new Set(all.flatMap(({ kind }) => kind ?? []));
  const weaknesses = [...kinds].map((name) => {
    const lessons = all.filter(({ kind }) => kind === name);
    const named = lessons.flatMap(({ motif }) => motif ?? []);
    const isTypical = (/** @type {string} */ motif) =>
      named.filter((it) => it === motif).length >= TYPICAL * named.length;
    const distinct = [...new Set(named)];
    return {
      name,
      lessons,
      cost: costOf(lessons),
      motifs: distinct.some(isTypical) ? distinct.filter(isTypical) : distinct,
    };
  });
  return weaknesses.sort((one, other) => other.cost - one.cost);
}

/** With less than this winning chance before the error, which is 10%, the game is lost whatever is played. */
const HOPELESS = -0.8;

/**
 * The errors that are worth trying again, those with a known reason first.
 * @template {Lesson} Error
 * @param {Error[]} all
 */
export function exercisesOf(all) {
  const open = all.filter(({ chances }) => !chances || chances[0] >= HOPELESS);
  return [
    ...open.filter(({ kind }) => kind),
    ...open.filter(({ kind, grade }) => !kind && grade !== "inaccuracy"),
  ];
}

/** @type {(values: number[]) => number} */
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
