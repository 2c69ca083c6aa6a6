// What the browser tests share: the program, the browser, the screen sizes, and ways to work a board.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, before, test } from "node:test";

import axe from "axe-core";

import { PROGRAM, launch, serve } from "./hosts.js";

export * from "./hosts.js";
export * from "./positions.js";

/** @import { Browser, BrowserContextOptions, Locator, Page } from "playwright-core" */

/** @type {Record<string, BrowserContextOptions>} */
const SIZES = {
  desktop: { viewport: { width: 1280, height: 760 } },
  phone: { viewport: { width: 390, height: 760 }, isMobile: true, hasTouch: true },
  sideways: { viewport: { width: 760, height: 350 }, isMobile: true, hasTouch: true, colorScheme: "dark" },
};

/** @type {Browser} */
let browser;
before(async () => void (browser = await launch()));
after(() => browser.close());

/** @type {(call: string[], input: string) => string} */
export const wherefore = (call, input) =>
  execFileSync(PROGRAM, call, { input, encoding: "utf8", stdio: "pipe" });

/**
 * Runs a test at each size, in a new profile. It fails if a script does, or the page asks another host.
 * @param {string} name
 * @param {string} sizes Separated by spaces
 * @param {(page: Page, size: string) => Promise<unknown>} visit
 */
export function testAt(name, sizes, visit) {
  for (const size of sizes.split(" ")) {
    test(`${name} (${size})`, async () => {
      const context = await browser.newContext(SIZES[size]);
      const page = await context.newPage();
      /** @type {string[]} */
      const faults = [];
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on("request", (request) => {
        if (!["127.0.0.1", ""].includes(new URL(request.url()).hostname)) faults.push(request.url());
      });
      try {
        await visit(page, size);
      } finally {
        await context.close();
        assert.deepEqual(faults, []);
      }
    });
  }
}

/**
 * The same, for one screen of the app on a server of its own.
 * @param {string} screen
 * @param {string} name
 * @param {string} sizes
 * @param {(screen: Locator, page: Page, server: Awaited<ReturnType<typeof serve>>) => Promise<unknown>} visit
 */
export function testScreen(screen, name, sizes, visit) {
  testAt(name, sizes, async (page) => {
    const server = await serve();
    try {
      await page.goto(`${server.url}#${screen}`);
      await visit(page.locator(`#${screen}`), page, server);
    } finally {
      await server.stop();
    }
  });
}

/** @type {(root: Locator, selector: string, text: string | RegExp) => Promise<void>} */
export const shows = (root, selector, text) => root.locator(selector, { hasText: text }).first().waitFor();

/** @type {(locator: Locator) => Promise<void>} By finger where the screen is for touch */
export const press = async (locator) =>
  (await locator.page().evaluate(() => navigator.maxTouchPoints)) ? locator.tap() : locator.click();

/** @type {(root: Locator, name: string | RegExp) => Promise<void>} */
export const pressButton = (root, name) => press(root.getByRole("button", { name, exact: true }).first());

/** @type {(root: Locator, name: string) => Locator} */
export const square = (root, name) => root.locator(`.squares [value=${name}]`);

/**
 * @param {Locator} root
 * @param {string} uci
 */
export async function play(root, uci) {
  await press(square(root, uci.slice(0, 2)));
  await press(square(root, uci.slice(2, 4)));
}

/**
 * By finger where the screen is for touch.
 * @param {Locator} from
 * @param {Locator} to
 */
export async function drag(from, to) {
  const page = from.page();
  if (!(await page.evaluate(() => navigator.maxTouchPoints))) return from.dragTo(to);
  const screen = await page.context().newCDPSession(page);
  await from.scrollIntoViewIfNeeded();
  for (const place of [from, to]) {
    const { x, y, width, height } = (await place.boundingBox()) ?? assert.fail("it is not shown");
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    await screen.send("Input.dispatchTouchEvent", {
      type: place === from ? "touchStart" : "touchMove",
      touchPoints,
    });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** @param {Locator} locator */
export async function assertInView(locator) {
  const { x, y, width, height } = (await locator.boundingBox()) ?? assert.fail("it is not shown");
  const screen = locator.page().viewportSize() ?? assert.fail("there is no screen");
  assert.ok(
    x >= -1 && y >= -1 && x + width <= screen.width + 1 && y + height <= screen.height + 1,
    `${locator}`,
  );
}

/**
 * Holds the page as it stands to axe's rules for screen readers and contrast, and to the width of the screen.
 * With SHOTS set to a folder, it also leaves a picture there.
 * @param {Page} page
 * @param {string} name
 */
export async function inspect(page, name) {
  const width = page.viewportSize()?.width;
  if (process.env.SHOTS)
    await page.screenshot({ path: join(process.env.SHOTS, `${name}-${width}.png`), animations: "disabled" });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  await page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const { violations } = await page.evaluate(
    "axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21aa'], resultTypes: ['violations'] })",
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

/** @type {(name: string, text: string) => {name: string, mimeType: string, buffer: Buffer}} */
export const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
