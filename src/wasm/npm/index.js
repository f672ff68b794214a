// The typed API, on top of UCI. Its documentation is in types.d.ts.

import { Connection } from "./connection.js";
import { startSearcher } from "./start.js";

/** @import { Analysis, Line, Search } from "./types.js" */

export class Engine {
  /** @type {(line: string) => void} */
  #hear = () => {};
  #connection;
  /** Resolves with the reason why no more calls can be made. @type {Promise<Error>} */
  #ended;
  /** @type {Promise<unknown>} */
  #lastCall = Promise.resolve();

  constructor() {
    /** @type {(reason: Error) => void} */
    let end;
    this.#ended = new Promise((resolve) => {
      end = resolve;
    });
    this.#connection = new Connection(
      startSearcher(),
      (line) => this.#hear(line),
      (failure) => end(failure ?? new Error("the engine has quit")),
    );
  }

  /** @returns {Promise<Engine>} */
  static async start() {
    const engine = new Engine();
    await engine.#run("isready");
    return engine;
  }

  /** @param {string} name @param {string | number | boolean} value @returns {Promise<void>} */
  setOption(name, value = "") {
    const command = `setoption name ${name} value ${value}`;
    return this.#inTurn(() => this.#run(command));
  }

  /** @returns {Promise<void>} */
  newGame() {
    return this.#inTurn(() => this.#run("ucinewgame"));
  }

  /** @param {Search} search @returns {Promise<Analysis>} */
  async search(search) {
    // Everything is read now: the caller may change its objects before the search has its turn.
    const { fen, moves = [], signal, onProgress } = search;
    const start = fen === undefined ? "startpos" : `fen ${fen}`;
    const position = `position ${start} moves ${moves.join(" ")}`;
    const limits = limitsOf(search);
    if (!limits && !signal) throw new Error("a search needs a limit or a signal");
    return this.#inTurn(async () => {
      await this.#run(position);

      /** @type {Analysis} */
      let analysis = { bestMove: null, lines: [], nodes: 0, milliseconds: 0 };
      const stop = () => this.#connection.send("stop");
      let isDue = false;
      const searching = this.#run(`go ${limits}`, (line) => {
        const [kind, mv] = line.split(" ");
        if (kind === "bestmove") analysis = { ...analysis, bestMove: mv === "0000" ? null : mv };
        const news = readInfo(line, analysis);
        if (!news) return;
        analysis = news;
        // The lines of one depth come together, and are reported together.
        if (isDue) return;
        isDue = true;
        queueMicrotask(() => {
          isDue = false;
          onProgress?.(analysis);
        });
      });
      if (signal?.aborted) stop();
      signal?.addEventListener("abort", stop);
      await searching.finally(() => signal?.removeEventListener("abort", stop));
      return analysis;
    });
  }

  /** @returns {Promise<void>} */
  async quit() {
    await this.#connection.send("quit");
  }

  /** @template T @param {() => Promise<T>} call @returns {Promise<T>} */
  #inTurn(call) {
    const result = this.#lastCall.then(call);
    this.#lastCall = result.catch(() => {});
    return result;
  }

  /** @param {string} command @param {(line: string) => void} hear @returns {Promise<void>} */
  async #run(command, hear = () => {}) {
    /** @type {string | undefined} */
    let remark;
    this.#hear = (line) => {
      remark ??= /^info string (.*)/.exec(line)?.[1];
      hear(line);
    };
    // A line break in the caller's text must not start another command.
    if (await this.#connection.send(command.replace(/[\r\n]/g, " "), { isStrict: true })) return;
    if (remark === undefined) throw await this.#ended;
    // The message was written for UCI, which clamps a number out of range. This API refuses the
    // number instead, so that part is cut.
    throw new Error(remark.replace(/; clamped to -?\d+$/, ""));
  }
}

/** The words after `go`. @param {Search} search @returns {string} */
function limitsOf({ depth, nodes, milliseconds: movetime, clock }) {
  const [time, inc] = [clock?.remaining, clock?.increment];
  const limits = { depth, nodes, movetime, wtime: time, btime: time, winc: inc, binc: inc };
  const given = Object.entries(limits).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Number.isFinite(value) || Number(value) < 0) {
      throw new RangeError(`a limit is a number from 0 up, but ${name} is ${value}`);
    }
  }
  return given.flat().join(" ");
}

/**
 * Returns `analysis` updated from the UCI line `text`, if that is an `info` with an exact score.
 * @param {string} text @param {Analysis} analysis @returns {Analysis | undefined}
 */
function readInfo(text, analysis) {
  if (!/^info depth .*score /.test(text) || /bound /.test(text)) return undefined;
  const words = text.split(" ");
  /** @type {(name: string) => string[]} */
  const after = (name) => (words.includes(name) ? words.slice(words.indexOf(name) + 1) : []);
  /** @type {(name: string) => number} */
  const number = (name) => Number(after(name)[0] ?? 0);
  const score = words.includes("mate") ? { mate: number("mate") } : { centipawns: number("cp") };
  /** @type {Line} */
  const line = { moves: after("pv"), score, depth: number("depth") };
  const [win, draw, loss] = after("wdl").map(Number);
  if (win !== undefined) line.wdl = [win, draw, loss];
  const lines = [...analysis.lines];
  lines[Math.max(number("multipv") - 1, 0)] = line;
  const bestMove = lines[0]?.moves[0] ?? null;
  return { bestMove, lines, nodes: number("nodes"), milliseconds: number("time") };
}
