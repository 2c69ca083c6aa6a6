// What a worker does: it runs one instance of the module. web/wasm/src/lib.rs is the other side.

/**
 * @typedef {{module: WebAssembly.Module, name: string, body: Uint8Array}} Order
 * @typedef {{searches: string[]} | {share: number} | {json: string} | {fault: string}} Report
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} list_searches
 * @property {(nameLength: number, bodyLength: number) => void} answer
 */

/**
 * Gives the function that carries out an order. After a fault it must not be called again.
 * @param {(report: Report) => void} report
 * @returns {(order: Order) => void}
 */
export function worker(report) {
  /** @type {Exports} */
  let exports;
  /** @type {Uint8Array[]} */
  let request = [];
  let text = "";
  /** @type {(start: number, length: number) => Uint8Array} An address comes signed. */
  const memory = (start, length) => new Uint8Array(exports.memory.buffer, start >>> 0, length);
  const host = {
    now: () => performance.now(),
    /** @type {(done: number, total: number) => void} */
    progress: (done, total) => report({ share: done / total || 0 }),
    /** @param {number} start */
    take_request(start) {
      for (const part of request) {
        memory(start, part.length).set(part);
        start += part.length;
      }
    },
    /** @type {(start: number, length: number) => void} */
    give_text: (start, length) => void (text = new TextDecoder().decode(memory(start, length))),
  };
  return ({ module, name, body }) => {
    try {
      if (!exports) {
        exports = /** @type {Exports} */ (new WebAssembly.Instance(module, { host }).exports);
        exports.list_searches();
        report({ searches: text.split(" ") });
      }
      [request, text] = [[new TextEncoder().encode(name), body], ""];
      exports.answer(request[0].length, body.length);
      report({ json: text });
    } catch (error) {
      // The module cannot see how much stack the engine has left, so its parser's guard does not work here.
      const isTooDeep = /call stack|recursion/i.test(String(error));
      report({
        fault: isTooDeep
          ? "it ran out of stack, as for rules that nest thousands deep"
          : text || String(error),
      });
    }
  };
}
