// A player's accuracy from game to game.
import { make } from "../dom.js";
import { mean } from "./tally.js";

/** The latest games are held against so many before them, and the line is the mean of so many. */
const WINDOW = 10;
const MOST_DRAWN = 100;
/** Fewer games say nothing of a trend. */
const LEAST = 6;

/** @param {number[]} accuracies The earliest first */
export function trendOf(accuracies) {
  if (accuracies.length < LEAST)
    return [make("p", { class: "note" }, `A trend needs ${LEAST} reviewed games.`)];
  const span = Math.min(WINDOW, Math.floor(accuracies.length / 2));
  const [before, latest] = [accuracies.slice(-2 * span, -span), accuracies.slice(-span)].map((it) =>
    Math.round(mean(it)),
  );
  const drawn = accuracies.slice(-MOST_DRAWN);
  const floor = Math.min(50, 10 * Math.floor(Math.min(...drawn) / 10));
  /** @type {(value: number, game: number) => string} */
  const point = (value, game) =>
    `${(2 + (96 * game) / (drawn.length - 1)).toFixed(1)} ${(4 + (92 * (100 - value)) / (100 - floor)).toFixed(1)}`;
  const smooth = drawn.map((_, game) => mean(drawn.slice(Math.max(0, game + 1 - span), game + 1)));
  const chart = make("div", { class: "trend" });
  chart.innerHTML = `
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="Accuracy in each of the last ${drawn.length} games">
      <path class="dots" d="${drawn.map((value, game) => `M${point(value, game)}h0`).join("")}"/>
      <path class="mean" d="M${smooth.map(point).join("L")}"/>
    </svg><span>100%</span><span>${floor}%</span>`;
  const words = `Accuracy is ${latest}% in the last ${span} games, and was ${before}% in the ${span} before them.`;
  return [
    make("p", {}, words),
    chart,
    make("p", { class: "note" }, `A dot is a game, and the line is the mean of the last ${span}.`),
  ];
}
