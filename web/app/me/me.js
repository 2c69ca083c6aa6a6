// The Me screen: what one player's games have in common, and the way to train on it.
import { button, counted, find, findAs, make } from "../dom.js";
import { showBacklog } from "../games/backlog.js";
import { choosePlayer, games, lessonsOf, ownGames, pairingOf, player, players } from "../games/library.js";
import { fateOf } from "../games/marks.js";
import { DRILL } from "../train/picker.js";
import { keyOf, progress, standingOf } from "../train/schedule.js";
import { costOf, mean, weaknessesOf } from "./tally.js";
import { trendOf } from "./trend.js";

/** @typedef {ReturnType<typeof lessonsOf>} Lessons */

const [MOST_WEAKNESSES, MOST_ERRORS, MOST_PLAYERS] = [5, 7, 300];
const PHASES = { opening: "Opening", middlegame: "Middlegame", endgame: "Endgame" };
/** While games are being reviewed, the screen changes no more often than this. */
const REDRAW_MILLIS = 1500;

export class Me {
  #timer = 0;

  /**
   * @param {HTMLElement} screen
   * @param {(source: string, first?: import("../api.js").Puzzle[]) => unknown} practise
   */
  constructor(screen, practise) {
    this.screen = screen;
    this.practise = practise;
    this.player = findAs(screen, "[name=player]", HTMLSelectElement);
    this.player.addEventListener("change", () => {
      choosePlayer(this.player.value);
      this.#draw();
    });
    showBacklog(find(screen, ".backlog"));
    const later = () => {
      if (this.#timer) return;
      this.#timer = window.setTimeout(() => {
        this.#timer = 0;
        if (!screen.hidden) this.#draw();
      }, REDRAW_MILLIS);
    };
    for (const table of [games, progress]) table.watch(later);
  }

  async open() {
    await Promise.all([games.ready(), progress.ready()]);
    this.#draw();
  }

  press() {
    return false;
  }

  #draw() {
    const { screen } = this;
    const [name, all] = [player(), players()];
    if (document.activeElement !== this.player) {
      const listed = all.filter((it, place) => place < MOST_PLAYERS || it.name === name);
      const options = listed.map(
        (it) => new Option(`${it.name} (${it.count})`, it.name, false, it.name === name),
      );
      this.player.replaceChildren(...(name ? [] : [new Option("Choose a player", "")]), ...options);
    }
    const own = ownGames(name).filter(({ game }) => game.summary);
    const state = own.length
      ? ""
      : name
        ? "waiting"
        : all.length
          ? "unchosen"
          : games.all.length
            ? "nameless"
            : "empty";
    screen.dataset.state = state;
    this.player.hidden = all.length === 0;
    if (state) return;

    const lessons = lessonsOf(name);
    const accuracies = own.flatMap(({ game, side }) => game.summary?.accuracy[side] ?? []).reverse();
    const fates = own.map(({ game, side }) => fateOf(game.result, side));
    const blunders = lessons.filter(({ grade }) => grade === "blunder").length;
    const figures = [
      [String(own.length), own.length === 1 ? "game reviewed" : "games reviewed"],
      [
        ["won", "drawn", "lost"].map((fate) => fates.filter((it) => it === fate).length).join(" · "),
        "won · drawn · lost",
      ],
      [accuracies.length ? `${Math.round(mean(accuracies))}%` : "–", "mean accuracy"],
      [(blunders / own.length).toFixed(1), "blunders a game"],
    ];
    const focused = screen.querySelector(".report :focus")?.ariaLabel;
    /** @type {(selector: string, parts: HTMLElement[], instead?: string) => void} */
    const fill = (selector, parts, instead = "") =>
      find(screen, selector).replaceChildren(
        ...(parts.length ? parts : [make("li", { class: "note" }, instead)]),
      );
    fill(
      ".figures",
      figures.map(([figure, words]) => make("li", {}, make("strong", {}, figure), words)),
    );
    fill(".weaknesses", this.#weaknesses(lessons), "No error with a known cause was found.");
    fill(
      ".costliest",
      lessons.slice(0, MOST_ERRORS).map((it) => this.#error(it)),
      "No error was found.",
    );
    fill(".phases", phasesOf(lessons));
    fill(".course", trendOf(accuracies));
    if (focused) [...screen.querySelectorAll("button")].find((it) => it.ariaLabel === focused)?.focus();
  }

  /** @param {Lessons} all */
  #weaknesses(all) {
    const weaknesses = weaknessesOf(all).slice(0, MOST_WEAKNESSES);
    return weaknesses.map(({ name, lessons, cost }, place) => {
      const entries = lessons.flatMap(({ puzzle }) => progress.get(keyOf(puzzle)) ?? []);
      const solved = entries.filter((entry) => standingOf(entry).solved > 0).length;
      const inGames = counted(new Set(lessons.map(({ game }) => game.id)).size, "game");
      const fall = `${percent(cost / lessons.length)}${lessons.length > 1 ? " on average" : ""}`;
      const toll = `${counted(lessons.length, "error")} in ${inGames}. Your winning chances fell by ${fall}`;
      const attributes = { class: place ? "" : "primary", "aria-label": `Drill: ${name}` };
      return make(
        "li",
        { class: "row" },
        make(
          "div",
          { class: "wide" },
          make("b", {}, name),
          bar(cost / weaknesses[0].cost),
          note(toll + (solved ? `. ${solved} solved since` : "")),
        ),
        button(attributes, () => this.practise(DRILL + name), "Drill"),
      );
    });
  }

  /** @param {Lessons[number]} lesson */
  #error({ game, ply, played, grade, kind, cost, chances, puzzle }) {
    const [from, to] = chances?.map((chance) => percent((1 + chance) / 2)) ?? [];
    const fall = chances ? `from ${from} to ${to}` : `by ${percent(cost)}`;
    const href = `#review?game=${encodeURIComponent(game.id)}&moment=${ply}`;
    const words = [
      make("b", {}, played),
      " ",
      kind ?? "",
      note(`${pairingOf(game)} · winning chances fell ${fall}`),
    ];
    return make(
      "li",
      { class: "row", "data-kind": grade },
      make("a", { class: "wide", href }, ...words),
      button({ "aria-label": `Retry ${puzzle.id}` }, () => this.practise("errors", [puzzle]), "Retry"),
    );
  }
}

/** @type {(words: string) => HTMLElement} */
const note = (words) => make("p", { class: "note" }, words);

/** @type {(share: number) => string} */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {number} share */
function bar(share) {
  const element = make("span", { class: "share" });
  element.style.setProperty("--share", `${100 * share}%`);
  return element;
}

/** @param {Lessons} all */
function phasesOf(all) {
  const whole = costOf(all);
  return Object.entries(PHASES).map(([phase, title]) => {
    const lessons = all.filter((lesson) => lesson.phase === phase);
    const share = whole ? costOf(lessons) / whole : 0;
    const words = `${counted(lessons.length, "error")}, ${percent(share)} of the chances lost`;
    return make("li", {}, make("b", {}, title), bar(share), note(words));
  });
}
