// Hands each call to a worker, so that the caller's thread never waits.

/** @import { Order, Report } from "./instance.js" */
/** @import { Calls, Settings, Watch, Wherefore } from "./wherefore.js" */

/**
 * @typedef {object} Thread
 * @property {(order: Order) => void} send
 * @property {() => void} rest Lets the program end, until the next order.
 * @property {() => void} end
 * @typedef {object} Platform
 * @property {number} cores
 * @property {(address: string | URL | undefined) => Promise<WebAssembly.Module>} compile
 * @property {(hear: (report: Report) => void) => Thread} start
 * @typedef {object} Job
 * @property {string} name
 * @property {Uint8Array} body
 * @property {Watch} watch
 * @property {(json: string) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @typedef {{thread: Thread, isForSearches: boolean, job?: Job}} Hand
 */

/** Each may come to hold 256 MiB of tables. */
const MOST_USUAL_WORKERS = 4;

/** Something went wrong, and the message says what in words for the user. */
export class Refusal extends Error {
  name = "Refusal";
}

/** @param {unknown} request */
async function bytesOf(request) {
  if (request instanceof Blob) return new Uint8Array(await request.arrayBuffer());
  // A view of a larger buffer would take all of it to the worker.
  if (request instanceof Uint8Array) return new Uint8Array(request);
  return new TextEncoder().encode(JSON.stringify(request ?? {}));
}

/** @implements {Wherefore} */
export class Pool {
  #platform;
  #address;
  #workers;
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #compiling;
  /** @type {WebAssembly.Module | undefined} */
  #module;
  /** @type {string[] | undefined} The calls that may take long. The first worker tells them. */
  #searches;
  /** @type {Set<Job>} In the order of their arrival */
  #waiting = new Set();
  /** @type {Set<Hand>} */
  #hands = new Set();
  #closing = new AbortController();

  /**
   * @param {Platform} platform
   * @param {Settings} settings
   */
  constructor(platform, { workers = Math.min(Math.max(platform.cores, 2), MOST_USUAL_WORKERS), wasm }) {
    if (!Number.isInteger(workers) || workers < 1) throw new RangeError("`workers` must be 1 or more");
    this.#platform = platform;
    this.#address = wasm;
    this.#workers = workers;
  }

  /** @type {Wherefore["solve"]} */
  solve = (request, watch) => this.ask("solve", request, watch);
  /** @type {Wherefore["why"]} */
  why = (request, watch) => this.ask("why", request, watch);
  /** @type {Wherefore["threat"]} */
  threat = (request, watch) => this.ask("threat", request, watch);
  /** @type {Wherefore["hint"]} */
  hint = (request, watch) => this.ask("hint", request, watch);
  /** @type {Wherefore["annotate"]} */
  annotate = (request, watch) => this.ask("annotate", request, watch);

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Calls[Name]["request"]} request
   * @param {Watch} watch
   * @returns {Promise<Calls[Name]["answer"]>}
   */
  async ask(name, request, watch = {}) {
    const { signal } = watch;
    const closing = this.#closing.signal;
    const body = await bytesOf(request);
    closing.throwIfAborted();
    signal?.throwIfAborted();
    let cancel = () => {};
    try {
      const json = await new Promise((resolve, reject) => {
        const job = { name, body, watch, resolve, reject };
        cancel = () => this.#cancel(job, signal?.reason);
        signal?.addEventListener("abort", cancel);
        this.#waiting.add(job);
        this.#load();
      });
      const answer = JSON.parse(json);
      if (answer.status === "error") throw new Refusal(answer.error);
      return answer;
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  close() {
    this.#closing.abort();
    const { reason } = this.#closing.signal;
    this.#closing = new AbortController();
    this.#refuseWaiting(reason);
    for (const hand of this.#hands) this.#dismiss(hand, reason);
  }

  /** After a failure, the next call tries again. */
  async #load() {
    try {
      this.#module = await (this.#compiling ??= this.#platform.compile(this.#address));
      this.#dispatch();
    } catch (error) {
      this.#compiling = undefined;
      const advice =
        error instanceof WebAssembly.CompileError
          ? "it needs a whole wherefore.wasm, and a browser or Node of 2023 or later"
          : "check the connection, and try again";
      this.#refuseWaiting(new Refusal(`wherefore did not load (${error}); ${advice}`));
    }
  }

  /** @param {unknown} reason */
  #refuseWaiting(reason) {
    for (const job of this.#waiting) job.reject(reason);
    this.#waiting.clear();
  }

  /** Starts every job that has room, and those in the background last. */
  #dispatch() {
    const module = this.#module;
    if (!module) return;
    const searches = this.#searches;
    if (!searches) {
      if (!this.#waiting.size || this.#hands.size) return;
      const job = { name: "status", body: new Uint8Array(), watch: {}, resolve() {} };
      this.#give(this.#hire(false), { ...job, reject: (reason) => this.#refuseWaiting(reason) }, module);
      return;
    }
    const inTurn = [...this.#waiting].sort((a, b) => +!!a.watch.background - +!!b.watch.background);
    for (const job of inTurn) {
      const hand = this.#handFor(searches.includes(job.name), job.watch);
      if (hand) this.#give(hand, job, module);
    }
  }

  /**
   * One worker is kept for the calls that make no search, so that a board answers while the others are busy.
   * @param {boolean} isSearch
   * @param {Watch} watch
   */
  #handFor(isSearch, { background }) {
    const lane = [...this.#hands].filter((hand) => hand.isForSearches === isSearch);
    const room = isSearch ? this.#workers : 1;
    const inBackground = lane.filter(({ job }) => job?.watch.background).length;
    if (background && inBackground >= Math.max(room - 1, 1)) return undefined;
    return lane.find(({ job }) => !job) ?? (lane.length < room ? this.#hire(isSearch) : undefined);
  }

  /** @param {boolean} isForSearches */
  #hire(isForSearches) {
    /** @type {Hand} */
    const hand = { isForSearches, thread: this.#platform.start((report) => this.#hear(hand, report)) };
    this.#hands.add(hand);
    return hand;
  }

  /**
   * @param {Hand} hand
   * @param {Job} job
   * @param {WebAssembly.Module} module
   */
  #give(hand, job, module) {
    this.#waiting.delete(job);
    hand.job = job;
    hand.thread.send({ module, name: job.name, body: job.body });
  }

  /**
   * @param {Hand} hand
   * @param {Report} report
   */
  #hear(hand, report) {
    if (!this.#hands.has(hand)) return;
    if ("share" in report) return hand.job?.watch.onProgress?.(report.share);
    if ("searches" in report) {
      this.#searches = report.searches;
    } else if ("json" in report) {
      hand.job?.resolve(report.json);
      hand.job = undefined;
      hand.thread.rest();
    } else {
      const advice = "if that happens again, please report it with the request";
      this.#dismiss(hand, new Refusal(`wherefore failed (${report.fault}); ${advice}`));
    }
    this.#dispatch();
  }

  /**
   * A busy worker hears no message, and a plain file host allows no shared memory. So a search is stopped by ending
   * its worker. Other calls are over sooner than a new worker would start.
   * @param {Job} job
   * @param {unknown} reason
   */
  #cancel(job, reason) {
    this.#waiting.delete(job);
    job.reject(reason);
    for (const hand of this.#hands) if (hand.job === job && hand.isForSearches) this.#dismiss(hand, reason);
    this.#dispatch();
  }

  /**
   * @param {Hand} hand
   * @param {unknown} reason
   */
  #dismiss(hand, reason) {
    this.#hands.delete(hand);
    hand.thread.end();
    hand.job?.reject(reason);
  }
}
