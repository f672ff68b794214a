// The view of a game, as a reader uses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertText,
  boardOf,
  bodyOf,
  edited,
  figuresOf,
  PHONE,
  press,
  review,
  SCHOLAR,
  square,
  visit,
} from "./browser.js";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const BEFORE_BLUNDER = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR";
const scholar = review(SCHOLAR);

test("keys, buttons and the list step through a game", () =>
  visit(scholar, async (page) => {
    assert.equal(await boardOf(page), START);
    await press(page, "ArrowRight ArrowRight ArrowLeft");
    assert.equal(await boardOf(page), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
    assert.deepEqual(await page.$$eval(".last", (all) => all.map((it) => it.dataset.square)), [
      "e4",
      "e2",
    ]);
    await page.click("#forward");
    await page.click("#forward");
    await assertText(page, "#bottom-player", /Ann\s+4:50/);
    await assertText(page, "#card", /2\. Bc4 is a book move.*Took 12 s/s);
    await assertText(page, "#moves", /Best by test\./);
    await assertText(page, "#subtitle", /^C2\d /);
    await assertText(page, "#scores", /Accuracy\s+\d+\.\d%\s+\d+\.\d%.*Blunders\s+0\s+1/s);
    await page.click(".move >> text=Qh5");
    assert.equal(await boardOf(page), BEFORE_BLUNDER);
    await press(page, "End");
    assert.equal(await page.getAttribute(".check", "data-square"), "e8");
    await press(page, "Home f");
    assert.equal(await boardOf(page), [...START].reverse().join(""));
  }));

test("the graph goes to the move that is clicked", () =>
  visit(scholar, async (page) => {
    const { width } = /** @type {{ width: number }} */ (await page.locator("#graph").boundingBox());
    await page.click("#graph", { position: { x: (width * 5) / 7, y: 40 } });
    assert.equal(await boardOf(page), BEFORE_BLUNDER);
  }));

test("a mistake has a sign, a reason, an arrow, and two lines to play", () =>
  visit(`${scholar}#1/5`, async (page) => {
    await page.click("#next-mistake");
    await assertText(page, "#card", /Nf6 is a blunder.*mate/s);
    for (const place of ["#board", "#graph", "#moves"])
      await assertText(page, `${place} .blunder`, /\?\?/);
    const arrow = (await page.getAttribute(".arrow.better", "data-move")) ?? "";
    await page.click("[data-line=Better] button");
    assert.equal(await page.getAttribute(square(arrow.slice(0, 2)), "data-piece"), "");
    await press(page, "ArrowRight ArrowLeft ArrowLeft");
    assert.equal(await boardOf(page), BEFORE_BLUNDER);
    await press(page, "n r");
    assert.equal(await page.getAttribute(square("f7"), "data-piece"), "Q");
    await press(page, "Escape");
    assert.equal(await page.getAttribute(square("f7"), "data-piece"), "p");
  }));

test("the game's own variations can be played", () =>
  visit(`${scholar}#1/2`, async (page) => {
    const alapin = "rnbqkbnr/pp2pppp/8/2pp4/4P3/2P5/PP1P1PPP/RNBQKBNR";
    await press(page, "v ArrowRight v ArrowRight");
    assert.equal(await boardOf(page), alapin);
    await press(page, "Home");
    await page.click(".variation .variation >> text=d5");
    assert.equal(await boardOf(page), alapin);
  }));

test("castling, en passant, promotion, Chess960, a FEN and a null move are drawn and linked as the engine has them", () => {
  const games = [
    "1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Be6 5. gxh8=N Qd7 6. Nf3 O-O-O 7. Be2 d4 8. c4 dxc3 9. O-O cxb2 10. -- bxa1=Q *",
    '[Variant "Chess960"] [FEN "1rk3r1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1"] 1. O-O O-O-O *',
    '[Variant "Chess960"] [FEN "rk5r/pppppppp/8/8/8/8/PPPPPPPP/R5KR b HAha - 0 17"] 17... O-O 18. O-O-O *',
  ];
  const address = review(games.join("\n\n"), ["--depth", "1"]);
  return visit(address, async (page) => {
    for (const number of [1, 2, 3]) {
      await page.click(number === 1 ? ".game-row" : "#next-game");
      await page.waitForFunction((it) => location.hash === `#${it}/0`, number);
      const game = await bodyOf(page, number);
      assert.equal(game.moves.length, number === 1 ? 20 : 2);
      for (const { san, fen } of game.moves) {
        await press(page, "ArrowRight");
        assert.equal(await boardOf(page), fen.split(" ")[0], san);
        const variant = /^[KQkq-]+$/.test(fen.split(" ")[2]) ? "standard" : "chess960";
        const link = `https://lichess.org/analysis/${variant}/${fen.replaceAll(" ", "_")}?color=white`;
        assert.equal(await page.getAttribute("#card .lichess", "href"), link);
      }
    }
    await assertText(page, "#moves", /^17\s+…\s+O-O/);
  });
});

test("markup in a game stays text", () => {
  const markup = "</script><img src=x onerror=alert(1)><!--<script>";
  const game = `[White "${markup}"] [Event "${markup}"] {${markup}} 1. e4 {${markup}} (1. d4 {${markup}}) *\n\n`;
  return visit(review(game + game, ["--depth", "1", "--player", markup]), async (page) => {
    assert.equal(await page.innerText("#overview h1"), markup);
    await page.click(".game-row");
    await page.waitForSelector("#title");
    for (const place of ["#title", "#subtitle", "#moves", "#bottom-player"]) {
      assert.ok((await page.innerText(place)).includes(markup), place);
    }
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("inside a side line the card describes that line, also after a reload", () =>
  visit(`${scholar}#1/2`, async (page) => {
    await press(page, "v");
    await assertText(page, "#card", /^Variation: 1… c5\s+Instead of 1… e5.*Sicilian/s);
    await press(page, "ArrowRight v ArrowRight f");
    assert.equal(
      await page.getAttribute("#card .lichess", "href"),
      "https://lichess.org/analysis/standard/rnbqkbnr/pp2pppp/8/2pp4/4P3/2P5/PP1P1PPP/RNBQKBNR_w_KQkq_-_0_3?color=black",
    );
    await page.reload();
    await assertText(page, "#card", /^Variation: 2… d5\s+Instead of 2\. Nf3/);
    await press(page, "n r");
    await assertText(page, "#card", /^Refutation: 4\. Qxf7#\s+After 3… Nf6\?\?/);
    await press(page, "b");
    await assertText(page, "#card", /^Better line: 3… .*\s+Instead of 3… Nf6\?\?/);
    assert.doesNotMatch(await page.innerText("#card"), /is a blunder/);
  }));

test("the file's arrows and coloured squares are drawn", () => {
  const game = `{[%csl Ye4]} 1. e4 {[%cal Gg1f3, Rd7d5,Xa1a2,Gz9a1] Plans [%csl Bd5]} {[%cal Yf1c4]}
    (1. d4 {[%cal Gc2c4]}) e5 2. Ke3 {[%cal Ga2a4]} *`;
  return visit(review(game, ["--depth", "1"], 2), async (page) => {
    // A search this shallow may mark any move, and then adds arrows of its own.
    const graphics = async () =>
      (await figuresOf(page)).filter((it) => /^(green|red|yellow|blue) /.test(it));
    assert.deepEqual(await graphics(), ["yellow e4"]);
    await press(page, "ArrowRight");
    assert.deepEqual(await graphics(), ["green g1f3", "red d7d5", "blue d5", "yellow f1c4"]);
    await assertText(page, "#card blockquote", /^Plans$/);
    await press(page, "v");
    assert.deepEqual(await graphics(), ["green c2c4"]);
    await press(page, "Escape ArrowRight");
    assert.deepEqual(await graphics(), []);
  });
});

test("a tactic is drawn on the board that it belongs to", async () => {
  /** @type {Shape[]} */
  const shapes = [
    { kind: "attack", from: "c4", to: "f7" },
    { kind: "note", from: "e8" },
  ];
  const afterMate = "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR";
  for (const [line, plies, board] of /** @type {const} */ ([
    ["refutation", 1, afterMate],
    ["line", 0, BEFORE_BLUNDER],
  ])) {
    const address = edited(scholar, ({ moves }) => {
      Object.assign(moves[5], {
        themes: ["backRankMate"],
        drawing: { line, plies, shapes },
        threat: undefined,
      });
    });
    await visit(`${address}#1/6`, async (page) => {
      await assertText(page, ".theme", /^Back rank mate$/);
      assert.ok(!(await figuresOf(page)).includes("note e8"));
      await page.click("text=Show it on the board");
      assert.equal(await boardOf(page), board);
      assert.deepEqual(await figuresOf(page), ["attack c4f7", "note e8"]);
    });
  }
});

test("a threat is drawn, and praise is shown and counted", () => {
  const address = edited(scholar, ({ moves }) => {
    moves[4].praise = { kind: "sacrifice", reason: "Offers the queen." };
    moves[5].drawing = undefined;
    moves[5].threat = {
      san: "Qxf7#",
      uci: "h5f7",
      shapes: [{ kind: "move", from: "h5", to: "f7" }],
    };
  });
  return visit(address, async (page) => {
    await page.click("#scores button.sacrifice");
    await assertText(page, "#card", /3\. Qh5 is a sound sacrifice.*Offers the queen/s);
    for (const place of ["#board", "#graph", "#moves"])
      await assertText(page, `${place} .sacrifice`, /!!/);
    await press(page, "ArrowRight");
    assert.ok((await figuresOf(page)).includes("threat h5f7"));
  });
});

test("on a phone nothing moves under the finger, and the board stays in view", () => {
  const long = `1. e4 e5 2. Ba6 {${"A long comment. ".repeat(20)}} Nxa6 ${"Nf3 Nf6 Ng1 Ng8 ".repeat(12)} *`;
  return visit(
    `${review(long, ["--depth", "3"])}#1/3`,
    async (page) => {
      /** Taps an element, which must stay where it was, as must the board. */
      const tap = async (/** @type {string} */ selector) => {
        const target = page.locator(selector);
        await target.scrollIntoViewIfNeeded();
        const before = await target.boundingBox();
        await target.tap();
        assert.deepEqual(await target.boundingBox(), before, selector);
        assert.deepEqual(await page.locator("#board").boundingBox(), board, selector);
      };
      const board = await page.locator("#board").boundingBox();
      assert.ok(board && board.y > 0 && board.width > 340);
      for (const line of ["Better", "Refutation"]) await tap(`[data-line=${line}] button >> nth=1`);
      for (const control of ["#next-mistake", "#forward", "#first", "[value=moves]"])
        await tap(control);
      for (const index of [2, 9, -1]) await tap(`.move >> nth=${index}`);
      const size = await page.$eval("html", (it) => [it.scrollWidth, it.scrollHeight]);
      assert.deepEqual(size, [390, 780]);
    },
    PHONE,
  );
});
