// The app: shows the screen that the address names, and gives it the keys.
import { Analyse } from "./analyse/analyse.js";
import { Data } from "./data.js";
import { find, findAll, findAs, isFreeKey } from "./dom.js";
import { Games } from "./games/games.js";
import { Review } from "./games/review.js";
import { reviewer } from "./games/reviewer.js";
import { legend } from "./legend.js";
import { Me } from "./me/me.js";
import { Patterns } from "./patterns/patterns.js";
import { takeOver } from "./store/archive.js";
import { loadSettings } from "./store/settings.js";
import { KEPT_DAYS, emptyTrash } from "./store/trash.js";
import { Train } from "./train/train.js";

/**
 * @typedef {object} Screen
 * @property {HTMLElement} screen
 * @property {(key: string) => boolean} press
 * @property {(parameters: URLSearchParams) => unknown} open
 * @property {() => unknown} [close]
 */

const data = new Data(findAs(document, "#data", HTMLDialogElement));
find(document, "#open-data").addEventListener("click", () => data.open());
await takeOver((error) => data.warn(error));
await loadSettings();

const train = new Train(find(document, "#train"));
/** @type {Screen[]} */
const screens = [
  new Analyse(find(document, "#analyse")),
  new Games(find(document, "#games")),
  new Review(find(document, "#review"), (errors) => train.practise("errors", errors)),
  new Me(find(document, "#me"), (source, first) => train.practise(source, first)),
  train,
  new Patterns(find(document, "#patterns")),
];
let current = screens[0];

function route() {
  const [name, parameters] = location.hash.slice(1).split("?");
  const id = name === "review" && !parameters ? "games" : name;
  current.close?.();
  current = screens.find(({ screen }) => screen.id === id) ?? screens[0];
  for (const { screen } of screens) screen.hidden = screen !== current.screen;
  const section = id === "review" ? "games" : current.screen.id;
  for (const link of findAll(document, "nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${section}` ? "page" : null;
  }
  document.title = `${current.screen.ariaLabel} · wherefore`;
  current.open(new URLSearchParams(parameters));
}

addEventListener("hashchange", route);
document.addEventListener("keydown", (event) => {
  if (isFreeKey(event) && current.press(event.key)) event.preventDefault();
});

const help = findAs(document, "#keys", HTMLDialogElement);
help.append(
  legend([
    ["N P", "The next and the previous moment of a review; N is also the next puzzle"],
    ["Tab", "To the board, where the arrow keys choose a square and Enter lifts and drops"],
    ["Esc", "Let go of a piece, then of the board"],
    ["Ctrl Space", "In a rule, list the names that fit; Tab takes one"],
  ]),
);
find(document, "#help").addEventListener("click", () => help.showModal());
route();
reviewer.start();
emptyTrash(KEPT_DAYS);
