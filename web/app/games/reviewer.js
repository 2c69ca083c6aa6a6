// Reviews the games that have no review yet, one at a time and in one tab at a time, while the user does other things.
import { Refusal, ask } from "../api.js";
import { choose, setting } from "../store/settings.js";
import { put, store } from "../store/store.js";
import { games, newestFirst } from "./library.js";

/** @import { Reviewed, Watch } from "../api.js" */
/** @import { Game } from "../store/kinds.js" */

/** A long game on a slow machine may pass the limit on time. It is then reviewed with so few nodes a position. */
const QUICK_NODES = 1500;

/**
 * A review's moments. Those at a move that deserves a `!` are of the kind `praised`.
 * @param {Reviewed} review
 */
function withPraise({ moments, moves }) {
  const praised = new Set(moves.filter(({ praise }) => praise).map(({ ply }) => ply));
  return moments.map(({ ply, kind, view }) => ({
    ply,
    kind: kind === "found" && praised.has(ply) ? "praised" : kind,
    view,
  }));
}

/**
 * Reviews a game and stores the result, unless the game has been deleted meanwhile.
 * @param {Game} game
 * @param {Watch} watch
 */
export async function review({ id, pgn }, watch) {
  const reviewed = await ask("annotate", { pgn, view: true }, watch).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return ask("annotate", { pgn, view: true, nodes: QUICK_NODES }, watch);
  });
  const { story, chances, accuracy, errors } = reviewed;
  const lessons = reviewed.lessons.map((lesson) => ({
    ...lesson,
    chances: errors.find(({ ply }) => ply === lesson.ply)?.chances,
  }));
  const record = { id, story, chances, moments: withPraise(reviewed) };
  await store.change([{ kind: "games", id }], ([game]) =>
    game && "pgn" in game
      ? [put("games", { ...game, summary: { accuracy, lessons }, failure: null }), put("reviews", record)]
      : [],
  );
}

class Reviewer extends EventTarget {
  /** @type {AbortController | undefined} */
  #running;
  /** @type {string | undefined} The id of the game that the user has open, whose screen reviews it */
  open;
  /** @type {string | undefined} Why the work has stopped, if the user did not stop it */
  trouble;

  get isPaused() {
    return setting("reviews.paused") === "true" || this.trouble !== undefined;
  }

  get waiting() {
    return newestFirst().filter(({ summary, failure }) => !summary && !failure);
  }

  async start() {
    games.watch(() => this.wake());
    await games.ready();
    this.wake();
  }

  /** @param {boolean} isPaused */
  pause(isPaused) {
    this.trouble = undefined;
    choose("reviews.paused", String(isPaused));
    if (isPaused) this.#running?.abort();
    this.wake();
  }

  async wake() {
    this.dispatchEvent(new Event("change"));
    if (this.#running || this.isPaused || !this.#next) return;
    const { signal } = (this.#running = new AbortController());
    const work = () => this.#work(signal);
    try {
      // A page that came over plain HTTP from another machine has no locks. Two tabs may then review a game twice.
      await (navigator.locks ? navigator.locks.request("wherefore.reviews", { signal }, work) : work());
    } catch (error) {
      if (!signal.aborted) this.trouble = error instanceof Refusal ? error.message : String(error);
    }
    this.#running = undefined;
    this.wake();
  }

  get #next() {
    return this.waiting.find(({ id }) => id !== this.open);
  }

  /** @param {AbortSignal} signal */
  async #work(signal) {
    const onProgress = (/** @type {number} */ share) =>
      this.dispatchEvent(new CustomEvent("progress", { detail: share }));
    for (let game; await games.ready(), (game = this.#next);) {
      try {
        await review(game, { signal, onProgress, background: true });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        // If this fails too, the fault is not the game's.
        await ask("status", null, { signal });
        await store.update("games", game.id, (old) => old && { ...old, failure: error.message });
      }
    }
  }
}

export const reviewer = new Reviewer();
