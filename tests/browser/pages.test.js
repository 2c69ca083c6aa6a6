// The pages that `--format html` and `--worksheet` save.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import {
  OVERSIGHT,
  WAC_001,
  assertInView,
  inspect,
  press,
  pressButton,
  shows,
  testAt,
  wherefore,
} from "./support.js";

const PUZZLES = readFileSync(new URL("../../plans/lichess.csv", import.meta.url), "utf8");
const folder = mkdtempSync(join(tmpdir(), "wherefore-"));
after(() => rmSync(folder, { recursive: true }));

/**
 * @param {import("playwright-core").Page} page
 * @param {string} call
 * @param {string} input
 */
async function open(page, call, input, anchor = "") {
  const path = join(folder, "page.html");
  writeFileSync(path, wherefore(call.split(" "), input));
  await page.goto("about:blank");
  await page.goto(pathToFileURL(path) + anchor);
  return page.locator("body");
}

testAt(
  "the board fits, and follows the moves in the text and the keys",
  "desktop phone sideways",
  async (page) => {
    const body = await open(page, "solve - --format=html", WAC_001);
    await inspect(page, "page");
    await pressButton(body.locator(".tree"), "2.Qh7#");
    assert.equal(await body.locator("[data-on=h7]").getAttribute("href"), "#q");
    const seen = [];
    for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowDown", "End", "ArrowUp", "ArrowLeft"]) {
      await page.keyboard.press(key);
      seen.push((await body.locator(".controls span").innerText()).replace("After ", ""));
    }
    assert.deepEqual(seen, ["White to move", "1.Qg6", "1...fxg6", "1...Bf5", "2.Nxf7#", "1...fxg6", "1.Qg6"]);
    await assertInView(body.locator(".tree [aria-current]"));
    await body.locator("figure").scrollIntoViewIfNeeded();
    await assertInView(body.locator(".board"));
    await inspect(page, "page-stepped");
  },
);

testAt(
  "puzzles have numbers, a list and anchors, and the keys move the board in view",
  "desktop phone",
  async (page) => {
    const body = await open(page, "solve - --first=8 --format=html", PUZZLES, "#position-6");
    const status = (/** @type {number} */ number) =>
      body.locator(`#position-${number} .controls span`).innerText();
    await assertInView(body.locator("#position-6 .board"));
    await page.keyboard.press("ArrowRight");
    assert.match(await status(6), /^After/);

    await press(body.getByText("Colours and keys"));
    await press(body.getByText("8 positions"));
    await inspect(page, "page-list");
    await press(body.getByRole("link", { name: "003jH" }));
    await page.keyboard.press("ArrowRight");
    assert.match(await status(3), /^After/);
    assert.match(await status(1), /to move$/);
    await body.getByLabel("Theme").selectOption("Morphy's mate");
    assert.match(await body.locator(".card:visible").first().innerText(), /001om/);
    assert.equal(await body.locator("#position-3").isVisible(), false);
    assert.doesNotMatch(String(await body.locator("main").textContent()), /\bplies|in hand/);
  },
);

testAt(
  "a review has a heading for each game, shows the move played, and can be filtered",
  "phone",
  async (page) => {
    const body = await open(
      page,
      "annotate --format=html",
      `${OVERSIGHT}1. f3 e5 2. g4 Qh4# 0-1\n\n1. d4 d5 *`,
    );
    await shows(body, ".chapter h2", "<img src=x>");
    await shows(body, ".chapter:last-child", "was found in this game");
    const missed = body.locator(".card", { hasText: "4.d3?? instead of 4.Qxf7#" });
    assert.equal(await missed.locator(".shapes .played").count(), 1);
    await inspect(page, "page-review");
    const steps = [];
    while ((await missed.getByLabel("Next move").getAttribute("aria-disabled")) === "false") {
      await pressButton(missed, "Next move");
      steps.push(await missed.locator(".controls span").innerText());
    }
    assert.deepEqual([steps.at(0), steps.at(-1)], ["After 4.d3", "After 4.Qxf7#"]);
    await pressButton(body, /^found/);
    assert.equal(await missed.isVisible(), false);
    await shows(body, ".card:visible", "2...Qh4#");
  },
);

testAt("every theme counts in the filter, and a reload keeps the place", "desktop", async (page) => {
  const body = await open(page, "solve - --first=12 --format=html", PUZZLES);
  const results = wherefore(["solve", "-", "--first=12", "--format=json"], PUZZLES).trim().split("\n");
  const places = results.map((line) => JSON.parse(line).themes?.indexOf("endgame") ?? -1);
  assert.ok(places.some((place) => place > 3));
  await body.getByLabel("Theme").selectOption("Endgame");
  const shown = body.locator(".card:visible");
  assert.equal(await shown.count(), places.filter((place) => place >= 0).length);
  await pressButton(shown.nth(2), "Next move");
  const place = async () => [
    await shown.count(),
    await shown.nth(2).locator(".controls span").innerText(),
    await page.evaluate(() => scrollY),
  ];
  const before = await place();
  await page.reload();
  assert.deepEqual(await place(), before);
});

testAt("the keys move the board that shows most, or the one pointed at", "desktop", async (page) => {
  const body = await open(page, "solve - --first=4 --format=html", PUZZLES);
  const moved = async () =>
    (await body.locator(".controls span").allInnerTexts()).map((it) => it.startsWith("After"));
  await pressButton(body.locator("#position-1"), "Turn the board round");
  await body
    .locator("#position-1 .board")
    .evaluate((board) => scrollBy(0, board.getBoundingClientRect().bottom - 60));
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await moved(), [false, true, false, false]);
  await page.setViewportSize({ width: 1280, height: 3000 });
  await body.locator("#position-3 h2").hover();
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await moved(), [false, true, true, false]);
});

testAt(
  "a worksheet has White at the bottom, readable coordinates, and the line that its words tell",
  "desktop",
  async (page) => {
    // The key's defence is not the one that is explained.
    const black = "3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - - pv Qb2 h3 Qxc3;";
    const body = await open(page, "solve - --worksheet", black);
    await page.emulateMedia({ media: "print" });
    const [king, rook] = await Promise.all(
      ["#k", "#r"].map((piece) => body.locator(`.white[href="${piece}"]`).boundingBox()),
    );
    assert.ok(king && rook && king.y > rook.y);
    const points = await body
      .locator(".board text")
      .first()
      .evaluate((text) => {
        const scale = text instanceof SVGTextElement ? text.getScreenCTM()?.a : 0;
        return 0.75 * Number(scale) * parseFloat(getComputedStyle(text).fontSize);
      });
    assert.ok(points >= 7.5, `${points} pt`);
    const [, defence] = (await body.locator(".answers p b").innerText()).split(" ");
    assert.ok((await body.locator(".explanation").innerText()).includes(defence), defence);
    await inspect(page, "worksheet-black");
  },
);

testAt("on paper the answers start a leaf of their own", "desktop", async (page) => {
  // One sheet and an empty page, or two sheets; then the answers.
  for (const count of [6, 7]) {
    await open(page, "solve - --worksheet", `${WAC_001}\n`.repeat(count));
    for (const format of ["A4", "Letter"]) {
      const pages = (await page.pdf({ format })).toString("latin1").match(/\/Type\s*\/Page\b/g);
      assert.equal(pages?.length, 3, `${count} on ${format}`);
    }
  }
  await inspect(page, "worksheet");
});
