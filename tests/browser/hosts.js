// Starts the browser, and what serves the app: the program, or with APP=static a plain file server.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const PROGRAM =
  process.env.WHEREFORE ?? fileURLToPath(new URL("../../target/debug/wherefore", import.meta.url));
/** What `cargo web` writes. */
export const WEB = fileURLToPath(new URL("../../target/web", import.meta.url));
export const IS_STATIC = process.env.APP === "static";
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "install chromium, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: QUIET });
}

/**
 * Starts a server whose first line has its address.
 * @param {string} program
 * @param {string[]} call
 * @param {(line: string) => void} log Takes its standard error.
 */
async function start(program, call, log) {
  const child = spawn(program, call, { stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(child, "close");
  createInterface(child.stderr).on("line", log);
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  const [address] = String(line).match(/http:[^ )]+/) ?? assert.fail(`${program} did not start`);
  return { url: new URL(address), stop: async () => void (child.kill(), await closed) };
}

/**
 * Serves the static app under a sub-path, and lists what is asked for.
 * @param {string} folder It holds the folder `app`.
 */
export async function serveFiles(folder, port = "0") {
  assert.ok(existsSync(join(folder, "app")), "run `cargo web` first");
  /** @type {{method: string, path: string, status: string}[]} */
  const requests = [];
  const call = ["-u", "-m", "http.server", port, "--bind", "127.0.0.1", "--directory", folder];
  const { url, stop } = await start("python3", call, (line) => {
    const [, method, path, status] = line.match(/"(\w+) (\S+) HTTP\S+" (\d+)/) ?? [];
    if (method) requests.push({ method, path, status });
  });
  return { url: new URL("app/", url), stop, requests };
}

/** @type {(port?: string) => Promise<{url: URL, stop: () => Promise<void>}>} */
export const serve = (port = "0") =>
  IS_STATIC ? serveFiles(WEB, port) : start(PROGRAM, ["serve", "--port", port], console.error);
