// The package in Node.
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

import { Pool } from "./pool.js";

export { Refusal } from "./pool.js";

/** Deep lines recurse. The program's own flags, such as --input-type, would not suit the worker. */
const OPTIONS = { resourceLimits: { stackSizeMb: 64 }, execArgv: [] };

/** @type {import("./pool.js").Platform} */
const NODE = {
  cores: availableParallelism(),
  compile: async (address) =>
    WebAssembly.compile(await readFile(address ?? new URL("./wherefore.wasm", import.meta.url))),
  start(hear) {
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), OPTIONS);
    worker.on("message", hear).on("error", (error) => hear({ fault: String(error) }));
    return {
      send(order) {
        worker.ref();
        worker.postMessage(order);
      },
      rest: () => worker.unref(),
      end: () => void worker.terminate(),
    };
  },
};

export class Wherefore extends Pool {
  /** @param {import("./wherefore.js").Settings} settings */
  constructor(settings = {}) {
    super(NODE, settings);
  }
}
