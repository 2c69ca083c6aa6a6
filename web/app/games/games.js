// The Games screen: the library, as a list.
import { button, counted, find, findAs, make } from "../dom.js";
import { download } from "../files.js";
import { remember } from "../store/settings.js";
import { showBacklog } from "./backlog.js";
import { Intake } from "./intake.js";
import { SIDES, deleteGames, games, nameOf, newestFirst, pairingOf, player, sideOf } from "./library.js";
import { badgesOf, fateOf, resultOf } from "./marks.js";

/** @import { Side } from "../api.js" */
/** @import { Game } from "../store/kinds.js" */

/** So many more rows are made each time that the end of the list is reached. */
const PAGE = 50;

export class Games {
  #shown = PAGE;
  #scroll = 0;
  /** @type {Game[]} */
  #chosen = [];
  /** @type {WeakMap<Game, {side: Side | undefined, row: HTMLElement}>} A row stays, and keeps the focus, until its game changes. */
  #rows = new WeakMap();

  /** @param {HTMLElement} screen */
  constructor(screen) {
    this.screen = screen;
    this.intake = new Intake(screen);
    this.search = findAs(screen, "[name=search]", HTMLInputElement);
    this.filter = findAs(screen, "[name=filter]", HTMLSelectElement);
    for (const field of [this.search, this.filter]) {
      remember(`games.${field.name}`, field);
      field.addEventListener("input", () => this.#list(PAGE));
    }
    showBacklog(find(screen, ".backlog"));
    const more = find(screen, "[name=more]");
    more.addEventListener("click", () => this.#list(this.#shown + PAGE));
    new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && more.click()).observe(more);
    find(screen, "[name=delete]").addEventListener("click", () =>
      deleteGames(counted(this.#chosen.length, "game"), this.#chosen),
    );
    find(screen, "[name=save]").addEventListener("click", () =>
      download("games.pgn", this.#chosen.map(({ pgn }) => pgn).join("")),
    );
    screen.addEventListener("scroll", () => (this.#scroll = screen.scrollTop));
    games.watch(() => screen.hidden || this.#list());
  }

  async open() {
    await games.ready();
    this.#list();
    this.screen.scrollTop = this.#scroll;
  }

  press() {
    return false;
  }

  #list(shown = this.#shown) {
    const [all, name, { screen }] = [newestFirst(), player(), this];
    const words = this.search.value.toLowerCase().split(/\s+/);
    const filter = name ? this.filter.value : "";
    const isChosen = (/** @type {Game} */ game) => {
      const [side, text] = [
        sideOf(game, name),
        [pairingOf(game), game.title, game.event, game.opening].join(" "),
      ];
      const fits = !filter || filter === side || filter === fateOf(game.result, side);
      return fits && words.every((word) => text.toLowerCase().includes(word));
    };
    [this.#chosen, this.#shown] = [all.filter(isChosen), shown];
    const [list, rows] = [
      find(screen, ".list"),
      this.#chosen.slice(0, shown).map((it) => this.#row(it, sideOf(it, name))),
    ];
    const [wanted, focused] = [
      new Set(rows),
      [...list.children].findIndex((row) => row.matches(":focus-within")),
    ];
    for (const row of [...list.children]) if (!(row instanceof HTMLElement && wanted.has(row))) row.remove();
    rows.forEach(
      (row, index) => list.children[index] === row || list.insertBefore(row, list.children[index] ?? null),
    );
    if (focused >= 0 && !list.matches(":focus-within"))
      (rows[focused] ?? rows.at(-1))?.querySelector("a")?.focus();
    const count = this.#chosen.length;
    if (screen.classList.contains("bare") !== (all.length === 0)) this.intake.form.open = all.length === 0;
    screen.classList.toggle("bare", all.length === 0);
    this.filter.hidden = !name;
    find(screen, ".total").textContent =
      (count < all.length ? `${count} of ` : "") + counted(all.length, "game");
    find(screen, "[name=more]").hidden = count <= shown;
    for (const action of ["save", "delete"]) find(screen, `[name=${action}]`).hidden = count === 0;
  }

  /**
   * @param {Game} game
   * @param {Side | undefined} side The player's
   */
  #row(game, side) {
    const known = this.#rows.get(game);
    if (known && known.side === side) return known.row;
    const { summary, failure, result } = game;
    const sides = SIDES.map((it) => {
      const [rating, accuracy] = [game[it].rating, summary?.accuracy[it]];
      return make(
        "span",
        { class: `player ${it}${side && it !== side ? " other" : ""}` },
        make(
          "span",
          { class: "name" },
          nameOf(game, it),
          " ",
          make("small", {}, rating ? String(rating) : ""),
        ),
        make(
          "span",
          { class: "errors" },
          ...badgesOf(summary?.lessons.filter((lesson) => lesson.side === it) ?? []),
        ),
        make(
          "span",
          { class: "accuracy", title: "Accuracy" },
          typeof accuracy === "number" ? `${Math.round(accuracy)}%` : "",
        ),
      );
    });
    const fate = fateOf(result, side);
    const state = summary ? "" : failure ? `Not reviewed: ${failure}` : "Not reviewed yet";
    const about = [game.date?.replaceAll(".", "-"), game.opening ?? game.event, state]
      .filter(Boolean)
      .join(" · ");
    const link = make(
      "a",
      { href: `#review?game=${encodeURIComponent(game.id)}` },
      make(
        "span",
        { class: "result", "data-fate": fate ?? "" },
        resultOf(result),
        make("small", {}, fate ?? ""),
      ),
      ...sides,
      make("span", { class: "note" }, about),
    );
    const label = pairingOf(game);
    const remove = { class: "remove", "aria-label": `Delete ${label}`, title: "Delete" };
    const row = make(
      "li",
      {},
      link,
      button(remove, () => deleteGames(label, [game]), "×"),
    );
    this.#rows.set(game, { side, row });
    return row;
  }
}
