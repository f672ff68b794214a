// Sends UCI lines to the worker that searches. This thread is never busy, so it can react to `stop`
// and answer `isready` during a search.

import { createFlag, raise } from "./flag.js";

/** These numbers must match the enums `Flag` and `Status` in the Rust source. */
const [STOP, PONDER_HIT, SUPERSEDED] = [0, 1, 2];
const [REFUSED, OVER] = [1, 2];

/** Unknown words before a command are skipped. */
const COMMAND =
  /(?<!\S)(uci|isready|setoption|ucinewgame|position|go|stop|ponderhit|quit|bench|genfens|d|eval|help|debug|register)(?!\S)/;

/**
 * @typedef {object} Entry
 * @property {string} line
 * @property {boolean} isStrict
 * @property {string | undefined} command
 * @property {import("./flag.js").Flag[]} flags empty unless the command can be stopped
 * @property {(isAccepted: boolean) => void} settle
 */

export class Connection {
  /** The waiting lines. The searcher is working on the first. @type {Entry[]} */
  #queue = [];
  #isOver = false;
  #onLine;
  #onEnd;
  #searcher;

  /**
   * @param {Worker | import("node:worker_threads").Worker} searcher a worker that runs `host.js`
   * @param {(line: string) => void} onLine
   * @param {(failure?: Error) => void} onEnd called once, after `quit` or a failure
   */
  constructor(searcher, onLine, onEnd) {
    this.#searcher = searcher;
    this.#onLine = onLine;
    this.#onEnd = onEnd;
    if ("on" in searcher) {
      searcher.on("message", (news) => this.#hear(news));
      searcher.on("error", (error) => this.#end(error));
      this.#keepAlive();
    } else {
      searcher.onmessage = (event) => this.#hear(event.data);
      searcher.onerror = (event) =>
        this.#end(new Error(event.message ?? "cannot load searcher.js"));
    }
  }

  /**
   * Sends the engine one line. The promise says whether it was carried out as given. With
   * `isStrict`, a faulty line, such as one with a number out of range, is refused and has no effect.
   * @param {string} line @returns {Promise<boolean>}
   */
  send(line, { isStrict = false } = {}) {
    if (this.#isOver) return Promise.resolve(false);
    const command = COMMAND.exec(line)?.[1];
    const isJob = command === "go" || command === "bench" || command === "genfens";
    if (command === "stop" || command === "quit") this.#raise(STOP);
    if (command === "ponderhit") this.#raise(PONDER_HIT);
    if (isJob) this.#raise(SUPERSEDED);
    return new Promise((settle) => {
      const flags = isJob ? [STOP, PONDER_HIT, SUPERSEDED].map(createFlag) : [];
      if (this.#queue.push({ line, isStrict, command, flags, settle }) === 1) this.#begin();
      this.#answerDuringSearch();
    });
  }

  /** Ends a search that would never end, as another `go` would. */
  supersede() {
    this.#raise(SUPERSEDED);
  }

  /** @param {number} flag */
  #raise(flag) {
    for (const { flags } of this.#queue) if (flags.length > 0) raise(flags[flag]);
  }

  #begin() {
    const [next] = this.#queue;
    if (next) {
      const { line, isStrict, flags } = next;
      this.#searcher.postMessage({ line, isStrict, flags });
    }
    this.#keepAlive();
  }

  /** An idle engine does not keep Node.js from exiting. */
  #keepAlive() {
    if ("ref" in this.#searcher) this.#searcher[this.#queue.length > 0 ? "ref" : "unref"]();
  }

  #answerDuringSearch() {
    if (this.#queue[0]?.command !== "go") return;
    const due = this.#queue.filter((entry) => entry.command === "isready");
    this.#queue = this.#queue.filter((entry) => entry.command !== "isready");
    for (const entry of due) {
      this.#onLine("readyok");
      entry.settle(true);
    }
  }

  /** @param {import("./host.js").News} news */
  #hear(news) {
    if ("failure" in news) this.#end(new Error(news.failure));
    else if ("text" in news) for (const line of news.text.split("\n")) this.#onLine(line);
    else if (news.status === OVER) this.#end();
    else {
      const done = this.#queue.shift();
      done?.flags.forEach(raise);
      done?.settle(news.status !== REFUSED);
      this.#begin();
      this.#answerDuringSearch();
    }
  }

  /** @param {Error} [failure] */
  #end(failure) {
    if (this.#isOver) return;
    this.#isOver = true;
    this.#searcher.terminate();
    this.#onEnd(failure);
    for (const entry of this.#queue.splice(0)) {
      entry.flags.forEach(raise);
      entry.settle(false);
    }
  }
}

/**
 * Relays this worker's messages to `searcher`, and posts each line of output as a message.
 * @param {ConstructorParameters<typeof Connection>[0]} searcher
 * @returns {(event: MessageEvent) => void} takes a message with one or more commands
 */
export function relay(searcher) {
  const connection = new Connection(
    searcher,
    (line) => self.postMessage(line),
    (failure) => (failure ? self.reportError(failure) : self.close()),
  );
  return (event) => {
    for (const line of String(event.data).split(/\r\n?|\n/)) connection.send(line);
  };
}
