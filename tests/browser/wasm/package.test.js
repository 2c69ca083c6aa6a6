// The npm package, packed and then installed outside the checkout.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { ENDLESS, OVERSIGHT, WAC_001 } from "../positions.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const project = mkdtempSync(join(tmpdir(), "wherefore-"));
after(() => rmSync(project, { recursive: true }));

function run(program, ...call) {
  const { status, stdout, stderr } = spawnSync(program, call, {
    cwd: project,
    encoding: "utf8",
    timeout: 300_000,
  });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}
function write(name, text) {
  writeFileSync(join(project, name), text);
  return name;
}

write("package.json", '{"type": "module"}');
const packed = run("npm", "pack", "--silent", here("../../../target/web/package")).trim();
run("npm", "install", "--offline", "--no-audit", `./${packed}`);
const { Refusal, Wherefore } = await import(
  pathToFileURL(join(project, write("all.js", 'export * from "wherefore";'))).href
);
const installed = (name) => readFileSync(join(project, "node_modules/wherefore", name), "utf8");
const EXAMPLE = installed("README.md").match(/```js\n(.*?)```/s)[1];

test("the example prints what its comments say, and ends by itself", () => {
  const said = [...EXAMPLE.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join("");
  assert.match(said, /Qg6/);
  assert.equal(run(process.execPath, write("example.js", EXAMPLE)), said);
});

test("the types fit the example and real answers, and refuse a misspelt field", async () => {
  const wherefore = new Wherefore();
  const start = { pgn: OVERSIGHT, at: 1 };
  const calls = [
    ["solve", { fen: WAC_001, proof: true }],
    ["solve", { fen: "r3k3/7p/8/3N4/8/8/7P/4K3 w - -" }],
    ["solve", start],
    ["why", { pgn: OVERSIGHT, at: "3..." }],
    ["why", { fen: WAC_001, move: "Qg6" }],
    ["threat", { pgn: OVERSIGHT, at: "3..." }],
    ["threat", start],
    ["hint", { fen: WAC_001, level: 2 }],
    ["hint", start],
    ["annotate", { pgn: OVERSIGHT }],
    ["annotate", { fen: WAC_001, moves: ["Qg6", "fxg6", "Nxg6#"] }],
    ["attempt", { fen: WAC_001, line: ["Qg6"], move: "Qh3" }],
    ["position", { fen: WAC_001 }],
    ["line", { pgn: OVERSIGHT }],
    ["tree", { pgn: '[White "A"]\n\n1. e4 {Best} (1. d4 $1) e5 *' }],
    ["reference", null],
    ["complete", { before: "pattern Mine(blow: Move) { gives", after: " }" }],
    ["status", null],
  ];
  let text = `${EXAMPLE}\nimport type { Calls } from "wherefore";\n`;
  const fits = (name, answer) =>
    `(<T extends Calls["${name}"]["answer"]>(_: T) => {})(${JSON.stringify(answer)});\n`;
  for (const [name, request] of calls) {
    text += `wherefore.ask("${name}", ${JSON.stringify(request)});\n${fits(name, await wherefore.ask(name, request))}`;
  }
  for (const file of [OVERSIGHT, `${WAC_001}\nnonsense\n`])
    text += fits("read", await wherefore.ask("read", Buffer.from(file)));
  text += '// @ts-expect-error\nwherefore.solve({ fen: "", node: 1 });\n';
  const flags = "--noEmit --strict --target es2022 --module nodenext".split(" ");
  run(here("../node_modules/.bin/tsc"), ...flags, write("typed.ts", text));
});

test("it has the library's version", async () => {
  assert.equal(
    JSON.parse(installed("package.json")).version,
    (await new Wherefore().ask("status", null)).version,
  );
});

test("a bad request is refused in words, and the next is answered", async () => {
  const wherefore = new Wherefore({ workers: 1 });
  for (const [name, request, words] of [
    ["solve", { fen: "8/8/8/8/8/8/8/8 w - -" }, /king is missing/],
    ["solve", WAC_001, /expected an object/],
    ["solve", { fen: WAC_001, rules: "plan {" }, /editor:1/],
    ["read", new Uint8Array(3 << 20), /over 2 MiB/],
    ["slove", {}, /no call named `slove`/],
  ]) {
    await assert.rejects(
      wherefore.ask(name, request),
      (error) => error instanceof Refusal && words.test(error.message),
    );
  }
  assert.equal((await wherefore.solve({ fen: WAC_001 })).san, "Qg6");
  await assert.rejects(
    new Wherefore({ wasm: join(project, "none") }).solve({ fen: WAC_001 }),
    /did not load/,
  );
});

test("a review tells of its progress, and a cancelled call frees its worker", async () => {
  const wherefore = new Wherefore({ workers: 1 });
  const shares = [];
  await wherefore.annotate({ pgn: OVERSIGHT }, { onProgress: (share) => shares.push(share) });
  assert.ok(
    shares.length > 7 && shares.every((share, index) => share <= (shares[index + 1] ?? 1)),
    `${shares}`,
  );

  const running = new AbortController();
  const endless = assert.rejects(wherefore.solve(ENDLESS, { signal: running.signal }), {
    name: "AbortError",
  });
  const waiting = wherefore.solve({ fen: WAC_001 });
  await wherefore.ask("position", { fen: WAC_001 });
  running.abort();
  await endless;
  assert.equal((await waiting).san, "Qg6");

  const closed = assert.rejects(wherefore.solve(ENDLESS), { name: "AbortError" });
  await wherefore.ask("position", { fen: WAC_001 });
  wherefore.close();
  await closed;
  assert.equal((await wherefore.solve({ ...ENDLESS, millis: 50 })).status, "unknown");
});
