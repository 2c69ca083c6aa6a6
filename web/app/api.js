// The calls of the API, and the shapes of their answers. docs/api.md describes them.
import { Refusal, ask } from "./transport.js";

/** @import { Frame } from "./board.js" */
/** @import { Step } from "./steps.js" */

/**
 * @typedef {{steps: Step[], html: string}} View The server has escaped every text in `html`.
 * @typedef {{fen: string, moves: string[]}} Query A position, with the moves that led to it
 * @typedef {Query & {line: string[], bm: string[], am: string[]}} Problem A position and its key
 * @typedef {Problem & {id: string | null, themes: string[], rating: number | null}} Puzzle
 * @typedef {{ply: number, kind: string, caption: string, better: string[], view: View}} Moment
 * @typedef {{is_warning: boolean, message: string, help: string | null, notes: string[], place: Place | null}} Notice
 * @typedef {{file: string, bytes: {start: number, end: number}, line: number}} Place
 * @typedef {{name: string, is_match: boolean, squares: string[], text: string}} Match
 * @typedef {object} Contents What a file holds
 * @property {{title: string, pgn: string}[]} games
 * @property {Puzzle[]} puzzles
 * @property {Record<string, string>} themes
 * @property {{line: number, error: string}[]} refused
 * @property {boolean} more
 * @typedef {object} Reviewed A game's review
 * @property {string} story
 * @property {{white: number | null, black: number | null}} accuracy
 * @property {{ply: number, praise: string | null}[]} moves
 * @property {Moment[]} moments
 * @property {(number | null)[]} chances
 * @typedef {object} Answers
 * @property {{stop: string, proposed?: {rule: string}, view: View}} solve
 * @property {{view: View}} why
 * @property {{view: View}} threat
 * @property {{status: string, hint: string, view: View}} hint
 * @property {Reviewed} annotate
 * @property {{outcome: "right" | "unrefuted" | "short" | "wrong", line: string[], explanation: string | null, view: View}} attempt
 * @property {{errors: number, notices: Notice[], failures: Notice[], matches: Match[]}} patterns
 * @property {{rules: string}} template
 * @property {{frame: Frame, legal: Frame[]}} position
 * @property {{frames: Frame[]}} line
 * @property {Contents} puzzles
 * @property {Contents} read
 * @property {{limits: {bytes: number, nodes: number}}} status
 * @typedef {import("./transport.js").Watch} Watch
 */

export { Refusal, ask };

/**
 * The position after one more move, in any notation.
 * @param {Query} query
 * @param {string} move
 * @param {Watch} watch
 */
export async function frameAfter({ fen, moves }, move, watch) {
  const { frames } = await ask("line", { fen, moves: [...moves, move] }, watch);
  return frames[frames.length - 1];
}
