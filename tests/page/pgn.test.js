// The PGN of `ravelin analyse`, as chess.js loads it. That reader is stricter than the standard.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Chess } from "chess.js";
import { ENGINE } from "./built.js";

const FILES = new URL("../pgn/", import.meta.url);
// chess.js knows neither null moves nor Chess960.
const BEYOND_CHESS_JS = ["null-move-angle.pgn", "chess960-without-tag.pgn"];

/**
 * The games that `ravelin analyse` writes for `input`.
 * @param {string | Buffer} input
 */
function analysed(input) {
  const run = spawnSync(ENGINE, ["analyse", "-", "--depth", "4"], { input, encoding: "utf8" });
  const games = run.stdout.split(/^(?=\[Event )/m).filter((game) => game !== "");
  assert.ok(games.length > 0, run.stderr);
  return games;
}

/** @param {string} pgn */
function load(pgn) {
  const chess = new Chess();
  chess.loadPgn(pgn, { strict: true });
  return chess;
}

for (const name of readdirSync(FILES).filter((it) => !BEYOND_CHESS_JS.includes(it))) {
  test(`the analysis of ${name} loads`, () => {
    for (const game of analysed(readFileSync(new URL(name, FILES)))) {
      assert.doesNotThrow(() => load(game), game);
    }
  });
}

test("evaluations, clocks, notes and better lines load together", () => {
  const [game] = analysed(`{One.} {Two.} 1. e4 {[%clk 0:05:00]} {Best.} e5 ; a } brace
    2. Bc4 Nc6 3. Qh5 Nf6 {[%clk 0:04:00]} 4. Qxf7# 1-0 {Mate.}`);
  assert.match(game, /Ravelin:/);
  const chess = load(game);
  assert.equal(chess.history().join(" "), "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#");
  const comments = chess.getComments().map((it) => it.comment.trim());
  assert.match(comments[0] ?? "", /^One\. Two\. Ravelin: accuracy White/);
  assert.match(comments[1], /^\[%eval \S+\] \[%clk 0:05:00\] Best\.$/);
  assert.equal(comments.at(-1), "Mate.");
});

test("a command stays on one line wherever it falls", () => {
  const command = "[%cal Ge2e4, Gd2d4, Rg1f3]";
  const games = Array.from({ length: 80 }, (_, at) => `1. e4 {${"x".repeat(at)} ${command}} *\n`);
  for (const game of analysed(games.join(""))) {
    assert.ok(game.includes(command), game);
    assert.ok(load(game).getComment().includes(command), game);
  }
});
