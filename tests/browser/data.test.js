// What the app keeps: from an earlier release, in an export, and when the browser will not have it.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";

import {
  OVERSIGHT,
  WAC_001,
  exportAll,
  file,
  goTo,
  importAll,
  inspect,
  play,
  pressButton,
  reload,
  shows,
  testScreen,
} from "./support.js";

const RELEASE = new URL("../../../shared/release-2/progress.json", import.meta.url);
const PUZZLE = {
  fen: WAC_001,
  moves: [],
  line: [],
  bm: ["g3g6"],
  am: [],
  id: "wac",
  themes: [],
  rating: null,
};

/** @type {(entry: object, errors?: object[]) => string} */
const former = (entry, errors = []) =>
  JSON.stringify({
    format: 1,
    puzzles: { [WAC_001]: { solved: 0, missed: 0, streak: 0, due: null, ...entry } },
    errors,
  });

/** @type {(page: import("playwright-core").Page, kept: Record<string, string>) => Promise<void>} */
async function keepAsBefore(page, kept) {
  await page.evaluate(
    (kept) => Object.entries(kept).forEach(([name, text]) => localStorage.setItem(`wherefore.${name}`, text)),
    kept,
  );
  await reload(page);
}

if (existsSync(RELEASE)) {
  for (const way of ["browser", "export"]) {
    testScreen(
      "train",
      `the progress in the last release's ${way} is taken over whole`,
      "desktop",
      async (screen, page) => {
        const text = readFileSync(RELEASE, "utf8");
        if (way === "browser") await keepAsBefore(page, { progress: text });
        await importAll(
          page,
          text,
          way === "browser" ? "New here: none" : /Imported progress in 6 puzzles.$/,
        );
        await shows(screen, ".score", "4 puzzles solved. 2 to come back");
        await screen.getByLabel("Puzzles", { exact: true }).selectOption("missed");
        await shows(screen, ".verdict", "00XZR, rated 1641");
        const { progress } = JSON.parse(await exportAll(page));
        for (const [key, { solved, missed, streak, seen, due }] of Object.entries(JSON.parse(text).puzzles)) {
          const { puzzle, attempts } = progress.find((/** @type {{id: string}} */ { id }) => id === key);
          assert.deepEqual(attempts, [
            { at: seen, isSolved: !missed, total: { solved, missed, streak, due: due?.at ?? null } },
          ]);
          assert.deepEqual(puzzle, due?.puzzle ?? null);
        }
      },
    );
  }
}

testScreen(
  "patterns",
  "an earlier release's rules, errors and choices are taken over once",
  "desktop",
  async (screen, page) => {
    await keepAsBefore(page, { progress: '{"format": 3}', rules: "// From before", auto: "false" });
    await shows(page.locator("body"), "#toast", "from a later wherefore");
    assert.equal(await page.evaluate(() => localStorage.getItem("wherefore.progress")), '{"format": 3}');
    await shows(screen, ".code", "From before");
    await pressButton(screen, "Delete");
    await shows(screen, ".code", "MyIdea");
    await keepAsBefore(page, { progress: former({ solved: 1, seen: 1 }, [PUZZLE]) });
    await shows(screen, ".code", "MyIdea");
    await shows(await goTo(page, "train"), "[name=source]", "My errors (1)");
    await shows(await goTo(page, "analyse"), ".verdict", "White to move");
  },
);

testScreen(
  "train",
  "imported progress is merged, however often it comes",
  "desktop",
  async (screen, page) => {
    const miss = former({ missed: 1, seen: 1000, due: { at: 601_000, puzzle: PUZZLE } });
    for (const text of [miss, former({ solved: 1, seen: 2000 }), miss])
      await importAll(page, text, "Imported");
    await shows(screen, ".score", "1 puzzle solved. 1 to come back, 1 due now");
    await importAll(page, miss.slice(0, -9), "That file is damaged");
    await importAll(page, '{"format": 3}', "later wherefore");
  },
);

testScreen(
  "games",
  "one export holds everything, and anything can be deleted and restored",
  "desktop",
  async (screen, page) => {
    await screen.locator("[type=file]").setInputFiles(file("game.pgn", OVERSIGHT));
    const review = page.locator("#review");
    await shows(review, ".story", "turning point");
    await play(review, "d2d4");
    await pressButton(review, "Next key moment");
    await pressButton(review.locator(".moment"), "Retry");
    const train = page.locator("#train");
    await pressButton(train, "Solution");
    await shows(train, ".score", "1 to come back");
    await train.locator("[type=file]").setInputFiles(file("one.epd", WAC_001));
    await shows(train, "[name=source]", "one.epd");
    const patterns = await goTo(page, "patterns");
    await shows(patterns, ".code", "MyIdea");
    await patterns.getByLabel("Rules", { exact: true }).fill("// Exported");
    const exported = await exportAll(page);

    await patterns.getByLabel("Rules", { exact: true }).fill("// Changed since");
    const dialog = page.locator("#data");
    await pressButton(page.locator("header"), "Your data");
    const kept = ["1 game", "1 analysed board", "1 puzzle file", "progress in 1 puzzle", "1 error to retry"];
    for (const label of kept) await pressButton(dialog, `Delete ${label}`);
    await shows(dialog, ".trash", kept[4]);
    await inspect(page, "data");
    await reload(page);
    await pressButton(page.locator("header"), "Your data");
    await pressButton(dialog, "Restore 1 error to retry");
    await shows(dialog, ".kept", "1 error to retry");
    page.once("dialog", (question) => question.accept());
    await pressButton(dialog, "Delete for good");
    await dialog.locator(".trash").waitFor({ state: "hidden" });
    await pressButton(dialog, "Close");

    await importAll(page, exported, `New here: ${kept.slice(0, 4).join(", ")}.`);
    await importAll(page, exported, "New here: none");
    const [before, after] = [exported, await exportAll(page)].map((text) => JSON.parse(text));
    assert.deepEqual(after.rules.map((/** @type {{text: string}} */ { text }) => text).sort(), [
      "// Changed since",
      "// Exported",
    ]);
    assert.deepEqual({ ...after, rules: [], settings: [] }, { ...before, rules: [], settings: [] });

    const [{ view }] = before.reviews[0].moments;
    for (const record of [before.games[0], before.reviews[0]]) record.id = "edited";
    view.html = '<h2 onclick="x">Edited</h2><img src="x"><a href="x">by hand</a>';
    await importAll(page, JSON.stringify(before), "New here: 1 game");
    await page.goto(new URL("#review?game=edited&moment=5", page.url()).href);
    await shows(review, ".answer h2", "Edited");
    assert.equal(await review.locator(".answer article").innerHTML(), "<h2>Edited</h2>by hand");
    view.steps[0].arrows[0].tint = '"><b>';
    await importAll(page, JSON.stringify(before), "That file is damaged");
  },
);

testScreen(
  "patterns",
  "a full store is told at once, and what it refused is kept until there is room",
  "phone",
  async (screen, page) => {
    await shows(screen, ".code", "MyIdea");
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (record) {
        if (sessionStorage.isFull) throw new DOMException("", "QuotaExceededError");
        return put.call(this, record);
      };
      sessionStorage.isFull = true;
    });
    await screen.getByLabel("Rules", { exact: true }).fill("// Precious");
    await shows(page.locator("#trouble"), "[role=alert]", "storage is full");
    await inspect(page, "full");
    assert.match(await exportAll(page), /Precious/);

    await page.evaluate(() => sessionStorage.clear());
    await pressButton(screen, "New");
    await page.locator("#trouble").waitFor({ state: "hidden" });
    await reload(page);
    await screen.getByLabel("Rule file").selectOption("my-idea.pat");
    await shows(screen, ".code", "Precious");
  },
);

testScreen(
  "analyse",
  "a store of a later release is left alone, and the app still works",
  "desktop",
  async (screen, page) => {
    await shows(screen, "h2", "1.Qg6");
    await page.evaluate(() => new Promise((done) => (indexedDB.open("wherefore", 99).onsuccess = done)));
    await page.reload();
    await shows(page.locator("#trouble"), "[role=alert]", "A later wherefore");
    await shows(screen, "h2", "1.Qg6");
    await play(screen, "g3g6");
    await shows(screen, ".moves", "1.Qg6");
  },
);
