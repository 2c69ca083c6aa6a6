// What the user's tries at puzzles come to: when each miss comes back, and the level to train at.
import { store } from "../store/store.js";
import { Table } from "../store/table.js";

/** @import { Puzzle } from "../api.js" */
/** @import { Entry, Standing } from "../store/kinds.js" */

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
/** How long a miss stays away: at first, and after each time that it is then solved. */
const WAITS = [10 * MINUTE, DAY, 3 * DAY, 7 * DAY];
/** By how much one puzzle can move the level: at first, and after many. */
const [FIRST_SWING, LAST_SWING] = [160, 32];

export const progress = new Table("progress");

/** @type {(puzzle: Puzzle) => string} */
export const keyOf = ({ fen, moves }) => [fen, ...moves].join(" ");

/**
 * @param {Entry} entry
 * @returns {Standing}
 */
export function standingOf({ attempts }) {
  /** @type {Standing} */
  const now = { solved: 0, missed: 0, streak: 0, due: null };
  // Two totals may hold the same tries, as an export and the browser that it came from do. So the greater counts.
  const earlier = { solved: 0, missed: 0 };
  for (const { at, isSolved, total } of attempts) {
    if (total) {
      earlier.solved = Math.max(earlier.solved, total.solved);
      earlier.missed = Math.max(earlier.missed, total.missed);
    } else {
      now[isSolved ? "solved" : "missed"] += 1;
    }
    if (total?.missed) {
      [now.streak, now.due] = [total.streak, total.due];
    } else if (!isSolved || (now.due ?? Infinity) <= at) {
      // Solving it again before its time shows nothing of what will be remembered.
      now.streak = isSolved ? now.streak + 1 : 0;
      now.due = now.streak < WAITS.length ? at + WAITS[now.streak] : null;
    }
  }
  return { ...now, solved: now.solved + earlier.solved, missed: now.missed + earlier.missed };
}

/** The puzzles that were missed and are not learnt yet, with the time at which each is due. The earliest is first. */
export function missed() {
  const all = progress.all.flatMap((entry) => {
    const { due } = standingOf(entry);
    return entry.puzzle && due !== null ? { puzzle: entry.puzzle, due } : [];
  });
  return all.sort((one, other) => one.due - other.due);
}

/**
 * @param {Puzzle} puzzle
 * @param {boolean} isSolved At the first try, and with no help
 */
export function record(puzzle, isSolved) {
  const [id, attempt] = [keyOf(puzzle), { at: Date.now(), isSolved }];
  return store.update("progress", id, (old) => ({
    id,
    puzzle,
    attempts: [...(old?.attempts ?? []), attempt],
  }));
}

/**
 * The rating of the puzzles that the user solves half of: Elo's update, for the first try at each rated puzzle.
 * @param {number} start
 */
export function level(start) {
  const tries = progress.all.flatMap(({ puzzle, attempts: [first] }) =>
    puzzle?.rating && first && !first.total ? { ...first, rating: puzzle.rating } : [],
  );
  const rated = tries
    .sort((one, other) => one.at - other.at)
    .reduce((now, { isSolved, rating }, count) => {
      const swing = Math.max(LAST_SWING, FIRST_SWING / Math.sqrt(count + 1));
      return now + swing * (Number(isSolved) - 1 / (1 + 10 ** ((rating - now) / 400)));
    }, start);
  return 10 * Math.round(rated / 10);
}
