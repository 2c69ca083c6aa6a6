// The user's games, and whose they are.
import { digest } from "../store/kinds.js";
import { choose, setting } from "../store/settings.js";
import { put, store } from "../store/store.js";
import { Table } from "../store/table.js";
import { discard } from "../store/trash.js";

/** @import { Contents, Lesson, Side } from "../api.js" */
/** @import { Game } from "../store/kinds.js" */

export const SIDES = /** @type {const} */ (["white", "black"]);
/** The name of a user whose games give none. */
export const NAMELESS = "Me";

export const games = new Table("games");

/** @type {(game: Contents["games"][number]) => string} The same for the same game, whatever its notes */
export const idOf = ({ title, time, fen, moves }) => digest([title, time, fen, ...moves].join(" "));

/**
 * @param {Contents["games"]} listed
 * @returns {Promise<{ids: string[], added: number}>} Those that were there already are not counted.
 */
export async function addGames(listed) {
  const now = Date.now();
  const writes = listed.map((game, index) => {
    const { title, pgn, white, black, result, date, time, event, opening } = game;
    // The fraction keeps the order of a file.
    const holding = {
      id: idOf(game),
      added: now + index / listed.length,
      summary: null,
      failure: null,
      claim: null,
    };
    return put("games", { title, pgn, white, black, result, date, time, event, opening, ...holding });
  });
  const distinct = [...new Map(writes.map((write) => [write.id, write])).values()];
  return { ids: distinct.map(({ id }) => id), added: (await store.add(distinct)).length };
}

/**
 * @param {string} label
 * @param {Game[]} chosen
 */
export function deleteGames(label, chosen) {
  const kinds = /** @type {const} */ (["games", "reviews", "analyses"]);
  return discard(
    label,
    chosen.flatMap(({ id }) => kinds.map((kind) => ({ kind, id }))),
  );
}

/** @type {(game: Game) => string} One with no date counts as played when it was added. */
const whenOf = ({ date, time, added }) =>
  `${date ?? new Date(added).toISOString().slice(0, 10).replaceAll("-", ".")} ${time ?? ""}`;

export function newestFirst() {
  const dated = games.all.map((game) => ({ game, when: whenOf(game) }));
  dated.sort((one, other) =>
    one.when === other.when ? other.game.added - one.game.added : one.when < other.when ? 1 : -1,
  );
  return dated.map(({ game }) => game);
}

/**
 * The side that a player had in a game. Letter case does not count.
 * @param {Game} game
 * @param {string | undefined} name
 * @returns {Side | undefined}
 */
export function sideOf(game, name) {
  if (name === undefined) return undefined;
  const is = (/** @type {string | null | undefined} */ other) => other?.toLowerCase() === name.toLowerCase();
  return is(game.claim?.player) ? game.claim?.side : SIDES.find((side) => is(game[side].name));
}

/** Everyone who has a game, and how many. Those with most are first. */
export function players() {
  /** @type {Map<string, {name: string, count: number}>} */
  const found = new Map();
  for (const { white, black, claim } of games.all) {
    for (const name of new Set([white.name, black.name, claim?.player])) {
      if (name)
        found.set(name.toLowerCase(), { name, count: 1 + (found.get(name.toLowerCase())?.count ?? 0) });
    }
  }
  return [...found.values()].sort((one, other) => other.count - one.count);
}

/** Whose games they are: the player who was chosen, or else one who has several, and more than anyone else. */
export function player() {
  const [all, chosen] = [players(), setting("player")?.toLowerCase()];
  const leader = all.length && all[0].count > (all[1]?.count ?? 1) ? all[0] : undefined;
  const isClear = leader && leader.count >= games.all.length / 3;
  return (all.find(({ name }) => name.toLowerCase() === chosen) ?? (isClear ? leader : undefined))?.name;
}

/** @param {string} name */
export const choosePlayer = (name) => choose("player", name);

/**
 * A player's games, the newest first.
 * @param {string | undefined} name
 */
export const ownGames = (name) =>
  newestFirst().flatMap((game) => {
    const side = sideOf(game, name);
    return side ? { game, side } : [];
  });

/** @type {(name: string | undefined) => number | undefined} In their latest game that gives one */
export const ratingOf = (name) =>
  ownGames(name)
    .map(({ game, side }) => game[side].rating ?? undefined)
    .find(Boolean);

/** @type {(game: Game, side: Side) => string} */
export const nameOf = (game, side) =>
  game[side].name ?? (game.claim?.side === side ? game.claim.player : side === "white" ? "White" : "Black");

/** @type {(game: Game) => string} */
export const pairingOf = (game) => `${nameOf(game, "white")} – ${nameOf(game, "black")}`;

/**
 * An error with its game, and its puzzle named after it.
 * @param {Lesson} lesson
 * @param {Game} game
 */
export const placed = (lesson, game) => ({
  ...lesson,
  game,
  puzzle: { ...lesson.puzzle, id: `${pairingOf(game)}: instead of ${lesson.played}` },
});

/**
 * A player's errors, the costliest first.
 * @param {string | undefined} name
 */
export const lessonsOf = (name) =>
  ownGames(name)
    .flatMap(({ game, side }) =>
      (game.summary?.lessons ?? [])
        .filter((lesson) => lesson.side === side)
        .map((lesson) => placed(lesson, game)),
    )
    .sort((one, other) => other.cost - one.cost);
