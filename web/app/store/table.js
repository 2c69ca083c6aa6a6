// All the records of one kind, at hand in memory and kept up to date with the store.
import { store } from "./store.js";

/** @import { Kind, Records } from "./kinds.js" */

/** After a change to more records than this, all are read at once. */
const FEW = 20;

/** @template {Kind} Name */
export class Table {
  /** @type {Map<string, Records[Name]>} */
  #records = new Map();
  /** @type {Promise<unknown> | undefined} */
  #reading;
  /** @type {(() => unknown)[]} */
  #listeners = [];

  /** @param {Name} kind */
  constructor(kind) {
    this.kind = kind;
    store.watch([kind], (keys) => {
      const ids = keys.map(({ id }) => id);
      this.#reading &&= this.#reading.then(() => (ids.length > FEW ? this.#readAll() : this.#read(ids)));
      this.#reading?.then(() => this.#listeners.forEach((listener) => listener()));
    });
  }

  /** Settles once it holds every change that has been made. It holds nothing before the first call. */
  async ready() {
    await (this.#reading ??= this.#readAll());
  }

  get all() {
    return [...this.#records.values()];
  }

  /** @param {string} id */
  get(id) {
    return this.#records.get(id);
  }

  /** @param {() => unknown} listener */
  watch(listener) {
    this.#listeners.push(listener);
  }

  async #readAll() {
    this.#records = new Map((await store.all(this.kind)).map((record) => [record.id, record]));
  }

  /** @param {string[]} ids */
  async #read(ids) {
    for (const id of ids) {
      const record = await store.get(this.kind, id);
      if (record) this.#records.set(id, record);
      else this.#records.delete(id);
    }
  }
}
