// The user's choices. A tab keeps to its own while it is open, and the last one made is the next visit's.
import { tableOf, text, valueOf } from "./shapes.js";
import { store } from "./store.js";

/** The choices that say what a tab is working on. They outlast its reload, whatever other tabs have chosen. */
const OF_TAB = /^(rules|train)\./;
const TAB_KEY = "wherefore.tab";

/** @type {Map<string, string>} */
const chosen = new Map();

export async function loadSettings() {
  for (const { id, value } of await store.all("settings")) chosen.set(id, value);
  inSession((session) => {
    const own = valueOf(session.getItem(TAB_KEY) ?? undefined);
    if (tableOf(text)(own)) for (const [id, value] of Object.entries(own)) chosen.set(id, value);
  });
  keepForTab();
}

/** @param {(session: Storage) => unknown} use */
function inSession(use) {
  try {
    use(sessionStorage);
  } catch {
    // Where the browser refuses it, a reload is like a new visit.
  }
}

function keepForTab() {
  const own = Object.fromEntries([...chosen].filter(([id]) => OF_TAB.test(id)));
  inSession((session) => session.setItem(TAB_KEY, JSON.stringify(own)));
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
  if (OF_TAB.test(id)) keepForTab();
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
