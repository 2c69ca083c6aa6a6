// What the app keeps, in IndexedDB. Every change reads and writes in one transaction, so tabs never undo each other's.
import { joined } from "./kinds.js";

/** @import { Key, Kind, Records, Write } from "./kinds.js" */
/** @typedef {(found: (Records[Kind] | undefined)[]) => Write[]} Decision It may be called twice. */

const NAME = "wherefore";
/** The kinds that each version of the schema adds. @type {Kind[][]} */
const VERSIONS = [
  [
    "games",
    "reviews",
    "analyses",
    "sets",
    "contents",
    "progress",
    "errors",
    "rules",
    "settings",
    "trash",
    "remains",
  ],
];

/** @type {<Result>(request: IDBRequest<Result>) => Promise<Result>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {(key: Key) => string} */
const nameOf = ({ kind, id }) => `${kind} ${id}`;

class Store {
  /** @type {Promise<IDBDatabase> | undefined} */
  #opening;
  /** @type {Map<string, Write>} What the browser would not take. It is read, and exported, as if it had. */
  #refused = new Map();
  /** @type {{kinds: Kind[], listener: (keys: Key[]) => unknown}[]} */
  #watchers = [];
  #tabs = new BroadcastChannel(NAME);
  /** @type {Promise<unknown>} The changes are made in the order in which they were asked for. */
  #latest = Promise.resolve();
  #underWay = 0;
  #hasAskedToPersist = false;
  /** @type {(cause: unknown) => void} Hears why something was not stored, and `undefined` once all is stored again. */
  onTrouble = () => {};

  constructor() {
    this.#tabs.addEventListener("message", ({ data }) => this.#tell(data));
    addEventListener("beforeunload", (event) => {
      if (this.#underWay > 0 || this.#unsaved.some(isWork)) event.preventDefault();
    });
  }

  /** What was refused, but for the copies of what the user has deleted. */
  get #unsaved() {
    return [...this.#refused.values()].filter(({ kind }) => kind !== "trash" && kind !== "remains");
  }

  async #open() {
    const request = indexedDB.open(NAME, VERSIONS.length);
    request.onupgradeneeded = ({ oldVersion }) => {
      for (const kind of VERSIONS.slice(oldVersion).flat())
        request.result.createObjectStore(kind, { keyPath: "id" });
    };
    const database = await resultOf(request);
    // A later release, or the user, wants the database. The next use opens it again.
    database.onversionchange = database.onclose = () => {
      database.close();
      this.#opening = undefined;
    };
    return database;
  }

  /**
   * @template Result
   * @param {Kind} kind
   * @param {(records: IDBObjectStore) => IDBRequest<Result>} ask
   * @returns {Promise<Result | undefined>}
   */
  async #read(kind, ask) {
    try {
      const database = await (this.#opening ??= this.#open());
      return await resultOf(ask(database.transaction(kind).objectStore(kind)));
    } catch (cause) {
      this.onTrouble(cause);
      return undefined;
    }
  }

  /** @type {(key: Key) => Promise<Records[Kind] | undefined>} */
  async #find(key) {
    const refused = this.#refused.get(nameOf(key));
    return refused ? refused.record : this.#read(key.kind, (records) => records.get(key.id));
  }

  /**
   * @template {Kind} Name
   * @param {Name} kind
   * @param {string} id
   */
  async get(kind, id) {
    await this.#latest;
    return /** @type {Records[Name] | undefined} */ (await this.#find({ kind, id }));
  }

  /**
   * @template {Kind} Name
   * @param {Name} kind
   * @returns {Promise<Records[Name][]>}
   */
  async all(kind) {
    await this.#latest;
    const stored = (await this.#read(kind, (records) => records.getAll())) ?? [];
    const refused = [...this.#refused.values()].flatMap((it) => (it.kind === kind && it.record) || []);
    return [...stored.filter(({ id }) => !this.#refused.has(nameOf({ kind, id }))), ...refused];
  }

  /**
   * Reads some records and writes what `decide` makes of them, with no other change in between.
   * @param {Key[]} keys
   * @param {Decision} decide
   * @returns {Promise<boolean>} Whether the browser took it. If not, it lasts as long as the page.
   */
  change(keys, decide) {
    const weight = keys.some(isWork) ? 1 : 0;
    this.#underWay += weight;
    const done = this.#latest
      .then(() => this.#change(keys, decide))
      .finally(() => (this.#underWay -= weight));
    this.#latest = done.catch(() => {});
    return done;
  }

  /** @type {(keys: Key[], decide: Decision) => Promise<boolean>} */
  async #change(keys, decide) {
    let writes;
    try {
      writes = await this.#transact(keys, decide);
    } catch (cause) {
      writes = decide(await Promise.all(keys.map((key) => this.#find(key))));
      for (const write of writes) this.#refused.set(nameOf(write), write);
      if (this.#unsaved.length) this.onTrouble(cause);
      this.#tell(writes);
      return false;
    }
    for (const write of writes) this.#refused.delete(nameOf(write));
    this.#announce(writes);
    // There may be room again. A large record is not offered anew for every change of a setting.
    if (writes.some(isWork) || !this.#unsaved.some(isWork)) await this.#retry();
    if (this.#unsaved.length === 0) this.onTrouble(undefined);
    if (!this.#hasAskedToPersist && writes.some(isWork)) {
      this.#hasAskedToPersist = true;
      navigator.storage?.persist();
    }
    return true;
  }

  /** Offers the browser what it refused before. Another tab may have written meanwhile, so that is merged. */
  async #retry() {
    const writes = this.#unsaved;
    if (writes.length === 0) return;
    for (const write of writes) this.#refused.delete(nameOf(write));
    /** @type {Decision} */
    const decide = (found) =>
      writes.flatMap((write, at) => (write.kind === "settings" ? write : joined(write, found[at])));
    try {
      this.#announce(await this.#transact(writes, decide));
    } catch {
      for (const write of writes) this.#refused.set(nameOf(write), write);
    }
  }

  /** @type {(keys: Key[], decide: Decision) => Promise<Write[]>} */
  async #transact(keys, decide) {
    const database = await (this.#opening ??= this.#open());
    const transaction = database.transaction(VERSIONS.flat(), "readwrite");
    const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
    const find = (/** @type {Key} */ key) => {
      const refused = this.#refused.get(nameOf(key));
      return refused ? refused.record : resultOf(transaction.objectStore(key.kind).get(key.id));
    };
    let writes;
    try {
      writes = decide(await Promise.all(keys.map(find)));
      for (const { kind, id, record } of writes) {
        if (record) transaction.objectStore(kind).put(record);
        else transaction.objectStore(kind).delete(id);
      }
    } catch (cause) {
      transaction.abort();
      throw cause;
    }
    transaction.commit();
    if ((await ended).type === "abort") throw transaction.error ?? new Error("the change was abandoned");
    return writes;
  }

  /**
   * @template {Kind} Name
   * @param {Name} kind
   * @param {string} id
   * @param {(old: Records[Name] | undefined) => Records[Name] | undefined} edit With no result, nothing changes.
   */
  update(kind, id, edit) {
    return this.change([{ kind, id }], ([old]) => {
      const record = edit(/** @type {Records[Name] | undefined} */ (old));
      return record ? [{ kind, id, record }] : [];
    });
  }

  /**
   * Adds records, each merged with any that has its id.
   * @param {Write[]} writes
   * @returns {Promise<Write[]>} Those that were new
   */
  async add(writes) {
    /** @type {Write[]} */
    let fresh = [];
    await this.change(writes, (found) => {
      fresh = writes.filter((_, at) => !found[at]);
      return writes.flatMap((write, at) => joined(write, found[at]));
    });
    return fresh;
  }

  /**
   * Calls `listener` after this tab or another has changed records of these kinds.
   * @param {Kind[]} kinds
   * @param {(keys: Key[]) => unknown} listener
   */
  watch(kinds, listener) {
    this.#watchers.push({ kinds, listener });
  }

  /** @param {Write[]} writes */
  #announce(writes) {
    this.#tabs.postMessage(writes.map(({ kind, id }) => ({ kind, id })));
    this.#tell(writes);
  }

  /** @param {Key[]} keys */
  #tell(keys) {
    for (const { kinds, listener } of this.#watchers) {
      const changed = keys.filter(({ kind }) => kinds.includes(kind));
      if (changed.length) queueMicrotask(() => listener(changed));
    }
  }
}

/** @type {(key: Key) => boolean} Whether a user would miss it */
const isWork = ({ kind }) => kind !== "settings";

export const store = new Store();

/** @type {<Name extends Kind>(kind: Name, record: Records[Name]) => Write} */
export const put = (kind, record) => ({ kind, id: record.id, record });
