// Stepping through a tree of moves: where each key leads, and the buttons that do the same.
import { isWhiteToMove } from "./board.js";
import { button, findAll } from "./dom.js";

/**
 * Step 0 is the start. The first of a step's children goes on with its line.
 * @typedef {import("./board.js").Frame & import("./board.js").Overlay} Sight
 * @typedef {Sight & {parent: number | null, facts?: import("./board.js").Overlay[]}} Step
 */

/** Each control's key, name and drawing. */
const CONTROLS = [
  ["f", "Turn the board round", "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4"],
  ["Home", "First position", "M17 6l-6 6 6 6M7 6v12"],
  ["ArrowLeft", "Previous move", "M15 6l-6 6 6 6"],
  ["ArrowRight", "Next move", "M9 6l6 6-6 6"],
  ["End", "Last position", "M7 6l6 6-6 6M17 6v12"],
];

/** @type {(steps: Step[], parent: number | null) => number[]} */
export const childrenOf = (steps, parent) => [...steps.keys()].filter((id) => steps[id].parent === parent);

/**
 * The step that a key leads to, if it leads anywhere.
 * @param {Step[]} steps
 * @param {number} step
 * @param {string} key
 * @returns {number | undefined}
 */
export function stepFor(steps, step, key) {
  const { parent } = steps[step];
  const next = childrenOf(steps, step).at(0);
  if (key === "ArrowRight") return next ?? betterMove(steps, step);
  if (key === "End") return next === undefined ? undefined : (stepFor(steps, next, key) ?? next);
  if (parent === null) return undefined;
  if (key === "Home") return 0;
  if (key === "ArrowLeft") return parent;
  if (key !== "ArrowUp" && key !== "ArrowDown") return undefined;
  // The nearest other choice, looking back along the line to where it branches.
  const choices = childrenOf(steps, parent);
  return choices[choices.indexOf(step) + (key === "ArrowUp" ? -1 : 1)] ?? stepFor(steps, parent, key);
}

/**
 * Where the line of a move that was played in place of a better one ends, that better move.
 * @param {Step[]} steps
 * @param {number} step
 */
function betterMove(steps, step) {
  const [played, better] = ["played", "key"].map((tint) => {
    const arrow = steps[0].arrows?.find((it) => it.tint === tint);
    return (
      arrow && childrenOf(steps, 0).find((child) => steps[child].move?.startsWith(arrow.from + arrow.to))
    );
  });
  let first = step;
  while (steps[first].parent) first = Number(steps[first].parent);
  return first === played ? better : undefined;
}

/**
 * Calls `show` with the facts of the sentence that is pointed at, tapped or focused, and with nothing when it is left.
 * @param {HTMLElement} root
 * @param {Step[]} steps
 * @param {(sight: Sight | undefined) => unknown} show
 */
export function onPointing(root, steps, show) {
  /** @type {Element | null} The sentence under the pointer or in focus, though a move in it may have been chosen since */
  let latest = null;
  const leave = () => {
    const shown = root.querySelector(".pointed");
    shown?.classList.remove("pointed");
    if (shown) show(undefined);
  };
  /** @param {EventTarget | null} target */
  const point = (target) => {
    const sentence = target instanceof Element ? target.closest("[data-facts]") : null;
    if (sentence === latest) return;
    leave();
    latest = sentence;
    const [step, index] = (sentence?.getAttribute("data-facts") ?? "").split(" ").map(Number);
    const facts = steps[step]?.facts?.[index];
    if (!sentence || !facts) return;
    sentence.classList.add("pointed");
    show({ ...steps[step], arrows: facts.arrows, marks: facts.marks });
  };
  // A sentence that merely appears under a resting pointer is not pointed at.
  root.addEventListener("pointermove", (event) => event.pointerType === "mouse" && point(event.target));
  root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(null));
  root.addEventListener("focusin", ({ target }) => target instanceof HTMLButtonElement || point(target));
  root.addEventListener("focusout", () => point(null));
  root.addEventListener("click", (event) => clickedStep(event) !== undefined && leave(), { capture: true });
}

/** @param {(key: string) => void} press */
export function controls(press) {
  return CONTROLS.map(([key, name, drawing]) => {
    const control = button({ "aria-label": name, title: name, "data-key": key }, () => press(key));
    control.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${drawing}"/></svg>`;
    return control;
  });
}

/**
 * @param {HTMLElement} root
 * @param {(key: string) => boolean} leadsAnywhere
 */
export function enableControls(root, leadsAnywhere) {
  for (const control of findAll(root, "[data-key]:not([data-key=f])")) {
    control.setAttribute("aria-disabled", String(!leadsAnywhere(control.dataset.key ?? "")));
  }
}

/**
 * Marks every mention of a step, and gives the last of them.
 * @param {HTMLElement} root
 * @param {number | undefined} step
 */
export function markStep(root, step) {
  for (const move of findAll(root, "[data-step][aria-current]")) move.removeAttribute("aria-current");
  const mentions = findAll(root, `[data-step="${step}"]`);
  for (const move of mentions) move.setAttribute("aria-current", "step");
  return mentions.at(-1);
}

/** @type {(event: Event) => number | undefined} */
export const clickedStep = ({ target }) =>
  target instanceof HTMLElement && target.dataset.step ? Number(target.dataset.step) : undefined;

/** @param {import("./board.js").Frame} frame */
export function statusOf({ fen, label }) {
  return label ? `After ${label}` : `${isWhiteToMove(fen) ? "White" : "Black"} to move`;
}
