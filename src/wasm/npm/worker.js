// A Web Worker that speaks UCI: a command in each message, and a line of output in each answer.
// It loads as a classic worker or as a module.

const connecting = import("./connection.js").then(
  ({ Connection }) =>
    new Connection(
      (line) => self.postMessage(line),
      (failure) => (failure ? self.reportError(failure) : self.close()),
    ),
);
connecting.catch((failure) => self.reportError(failure));

self.onmessage = async (event) => {
  const connection = await connecting;
  for (const line of String(event.data).split(/\r\n?|\n/)) connection.send(line);
};
