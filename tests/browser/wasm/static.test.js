// What only the static app does: it works offline, in workers, and tells its host nothing.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { ENDLESS, OVERSIGHT, WAC_001, WEB, serveFiles, shows, testAt } from "../support.js";

const APP = join(WEB, "app");
const FILES = readdirSync(APP, { recursive: true }).filter((name) => statSync(join(APP, name)).isFile());
const PUZZLES = FILES.filter((name) => name.startsWith("puzzles"));

function testStatic(name, visit, prepare = () => WEB) {
  testAt(name, "desktop", async (page) => {
    const host = await serveFiles(prepare());
    try {
      await visit(page, host);
    } finally {
      await host.stop();
    }
  });
}

const ask = (page, name, request) =>
  page.evaluate(async (call) => (await import("./transport.js")).ask(...call), [name, request]);
const isKept = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
const solvesOnScreen = (page) => shows(page.locator("body"), "h2", "1.Qg6");
const linkTo = (host) => `${host.url}#analyse?${new URLSearchParams({ fen: WAC_001 })}`;

testStatic(
  "the first load is at most 3 MB compressed, and the host sees only the names of files",
  async (page, host) => {
    await page.goto(linkTo(host));
    await solvesOnScreen(page);
    await isKept(page);
    assert.equal((await ask(page, "annotate", { pgn: OVERSIGHT })).errors[0].san, "Nf6");
    await host.stop();

    const names = host.requests.map(({ method, path, status }) => {
      const name = path.replace(/^\/app\//, "") || "index.html";
      assert.ok(method === "GET" && FILES.includes(name) && !PUZZLES.includes(name), `${method} ${path}`);
      return status === "200" ? [name] : [];
    });
    assert.ok(names.flat().includes("package/wherefore.wasm"));
    const bytes = names.flat().reduce((sum, name) => sum + gzipSync(readFileSync(join(APP, name))).length, 0);
    console.log(`The first load is ${bytes} bytes with gzip.`);
    assert.ok(bytes <= 3_000_000);
  },
);

testStatic("after one visit it works with no host, with the puzzles that were loaded", async (page, host) => {
  const sizes = () =>
    page.evaluate(
      (names) => Promise.all(names.map(async (name) => (await (await fetch(name)).blob()).size)),
      PUZZLES,
    );
  await page.goto(host.url.href);
  const online = await sizes();
  await isKept(page);
  while (
    !(await page.evaluate(
      async (names) => (await Promise.all(names.map((name) => caches.match(name)))).every(Boolean),
      PUZZLES,
    ))
  ) {
    await page.waitForTimeout(50);
  }
  await host.stop();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");

  await page.goto("about:blank");
  await page.goto(linkTo(host).replace("#", "index.html?from=club#"));
  await solvesOnScreen(page);
  assert.deepEqual(await sizes(), online);
});

testStatic(
  "the page and the board answer during a search, and cancelling ends its worker",
  async (page, host) => {
    await page.goto(linkTo(host));
    await solvesOnScreen(page);
    const start = (background) =>
      page.evaluate(
        async ([request, background]) => {
          const { ask } = await import("./transport.js");
          const { signal } = (globalThis.running ??= new AbortController());
          const outcome = ask("solve", request, { signal, background }).then(
            () => "answered",
            ({ name }) => name,
          );
          (globalThis.outcomes ??= []).push(outcome);
        },
        [ENDLESS, background],
      );
    for (let count = 0; count < 5; count++) await start(true);
    assert.equal(
      (await ask(page, "solve", { fen: WAC_001 })).san,
      "Qg6",
      "one worker is kept from the background",
    );
    await start(false);
    assert.equal((await ask(page, "position", { fen: WAC_001 })).frame.fen, WAC_001);

    const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
    const outcomes = await page.evaluate(
      () => (globalThis.running.abort(), Promise.all(globalThis.outcomes)),
    );
    assert.deepEqual(outcomes, Array(6).fill("AbortError"));
    await ended;
    assert.equal((await ask(page, "solve", { fen: WAC_001 })).san, "Qg6");
  },
);

testStatic(
  "a worker's stack holds all that the limits allow, and is replaced when it overflows",
  async (page, host) => {
    await page.goto(host.url.href);
    const nested = (depth) => `${"(".repeat(depth)}a${")".repeat(depth)}`;
    const check = (depth) =>
      ask(page, "patterns", {
        fen: WAC_001,
        rules: `group Material\npattern Deep(a: Number) { a in 1..2, ${nested(depth)} > 0 }`,
      });
    await assert.rejects(check(30_000), /ran out of stack/);
    assert.equal((await check(120)).matches[0].is_match, true);
    assert.match((await check(500)).notices[0].message, /too long/);
    assert.equal(
      (await ask(page, "line", { pgn: `1. e4 ${"(1. d4 ".repeat(100)}${")".repeat(100)} *` })).frames.length,
      2,
    );
  },
);

let copy;
function copied() {
  copy = mkdtempSync(join(tmpdir(), "wherefore-"));
  process.once("exit", rmSync.bind(null, copy, { recursive: true }, undefined));
  // The file server dates files to the second, and would call one that is edited at once unchanged.
  cpSync(APP, join(copy, "app"), { recursive: true, preserveTimestamps: true });
  return copy;
}
const edit = (name, change) =>
  writeFileSync(join(copy, "app", name), change(readFileSync(join(APP, name), "utf8")));

testStatic(
  "a module that is missing is told of, and is tried again",
  async (page, host) => {
    const module = join("package", "wherefore.wasm");
    rmSync(join(copy, "app", module));
    await page.goto(linkTo(host));
    await shows(page.locator("body"), "[role=alert]", /did not load.*404/);
    cpSync(join(APP, module), join(copy, "app", module));
    assert.equal((await ask(page, "solve", { fen: WAC_001 })).san, "Qg6");
  },
  copied,
);

testStatic(
  "a new build takes over whole, once the old one's tabs are closed",
  async (page, host) => {
    const edition = () => page.evaluate(async () => (await import("./transport.js")).edition);
    await page.goto(host.url.href);
    await isKept(page);
    edit("transport.js", (text) => `${text}\nexport const edition = 2;`);
    edit("offline.js", (text) => text.replace(/version: "\w+"/, 'version: "next"'));
    await page.evaluate(async () => {
      // An update may join one that began before the edit.
      const registration = await navigator.serviceWorker.ready;
      for (let tries = 0; !registration.waiting; tries++) {
        if (tries === 300) throw new Error("the new build is never installed");
        if (!registration.installing) await registration.update();
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    });
    await page.reload();
    assert.equal(await edition(), undefined);

    // A page of the same origin that the old build does not serve.
    await page.goto(new URL("/", host.url).href);
    while ((await page.evaluate(() => caches.keys())).length > 1) await page.waitForTimeout(50);
    await page.goto(host.url.href);
    assert.equal(await edition(), 2);
  },
  copied,
);
