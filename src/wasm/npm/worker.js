// A Web Worker that speaks UCI: a command in each message, and a line of output in each answer.
// It loads as a classic worker or as a module, and needs the package's other files beside it.

const connecting = Promise.all([import("./connection.js"), import("./start.js")]).then(
  ([{ relay }, { startSearcher }]) => relay(startSearcher()),
);
connecting.catch((failure) => self.reportError(failure));

self.onmessage = async (event) => (await connecting)(event);
