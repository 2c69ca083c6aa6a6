import assert from "node:assert/strict";

import {
  assertInView,
  drag,
  inspect,
  play,
  press,
  pressButton,
  shows,
  square,
  testScreen,
} from "./support.js";

/** @type {(screen: import("playwright-core").Locator, text: string) => Promise<void>} */
async function enter(screen, text) {
  await screen.locator("textarea").fill(text);
  await pressButton(screen, "Go");
}

testScreen(
  "analyse",
  "the solution is drawn, and its moves can be clicked",
  "desktop phone sideways",
  async (screen, page) => {
    await shows(screen, "h2", "1.Qg6, mate in 2");
    assert.equal(await screen.locator(".shapes path.key").count(), 1);
    assert.ok((await screen.locator(".shapes .ours, .shapes .theirs").count()) > 0);
    await assertInView(screen.locator(".board"));
    await inspect(page, "analyse");

    await pressButton(screen.locator(".explanation"), "2.Nxf7#");
    assert.equal(await square(screen, "f7").getAttribute("aria-label"), "f7, white knight");
    await assertInView(screen.locator(".board"));
    await pressButton(screen, "Previous move");
    await shows(screen, ".controls", "After 1...Bf5");
  },
);

testScreen("analyse", "a dragged move is judged", "desktop phone", async (screen, page) => {
  await shows(screen, "h2", "1.Qg6");
  await drag(square(screen, "g3"), square(screen, "g7"));
  await shows(screen, "h2", "1.Qxg7+??: blunder, fails");
  await shows(screen, ".explanation", "Kxg7");
  await inspect(page, "analyse-why");
});

testScreen(
  "analyse",
  "hints come one at a time, and give nothing away early",
  "desktop phone",
  async (screen, page) => {
    await shows(screen, "h2", "1.Qg6");
    await press(screen.getByLabel("Solve at once"));
    for (const level of [1, 2, 3]) {
      await pressButton(screen, "Hint");
      await shows(screen, "h2", `Hint ${level} of 4`);
    }
    assert.equal(await screen.locator(".explanation").count(), 3);
    assert.doesNotMatch(await screen.innerText(), /Qg6/);
    assert.equal(await screen.locator(".shapes *").count(), 0);
    await inspect(page, "analyse-hints");
    await pressButton(screen, "Hint");
    await shows(screen, ".explanation button", "1.Qg6");
  },
);

testScreen(
  "analyse",
  "a position is set up by hand, and has an address",
  "desktop phone",
  async (screen, page) => {
    await shows(screen, "h2", "1.Qg6");
    await pressButton(screen, "Set up");
    await pressButton(screen, "Clear");
    await pressButton(screen, "Done");
    await shows(screen, "[role=alert]", "king is missing");
    for (const [man, place] of [
      ["white king", "g6"],
      ["black king", "g8"],
      ["black queen", "c3"],
    ]) {
      await drag(screen.locator(".palette").getByLabel(man), square(screen, place));
    }
    await drag(square(screen, "c3"), screen.locator(".palette"));
    await press(screen.locator(".palette").getByLabel("white rook"));
    await press(square(screen, "a1"));
    await inspect(page, "analyse-setup");
    await pressButton(screen, "Done");
    await page.waitForURL(/fen=6k1\/8\/6K1\/8\/8\/8\/8\/R7_w/);
    await page.reload();
    await shows(screen, "h2", "1.Ra8#, mate in 1");
  },
);

testScreen(
  "analyse",
  "a link, a game and a move are read, and a fault is told",
  "desktop",
  async (screen, page) => {
    await enter(screen, "https://lichess.org/analysis/8/2q1P1k1/8/8/8/8/7P/4K3_w_-_-_0_1");
    await shows(screen, "h2", "1.e8=N+");
    await play(screen, "e7e8");
    await inspect(page, "analyse-promotion");
    await pressButton(screen.locator(".promotion"), "white knight");
    await shows(screen, ".moves", "1.e8=N+");

    await enter(screen, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6");
    await shows(screen, "h2", "4.Qxf7#");
    await pressButton(screen.locator(".moves"), "1.e4");
    await enter(screen, "Ba3");
    await shows(screen, "[role=alert]", "not a legal move");
    await enter(screen, "<b>bold</b>, and more");
    await screen.getByRole("alert").waitFor();
    assert.equal(await screen.locator(".task b").count(), 0);
    await enter(screen, "https://lichess.org/abcdefgh");
    await shows(screen, "[role=alert]", "paste the PGN");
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
  await page.locator("#help").press("Enter");
  await shows(page.locator("dialog"), "dd", "The move to play");
  await inspect(page, "help");
});

testScreen(
  "analyse",
  "long work can be cancelled, and a lost server is reported",
  "desktop",
  async (screen, page, server) => {
    await shows(screen, "h2", "1.Qg6");
    await page.route("**/api/solve", () => {});
    await pressButton(screen, "Solve");
    await screen.getByRole("progressbar").waitFor();
    await inspect(page, "analyse-working");
    const abandoned = page.waitForEvent("requestfailed");
    await pressButton(screen.locator(".task"), "Cancel");
    await abandoned;
    assert.equal(await screen.locator(".task").innerHTML(), "");
    await server.stop();
    await pressButton(screen, "Hint");
    await shows(screen, "[role=alert]", "The server does not answer");
  },
);

testScreen(
  "analyse",
  "a threat is drawn, and its answers can be clicked",
  "desktop phone",
  async (screen, page) => {
    await enter(screen, "1. e4 e5 2. Bc4 Nc6 3. Qh5");
    await shows(screen, ".moves", "3.Qh5");
    await pressButton(screen, "Threat");
    await shows(screen, "h2", "White threatens Qxf7#");
    assert.ok((await screen.locator(".shapes path.theirs").count()) > 0);
    await inspect(page, "analyse-threat");
    await pressButton(screen.locator(".explanation"), "g6");
    assert.equal(await square(screen, "g6").getAttribute("aria-label"), "g6, black pawn");
  },
);
