// The library, a game's review, and the view of one player.
import assert from "node:assert/strict";

import {
  OVERSIGHT,
  assertInView,
  exportAll,
  file,
  goTo,
  importAll,
  inspect,
  jam,
  otherTab,
  play,
  press,
  pressButton,
  reload,
  saved,
  shows,
  testScreen,
  wherefore,
} from "./support.js";

/** @type {(white: string, black: string, moves: string, day?: number) => string} */
const game = (white, black, moves, day = 1) =>
  `[White "${white}"]\n[Black "${black}"]\n[Date "2025.01.${String(day).padStart(2, "0")}"]\n\n${moves}\n\n`;

const MATED = "1. f3 e5 2. g4 Qh4# 0-1";
const HUNG = "1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0";
const ANNAS = [
  ...[1, 2, 3].map((day) => game("Anna", `Rival ${day}`, MATED, day)),
  ...[4, 5].map((day) => game(`Rival ${day}`, "anna", HUNG, day)),
  game("Anna", "Rival 6", "1. d4 d5 1/2-1/2", 6),
].join("");

/** @type {(screen: import("playwright-core").Locator, text: string) => Promise<void>} */
const addFile = (screen, text) => screen.locator("[type=file]").setInputFiles(file("games.pgn", text));

testScreen(
  "games",
  "a review tells the story and each error, keeps variations, and leads to a retry",
  "desktop phone",
  async (games, page) => {
    await inspect(page, "games-welcome");
    await games.getByLabel("Games in PGN").fill(OVERSIGHT);
    await pressButton(games, "Add pasted games");
    const screen = page.locator("#review");
    await shows(screen, ".story", "turning point");
    await assertInView(screen.locator(".story"));
    await shows(screen, ".pairing", "<img src=x>");
    await shows(screen, ".moves [data-kind=blunder]", "Nf6??");
    await pressButton(screen, "I played black");
    await shows(screen, ".pairing", "– Me");
    assert.equal(await screen.getByLabel("I played black").count(), 0);
    assert.equal(await screen.locator(".squares button").first().getAttribute("value"), "h1");
    await inspect(page, "review-summary");

    await pressButton(screen, "Next key moment");
    await shows(screen, ".answer h2", "3...Nf6??");
    await pressButton(screen.locator(".graph"), "4.d3, blunder");
    await shows(screen, ".explanation button", "4.Qxf7#");
    assert.equal(await screen.locator(".shapes path:is(.played, .key)").count(), 2);
    await assertInView(screen.locator(".answer h2"));
    await assertInView(screen.locator(".explanation button").first());
    await inspect(page, "review");
    await page.waitForURL(/moment=6/);
    await jam(page, "annotate", "fail");
    await reload(page);
    await shows(screen, ".answer h2", "4.d3??");

    await play(screen, "h5e5");
    await shows(screen, ".answer h2", "4.Qxe5+");
    await page.waitForURL(/game=\w+$/);
    await reload(page);
    await shows(screen, ".moves .aside[aria-current]", "4.Qxe5+");
    await pressButton(screen.locator(".moves"), "3...Nf6, blunder");
    await pressButton(screen.locator(".moment"), "Retry");
    const train = page.locator("#train");
    await shows(train, ".verdict", "instead of 3...Nf6");
    await play(train, "d8e7");
    await shows(train, ".verdict", "Solved");
    await shows(train, ".leading h2", "3...Qe7");
    await shows(train, ".leading .explanation", /f7/);
    await shows(train, ".folded h2", "3...Nf6??");
  },
);

testScreen(
  "games",
  "games are reviewed in the background, kept, and summed up for their player",
  "desktop",
  async (screen, page) => {
    await jam(page, "all", "fail");
    await addFile(screen, ANNAS);
    await shows(screen, "[role=alert]", "does not answer");
    await jam(page, "all");
    await jam(page, "annotate", "hang");
    await addFile(screen, `${ANNAS}1. e5 *\n`);
    await shows(screen, "[role=status]", /Added 6 games.*1 record could not be read/);
    await shows(screen, ".backlog", "Reviewed 0 of 6");
    await pressButton(screen, "Pause");
    await jam(page, "annotate");
    const me = await otherTab(page, "me");
    await shows(me, ".backlog", "paused");
    await pressButton(screen, "Resume");
    await screen.locator(".backlog").waitFor({ state: "hidden" });
    await jam(page, "annotate", "fail");
    await reload(page);
    await shows(screen, ".list li:last-child", /0–1.*lost.*Anna.*\?\?.*\d+%.*Rival 1/);
    await inspect(page, "games");
    await press(screen.locator(".list a", { hasText: "Rival 4" }));
    await shows(page.locator("#review"), ".highlights", "2...Qh4??");
    assert.equal(await page.locator("#review .squares button").first().getAttribute("value"), "h1");

    await shows(me, ".figures", "6games reviewed");
    const told = wherefore(["annotate", "--player=anna", "--format=json"], ANNAS).trim().split("\n");
    /** @type {{weaknesses: {name: string, errors: number, cost: number}[]}} */
    const { weaknesses } = JSON.parse(told[told.length - 1]);
    assert.ok(weaknesses.length > 1);
    for (const [place, { name, errors, cost }] of weaknesses.entries()) {
      const row = await me.locator(".weaknesses li").nth(place).innerText();
      const [, fall] = row.match(`^${name}\\s+${errors} errors? .* fell by (\\d+)%`) ?? assert.fail(row);
      assert.ok(Math.abs(Number(fall) - (100 * cost) / errors) < 1, row);
    }
    await shows(me, ".costliest li", /2\.g4\?\?.*chances fell from \d\d% to 0%/);
    await shows(me, ".phases", /Opening.*100% of the chances lost/);
    await shows(me, ".course", "in the last 3 games");
    await inspect(me.page(), "me");
    await me.page().setViewportSize({ width: 375, height: 553 });
    await reload(me.page());
    await shows(me, ".costliest", /\?\?/);
    await inspect(me.page(), "me");

    await pressButton(me, /^Drill: .*mate/);
    const train = me.page().locator("#train");
    await shows(train, ".verdict", "instead of 2.g4");
    await pressButton(train, "Hint");
    await shows(train, "h2", "Hint 1");
    await reload(me.page());
    await shows(train, ".verdict", "instead of 2.g4");
    await pressButton(train, "Skip");
    await shows(train, ".verdict", /rated 1[0-4]\d\d/);
    await pressButton(train, "Solution");
    await shows(train, ".answer h2", "mate in");
    await press((await goTo(me.page(), "me")).locator(".costliest a").first());
    await shows(me.page().locator("#review"), ".answer h2", "??");
  },
);

testScreen(
  "games",
  "a thousand games are listed a page at a time, searched, deleted and restored",
  "phone",
  async (screen, page) => {
    await jam(page, "annotate", "hang");
    const padded = `{${"Long enough for several requests. ".repeat(20)}} ${HUNG}`;
    const all = Array.from({ length: 1000 }, (_, at) =>
      game(at % 4 ? "Anna" : `Rival ${at}`, at % 4 ? `Rival ${at}` : "Anna", padded),
    );
    await addFile(screen, all.join(""));
    await shows(screen, ".total", "1000 games");
    assert.equal(await screen.locator(".list li").count(), 50);
    await screen.locator(".list li").last().scrollIntoViewIfNeeded();
    await screen.evaluate((list) => list.scrollBy(0, 10_000));
    await screen.locator(".list li").nth(99).waitFor();

    await screen.getByLabel("Which games").selectOption("Lost");
    await screen.getByLabel("Search the games").fill("rival 12");
    await reload(page);
    await shows(screen, ".total", "13 of 1000 games");
    await inspect(page, "games-found");
    assert.equal(
      (await saved(page, () => pressButton(screen, "Save PGN"))).match(/\[Black "Anna"\]/g)?.length,
      13,
    );
    await pressButton(screen, "Delete these");
    await shows(screen, ".total", "0 of 987 games");
    await pressButton(page.locator("#toast"), "Undo");
    await shows(screen, ".total", "13 of 1000 games");
  },
);

testScreen(
  "games",
  "a review that passes the limit on time is made again with fewer nodes",
  "desktop",
  async (screen, page) => {
    await jam(page, "annotate", "overrun");
    await screen.getByLabel("Games in PGN").fill(OVERSIGHT);
    await pressButton(screen, "Add pasted games");
    await shows(page.locator("#review"), ".moves [data-kind=blunder]", "Nf6??");
    assert.equal(await page.locator("#review [role=alert]").count(), 0);
  },
);

testScreen(
  "games",
  "retries and drills leave out errors that teach nothing, unless one is picked",
  "desktop",
  async (screen, page) => {
    await jam(page, "annotate", "hang");
    await addFile(screen, game("Anna", "Rival", HUNG) + game("Anna", "Other", MATED));
    await shows(screen, ".total", "2 games");
    // The errors are made up, so that they do not depend on the critic.
    const lessons = [
      { played: "vague", grade: "inaccuracy", kind: null, chances: [0, -0.15] },
      { played: "lost", grade: "mistake", kind: "Allowing forks", chances: [-0.9, -1] },
      { played: "unexplained", grade: "blunder", kind: null, chances: [0.5, -0.5] },
      { played: "named", grade: "mistake", kind: "Allowing forks", chances: [0, -0.25] },
    ].map((lesson, at) => {
      const fen = `6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 ${at + 1}`;
      const puzzle = { fen, moves: [], line: ["a1a8"], bm: [], am: [], id: null, themes: [], rating: null };
      const cost = (lesson.chances[0] - lesson.chances[1]) / 2;
      return { ...lesson, ply: 2 * at, side: "white", phase: "opening", motif: null, cost, puzzle };
    });
    const all = JSON.parse(await exportAll(page));
    const { id } = Object.assign(all.games[0], { summary: { accuracy: { white: 50, black: 50 }, lessons } });
    all.reviews = [{ id, story: "", chances: [0], moments: [] }];
    await importAll(page, JSON.stringify(all), "Imported");

    const train = page.locator("#train");
    await pressButton(await goTo(page, "me"), "Drill: Allowing forks");
    await shows(train, ".verdict", "instead of named");
    await pressButton(train, "Skip");
    await shows(train, ".verdict", "rated");

    await page.goto(new URL(`#review?game=${id}`, page.url()).href);
    await pressButton(page.locator("#review"), "Retry Anna's 2 errors");
    for (const played of ["named", "unexplained"]) {
      await shows(train, ".verdict", `instead of ${played}`);
      await pressButton(train, "Skip");
    }
    await shows(train, ".verdict", "this choice of 2 puzzles");
    await pressButton(await goTo(page, "me"), /instead of lost/);
    await shows(train, ".verdict", "instead of lost");
  },
);

/**
 * Stands in for a site, and notes what it is asked.
 * @param {import("playwright-core").Page} page
 * @param {string} site
 * @param {(url: URL, count: number) => {status?: number, body?: string}} answer
 */
async function standIn(page, site, answer) {
  /** @type {string[]} */
  const asked = [];
  await jam(page, "annotate", "hang");
  await page.route(`${site}/**`, (route) => {
    const url = new URL(route.request().url());
    asked.push(url.pathname + url.search);
    return route.fulfill({ ...answer(url, asked.length), headers: { "Access-Control-Allow-Origin": "*" } });
  });
  return asked;
}

testScreen(
  "games",
  "Lichess is asked once, and again only a minute after it refuses",
  "desktop",
  async (screen, page) => {
    const lines = [1, 2, 3]
      .map((day) => `${JSON.stringify({ pgn: game("Anna", "Rival", HUNG, day) })}\n`)
      .join("");
    const answers = [{ status: 404 }, { status: 429 }, { body: lines.slice(0, -20) }, { body: lines }];
    const asked = await standIn(page, "https://lichess.org", (_, count) => answers[count - 1]);
    await page.clock.install();
    const fetch = async (/** @type {string} */ name) => {
      await screen.getByLabel("Username").fill(name);
      await pressButton(screen, "Fetch");
    };
    await fetch("who? me");
    await shows(screen, "[role=alert]", "only letters");
    assert.equal(asked.length, 0);
    await fetch("Nobody");
    await shows(screen, "[role=alert]", "no games of “Nobody”");
    await fetch("https://lichess.org/@/Anna");
    await shows(screen, "[role=status]", "asks for a pause");
    await page.clock.fastForward(50_000);
    assert.equal(asked.length, 2);
    await page.clock.fastForward(10_000);
    await shows(screen, "[role=alert]", "broke off");
    await shows(screen, ".total", "2 games");
    await press(screen.getByText("Add games"));
    await fetch("Anna");
    await shows(screen, "[role=status]", "Added 1 game. 2 games had been added before.");
    assert.match(asked[3], /^\/api\/games\/user\/Anna\?max=50&.*pgnInJson=true/);
    await shows(screen, ".result", "won");
  },
);

testScreen(
  "games",
  "Chess.com is asked month by month, as far back as is needed",
  "desktop",
  async (screen, page) => {
    const base = "/pub/player/anna/games";
    const archives = ["2024/11", "2024/12", "2025/01"].map(
      (month) => `https://api.chess.com${base}/${month}`,
    );
    const asked = await standIn(page, "https://api.chess.com", ({ pathname }) => {
      const played = (/** @type {number} */ day) => ({
        rules: day === 15 ? "crazyhouse" : "chess",
        end_time: day,
        pgn: game("Anna", `${pathname.slice(-2)}-${day}`, HUNG, day),
      });
      const games = Array.from({ length: 15 }, (_, at) => played(at + 1));
      return { body: JSON.stringify(pathname.endsWith("archives") ? { archives } : { games }) };
    });
    await screen.getByLabel("Site").selectOption("Chess.com");
    await screen.getByLabel("How many games").selectOption("20");
    await screen.getByLabel("Username").fill("Anna");
    await page.keyboard.press("Enter");
    await shows(screen, "[role=status]", "Added 20 games");
    assert.deepEqual(asked, [`${base}/archives`, `${base}/2025/01`, `${base}/2024/12`]);
    await shows(screen, ".total", "20 games");
    const listed = await screen.locator(".list").innerText();
    assert.deepEqual(
      ["01-15", "12-9", "12-8"].map((rival) => new RegExp(`^${rival}`, "m").test(listed)),
      [false, true, false],
    );
    await reload(page);
    await shows(screen, ".total", "20 games");
    assert.equal(asked.length, 3);
  },
);
