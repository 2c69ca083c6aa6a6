// The app: shows the screen that the address names, and gives it the keys.
import { Analyse } from "./analyse.js";
import { find, findAll, findAs, isFreeKey } from "./dom.js";
import { legend } from "./legend.js";
import { Patterns } from "./patterns.js";
import { Review } from "./review.js";
import { Train } from "./train.js";

/**
 * @typedef {object} Screen
 * @property {HTMLElement} screen
 * @property {(key: string) => boolean} press
 * @property {(parameters: URLSearchParams) => unknown} [open]
 */

const train = new Train(find(document, "#train"));
/** @type {Screen[]} */
const screens = [
  new Analyse(find(document, "#analyse")),
  new Review(find(document, "#review"), (errors) => train.practise(errors)),
  train,
  new Patterns(find(document, "#patterns")),
];
let current = screens[0];

function route() {
  const [name, parameters] = location.hash.slice(1).split("?");
  current = screens.find(({ screen }) => screen.id === name) ?? screens[0];
  for (const { screen } of screens) screen.hidden = screen !== current.screen;
  for (const link of findAll(document, "nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${current.screen.id}` ? "page" : null;
  }
  document.title = `${current.screen.ariaLabel} · wherefore`;
  current.open?.(new URLSearchParams(parameters));
}

addEventListener("hashchange", route);
document.addEventListener("keydown", (event) => {
  if (isFreeKey(event) && current.press(event.key)) event.preventDefault();
});

const help = findAs(document, "dialog", HTMLDialogElement);
help.append(
  legend([
    ["N P", "The next and the previous error; N is also the next puzzle"],
    ["Tab", "To the board, where the arrow keys choose a square and Enter lifts and drops"],
    ["Esc", "Let go of a man, then of the board"],
  ]),
);
find(document, "#help").addEventListener("click", () => help.showModal());
route();
