// The line that tells how far the reviews have got, with a button to pause them.
import { button, make } from "../dom.js";
import { withCode } from "../task.js";
import { games } from "./library.js";
import { reviewer } from "./reviewer.js";

/** @param {HTMLElement} element */
export function showBacklog(element) {
  const [words, bar] = [make("span"), make("progress", { "aria-label": "Games reviewed" })];
  const toggle = button({}, () => reviewer.pause(!reviewer.isPaused));
  element.append(words, bar, toggle);
  let [all, left] = [0, 0];
  const update = () => {
    [all, left] = [games.all.length, reviewer.waiting.length];
    element.hidden = left === 0;
    const stopped = reviewer.trouble ? `. Stopped: ${reviewer.trouble}` : ", paused";
    words.replaceChildren(...withCode(`Reviewed ${all - left} of ${all}${reviewer.isPaused ? stopped : ""}`));
    bar.value = all ? 1 - left / all : 0;
    toggle.textContent = reviewer.isPaused ? "Resume" : "Pause";
  };
  reviewer.addEventListener("change", update);
  reviewer.addEventListener("progress", (event) => {
    if (event instanceof CustomEvent && all) bar.value = 1 - (left - event.detail) / all;
  });
  update();
}
