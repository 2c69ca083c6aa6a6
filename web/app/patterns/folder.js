// The user's rule files, and the one in the editor. Each keystroke is stored.
import { copyName, digest } from "../store/kinds.js";
import { choose, setting } from "../store/settings.js";
import { put, store } from "../store/store.js";
import { Table } from "../store/table.js";
import { discard, freshId } from "../store/trash.js";
import { toast } from "../toast.js";

/** @import { RuleFile } from "../store/kinds.js" */

export class Folder {
  files = new Table("rules");
  /** @type {RuleFile | undefined} As this tab has it */
  current;
  /** @type {string | undefined} Its text as this tab last read or wrote it; none while it has never been stored */
  #stored;
  /** @type {Promise<unknown>} */
  #saving = Promise.resolve();

  /**
   * @param {(isOther: boolean) => unknown} onChange The list has changed, or with `isOther` the text to edit.
   * @param {() => unknown} onEmpty The last file was deleted.
   */
  constructor(onChange, onEmpty) {
    this.onChange = onChange;
    this.files.watch(async () => {
      await this.#saving;
      await this.ready();
      // Another tab may have taken the name of a file that is not stored yet.
      if (this.current && this.#stored === undefined)
        this.current = { ...this.current, name: this.#freeName(this.current.name, this.current.id) };
      const { current } = this;
      const now = current && this.files.get(current.id);
      const isUntouched = current !== undefined && current.text === this.#stored;
      if (isUntouched && now && (now.text !== current.text || now.name !== current.name))
        this.#show(now, now.text);
      else if (isUntouched && !now) this.openLast() || onEmpty();
      else onChange(false);
    });
  }

  /** Settles once the files are read, and no two have one name, as they may after an import or a restoring. */
  async ready() {
    await this.files.ready();
    const { all } = this.files;
    if (renamings(all).length === 0) return;
    await store.change(
      all.map(({ id }) => ({ kind: "rules", id })),
      (found) => renamings(found.flatMap((file) => (file && "text" in file ? file : []))),
    );
    await this.files.ready();
  }

  /** The stored files by name, and the current one if it is not yet among them. */
  get all() {
    const unstored = this.current && !this.files.get(this.current.id) ? [this.current] : [];
    return [...this.files.all, ...unstored].sort((one, other) => one.name.localeCompare(other.name));
  }

  /** @returns {boolean} Whether there is a file to open. */
  openLast() {
    const latest = this.files.all.sort((one, other) => other.changed - one.changed).at(0);
    const file = this.files.get(setting("rules.file") ?? "") ?? latest;
    if (file) this.#show(file, file.text);
    return file !== undefined;
  }

  /** @param {string} id */
  async open(id) {
    await this.#saving;
    const file = await store.get("rules", id);
    if (file) this.#show(file, file.text);
  }

  /**
   * Opens a new file beside the others, or the one that has this text already.
   * @param {string} name
   * @param {string} text
   * @param {boolean} isKept If not, it is stored only once it is edited.
   */
  async create(name, text, isKept) {
    await this.#saving;
    await this.files.ready();
    const same = this.files.all.find((file) => file.text === text && file.name === name);
    if (same) return this.#show(same, text);
    const file = { id: freshId(), name: this.#freeName(name), text, changed: Date.now() };
    if (isKept) await store.add([put("rules", file)]);
    this.#show(file, isKept ? text : undefined);
  }

  /** @param {Partial<RuleFile>} change */
  edit(change) {
    const blank = { id: freshId(), name: this.#freeName("rules.pat"), text: "" };
    this.current = { ...(this.current ?? blank), ...change, changed: Date.now() };
    this.#saving = this.#saving.then(() => this.#save());
  }

  /** @param {string} wanted */
  rename(wanted) {
    const name = this.#freeName(wanted, this.current?.id);
    if (name !== wanted) toast(`Another file is named ${wanted}, so this one is ${name}.`);
    this.edit({ name });
  }

  async delete() {
    this.edit({});
    await this.#saving;
    if (this.current) await discard(this.current.name, [{ kind: "rules", id: this.current.id }]);
  }

  /** Where another tab has changed the file meanwhile, that stays, and this tab goes on in a copy. */
  async #save() {
    const [file, base] = [this.current, this.#stored];
    if (!file) return;
    let saved = file;
    await store.change([{ kind: "rules", id: file.id }], ([old]) => {
      const isTaken = old !== undefined && "text" in old && old.text !== base && old.text !== file.text;
      saved = isTaken
        ? { ...file, id: digest(file.id + file.text), name: this.#freeName(copyName(file.name)) }
        : file;
      return [put("rules", saved)];
    });
    if (this.current?.id !== file.id) return;
    [this.current, this.#stored] = [
      { ...this.current, id: saved.id, ...(saved === file ? {} : { name: saved.name }) },
      file.text,
    ];
    choose("rules.file", saved.id);
    if (saved !== file) toast(`Another tab changed ${file.name}, so your text is now in ${saved.name}.`);
  }

  /**
   * @param {RuleFile} file
   * @param {string | undefined} stored
   */
  #show(file, stored) {
    [this.current, this.#stored] = [file, stored];
    choose("rules.file", file.id);
    this.onChange(true);
  }

  /**
   * @param {string} name
   * @param {string} [id] Of the file that is to have it
   */
  #freeName(name, id) {
    return freeName(name, new Set(this.files.all.flatMap((file) => (file.id === id ? [] : file.name))));
  }
}

/**
 * @param {string} name
 * @param {Set<string>} taken
 */
function freeName(name, taken) {
  let free = name;
  for (let number = 2; taken.has(free); number += 1) free = name.replace(/(\.pat)?$/, `-${number}$1`);
  return free;
}

/**
 * What to write so that each file has its own name. Of those that share one, the earliest keeps it.
 * @param {RuleFile[]} files
 */
function renamings(files) {
  const taken = new Set(files.map(({ name }) => name));
  const inOrder = files.toSorted((one, other) => one.changed - other.changed);
  return inOrder
    .filter((file) => inOrder.find(({ name }) => name === file.name) !== file)
    .map((file) => {
      const name = freeName(file.name, taken);
      taken.add(name);
      return put("rules", { ...file, name });
    });
}
