// Deletions that can be undone. What is deleted is kept for a while, and merged back when it is restored.
import { toast } from "../toast.js";
import { joined } from "./kinds.js";
import { put, store } from "./store.js";

/** @import { Key, Kind, Records, Write } from "./kinds.js" */

export const KEPT_DAYS = 30;
const DAY = 24 * 60 * 60_000;

export const freshId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/**
 * Deletes records, and offers to bring them back.
 * @param {string} label What they are, as in "3 games"
 * @param {Key[]} keys
 * @param {(record: Records[Kind]) => Records[Kind] | undefined} rest What is to stay of each, if not all of it goes
 */
export async function discard(label, keys, rest = () => undefined) {
  const id = freshId();
  /** @type {Write[]} */
  let writes = [];
  // The deletion goes first and alone, since a full store would refuse it together with the copy.
  await store.change(keys, (found) => {
    writes = keys.flatMap(({ kind, id }, at) => (found[at] ? { kind, id, record: found[at] } : []));
    return writes.map(({ kind, id, record }) => ({ kind, id, record: record && rest(record) }));
  });
  await store.add([put("trash", { id, label, at: Date.now() }), put("remains", { id, writes })]);
  toast(`Deleted ${label}.`, { name: "Undo", run: () => restore(id) });
}

/** @param {string} id */
export async function restore(id) {
  const writes = (await store.get("remains", id))?.writes ?? [];
  /** @type {(write: Write, now: Records[Kind] | undefined) => Write[]} A line that was the main one is so again. */
  const back = (write, now) =>
    write.kind === "analyses" && now ? joined({ ...write, record: now }, write.record) : joined(write, now);
  await store.change(writes, (found) => [
    ...writes.flatMap((write, at) => back(write, found[at])),
    ...entryKeys(id),
  ]);
}

/**
 * Deletes entries of the trash for good.
 * @param {number} days Those that are younger stay.
 */
export async function emptyTrash(days = 0) {
  const old = (await store.all("trash")).filter(({ at }) => at <= Date.now() - days * DAY);
  if (old.length) await store.change([], () => old.flatMap(({ id }) => entryKeys(id)));
}

/** @type {(id: string) => Key[]} */
const entryKeys = (id) => [
  { kind: "trash", id },
  { kind: "remains", id },
];
