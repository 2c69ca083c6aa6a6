// What the browser tests share: the program, the browser, the screen sizes, and ways to work a board.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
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
  phone: { viewport: { width: 375, height: 553 }, isMobile: true, hasTouch: true },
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
 * @param {BrowserContextOptions} options
 */
export function testAt(name, sizes, visit, options = {}) {
  for (const size of sizes.split(" ")) {
    test(`${name} (${size})`, async () => {
      const context = await browser.newContext({ ...SIZES[size], ...options });
      /** @type {string[]} */
      const faults = [];
      context.on("weberror", (fault) => faults.push(String(fault.error().stack)));
      // A test that stands in for a site answers before this does.
      await context.route(
        (url) => url.protocol.startsWith("http") && url.hostname !== "127.0.0.1",
        (route) => (faults.push(route.request().url()), route.abort()),
      );
      const page = await context.newPage();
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
  /** @param {Page} page */
  const open = async (page) => {
    const server = await serve();
    try {
      await page.context().route("**/transport.js", (route) => route.fulfill(TRANSPORT));
      await page.goto(`${server.url}#${screen}`);
      await started(page);
      await visit(page.locator(`#${screen}`), page, server);
    } finally {
      await server.stop();
    }
  };
  // A service worker would answer in the routes' place.
  testAt(name, sizes, open, { serviceWorkers: "block" });
}

/** @type {(page: Page) => Promise<void>} */
const started = (page) => page.locator("nav [aria-current]").waitFor();

/** The app's own transport, in which `jam` can stop calls. */
const TRANSPORT = {
  contentType: "text/javascript",
  body: `
    import * as real from "./transport.js?real";
    export const { Refusal } = real;
    export async function ask(name, request, watch = {}) {
      const jam = sessionStorage[name] ?? sessionStorage.all;
      if (jam === "fail") throw new Refusal("the server does not answer");
      if (jam === "overrun" && !request.nodes) throw new Refusal("that took longer than the limit");
      if (jam === "hang") await new Promise((_, stop) => watch.signal.addEventListener("abort", stop));
      return real.ask(name, request, watch);
    }`,
};

/**
 * Makes a call of the API, or `all`, hang or fail in this tab, or with no way lets it through again.
 * With `overrun` it passes the limit on time unless it limits its own nodes.
 * @type {(page: Page, call: string, way?: "hang" | "fail" | "overrun") => Promise<unknown>}
 */
export const jam = (page, call, way) =>
  page.evaluate(
    ([call, way]) =>
      way ? sessionStorage.setItem(String(call), way) : sessionStorage.removeItem(String(call)),
    [call, way],
  );

/**
 * A screen in another tab of the same browser.
 * @param {Page} page
 * @param {string} address What follows the `#`
 */
export async function otherTab(page, address) {
  const other = await page.context().newPage();
  await other.goto(new URL(`#${address}`, page.url()).href);
  await started(other);
  return other.locator(`#${address.split("?")[0]}`);
}

/** @type {(page: Page, name: string) => Promise<Locator>} */
export async function goTo(page, name) {
  await press(page.locator(`nav [href="#${name}"]`));
  return page.locator(`#${name}`);
}

/** @type {(page: Page, action: () => Promise<unknown>) => Promise<string>} The text of the file that an action saves */
export async function saved(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFile(await download.path(), "utf8");
}

/** @type {(page: Page) => Promise<string>} */
export async function exportAll(page) {
  await pressButton(page.locator("header"), "Your data");
  const text = await saved(page, () => pressButton(page.locator("#data"), "Export everything"));
  await pressButton(page.locator("#data"), "Close");
  return text;
}

/** @type {(page: Page, text: string, answer: string | RegExp) => Promise<void>} */
export async function importAll(page, text, answer) {
  await pressButton(page.locator("header"), "Your data");
  await page.locator("#data [type=file]").setInputFiles(file("wherefore.json", text));
  await shows(page.locator("#data"), ".task p", answer);
  await pressButton(page.locator("#data"), "Close");
}

/** @type {(page: Page) => Promise<void>} As a user would, it gives the last change a moment to be stored. */
export async function reload(page) {
  await page.evaluate(`import("./store/store.js").then(({ store }) => store.all("settings"))`);
  await page.reload();
  await started(page);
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
