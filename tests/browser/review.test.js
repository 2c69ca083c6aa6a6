import assert from "node:assert/strict";

import { OVERSIGHT, assertInView, file, inspect, play, pressButton, shows, testScreen } from "./support.js";

testScreen(
  "review",
  "errors are marked, shown beside the better move, and retried",
  "desktop phone",
  async (screen, page) => {
    await inspect(page, "review-welcome");
    const dataTransfer = await page.evaluateHandle((text) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([text], "games.pgn"));
      return dropped;
    }, OVERSIGHT);
    await screen.dispatchEvent("drop", { dataTransfer });
    await shows(screen, ".moves [data-kind=blunder]", "Nf6??");
    await shows(screen, "select", "<img src=x>");

    await pressButton(screen, "Next error");
    await shows(screen, ".answer h2", "3...Nf6??");
    await pressButton(screen.locator(".graph"), "4.d3, blunder");
    await shows(screen, ".answer h2", "4.d3??");
    await shows(screen, ".explanation button", "4.Qxf7#");
    assert.equal(await screen.locator(".shapes path.played").count(), 1);
    assert.equal(await screen.locator(".shapes path.key").count(), 1);
    await assertInView(screen.locator(".answer h2"));
    await inspect(page, "review");

    await pressButton(screen, "Retry");
    const train = page.locator("#train");
    await shows(train, ".verdict", "instead of 4.d3");
    await play(train, "h5f7");
    await shows(train, ".verdict", "Solved");
    await shows(train, "[name=source]", "My errors (1)");
  },
);

testScreen(
  "review",
  "a file's games can be chosen, and its faults are told",
  "desktop",
  async (screen, page) => {
    const input = screen.locator("[type=file]");
    await input.setInputFiles(file("bad.pgn", "1. e4 e4 *"));
    await shows(screen, "[role=alert]", "is not a legal move");
    await input.setInputFiles(file("games.pgn", `${OVERSIGHT}1. e5 *\n\n1. d4 d5 *`));
    await shows(screen, "[role=status]", "1 record could not be read");
    await screen.getByLabel("Game", { exact: true }).selectOption({ index: 1 });
    await shows(screen, ".tally", "White: no error found");
    await screen.getByLabel("Game", { exact: true }).blur();
    await page.keyboard.press("End");
    await shows(screen, ".moves [aria-current]", "d5");
    await play(screen, "c1h6");
    await shows(screen, ".answer h2", "2.Bh6??: blunder, fails");
  },
);
