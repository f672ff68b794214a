// Starts searcher.js in a worker of Node.js or of the browser.

/** @returns {Worker | import("node:worker_threads").Worker} */
export function startSearcher() {
  const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
  // Bundlers recognise a worker only by this exact form of `new Worker(new URL(...))`.
  if (!threads) return new Worker(new URL("./searcher.js", import.meta.url), { type: "module" });
  // The program's own flags, such as --input-type, would break the worker.
  const options = { execArgv: [], resourceLimits: { stackSizeMb: 16 } };
  return new threads.Worker(new URL("./searcher.js", import.meta.url), options);
}
