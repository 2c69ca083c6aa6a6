// A saved page: steps through each card, and numbers, lists and filters the cards.
import { Board, isWhiteToMove } from "./board.js";
import { button, counted, find, findAll, isFreeKey, make } from "./dom.js";
import { legend } from "./legend.js";
import { clickedStep, controls, enableControls, markStep, onPointing, statusOf, stepFor } from "./steps.js";

class Card {
  step = 0;
  /** @type {Board | undefined} Until it is needed, the page's own diagram stands. */
  #board;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    /** @type {import("./steps.js").Step[]} */
    this.steps = JSON.parse(find(element, "script").textContent);
    find(element, ".controls").append(...controls((key) => this.press(key)));
    enableControls(element, (key) => stepFor(this.steps, 0, key) !== undefined);
    element.addEventListener("click", (event) => {
      const step = clickedStep(event);
      if (step !== undefined) this.show(step);
    });
    onPointing(element, this.steps, (sight) => (sight ? this.board.show(sight) : this.show(this.step)));
  }

  get board() {
    this.#board ??= new Board(find(this.element, ".board"), isWhiteToMove(this.steps[0].fen));
    return this.#board;
  }

  /** How many pixels of the board's height are on the screen. */
  get inView() {
    const { top, bottom } = find(this.element, ".board").getBoundingClientRect();
    return Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0));
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether it did anything.
   */
  press(key) {
    if (key === "f") this.board.isFromWhite = !this.board.isFromWhite;
    const step = key === "f" ? this.step : stepFor(this.steps, this.step, key);
    if (step !== undefined) this.show(step)?.scrollIntoView({ block: "nearest" });
    return step !== undefined;
  }

  /** @param {number} step */
  show(step) {
    this.step = step;
    const frame = this.steps[step];
    this.board.show(frame);
    find(this.element, ".controls span").textContent = statusOf(step ? frame : { ...frame, label: "" });
    enableControls(this.element, (key) => stepFor(this.steps, step, key) !== undefined);
    return markStep(this.element, step);
  }
}

/**
 * The keys work on the board that shows most. Of several that show about as much, it is that of the card under the
 * pointer or last used, and else the first.
 * @param {Card[]} cards
 */
function listenForKeys(cards) {
  /** @type {Card | undefined} */
  let inUse;
  for (const card of cards) {
    for (const use of ["pointermove", "focusin"]) card.element.addEventListener(use, () => (inUse = card));
  }
  document.addEventListener("keydown", (event) => {
    if (!isFreeKey(event)) return;
    const most = cards.reduce((most, card) => Math.max(most, card.inView), 1);
    const shown = cards.filter((card) => card.inView >= 0.9 * most);
    inUse = shown.find((card) => card === inUse) ?? shown.at(0);
    if (inUse?.press(event.key)) event.preventDefault();
  });
}

/** @type {{kind?: string, theme?: string, steps?: number[], top?: number}} What the page's history keeps over a reload */
const place = history.state ?? {};

/** @param {Card[]} cards */
function keepPlace(cards) {
  place.steps?.forEach((step, index) => step && cards[index]?.steps[step] && cards[index].show(step));
  history.scrollRestoration = "manual";
  // The anchors were not there when the page began to load.
  if (place.top === undefined) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  else scrollTo(0, place.top);
  let timer = 0;
  const keep = () =>
    history.replaceState({ ...place, top: scrollY, steps: cards.map(({ step }) => step) }, "");
  for (const change of ["scroll", "click", "keydown", "change"]) {
    addEventListener(change, () => {
      // Browsers limit how often the history may change.
      clearTimeout(timer);
      timer = window.setTimeout(keep, 150);
    });
  }
  addEventListener("beforeunload", keep);
  addEventListener("popstate", ({ state }) => state && scrollTo(0, state.top));
}

/**
 * Gives each card its number and anchor, and returns a list of them.
 * @param {HTMLElement[]} cards
 */
function contents(cards) {
  const items = cards.map((card, index) => {
    card.id = `position-${index + 1}`;
    const [label, href] = [find(card, ".label"), `#${card.id}`];
    const item = make("li", { value: String(index + 1) }, make("a", { href }, label.textContent));
    item.dataset.kind = card.dataset.kind ?? "solved";
    label.prepend(make("a", { href, class: "number" }, String(index + 1)), " ");
    return item;
  });
  return make(
    "details",
    {},
    make("summary", {}, counted(cards.length, "position")),
    make("ol", {}, ...items),
  );
}

/**
 * A button for each kind of card, and for each theme, that hides the others.
 * @param {HTMLElement[]} cards
 * @param {HTMLElement[]} items
 */
function filters(cards, items) {
  const kinds = cards.map((card) => card.dataset.kind ?? "solved");
  const themes = cards.map((card) => findAll(card, ".themes li").map((theme) => theme.textContent));
  const names = [...new Set(themes.flat())].sort().map((name) => make("option", {}, name));
  const theme = make(
    "select",
    { "aria-label": "Theme" },
    make("option", { value: "" }, "Any theme"),
    ...names,
  );
  let kind = kinds.find((it) => it === place.kind) ?? "all";
  theme.value = themes.flat().find((it) => it === place.theme) ?? "";
  const apply = () => {
    [place.kind, place.theme] = [kind, theme.value];
    cards.forEach((card, index) => {
      const hasTheme = !theme.value || themes[index].includes(theme.value);
      card.hidden = items[index].hidden = !(hasTheme && ["all", kinds[index]].includes(kind));
    });
    for (const choice of choices) choice.setAttribute("aria-pressed", String(choice.value === kind));
  };
  const distinct = [...new Set(kinds)].sort();
  const choices = (distinct.length > 1 ? ["all", ...distinct] : []).map((value) => {
    const choose = () => {
      kind = value;
      apply();
    };
    return button({ value }, choose, `${value} ${kinds.filter((it) => ["all", it].includes(value)).length}`);
  });
  theme.addEventListener("change", apply);
  apply();
  return make("div", { class: "filters", role: "group", "aria-label": "Show only" }, ...choices, theme);
}

const allCards = findAll(document, ".card");
const masthead = find(document, ".masthead");
if (allCards.length > 1) {
  const list = contents(allCards);
  masthead.append(filters(allCards, findAll(list, "li")), list);
}
if (allCards.length > 0) {
  masthead.append(make("details", {}, make("summary", {}, "Colours and keys"), legend([])));
  const cards = findAll(document, ".card:not(.refused)").map((element) => new Card(element));
  listenForKeys(cards);
  keepPlace(cards);
}
