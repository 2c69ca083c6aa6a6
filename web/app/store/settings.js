// The user's choices. A tab keeps to its own while it is open, and the last one made is the next visit's.
import { store } from "./store.js";

/** @type {Map<string, string>} */
const chosen = new Map();

export async function loadSettings() {
  for (const { id, value } of await store.all("settings")) chosen.set(id, value);
}

/** @type {(name: string) => string | undefined} */
export const setting = (name) => chosen.get(name);

/**
 * @param {string} id
 * @param {string} value
 */
export function choose(id, value) {
  if (chosen.get(id) === value) return;
  chosen.set(id, value);
  store.update("settings", id, () => ({ id, value }));
}

/**
 * Gives a field the value that it was left with, and keeps it as it changes.
 * @param {string} id
 * @param {HTMLInputElement | HTMLSelectElement} field
 */
export function remember(id, field) {
  const first = field.value;
  field.value = setting(id) ?? first;
  if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.value = first;
  field.addEventListener("input", () => choose(id, field.value));
}
