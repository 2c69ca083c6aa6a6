import assert from "node:assert/strict";

import {
  WAC_001,
  assertInView,
  drag,
  goTo,
  inspect,
  jam,
  otherTab,
  play,
  press,
  pressButton,
  reload,
  saved,
  shows,
  square,
  testScreen,
  wherefore,
} from "./support.js";

const SCHOLAR = "1. e4 e5 2. Bc4 Nc6 3. Qh5";

/** @type {(screen: import("playwright-core").Locator, text: string) => Promise<void>} */
async function enter(screen, text) {
  await screen.locator("textarea").fill(text);
  await screen.locator("textarea").press("Enter");
}

/** @type {(screen: import("playwright-core").Locator) => Promise<string>} */
const movesOf = async (screen) => (await screen.locator(".moves > *").allTextContents()).join(" ");

testScreen(
  "analyse",
  "the solution is drawn, and its moves and sentences show on the board",
  "desktop phone sideways",
  async (screen, page) => {
    await shows(screen, "h2", "1.Qg6, mate in 2");
    await shows(screen, ".standing", /White mates in 2 proved/);
    assert.equal(await screen.locator(".shapes path.key").count(), 1);
    await assertInView(screen.locator(".board"));
    await inspect(page, "analyse");

    const sentence = screen.locator(".statement", { hasText: "Qh7#" }).first();
    const start = { position: { x: 4, y: 8 } };
    if (await page.evaluate(() => navigator.maxTouchPoints)) await sentence.focus();
    else await sentence.locator("button").first().hover(start);
    await shows(screen, ".controls", /After/);
    assert.equal(await screen.locator("[data-on=g6]").getAttribute("href"), "#q");
    assert.ok((await screen.locator(".shapes .ours").count()) > 0);
    await press(screen.locator(".standing"));
    await shows(screen, ".controls", "White to move");

    await pressButton(screen.locator(".tree"), "2.Nxf7#");
    assert.equal(await square(screen, "f7").getAttribute("aria-label"), "f7, white knight");
    await assertInView(screen.locator(".board"));
    await pressButton(screen, "Previous move");
    await shows(screen, ".controls", "After 1...Bf5");
    await page.waitForURL(/3pNb2/);
    await reload(page);
    await shows(screen, "h2", "2.Nxf7#");
  },
);

testScreen(
  "analyse",
  "a quiet position gets an opinion and its threat, and a move its verdict",
  "desktop phone",
  async (screen, page) => {
    await enter(screen, SCHOLAR);
    await shows(screen, ".threat h2", "White threatens Qxf7#");
    await shows(screen, ".standing", /level|better/);
    await shows(screen, ".standing .ground", "opinion");
    await shows(screen, ".leading .statement:not(.opinion)", "Qxf7#");
    await shows(screen, ".leading .statement.opinion button", /^3\.\.\./);
    await assertInView(screen.locator(".leading h2"));
    await assertInView(screen.locator(".leading .explanation button").first());
    await inspect(page, "analyse-quiet");
    await press(screen.locator(".threat summary"));
    await screen.locator(".shapes path.theirs").first().waitFor({ state: "attached" });

    await drag(square(screen, "g8"), square(screen, "f6"));
    await shows(screen, ".tried[data-kind=blunder] h2", "3...Nf6??");
    await shows(screen, ".leading h2", "4.Qxf7#");
    await inspect(page, "analyse-why");
  },
);

testScreen(
  "analyse",
  "a tried move is a variation, which outlasts a reload and another tab",
  "desktop",
  async (screen, page) => {
    await enter(screen, '[White "A \\"B\\""]\n\n1. e4 {Best by test} e5 (1... c5 $1) 2. Nf3 Nc6 *');
    await pressButton(screen.locator(".moves"), "1...e5");
    await play(screen, "f2f4");
    const tree = "1.e4 Best by test 1...e5 ( 1...c5! ) 2.Nf3 ( 2.f4 ) 2...Nc6";
    await shows(screen, ".moves [aria-current]", "2.f4");
    assert.equal(await movesOf(screen), tree);
    await page.waitForURL(/4PP2/);
    await reload(page);
    await shows(screen, ".moves [aria-current]", "2.f4");
    assert.equal(await movesOf(screen), tree);

    const other = await otherTab(page, "analyse");
    await shows(other, ".moves [aria-current]", "2.f4");
    await Promise.all([enter(other, "exf4"), enter(screen, "d5")]);
    for (const tab of [screen, other])
      for (const move of ["exf4", "d5"]) await shows(tab, ".moves button", move);
    await other.page().close();

    await pressButton(screen, "Make main line");
    assert.match(await movesOf(screen), /2.f4 \( 2.Nf3 Nc6 \) 2...d5 \( 2...exf4 \)$/);
    await pressButton(screen.locator(".moves"), "2.f4");
    await pressButton(screen, "Delete from here");
    await screen.locator(".moves button", { hasText: "d5" }).waitFor({ state: "detached" });
    await pressButton(page.locator("#toast"), "Undo");
    await shows(screen, ".moves button", "d5");

    const pgn = await saved(page, () => pressButton(screen, "Save PGN"));
    assert.match(pgn, /\[White "A \\"B\\""\]/);
    const written =
      "1. e4 {Best by test} 1... e5 ( 1... c5 $1 ) 2. f4 ( 2. Nf3 Nc6 ) 2... d5 ( 2... exf4 ) *";
    assert.equal(pgn.split("\n\n")[1].replaceAll("\n", " "), written);
    assert.equal(JSON.parse(wherefore(["annotate", "--format=json", "--nodes=100"], pgn)).moves.length, 4);

    for (const move of ["a3", "h3"]) {
      await pressButton(screen, "New game");
      await screen.locator(".moves").waitFor({ state: "hidden" });
      await enter(screen, move);
      await shows(screen, ".moves", new RegExp(`^1.${move}$`));
    }
    await pressButton(screen, "Earlier boards");
    await inspect(page, "analyse-shelf");
    await press(page.locator("#shelf .entry", { hasText: 'A "B"' }));
    await shows(screen, ".moves button", "exf4");
  },
);

testScreen(
  "analyse",
  "alone, a wrong guess, a hint and the link give nothing away",
  "desktop phone",
  async (screen, page) => {
    await shows(screen, "h2", "1.Qg6");
    await press(screen.getByRole("switch"));
    await pressButton(screen, "Hint");
    await shows(screen, "h2", "Hint 1 of 4");
    await play(screen, "g3g7");
    await shows(screen, ".explanation", "Kxg7");
    await assertInView(screen.locator(".answer h2"));
    assert.doesNotMatch(String(await screen.textContent()), /Qg6|mates? in/);
    await inspect(page, "analyse-alone");
    await pressButton(screen, "Try again");
    assert.equal(await screen.locator(".shapes *").count(), 0);
    await play(screen, "g3g6");
    await shows(screen, ".verdict", "Go on");

    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await pressButton(screen, "Copy link");
    await shows(page.locator("body"), "#toast", "copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(new URL(link).hash, `#analyse?fen=${WAC_001.replaceAll(" ", "_")}&alone`);
    await press(screen.getByRole("switch"));
    await shows(screen, ".answer h2", "1.Qg6");
    const other = await otherTab(page, new URL(link).hash.slice(1));
    await shows(other, ".verdict", "White to move");
    assert.doesNotMatch(String(await other.textContent()), /Qg6|mates? in/);
    assert.equal(await other.locator(".shapes *").count(), 0);
  },
);

testScreen(
  "analyse",
  "there are four hints, and the threat in the first keeps its link",
  "desktop",
  async (screen) => {
    await enter(screen, SCHOLAR);
    await shows(screen, ".moves", "3.Qh5");
    await press(screen.getByRole("switch"));
    for (const level of [1, 2, 3, 4]) {
      await pressButton(screen, "Hint");
      await shows(screen, "h2", `Hint ${level} of 4`);
    }
    assert.equal(new Set(await screen.locator(".explanation").allTextContents()).size, 4);
    await pressButton(screen.locator(".hint").last(), "Qxf7#");
    assert.equal(await square(screen, "f7").getAttribute("aria-label"), "f7, white queen");
  },
);

testScreen(
  "analyse",
  "a position is set up by hand from either side, and has an address",
  "desktop phone",
  async (screen, page) => {
    await enter(screen, "4k3/8/8/8/8/8/8/4K3 b - - 0 1");
    await shows(screen, ".controls", "Black to move");
    await pressButton(screen, "Set up");
    const corner = () => screen.locator(".squares button").first().getAttribute("value");
    assert.equal(await corner(), "h1");
    await pressButton(screen, "Turn the board round");
    assert.equal(await corner(), "a8");
    await pressButton(screen, "Clear");
    await screen.getByLabel("Side to move").selectOption("w");
    await pressButton(screen, "Done");
    await shows(screen, "[role=alert]", "king is missing");
    for (const [piece, place] of [
      ["white king", "g6"],
      ["black king", "g8"],
      ["black queen", "c3"],
    ]) {
      await drag(screen.locator(".palette").getByLabel(piece), square(screen, place));
    }
    await drag(square(screen, "c3"), screen.locator(".palette"));
    await press(screen.locator(".palette").getByLabel("white rook"));
    await press(square(screen, "a1"));
    await inspect(page, "analyse-setup");
    await pressButton(screen, "Done");
    await page.waitForURL(/fen=6k1\/8\/6K1\/8\/8\/8\/8\/R7_w/);
    await reload(page);
    await shows(screen, "h2", "1.Ra8#, mate in 1");
    await page.goBack();
    await shows(screen, ".controls", "Black to move");
  },
);

testScreen(
  "analyse",
  "links, moves and games are read as people paste them",
  "desktop",
  async (screen, page) => {
    await enter(screen, "https://lichess.org/analysis/8/2q1P1k1/8/8/8/8/7P/4K3_w_-_-_0_1");
    await shows(screen, "h2", "1.e8=N+");
    await play(screen, "e7e8");
    await inspect(page, "analyse-promotion");
    await pressButton(screen.locator(".promotion"), "white knight");
    await enter(screen, "Kf7 2. Nxc7");
    await shows(screen, ".moves [aria-current]", "2.Nxc7");
    for (const [text, last] of [
      ["1 e4 e5 2 Nf3", "2.Nf3"],
      ["d4 d5 c4", "2.c4"],
      ["1. f4 e5\n\n1. b3 e5", "e5"],
    ]) {
      await enter(screen, text);
      await shows(screen, ".moves [aria-current]", last);
    }
    await shows(screen, "[role=status]", "first of 2 games");
    await enter(screen, "Ba3");
    await shows(screen, "[role=alert]", "not a legal move");
    await enter(screen, "https://lichess.org/abcdefgh");
    await shows(screen, "[role=alert]", "paste the PGN");

    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    const paste = async (/** @type {string} */ text) => {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await screen.locator("textarea").press("Control+v");
    };
    await paste("<b>bold</b>, and more");
    await shows(screen, "[role=alert]", "That text does not start like");
    await paste(WAC_001);
    await shows(screen, "h2", "1.Qg6");
    await shows(await goTo(page, "games"), ".total", "2 games");
  },
);

testScreen("analyse", "the keyboard alone steps and moves", "desktop", async (screen, page) => {
  const type = async (/** @type {string} */ keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await shows(screen, "h2", "1.Qg6");
  await type("ArrowRight ArrowRight ArrowDown");
  await shows(screen, ".controls", "After 1...Bf5");
  await type("Home");
  await page.locator("#help").focus();
  await type("Tab Enter ArrowRight");
  assert.equal(await square(screen, "a1").getAttribute("aria-pressed"), "true");
  await screen.getByLabel("b1, can move here").waitFor();
  await type("Enter");
  await shows(screen, "h2", "1.Rab1");
  await type("Escape ArrowLeft");
  await enter(screen, "Qg6");
  await shows(screen, ".moves [aria-current]", "1.Qg6");
  await screen.locator(".moves").press("ArrowUp");
  await shows(screen, ".moves [aria-current]", "1.Rab1");
  await page.locator("#help").press("Enter");
  await shows(page.locator("#keys"), "dd", "The move to play");
  await inspect(page, "help");
});

testScreen(
  "analyse",
  "long work can be cancelled, and a failure tried again",
  "desktop",
  async (screen, page) => {
    await shows(screen, "h2", "1.Qg6");
    await jam(page, "solve", "hang");
    await enter(screen, SCHOLAR);
    await screen.getByRole("progressbar", { name: "Analysing" }).waitFor();
    await pressButton(screen.locator(".work"), "Cancel");
    await jam(page, "solve", "fail");
    await pressButton(screen, "Analyse");
    await shows(screen, "[role=alert]", "The server does not answer");
    await jam(page, "solve");
    await pressButton(screen, "Analyse");
    await shows(screen, "h2", "an opinion");
  },
);

testScreen(
  "analyse",
  "a pasted game is shown even to a solver, and is told of truly",
  "desktop",
  async (screen, page) => {
    await shows(screen, "h2", "1.Qg6");
    await press(screen.getByRole("switch"));
    await shows(screen, ".verdict", "White to move");
    await enter(screen, `${SCHOLAR} Nf6 (3... g6 4. Qf3) 4. Qxf7# 1-0`);
    await shows(screen, ".moves [aria-current]", "4.Qxf7#");
    await screen.getByRole("button", { name: "Review the game" }).waitFor();
    assert.equal(await screen.getByRole("switch").isChecked(), false);

    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await pressButton(screen, "Copy link");
    await shows(page.locator("body"), "#toast", /position alone.*Save PGN/);
    await pressButton(screen, "Earlier boards");
    await shows(page.locator("#shelf"), ".note", ", 4 moves, with variations");
  },
);
