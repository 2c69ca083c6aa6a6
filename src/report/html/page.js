"use strict";
// Steps through each position's defences. A move's button holds the board after it, and the number of the
// move before it; the start is number 0.
for (const card of document.querySelectorAll(".card:has(.tree)")) {
  const board = card.querySelector(".board");
  const status = card.querySelector("figcaption span");
  const steps = [board, ...card.querySelectorAll(".tree button")];
  const opening = status.textContent;
  let current = 0;

  const parent = (step) => (step > 0 ? Number(steps[step].dataset.parent) : undefined);
  const children = (step) => [...steps.keys()].filter((other) => parent(other) === step);

  // The nearest other choice above or below, looking back along the line to where it branches.
  const neighbour = (step, offset) => {
    if (step === 0) return undefined;
    const choices = children(parent(step));
    return choices[choices.indexOf(step) + offset] ?? neighbour(parent(step), offset);
  };

  const targets = {
    Home: () => (current > 0 ? 0 : undefined),
    ArrowLeft: () => parent(current),
    ArrowRight: () => children(current)[0],
    ArrowUp: () => neighbour(current, -1),
    ArrowDown: () => neighbour(current, 1),
  };

  // Squares are numbered as they are drawn, from the top left.
  const place = (square) => `x="${(square % 8) * 100}" y="${Math.floor(square / 8) * 100}"`;
  const man = (letter, square) => {
    const role = letter.toLowerCase();
    return letter === "." ? "" : `<use href="#${role}" class="${role === letter ? "black" : "white"}" ${place(square)}/>`;
  };

  const show = (step) => {
    steps[current].removeAttribute("aria-current");
    current = step;
    const { men, moved, turn, said } = steps[step].dataset;
    board.querySelector(".men").innerHTML = [...men].map(man).join("");
    board.querySelector(".moved").innerHTML = (moved ? moved.split(" ") : [])
      .map((square) => `<rect ${place(square)} width="100" height="100"/>`)
      .join("");
    board.querySelectorAll(".overlay").forEach((overlay, index) => overlay.classList.toggle("shown", String(index) === turn));
    status.textContent = step > 0 ? `After ${said}` : opening;
    if (step > 0) steps[step].setAttribute("aria-current", "step");
    for (const control of card.querySelectorAll("[data-key]")) {
      control.setAttribute("aria-disabled", targets[control.dataset.key]() === undefined);
    }
  };

  card.addEventListener("click", ({ target }) => {
    const step = target.dataset.key ? targets[target.dataset.key]() : steps.indexOf(target);
    if (step >= 0 && target !== board) show(step);
  });

  const press = (event) => {
    const step = targets[event.key]?.();
    if (step === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(step);
    (step > 0 ? steps[step] : card).focus({ preventScroll: true });
  };
  card.addEventListener("keydown", press);
  // Until something has the focus, the keys work on the first position.
  if (card === document.querySelector(".card:has(.tree)")) {
    document.addEventListener("keydown", (event) => event.target === document.body && press(event));
  }
  show(0);
}
