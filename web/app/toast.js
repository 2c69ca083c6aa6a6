// One passing message at the foot of the page, with an action such as Undo.
import { button, find, make } from "./dom.js";

/** One that has an action stays until it is closed or replaced. */
const SHOWN_MILLIS = 4000;

/**
 * @param {string} message
 * @param {{name: string, run: () => unknown}} [action]
 */
export function toast(message, action) {
  const shown = make("div", { class: "row" }, make("span", { class: "wide" }, message));
  if (action) {
    const run = () => {
      shown.remove();
      action.run();
    };
    shown.append(
      button({}, run, action.name),
      button({ "aria-label": "Close" }, () => shown.remove(), "×"),
    );
  } else {
    setTimeout(() => shown.remove(), SHOWN_MILLIS);
  }
  // Nothing outside an open dialog can be reached.
  const place = find(document, "#toast");
  (document.querySelector("dialog[open]") ?? document.body).append(place);
  place.replaceChildren(shown);
}
