// The calls of the API, and the shapes of their answers. docs/api.md describes them.
import { Refusal, ask } from "./transport.js";

/** @import { Frame } from "./board.js" */
/** @import { Step } from "./steps.js" */

/**
 * @typedef {"white" | "black"} Side
 * @typedef {{chance: number, words: string, proved: boolean}} Standing The chance is White's.
 * @typedef {{title: string, steps: Step[], html: string, standing?: Standing}} View
 * @typedef {Frame & {parent: number | null, comments?: string[], glyphs?: number[]}} TreeNode
 * @typedef {{fen: string, moves: string[]}} Query A position, with the moves that led to it
 * @typedef {Query & {line: string[], bm: string[], am: string[]}} Problem A position and its key
 * @typedef {Problem & {id: string | null, themes: string[], rating: number | null}} Puzzle
 * @typedef {{ply: number, kind: string, view: View}} Moment
 * @typedef {{is_warning: boolean, message: string, help: string | null, notes: string[], place: Place | null}} Notice
 * @typedef {{file: string, bytes: {start: number, end: number}, line: number}} Place
 * @typedef {{name: string, is_match: boolean, squares: string[], text: string}} Match
 * @typedef {{name: string, kind: string, signature: string, doc: string}} Word
 * @typedef {{kind: string, name: string, doc: string, file: string, source: string, starter: string}} Excerpt
 * @typedef {object} Lesson An error, to count and to try again
 * @property {number} ply
 * @property {Side} side
 * @property {string} grade
 * @property {string} phase
 * @property {string | null} kind The weakness that it shows, in plain words
 * @property {number} cost In game points: 1 is a won game that was lost.
 * @property {number[]} [chances] Its player's, before and after it. The app adds them from the review's `errors`.
 * @property {string | null} motif A puzzle theme
 * @property {string} played
 * @property {Puzzle} puzzle
 * @typedef {object} Listed A game, as its headers describe it
 * @property {string} title
 * @property {string} pgn
 * @property {{name: string | null, rating: number | null}} white
 * @property {{name: string | null, rating: number | null}} black
 * @property {string} result
 * @property {string | null} date
 * @property {string | null} time
 * @property {string | null} event
 * @property {string | null} opening
 * @typedef {object} Contents What a file holds
 * @property {(Listed & Query & {at: number})[]} games `at` is the line of the file.
 * @property {(Puzzle & {at: number})[]} puzzles
 * @property {Record<string, string>} themes
 * @property {{line: number, error: string}[]} refused
 * @property {boolean} more
 * @typedef {object} Reviewed A game's review
 * @property {string} story
 * @property {{white: number | null, black: number | null}} accuracy
 * @property {{ply: number, praise: string | null}[]} moves
 * @property {{ply: number, chances: number[]}[]} errors
 * @property {Moment[]} moments
 * @property {number[]} chances
 * @property {Lesson[]} lessons
 * @typedef {object} Answers
 * @property {{status: string, stop: string, pv?: string[], proposed?: {rule: string}, view: View}} solve
 * @property {{grade: string, view: View}} why
 * @property {{threat: unknown, view: View}} threat
 * @property {{status: string, hint: string, view: View}} hint
 * @property {Reviewed} annotate
 * @property {{outcome: "right" | "unrefuted" | "short" | "wrong", line: string[], explanation: string | null, view: View}} attempt
 * @property {{errors: number, notices: Notice[], failures: Notice[], matches: Match[]}} patterns
 * @property {{rules: string}} template
 * @property {{frame: Frame, legal: Frame[]}} position
 * @property {{frames: Frame[]}} line
 * @property {{headers: string[][], nodes: TreeNode[]}} tree
 * @property {{words: Word[], rules: Excerpt[]}} reference
 * @property {{typed: string, completions: Word[]}} complete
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
