// The ways in which games are added: a username, files, and pasted text.
import { Refusal } from "../api.js";
import { counted, find, findAs } from "../dom.js";
import { consume, onFiles } from "../files.js";
import { readAll, remarkOn } from "../reading.js";
import { remember, setting } from "../store/settings.js";
import { Task } from "../task.js";
import { addGames, choosePlayer } from "./library.js";
import { SITES } from "./sites.js";

/** @import { Watch } from "../api.js" */
/** @typedef {{ids: string[], added: number, remarks: string[]}} Haul */

/** Fetched games are stored so many at a time, so that a fetch that breaks off keeps what it had. */
const BATCH = 10;

export class Intake {
  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.task = new Task(find(screen, ".task"));
    this.form = findAs(screen, ".intake", HTMLDetailsElement);
    this.site = findAs(screen, "[name=site]", HTMLSelectElement);
    this.user = findAs(screen, "[name=user]", HTMLInputElement);
    this.most = findAs(screen, "[name=most]", HTMLSelectElement);
    for (const field of [this.site, this.user, this.most]) remember(`fetch.${field.name}`, field);
    const pasted = findAs(screen, "textarea", HTMLTextAreaElement);
    const paste = (/** @type {string} */ text, /** @type {Watch} */ watch) =>
      this.#take([new Blob([text])], watch);
    const submit = (/** @type {string} */ form, /** @type {() => unknown} */ action) =>
      find(screen, form).addEventListener("submit", (event) => {
        event.preventDefault();
        action();
      });
    submit(".fetch", () => this.task.run("Fetching", (watch) => this.#fetch(watch)));
    submit(".pasted", () =>
      this.task.run("Reading", (watch) => consume(pasted, (text) => paste(text, watch))),
    );
    onFiles(findAs(screen, "[type=file]", HTMLInputElement), screen, (files) =>
      this.task.run("Reading", (watch) => this.#take(files, watch)),
    );
    document.addEventListener("paste", ({ target, clipboardData }) => {
      const isTaken =
        screen.hidden || (target instanceof Element && target.closest("input, textarea, dialog"));
      const text = isTaken ? "" : clipboardData?.getData("text");
      if (text) this.task.run("Reading", (watch) => paste(text, watch));
    });
  }

  /**
   * @param {Blob[]} files
   * @param {Watch} watch
   */
  async #take(files, watch) {
    /** @type {Haul} */
    const haul = { ids: [], added: 0, remarks: [] };
    for (const file of files) {
      const name = file instanceof File && files.length > 1 ? `${file.name}: ` : "";
      try {
        await add(file, haul, watch, name);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        haul.remarks.push(`${name}${error.message}.`);
      }
    }
    if (!haul.ids.length) throw new Refusal(haul.remarks.join(" ") || "there are no games in that; give PGN");
    this.#tell(haul);
    if (haul.ids.length === 1 && !haul.remarks.length) location.hash = `review?game=${haul.ids[0]}`;
  }

  /** @param {Watch & {signal: AbortSignal}} watch */
  async #fetch({ signal, onProgress }) {
    const [site, most] = [SITES[this.site.value], Number(this.most.value)];
    // A link to a profile ends in the name.
    const user = this.user.value.trim().replace(/^.*[/@](?=[^/@])|\/$/g, "");
    if (!/^[\w-]{2,30}$/.test(user))
      throw new Refusal("a username has only letters, digits, `_` and `-`; check it");
    const onWait = (/** @type {number} */ seconds) =>
      this.task.note(`${site.name} asks for a pause. The fetch goes on by itself in ${seconds} seconds.`);
    /** @type {Haul} */
    const haul = { ids: [], added: 0, remarks: [] };
    /** @type {string[]} */
    const batch = [];
    const keep = async () => {
      if (!batch.length) return;
      // Someone who looks up an opponent is still themselves.
      if (!setting("player")) choosePlayer(user);
      await add(new Blob([batch.splice(0).join("\n\n")]), haul, {}, "");
      onProgress?.(haul.ids.length / most);
    };
    try {
      for await (const pgn of site.games({ user, most, signal, onWait }))
        if (batch.push(pgn) === BATCH) await keep();
    } catch (error) {
      if (error instanceof Refusal || signal.aborted) throw error;
      throw new Refusal(
        `the answer of ${site.name} broke off; what had come is kept, so fetch again for the rest`,
      );
    } finally {
      await keep();
      if (haul.ids.length) this.#tell(haul);
    }
    if (!haul.ids.length)
      throw new Refusal(`${site.name} has no finished games of ordinary chess by “${user}”`);
  }

  /** @param {Haul} haul */
  #tell({ ids, added, remarks }) {
    const known = ids.length > added ? `${counted(ids.length - added, "game")} had been added before.` : "";
    this.form.open = false;
    this.task.note(
      [added ? `Added ${counted(added, "game")}.` : "", known, ...remarks.slice(0, 3)].join(" ").trim(),
    );
  }
}

/**
 * @param {Blob} file
 * @param {Haul} haul
 * @param {Watch} watch
 * @param {string} name Put before a remark on it
 */
async function add(file, haul, watch, name) {
  const { games, puzzles, refused } = await readAll(file, watch);
  const played = games.filter(({ moves }) => moves.length > 0);
  const { ids, added } = await addGames(played);
  haul.ids = haul.ids.concat(ids);
  haul.added += added;
  if (refused.length) haul.remarks.push(name + remarkOn(refused));
  if (played.length < games.length)
    haul.remarks.push(`${name}Left out ${counted(games.length - played.length, "game")} with no moves.`);
  if (puzzles.length && !games.length)
    haul.remarks.push(`${name}That holds positions, not games; open it under Train.`);
}
