// The package in a browser. Bundlers follow each `new URL` here, so those must stay written out.
import { Pool } from "./pool.js";

export { Refusal } from "./pool.js";

/** @type {import("./pool.js").Platform} */
const BROWSER = {
  cores: globalThis.navigator?.hardwareConcurrency ?? 2,
  async compile(address) {
    const response = await fetch(address ?? new URL("./wherefore.wasm", import.meta.url));
    if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
    // Only a streamed module is kept compiled between visits, but not every host names the type.
    const isNamed = response.headers.get("Content-Type") === "application/wasm";
    return isNamed
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer());
  },
  start(hear) {
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = ({ message }) => hear({ fault: message ?? "a worker did not load" });
    return { send: (order) => worker.postMessage(order), rest() {}, end: () => worker.terminate() };
  },
};

export class Wherefore extends Pool {
  /** @param {import("./wherefore.js").Settings} settings */
  constructor(settings = {}) {
    super(BROWSER, settings);
  }
}
