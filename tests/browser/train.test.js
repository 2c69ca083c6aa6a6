import assert from "node:assert/strict";

import {
  WAC_001,
  assertInView,
  exportAll,
  file,
  importAll,
  inspect,
  jam,
  otherTab,
  play,
  pressButton,
  reload,
  shows,
  testScreen,
  wherefore,
} from "./support.js";

/** In the first, either the queen or the rook may go first. */
const PUZZLES = `3r2k1/5ppp/8/8/Q7/8/5PPP/4R1K1 w - - pv Qe8+ Rxe8 Rxe8#; id "<i>two ways</i>";
${WAC_001} bm Qg6; id "second";
6k1/5ppp/8/8/8/8/8/R3K3 w - - id "third";
`;

/** @param {import("playwright-core").Locator} screen */
async function openPuzzles(screen) {
  await screen.locator("[type=file]").setInputFiles(file("mine.epd", PUZZLES));
  await shows(screen, ".verdict", "<i>two ways</i>");
}

testScreen(
  "train",
  "a wrong move is refuted, and another good one is accepted",
  "desktop phone",
  async (screen, page) => {
    await openPuzzles(screen);
    await play(screen, "a4a8");
    await shows(screen, ".explanation", "Rxa8");
    await assertInView(screen.locator(".answer h2"));
    await inspect(page, "train-wrong");
    await pressButton(screen, "Try again");
    await play(screen, "e1e8");
    await shows(screen, ".verdict", "The reply is 1...Rxe8");
    await play(screen, "a4e8");
    await shows(screen, ".answer h2", "1.Re8+, mate in 2");
    await shows(screen, ".score", "0 puzzles solved. 1 to come back");
  },
);

testScreen(
  "train",
  "the built-in puzzles are many, and are chosen by level, theme and rating",
  "desktop",
  async (screen, page) => {
    await shows(screen, ".verdict", /rated 1[0-3]\d\d/);
    await inspect(page, "train");
    await pressButton(screen, "Solution");
    await shows(screen, "[name=rating]", /Near my level \(1[01]\d0\)/);
    await screen.getByLabel("Rating").selectOption("1200 to 1599");
    await screen.getByLabel("Theme").selectOption("fork");
    assert.match(String(await screen.locator("[name=theme] :checked").textContent()), /^Fork \(\d{3}\)/);
    const seen = new Set();
    const position = () => screen.locator(".board svg").getAttribute("aria-label");
    for (let count = 0; count < 4; count += 1) {
      await screen.locator(".working").waitFor({ state: "detached" });
      await shows(screen, ".verdict", /rated 1[2-5]\d\d/);
      seen.add(await position());
      await pressButton(screen, "Skip");
    }
    assert.equal(seen.size, 4);
    await screen.locator(".working").waitFor({ state: "detached" });
    const before = await position();
    await reload(page);
    await shows(screen, ".verdict", "rated");
    assert.equal(await position(), before);
    assert.deepEqual(
      [await screen.getByLabel("Theme").inputValue(), await screen.getByLabel("Rating").inputValue()],
      ["fork", "1200-1599"],
    );
  },
);

testScreen(
  "train",
  "a miss comes next once it is due, and the end of a choice is told",
  "desktop",
  async (screen, page) => {
    await openPuzzles(screen);
    await pressButton(screen, "Solution");
    await pressButton(screen, "Next puzzle");
    await shows(screen, ".verdict", "second");
    await page.clock.setFixedTime(Date.now() + 11 * 60_000);
    await pressButton(screen, "Skip");
    await shows(screen, ".verdict", /due again.*two ways/);
    await shows(screen, ".score", "1 due now");
    for (const [move, verdict] of [
      ["Qe8+", "Go on"],
      ["Rxe8#", "Solved"],
    ]) {
      await screen.getByLabel("Type a move").fill(move);
      await page.keyboard.press("Enter");
      await shows(screen, ".verdict", verdict);
    }
    await shows(screen, ".score", "1 puzzle solved. 1 to come back, 0 due now");
    await page.keyboard.press("n");
    await shows(screen, ".verdict", "third");

    const other = await otherTab(page, "train");
    await shows(other, ".verdict", "third");
    await Promise.all([play(other, "a1a8"), pressButton(screen, "Solution")]);
    for (const tab of [screen, other]) await shows(tab, ".score", "2 puzzles solved. 2 to come back");
    await pressButton(screen, "Next puzzle");
    await shows(screen, ".verdict", "been through this choice of 3 puzzles");
    await page.clock.setFixedTime(Date.now() + 12 * 60_000);
    await pressButton(screen, "Go through them again");
    await shows(screen, ".verdict", "to move");
  },
);

testScreen(
  "train",
  "there is a way on after a failure, and from an empty choice",
  "desktop",
  async (screen, page) => {
    await openPuzzles(screen);
    await jam(page, "all", "fail");
    await pressButton(screen, "Skip");
    await shows(screen, "[role=alert]", "does not answer");
    await jam(page, "all");
    await pressButton(screen, "Skip");
    await shows(screen, ".verdict", "second");

    await screen.getByLabel("Puzzles", { exact: true }).selectOption("missed");
    await shows(screen, ".verdict", "No puzzle here");
    await screen.getByRole("button", { name: "Other puzzles" }).waitFor();
    const puzzle = {
      fen: WAC_001,
      moves: [],
      line: ["g3g6"],
      bm: [],
      am: [],
      id: "imported",
      themes: [],
      rating: null,
    };
    const entry = { solved: 0, missed: 1, streak: 0, seen: 1, due: { at: 2, puzzle } };
    await importAll(
      page,
      JSON.stringify({ format: 1, puzzles: { [WAC_001]: entry }, errors: [] }),
      "Imported",
    );
    await shows(screen, ".verdict", "imported");
  },
);

testScreen(
  "train",
  "a file of 100,000 puzzles is read whole, kept, deleted and restored",
  "desktop",
  async (screen, page) => {
    // The columns are not in Lichess's order, so every part of the file needs the first line.
    const row = (/** @type {number} */ at) =>
      at === 70_000
        ? "pin,bad,8/8 w,900,a1a8"
        : `${at === 99_999 ? "skewer" : "fork"},p${at},6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 ${at + 1},900,g8h8 a1a8`;
    const rows = Array.from({ length: 100_001 }, (_, at) => row(at));
    await screen
      .locator("[type=file]")
      .setInputFiles(file("big.csv", `Themes,Id,FEN,Rating,Moves\r\n${rows.join("\r\n")}`));
    await shows(screen, "[role=status]", "1 record could not be read. The first is at line 70002");
    await screen.getByLabel("Theme").selectOption("skewer");
    await shows(screen, ".verdict", "p99999");
    await reload(page);
    await shows(screen, ".verdict", "p99999");
    await shows(screen, "[name=source]", "big.csv (100,000)");
    await shows(screen, "[name=theme]", "Fork (99999)");

    await pressButton(screen, "Delete this file");
    await screen.locator("option", { hasText: "big.csv" }).waitFor({ state: "detached" });
    await pressButton(page.locator("#toast"), "Undo");
    await shows(screen, "[name=source]", "big.csv (100,000)");
  },
);

testScreen(
  "train",
  "a reload brings back the tab's puzzle, whose miss counts once",
  "desktop",
  async (screen, page) => {
    await openPuzzles(screen);
    await play(screen, "a4a8");
    await shows(screen, ".verdict", "Not that one");
    const other = await otherTab(page, "train");
    await shows(other, ".verdict", "two ways");
    await pressButton(other, "Skip");
    await shows(other, ".verdict", "second");
    await reload(other.page());

    await reload(page);
    await shows(screen, ".verdict", "two ways");
    await pressButton(screen, "Hint");
    await shows(screen, "h2", "Hint 1");
    await reload(page);
    await shows(screen, ".verdict", "two ways");
    await play(screen, "a4e8");
    await shows(screen, ".verdict", "Go on");
    await play(screen, "e1e8");
    await shows(screen, ".verdict", "It will come back later");
    /** @type {{progress: {attempts: {isSolved: boolean}[]}[]}} */
    const { progress } = JSON.parse(await exportAll(page));
    assert.deepEqual(
      progress.flatMap(({ attempts }) => attempts.map(({ isSolved }) => isSolved)),
      [false],
    );
    await reload(page);
    await shows(screen, ".verdict", "second");
  },
);

testScreen("train", "no other move is preferred beside the answer itself", "desktop", async (screen) => {
  const fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
  /** @type {{grade: string, opinion: {san: string}}} */
  const { grade, opinion } = JSON.parse(wherefore(["why", fen, "a3", "--format=json"], ""));
  assert.equal(grade, "good");
  await screen.locator("[type=file]").setInputFiles(file("quiet.epd", `${fen} pv a3; id "quiet";`));
  await shows(screen, ".verdict", "quiet");
  await play(screen, "a2a3");
  await shows(screen, ".verdict", "Solved");
  await shows(screen, ".leading h2", "1.a3");
  const named = await screen.locator(".leading .explanation button").allTextContents();
  assert.ok(named.includes("1.a3") && !named.includes(`1.${opinion.san}`), String(named));
});
