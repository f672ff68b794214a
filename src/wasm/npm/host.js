// Runs the WebAssembly module inside a worker. During a search the worker receives no messages, and
// can only poll its flags.

import { createFlag, isRaised, raise, watch } from "./flag.js";

/**
 * @typedef {{ line: string, isStrict: boolean, flags: import("./flag.js").Flag[] }} Order
 * @typedef {{ text: string } | { status: number } | { failure: string }} News
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(seed: number) => void} ravelin_start
 * @property {(length: number, isStrict: boolean) => number} ravelin_run
 */

const parent = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
/** @type {(news: News) => void} */
const post = (news) => (parent ?? self).postMessage(news);

let input = new Uint8Array();
/** @type {(() => boolean)[]} */
let watches = [];

/** @param {() => Promise<BufferSource>} readModule @returns {Promise<Exports>} */
async function load(readModule) {
  const probe = createFlag();
  if (isRaised(probe)) {
    throw new Error("a search could not be stopped: the page must allow `connect-src blob:`");
  }
  raise(probe);

  /** @type {(start: number, length: number) => Uint8Array} */
  const bytesAt = (start, length) => new Uint8Array(exports.memory.buffer, start >>> 0, length);
  const host = {
    milliseconds: () => performance.now(),
    is_raised: (/** @type {number} */ flag) => watches[flag]?.() ?? false,
    read: (/** @type {number} */ start) => bytesAt(start, input.length).set(input),
    write: (/** @type {number} */ start, /** @type {number} */ length) =>
      post({ text: new TextDecoder().decode(bytesAt(start, length)) }),
  };
  const { instance } = await WebAssembly.instantiate(await readModule(), { host });
  const exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  exports.ravelin_start(Math.random() * 2 ** 32);
  return exports;
}

/**
 * Makes this worker the searcher: it loads the module, and carries out the orders that it is sent.
 * @param {() => Promise<BufferSource>} readModule
 */
export function serve(readModule) {
  const loading = load(readModule);
  loading.catch((error) => post({ failure: error.message }));

  /** @param {Order} order */
  async function carryOut({ line, isStrict, flags }) {
    try {
      const exports = await loading;
      [input, watches] = [new TextEncoder().encode(line), flags.map(watch)];
      post({ status: exports.ravelin_run(input.length, isStrict) });
    } catch (error) {
      post({ failure: /** @type {Error} */ (error).message });
    }
  }

  if (parent) parent.on("message", carryOut);
  else self.onmessage = (event) => carryOut(event.data);
}
