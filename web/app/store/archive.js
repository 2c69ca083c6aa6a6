// Everything as one file, and what earlier releases wrote and kept. docs/app.md describes the formats.
import { Refusal } from "../api.js";
import { keyOf } from "../train/schedule.js";
import { EXPORTED, KINDS, digest, joined, puzzle } from "./kinds.js";
import { fields, listOf, maybe, number, tableOf, text, valueOf } from "./shapes.js";
import { put, store } from "./store.js";

/** @import { Puzzle } from "../api.js" */
/** @import { Write } from "./kinds.js" */

/**
 * @typedef {object} Counts An entry of format 1
 * @property {number} solved
 * @property {number} missed
 * @property {number} streak
 * @property {number} seen
 * @property {{at: number, puzzle: Puzzle} | null} due
 */

const FORMAT = 2;
/** A browser holds no longer text than about this. */
const MOST_BYTES = 500 << 20;

const due = maybe(fields({ at: number, puzzle }));
const isFormat1 = fields({
  puzzles: tableOf(fields({ solved: number, missed: number, streak: number, seen: number, due })),
  errors: listOf(puzzle),
});

export async function exportAll() {
  const parts = [`{"format":${FORMAT}`];
  for (const kind of EXPORTED) {
    const records = (await store.all(kind)).map(
      (record, at) => `${at ? "," : ""}\n${JSON.stringify(record)}`,
    );
    parts.push(`,\n"${kind}":[`, records.join(""), "]");
  }
  return new Blob([...parts, "}\n"]);
}

/**
 * Merges an exported file with what is here. Nothing of a damaged one is taken.
 * @param {Blob} file
 * @returns {Promise<{all: Write[], fresh: Write[]}>}
 */
export async function importAll(file) {
  if (file.size > MOST_BYTES)
    throw new Refusal(`that file is over ${MOST_BYTES >> 20} MiB, the most that is read`);
  const all = parse(await file.text(), "that file");
  return { all, fresh: await store.add(all) };
}

/**
 * @param {string} content
 * @param {string} name What to call it in an error
 * @returns {Write[]}
 */
function parse(content, name) {
  const saved = valueOf(content);
  if (saved?.format > FORMAT) throw new Refusal(`${name} is from a later wherefore; upgrade to read it`);
  if (saved?.format === 1 && isFormat1(saved)) return fromFormat1(saved);
  const isWhole = EXPORTED.every((kind) => listOf(fields({ id: text, ...KINDS[kind].shape }))(saved?.[kind]));
  if (saved?.format !== FORMAT || !isWhole) {
    throw new Refusal(`${name} is damaged, or is not wherefore's; import a file that "Export" wrote`);
  }
  return EXPORTED.flatMap((kind) => saved[kind].map((/** @type {never} */ record) => put(kind, record)));
}

/** @param {{puzzles: Record<string, Counts>, errors: Puzzle[]}} saved */
function fromFormat1({ puzzles, errors }) {
  const entries = Object.entries(puzzles).map(([id, { solved, missed, streak, seen, due }]) => {
    const total = { solved, missed, streak, due: due?.at ?? null };
    const attempts = [{ at: seen, isSolved: missed === 0 || streak > 0, total }];
    return put("progress", { id, puzzle: due?.puzzle ?? null, attempts });
  });
  return [...entries, ...errors.map((puzzle) => put("errors", { id: keyOf(puzzle), puzzle }))];
}

/** @type {Record<string, (kept: string) => Write[]>} By the name that follows `wherefore.` in localStorage */
const FORMER = {
  progress: (kept) => parse(kept, "the progress that this browser kept before"),
  rules: (text) =>
    text ? [put("rules", { id: digest(text), name: "rules.pat", text, changed: Date.now() })] : [],
  auto: (kept) => [put("settings", { id: "alone", value: String(kept === "false") })],
};

/**
 * Takes over what an earlier release keeps in localStorage. That stays as it is, and is read again only if it changes.
 * @param {(error: unknown) => void} report
 */
export async function takeOver(report) {
  for (const [name, convert] of Object.entries(FORMER)) {
    const [id, kept] = [`former.${name}`, former(name)];
    if (kept === null || (await store.get("settings", id))?.value === digest(kept)) continue;
    try {
      const writes = convert(kept);
      // The mark is written only once the records are, or else they would not be taken at the next visit.
      if (await store.change(writes, (found) => writes.flatMap((write, at) => joined(write, found[at])))) {
        await store.update("settings", id, () => ({ id, value: digest(kept) }));
      }
    } catch (error) {
      report(error);
    }
  }
}

/** @param {string} name */
function former(name) {
  try {
    return localStorage.getItem(`wherefore.${name}`);
  } catch {
    return null;
  }
}
