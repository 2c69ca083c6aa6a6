// The puzzles that come in sets: the built-in ones, and the user's files. Each is loaded when it is first needed.
import { Refusal } from "../api.js";
import { readAll } from "../reading.js";
import { digest } from "../store/kinds.js";
import { put, store } from "../store/store.js";
import { Table } from "../store/table.js";

/** @import { Contents, Puzzle, Watch } from "../api.js" */
/** @typedef {{puzzles: Puzzle[], themes: Record<string, string>}} Loaded */

export const sets = new Table("sets");

/** @type {Loaded | undefined} */
let builtIn;
/** @type {(Loaded & {id: string}) | undefined} Only one file is held, since it may be large. */
let held;

/** @param {Watch} watch */
export async function loadBuiltIn(watch) {
  if (builtIn) return builtIn;
  const response = await fetch("puzzles.csv", { signal: watch.signal }).catch(() => undefined);
  if (!response?.ok)
    throw new Refusal("the built-in puzzles could not be loaded; check the connection, and try again");
  const { puzzles, themes } = await readAll(await response.blob(), watch);
  return (builtIn = { puzzles: puzzles.map((puzzle) => ({ ...bare(puzzle), id: null })), themes });
}

/**
 * @param {string} id
 * @returns {Promise<Loaded>}
 */
export async function loadSet(id) {
  if (held?.id !== id) {
    const puzzles = (await store.get("contents", id))?.puzzles ?? [];
    held = { id, puzzles, themes: sets.get(id)?.themes ?? {} };
  }
  return held;
}

/**
 * Keeps the puzzles of a file. The same ones again are the same set.
 * @param {string} name
 * @param {Pick<Contents, "puzzles" | "themes">} contents
 * @returns {Promise<string>} The set's id
 */
export async function addSet(name, { puzzles: listed, themes }) {
  const puzzles = listed.map(bare);
  const id = digest(JSON.stringify(puzzles));
  await store.add([
    put("sets", { id, name, count: puzzles.length, added: Date.now(), themes }),
    put("contents", { id, puzzles }),
  ]);
  held = { id, puzzles, themes };
  return id;
}

/** @type {(puzzle: Puzzle) => Puzzle} */
const bare = ({ fen, moves, line, bm, am, id, themes, rating }) => ({
  fen,
  moves,
  line,
  bm,
  am,
  id,
  themes,
  rating,
});
