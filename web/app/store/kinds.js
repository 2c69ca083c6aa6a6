// The kinds of record that the app keeps: what each holds, and how two with one id become one.
import { merged } from "../board/tree.js";
import { fields, flag, like, listOf, maybe, number, tableOf, text, treeOf } from "./shapes.js";

/** @import { Lesson, Listed, Moment, Puzzle, Side, TreeNode } from "../api.js" */

/**
 * Times are in milliseconds since 1970.
 * @typedef {object} Summary What the list of games and the view of a player need of a review
 * @property {Record<Side, number | null>} accuracy
 * @property {Lesson[]} lessons
 * @typedef {object} Holding
 * @property {string} id
 * @property {number} added
 * @property {Summary | null} summary
 * @property {string | null} failure Why it could not be reviewed
 * @property {{player: string, side: Side} | null} claim A side that a player had under another name, or none
 * @typedef {Listed & Holding} Game
 * @typedef {{id: string, story: string, chances: number[], moments: Moment[]}} Review
 * @typedef {{id: string, title: string, changed: number, headers: string[][], nodes: TreeNode[]}} Analysis
 * @typedef {{id: string, name: string, count: number, added: number, themes: Record<string, string>}} PuzzleSet
 * @typedef {object} Standing How a puzzle stands with the user
 * @property {number} solved
 * @property {number} missed
 * @property {number} streak The times solved since the last miss
 * @property {number | null} due
 * @typedef {object} Attempt One try at a puzzle, or all those up to then as an earlier release counted them
 * @property {number} at
 * @property {boolean} isSolved
 * @property {Standing} [total]
 * @typedef {{id: string, puzzle: Puzzle | null, attempts: Attempt[]}} Entry
 * @typedef {{id: string, name: string, text: string, changed: number}} RuleFile
 * @typedef {object} Records
 * @property {Game} games
 * @property {Review} reviews By the game's id
 * @property {Analysis} analyses By the game's id or the position's FEN, if it started as one
 * @property {PuzzleSet} sets
 * @property {{id: string, puzzles: Puzzle[]}} contents By the set's id
 * @property {Entry} progress By the puzzle's key
 * @property {{id: string, puzzle: Puzzle}} errors
 * @property {RuleFile} rules
 * @property {{id: string, value: string}} settings
 * @property {{id: string, label: string, at: number}} trash
 * @property {{id: string, writes: Write[]}} remains What an entry of the trash held
 * @typedef {keyof Records} Kind
 * @typedef {{kind: Kind, id: string}} Key
 * @typedef {Key & {record?: Records[Kind]}} Write With no record, it deletes.
 */

const words = listOf(text);
const square = like(/^[a-h][1-8]$/);
const tint = like(/^(key|ours|theirs|played)$/);
const side = like(/^(white|black)$/);
const overlay = {
  arrows: maybe(listOf(fields({ from: square, to: square, tint }))),
  marks: maybe(listOf(fields({ square, tint }))),
};
const frame = {
  fen: like(/^[\w/]+ [\w -]+$/),
  move: maybe(like(/^\w{4,5}$/)),
  san: text,
  label: text,
  check: maybe(square),
};
const step = fields({ ...frame, ...overlay, facts: maybe(listOf(fields(overlay))) });
const view = fields({ title: text, html: text, steps: treeOf(step) });
const node = fields({ ...frame, comments: maybe(words), glyphs: maybe(listOf(number)) });

export const puzzle = fields({
  ...{ fen: text, moves: words, line: words, bm: words, am: words },
  ...{ id: maybe(text), themes: words, rating: maybe(number) },
});
const lesson = fields({
  ...{ ply: number, side, grade: text, phase: text, cost: number, played: text, puzzle },
  ...{ kind: maybe(text), motif: maybe(text), chances: maybe(listOf(number)) },
});
const accuracy = fields({ white: maybe(number), black: maybe(number) });
const player = fields({ name: maybe(text), rating: maybe(number) });
const total = fields({ solved: number, missed: number, streak: number, due: maybe(number) });

/**
 * @template Value
 * @typedef {object} Rules
 * @property {Record<string, import("./shapes.js").Shape>} shape Beside `id`
 * @property {(own: Value, other: Value) => Value} [merge] Without it, the record that is already there stands.
 */

/** @type {{[Name in Exclude<Kind, "trash" | "remains">]: Rules<Records[Name]>}} The kinds that are exported */
export const KINDS = {
  games: {
    shape: {
      ...{ title: text, pgn: text, white: player, black: player, result: text, added: number },
      ...{ date: maybe(text), time: maybe(text), event: maybe(text), opening: maybe(text) },
      summary: maybe(fields({ accuracy, lessons: listOf(lesson) })),
      failure: maybe(text),
      claim: maybe(fields({ player: text, side })),
    },
    merge: (own, other) => ({
      ...own,
      summary: own.summary ?? other.summary,
      claim: own.claim ?? other.claim,
    }),
  },
  reviews: {
    shape: {
      story: text,
      chances: listOf(number),
      moments: listOf(fields({ ply: number, kind: text, view })),
    },
  },
  analyses: {
    shape: { title: text, changed: number, headers: listOf(words), nodes: treeOf(node) },
    merge: (own, other) => ({ ...own, nodes: merged(own.nodes, other.nodes) }),
  },
  sets: { shape: { name: text, count: number, added: number, themes: tableOf(text) } },
  contents: { shape: { puzzles: listOf(puzzle) } },
  progress: {
    shape: {
      puzzle: maybe(puzzle),
      attempts: listOf(fields({ at: number, isSolved: flag, total: maybe(total) })),
    },
    merge: (own, other) => {
      const attempts = new Map([...own.attempts, ...other.attempts].map((it) => [JSON.stringify(it), it]));
      const puzzle = own.puzzle ?? other.puzzle;
      return { id: own.id, puzzle, attempts: [...attempts.values()].sort((one, two) => one.at - two.at) };
    },
  },
  errors: { shape: { puzzle } },
  rules: { shape: { name: text, text, changed: number } },
  settings: { shape: { value: text } },
};

export const EXPORTED = /** @type {(keyof typeof KINDS)[]} */ (Object.keys(KINDS));

/**
 * A short name for a text, the same in every browser: two 32-bit multiplicative hashes.
 * @param {string} content
 */
export function digest(content) {
  let [one, other] = [0x811c9dc5, content.length];
  for (let at = 0; at < content.length; at += 1) {
    one = Math.imul(one ^ content.charCodeAt(at), 0x01000193);
    other = Math.imul((other ^ (other >>> 15)) + content.charCodeAt(at), 0x9e3779b1);
  }
  return [one, other].map((hash) => (hash >>> 0).toString(36).padStart(7, "0")).join("");
}

/**
 * What to write so that a record joins the one that has its id. Two texts of a rule file are both kept.
 * @param {Write} write
 * @param {Records[Kind] | undefined} own
 * @returns {Write[]}
 */
export function joined(write, own) {
  const { kind, id, record } = write;
  if (!own || !record || kind === "trash" || kind === "remains") return [write];
  if ("text" in own && "text" in record && own.text !== record.text) {
    const copy = { ...record, id: digest(id + record.text), name: copyName(record.name) };
    return [{ kind, id: copy.id, record: copy }];
  }
  const { merge } = /** @type {Rules<Records[Kind]>} */ (KINDS[kind]);
  return merge ? [{ kind, id, record: merge(own, record) }] : [];
}

/** @type {(name: string) => string} */
export const copyName = (name) => `${name.replace(/\.pat$/, "")}-copy.pat`;
