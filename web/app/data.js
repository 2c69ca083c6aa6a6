// The dialog for all that the app keeps: export, import, deletion and its undoing. Also the warning of a full store.
import { button, counted, find, findAs, make } from "./dom.js";
import { download, onFiles } from "./files.js";
import { exportAll, importAll } from "./store/archive.js";
import { loadSettings } from "./store/settings.js";
import { store } from "./store/store.js";
import { KEPT_DAYS, discard, emptyTrash, restore } from "./store/trash.js";
import { Task } from "./task.js";
import { toast } from "./toast.js";

/** @import { Kind, Write } from "./store/kinds.js" */

/** @type {{kinds: Kind[], name: (count: number) => string}[]} The records of the later kinds go with the first's. */
const GROUPS = [
  { kinds: ["games", "reviews"], name: (count) => counted(count, "game") },
  { kinds: ["analyses"], name: (count) => counted(count, "analysed board") },
  { kinds: ["sets", "contents"], name: (count) => counted(count, "puzzle file") },
  { kinds: ["progress"], name: (count) => `progress in ${counted(count, "puzzle")}` },
  { kinds: ["errors"], name: (count) => `${counted(count, "error")} to retry` },
  { kinds: ["rules"], name: (count) => counted(count, "rule file") },
];

const save = async () => download("wherefore.json", await exportAll());

/** @type {Record<string, string>} */
const TROUBLES = {
  QuotaExceededError:
    "The browser's storage is full. Export your work, or delete something for good to make room.",
  VersionError: "A later wherefore has stored your work here. Reload or upgrade to see it.",
};

export class Data {
  /** @param {HTMLDialogElement} dialog */
  constructor(dialog) {
    this.dialog = dialog;
    this.task = new Task(find(dialog, ".task"));
    find(dialog, "[name=export]").addEventListener("click", () => this.task.run("Exporting", save));
    onFiles(findAs(dialog, "[type=file]", HTMLInputElement), dialog, ([file]) => this.#import(file));
    find(dialog, "[name=empty]").addEventListener("click", () => {
      if (confirm("Delete these for good? That cannot be undone.")) emptyTrash();
    });
    store.watch(["trash", ...GROUPS.map(({ kinds }) => kinds[0])], () => dialog.open && this.#list());

    const banner = find(document, "#trouble");
    find(banner, "[name=export]").addEventListener("click", save);
    find(banner, "[name=data]").addEventListener("click", () => this.open());
    store.onTrouble = (cause) => {
      banner.hidden = cause === undefined;
      const trouble = cause instanceof DOMException ? TROUBLES[cause.name] : undefined;
      const words = `Not saved. ${trouble ?? "The browser refuses to store anything. Export your work before you leave."}`;
      if (cause !== undefined && find(banner, "p").textContent !== words)
        find(banner, "p").textContent = words;
    };
  }

  /** @param {unknown} error What kept an earlier release's work from being taken over */
  warn(error) {
    const message = error instanceof Error ? error.message : String(error);
    toast(`${message[0].toUpperCase()}${message.slice(1)}. It was left as it is.`, {
      name: "Your data",
      run: () => this.open(),
    });
  }

  async open() {
    this.task.cancel();
    await this.#list();
    this.dialog.showModal();
  }

  /** @param {Blob} file */
  #import(file) {
    this.task.run("Importing", async () => {
      const { all, fresh } = await importAll(file);
      await loadSettings();
      const [held, added] = [told(all), told(fresh)];
      const news = added === held ? "" : ` New here: ${added || "none of them"}.`;
      this.task.note(held ? `Imported ${held}.${news}` : "That file holds no games, progress or rules.");
    });
  }

  async #list() {
    const rows = GROUPS.map(async ({ kinds, name }) => {
      const ids = (await store.all(kinds[0])).map(({ id }) => id);
      const [label, keys] = [name(ids.length), kinds.flatMap((kind) => ids.map((id) => ({ kind, id })))];
      return ids.length ? [row(label, "Delete", () => discard(label, keys))] : [];
    });
    const kept = (await Promise.all(rows)).flat();
    const trash = (await store.all("trash")).sort((one, other) => other.at - one.at);
    const isPersistent = await navigator.storage?.persisted();
    find(this.dialog, ".kept").replaceChildren(...(kept.length ? kept : [make("li", {}, "Nothing yet.")]));
    find(this.dialog, ".trash").hidden = trash.length === 0;
    find(this.dialog, ".trash h3").textContent = `Deleted in the last ${KEPT_DAYS} days`;
    find(this.dialog, ".trash ul").replaceChildren(
      ...trash.map(({ id, label }) => row(label, "Restore", () => restore(id))),
    );
    find(this.dialog, ".persistence").textContent = isPersistent
      ? "The browser has agreed to keep it."
      : "The browser may clear it when space runs short, so export it now and then.";
  }
}

/** @type {(label: string, verb: string, action: () => unknown) => HTMLElement} */
const row = (label, verb, action) =>
  make(
    "li",
    { class: "row" },
    make("span", { class: "wide" }, label),
    button({ "aria-label": `${verb} ${label}` }, action, verb),
  );

/** @param {Write[]} writes */
function told(writes) {
  const counts = GROUPS.map(({ kinds, name }) => ({
    name,
    count: writes.filter((it) => it.kind === kinds[0]).length,
  }));
  return counts.flatMap(({ name, count }) => (count ? name(count) : [])).join(", ");
}
