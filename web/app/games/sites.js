// Fetches a player's games from Lichess or Chess.com, by their public APIs. Requests go one at a time.
import { Refusal } from "../api.js";

/**
 * @typedef {object} Fetch
 * @property {string} user
 * @property {number} most How many of the latest games
 * @property {AbortSignal} signal
 * @property {(seconds: number) => unknown} onWait The site has asked for a pause.
 * @typedef {{name: string, games: (fetch: Fetch) => AsyncGenerator<string>}} Site It yields each game's PGN, the latest first.
 */

/** Lichess asks for a full minute after a 429, and Chess.com names no time. */
const WAIT_SECONDS = 60;
const MOST_WAITS = 2;
/** Lichess's names for the speeds of ordinary chess. */
const SPEEDS = "ultraBullet,bullet,blitz,rapid,classical,correspondence";

/** @type {Map<string, number>} The time until which each site is left alone, even if the user asks again */
const restsUntil = new Map();

/**
 * @param {string} site
 * @param {string} url
 * @param {string} type
 * @param {Fetch} fetching
 */
async function get(site, url, type, { user, signal, onWait }) {
  for (let waits = 0; ; waits += 1) {
    const rest = (restsUntil.get(site) ?? 0) - Date.now();
    if (rest > 0) {
      onWait(Math.ceil(rest / 1000));
      await new Promise((resume) => {
        setTimeout(resume, rest);
        signal.addEventListener("abort", resume);
      });
    }
    const init = /** @type {const} */ ({ credentials: "omit", referrerPolicy: "no-referrer" });
    const response = await fetch(url, { ...init, headers: { Accept: type }, signal }).catch(() => undefined);
    signal.throwIfAborted();
    if (!response) throw new Refusal(`${site} cannot be reached; check the connection, and try again`);
    if (response.ok) return response;
    if ([404, 410].includes(response.status))
      throw new Refusal(`${site} has no games of “${user}”; check the name`);
    if (response.status !== 429)
      throw new Refusal(`${site} answered with error ${response.status}; try again later`);
    const seconds = Math.max(WAIT_SECONDS, Number(response.headers.get("Retry-After")) || 0);
    restsUntil.set(site, Date.now() + 1000 * seconds);
    if (waits === MOST_WAITS)
      throw new Refusal(`${site} is getting too many requests; try again in a few minutes`);
  }
}

/**
 * One stream of JSON lines, which the site itself paces.
 * @param {Fetch} fetching
 */
async function* lichess(fetching) {
  const query = `max=${fetching.most}&perfType=${SPEEDS}&pgnInJson=true&clocks=true&evals=true&opening=true`;
  const url = `https://lichess.org/api/games/user/${fetching.user}?${query}`;
  const response = await get("Lichess", url, "application/x-ndjson", fetching);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let [rest, isDone] = ["", false]; reader && !isDone;) {
    const { value = "\n", done } = await reader.read();
    const lines = (rest + value).split("\n");
    [rest, isDone] = [lines.pop() ?? "", done];
    yield* lines.filter((line) => line.trim()).map((line) => String(JSON.parse(line).pgn));
  }
}

/**
 * A list of months, and then each month's games from the latest back.
 * @param {Fetch} fetching
 */
async function* chessCom(fetching) {
  const base = `https://api.chess.com/pub/player/${fetching.user.toLowerCase()}/games`;
  const json = async (/** @type {string} */ path) =>
    (await get("Chess.com", `${base}/${path}`, "application/json", fetching)).json();
  /** @type {{archives: string[]}} */
  const { archives } = await json("archives");
  let left = fetching.most;
  for (const month of archives
    .flatMap((url) => url.match(/\d{4}\/\d\d$/) ?? [])
    .sort()
    .reverse()) {
    /** @type {{games: {pgn?: string, rules: string, end_time: number}[]}} */
    const { games } = await json(month);
    const ordinary = games.filter(({ pgn, rules }) => pgn && rules === "chess");
    const latest = ordinary.sort((one, other) => other.end_time - one.end_time).slice(0, left);
    yield* latest.map(({ pgn }) => String(pgn));
    if ((left -= latest.length) === 0) return;
  }
}

/** @type {Record<string, Site>} */
export const SITES = {
  lichess: { name: "Lichess", games: lichess },
  "chess.com": { name: "Chess.com", games: chessCom },
};
