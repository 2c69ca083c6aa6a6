// Holds the static app's answers in Chromium to those of the command line, and gives the time of each.
//
//     node tests/browser/wasm/compare.js PROGRAM PUZZLES GAMES [PUZZLE-COUNT GAME-COUNT]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { WEB, launch, serveFiles } from "../hosts.js";

/** @import { Page } from "playwright-core" */

const [program, puzzleFile, gameFile, puzzleCount = "300", gameCount = "5"] = process.argv.slice(2);
assert.ok(gameFile, "give the wherefore program, a puzzle file and a PGN file");

/** @type {(page: Page, name: string, requests: object[]) => Promise<string>} One after another, as one job does */
const askEach = (page, name, requests) =>
  page.evaluate(
    async ({ name, requests }) => {
      const { ask } = await import(new URL("transport.js", location.href).href);
      const answers = [];
      for (const request of requests) answers.push(JSON.stringify(await ask(name, request)));
      return answers.join("\n");
    },
    { name, requests },
  );

/** @type {(call: string[], input?: string) => string} */
const command = (call, input) =>
  execFileSync(program, [...call, "--format=json", "--jobs=1"], {
    input,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1 << 30,
  });

/** @type {(lines: string) => Record<string, unknown>[]} Without the time, and the record's place in its file */
const parsed = (lines) =>
  lines
    .trim()
    .split("\n")
    .map((line) => ({ ...JSON.parse(line), micros: 0, file: "", line: 0, game: 0 }));

/** @type {(work: () => string | Promise<string>) => Promise<[string, number]>} */
async function timed(work) {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

/** @type {(page: Page, name: string, field: string, records: string[]) => Promise<void>} */
async function compare(page, name, field, records) {
  const [native, nativeSeconds] = await timed(() => command([name, "-"], records.join("\n")));
  const [web, webSeconds] = await timed(() =>
    askEach(
      page,
      name,
      records.map((record) => ({ [field]: record })),
    ),
  );
  const [expected, actual] = [parsed(native), parsed(web)];
  assert.equal(expected.length, records.length);
  expected.forEach((answer, index) => assert.deepEqual(actual[index], answer));
  const times = `${webSeconds.toFixed(1)} s in the browser, ${nativeSeconds.toFixed(1)} s by the command`;
  console.log(`${name}: ${records.length} equal; ${times}; ratio ${(webSeconds / nativeSeconds).toFixed(2)}`);
}

const [host, browser] = await Promise.all([serveFiles(WEB), launch()]);
try {
  const page = await browser.newPage();
  await page.goto(host.url.href);
  const puzzles = parsed(command(["solve", puzzleFile, `--first=${puzzleCount}`, "--nodes=1"]));
  await compare(
    page,
    "solve",
    "fen",
    puzzles.map(({ fen }) => String(fen)),
  );
  await compare(
    page,
    "annotate",
    "pgn",
    readFileSync(gameFile, "utf8")
      .split(/^(?=\[Event )/m)
      .slice(0, Number(gameCount)),
  );
} finally {
  await Promise.all([host.stop(), browser.close()]);
}
