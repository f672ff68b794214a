// The npm package in Node.js.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ENGINE, installPackage } from "./built.js";

const MATE_IN_TWO = "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 1";
const project = installPackage();
const command = join(project, "node_modules/.bin/ravelin");
writeFileSync(join(project, "user.js"), 'export * from "ravelin";');
/** @type {typeof import("../../src/wasm/npm/types.js")} */
const { Engine } = await import(pathToFileURL(join(project, "user.js")).href);
const engine = await Engine.start();
after(() => engine.quit());

/** @param {string} program @param {string[]} words */
function run(program, words, input = "") {
  const options = { cwd: project, input, timeout: 120_000 };
  return execFileSync(program, words, { ...options, stdio: "pipe" }).toString();
}

test("bench counts the same nodes as the native build", () => {
  const [web, native] = [command, ENGINE].map((it) =>
    /(\d+) nodes \d+ nps\n$/.exec(run(it, ["bench", "11"])),
  );
  assert.ok(web && native);
  assert.equal(web[1], native[1]);
});

test("the package has the version of the crate", () => {
  const manifest = readFileSync(join(project, "node_modules/ravelin/package.json"), "utf8");
  assert.equal(run(ENGINE, ["--version"]), `ravelin ${JSON.parse(manifest).version}\n`);
});

test("the program in the manual prints a move, and ends", () => {
  const manual = readFileSync(join(project, "node_modules/ravelin/README.md"), "utf8");
  const program = manual.split("```js")[1].split("```")[0];
  assert.match(run(process.execPath, ["--input-type=module"], program), /^[a-h]\d[a-h]\d /);
});

test("the command speaks UCI, and ends an endless search with its input", () => {
  const output = run(command, [], "uci\r\nposition startpos\ngo perft 3\ngo infinite\n");
  assert.match(output, /uciok\n.*Nodes searched: 8902\n.*bestmove [a-h]/s);
});

test("a search finds a mate, and none is left after it", async () => {
  const { bestMove, lines } = await engine.search({ fen: `${MATE_IN_TWO}\n`, depth: 8 });
  assert.deepEqual([bestMove, lines[0].score], ["d5f6", { mate: 2 }]);
  const end = await engine.search({ fen: MATE_IN_TWO, moves: lines[0].moves, nodes: 100 });
  assert.deepEqual([end.bestMove, end.lines[0].score], [null, { mate: 0 }]);
});

test("progress has whole sets of lines, until a signal stops the search", async () => {
  await engine.setOption("MultiPV", 3);
  const control = new AbortController();
  /** @type {number[]} */
  const sizes = [];
  const { lines } = await engine.search({
    signal: control.signal,
    onProgress({ lines }) {
      if (sizes.push(new Set(lines.map((line) => line.moves[0])).size) === 6) control.abort();
    },
  });
  assert.deepEqual(new Set([...sizes, lines.length]), new Set([3]));
  await engine.setOption("MultiPV", 1);
});

test("bad input rejects with its cause, and the engine goes on", async () => {
  await assert.rejects(engine.search({ fen: "8/8 w", depth: 1 }), /rank/);
  await assert.rejects(engine.search({ moves: ["e2e5"], depth: 1 }), /e2e5/);
  await assert.rejects(engine.search({ moves: ["e2e4\nquit"], depth: 1 }), /quit/);
  await assert.rejects(engine.search({ depth: Number.NaN }), RangeError);
  await assert.rejects(engine.search({}), /needs a limit/);
  await assert.rejects(engine.setOption("Hush", 1), /Hush/);
  assert.ok((await engine.search({ clock: { remaining: 300 } })).bestMove);
});

test("a search is of the position and the limits at the time of its call", async () => {
  const search = { fen: MATE_IN_TWO, moves: ["d5f6"], depth: 3 };
  const first = engine.search(search);
  search.moves.push("g7f6");
  search.depth = 2;
  const second = engine.search(search);
  search.moves.length = 0;
  const found = (await Promise.all([first, second])).map((it) => [it.bestMove, it.lines[0].depth]);
  assert.deepEqual(found, [
    ["g7f6", 3],
    ["c4f7", 2],
  ]);
});

test("an option out of range rejects and changes nothing, though UCI clamps it", async () => {
  await assert.rejects(engine.setOption("MultiPV", 9999), /^Error: MultiPV ranges from 1 to \d+$/);
  assert.equal((await engine.search({ depth: 1 })).lines.length, 1);
  const output = run(command, [], "setoption name MultiPV value 9999\ngo depth 1\n");
  assert.match(output, /clamped.* multipv 20 /s);
});

test("quit ends a search, and later calls reject", async () => {
  const other = await Engine.start();
  const found = await other.search({
    signal: new AbortController().signal,
    onProgress: () => other.quit(),
  });
  assert.ok(found.bestMove);
  await assert.rejects(other.newGame(), /has quit/);
});
