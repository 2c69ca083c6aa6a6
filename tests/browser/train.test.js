import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { WAC_001, file, inspect, play, pressButton, serve, shows, testScreen } from "./support.js";

/** In the first, either the queen or the rook may go first. */
const PUZZLES = `3r2k1/5ppp/8/8/Q7/8/5PPP/4R1K1 w - - pv Qe8+ Rxe8 Rxe8#; id "<i>two ways</i>";
${WAC_001} bm Qg6; id "second";
6k1/5ppp/8/8/8/8/8/R3K3 w - - id "third";
`;

/** @param {import("playwright-core").Locator} screen */
async function openPuzzles(screen) {
  await shows(screen, ".verdict", "to move");
  await screen.locator("[name=puzzles]").setInputFiles(file("mine.epd", PUZZLES));
}

testScreen(
  "train",
  "a wrong move is refuted, and another good one is accepted",
  "desktop phone sideways",
  async (screen, page) => {
    await openPuzzles(screen);
    await shows(screen, ".verdict", "<i>two ways</i>");
    await play(screen, "a4d1");
    await shows(screen, ".explanation", "Rxd1");
    await inspect(page, "train-wrong");
    await pressButton(screen, "Try again");
    await play(screen, "e1e8");
    await shows(screen, ".verdict", "The reply is 1...Rxe8");
    await play(screen, "a4e8");
    await shows(screen, ".answer h2", "1.Re8+, mate in 2");
    await shows(screen, ".score", "0 puzzles solved. 1 to come back");
    await inspect(page, "train-solved");
  },
);

testScreen(
  "train",
  "built-in puzzles are chosen by theme and rating",
  "desktop phone",
  async (screen, page) => {
    await shows(screen, ".verdict", "to move");
    await screen.getByLabel("Theme").selectOption("Fork");
    await screen.getByLabel("Rating").selectOption("1600 to 1999");
    await shows(screen, ".verdict", "0Xyxz, rated 1901");
    await pressButton(screen, "Hint");
    await shows(screen, ".answer h2", "Hint 1 of 4");
    await inspect(page, "train");
    await pressButton(screen, "Solution");
    await shows(screen, ".answer h2", "33...Qxh3+");
    await screen.getByLabel("Theme").selectOption("Mate in 1");
    await shows(screen, ".verdict", "No puzzle here");
  },
);

testScreen(
  "train",
  "a miss comes back later, after a restart too",
  "desktop",
  async (screen, page, server) => {
    await openPuzzles(screen);
    await shows(screen, ".verdict", "two ways");
    await pressButton(screen, "Solution");
    await pressButton(screen, "Next puzzle");
    await shows(screen, ".verdict", "second");
    await screen.getByLabel("Type a move").fill("Qg6");
    await page.keyboard.press("Enter");
    await shows(screen, ".verdict", "Go on");

    await server.stop();
    const restarted = await serve(server.url.port);
    try {
      await page.reload();
      await openPuzzles(screen);
      await shows(screen, ".verdict", "second");
      await page.clock.setFixedTime(Date.now() + 11 * 60_000);
      await pressButton(screen, "Skip");
      await shows(screen, ".verdict", "two ways");
      await shows(screen, ".score", "1 due now");
    } finally {
      await restarted.stop();
    }
  },
);

testScreen(
  "train",
  "progress is exported and imported, and a later format is left alone",
  "desktop",
  async (screen, page) => {
    await shows(screen, ".verdict", "to move");
    await pressButton(screen, "Solution");
    await shows(screen, ".score", "1 to come back");
    const downloaded = page.waitForEvent("download");
    await pressButton(screen, "Export progress");
    const exported = await readFile(await (await downloaded).path(), "utf8");
    assert.equal(JSON.parse(exported).format, 1);

    const later = '{"format": 2}';
    await page.evaluate((text) => localStorage.setItem("wherefore.progress", text), later);
    await page.reload();
    await shows(screen, "[role=alert]", "from a later wherefore");
    await pressButton(screen, "Solution");
    await shows(screen, ".verdict", "The solution");
    assert.equal(await page.evaluate(() => localStorage.getItem("wherefore.progress")), later);

    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await shows(screen, ".score", "0 to come back");
    await screen.locator("[name=progress]").setInputFiles(file("cut.json", exported.slice(0, -9)));
    await shows(screen, "[role=alert]", "That file is damaged");
    await screen.locator("[name=progress]").setInputFiles(file("progress.json", exported));
    await shows(screen, "[name=source]", "Missed before (1)");
  },
);
