// The page, as a reader uses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertText, boardOf, press, review, square, visit } from "./browser.js";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const BEFORE_BLUNDER = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR";
const SCHOLAR = `[White "Ann"] [Black "Bob"] [TimeControl "300+2"] [Result "1-0"]
  1. e4 {[%clk 0:05:00] Best by test.} e5 {[%clk 0:05:00]} (1... c5 {Sicilian} 2. Nf3 (2. c3 d5))
  2. Bc4 {[%clk 0:04:50]} Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n`;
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
    await assertText(page, "#scores", /Bob\s+\d+\.\d%/);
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
    await assertText(page, "#card", /Nf6 is a blunder.*Allows mate in 1\./s);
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

test("try it again judges a click, a drag and a typed move", () =>
  visit(`${scholar}#1/6`, async (page) => {
    await page.click("text=Try it again >> nth=0");
    assert.equal(await boardOf(page), [...BEFORE_BLUNDER].reverse().join(""));
    for (const name of ["a7", "a4", "a7", "a6"]) await page.click(square(name));
    await assertText(page, "#card", /a6 is a blunder.*met by Qxf7#/s);
    await page.click("text=Try another");
    await page.fill("#typed-move", "Ke6");
    await press(page, "Enter");
    await assertText(page, "#card", /no legal move/);
    await page.fill("#typed-move", "nf6");
    await press(page, "Enter");
    await assertText(page, "#card", /played in the game/);
    await page.click("text=Try another");
    await page.dragAndDrop(square("g7"), square("g6"));
    await assertText(page, "#card", /g6 is (the best|a good) move/);
  }));

test("try it again works by keyboard alone, with a promotion", () =>
  visit(review('[FEN "7k/P7/6K1/8/8/8/8/8 w - - 0 60"] 60. Kh6 *'), async (page) => {
    await press(page, "n");
    await assertText(page, "#card", /60\. Kh6 .*misses mate in 1/is);
    await press(
      page,
      `t ${"ArrowLeft ".repeat(7)}${"ArrowUp ".repeat(7)}ArrowDown Enter ArrowUp Enter Tab Enter`,
    );
    assert.equal(await boardOf(page), "R6k/8/6K1/8/8/8/8/8");
    await assertText(page, "#card", /a8=R# is the best move/);
  }));

test("the king castles onto its square or its rook", async () => {
  const address = review('[FEN "2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q - 0 1"] 1. Kf1 *');
  for (const target of ["c1", "a1"]) {
    await visit(`${address}#1/1`, async (page) => {
      await press(page, "t");
      for (const name of ["e1", target]) await page.click(square(name));
      await assertText(page, "#card", /O-O-O# is the best move/);
    });
  }
});

test("castling, en passant, promotion, Chess960, a FEN and a null move are drawn as the engine has them", () => {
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
      /** @type {GameBody} */
      const game = JSON.parse((await page.textContent(`#game-${number}`)) ?? "");
      assert.equal(game.moves.length, number === 1 ? 20 : 2);
      for (const { san, fen } of game.moves) {
        await press(page, "ArrowRight");
        assert.equal(await boardOf(page), fen.split(" ")[0], san);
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

const season = review(
  `${SCHOLAR}[White "Cy"] 1. e4 e5 2. Ke3 *\n\n${SCHOLAR}`,
  ["--depth", "4", "--player", "bob"],
  2,
);

test("the index names a bad game, sums a player up, and leads to the mistakes that recur", () =>
  visit(season, async (page) => {
    await assertText(page, "#overview .problems", /Game 2, Cy.*Ke3 is an illegal move/);
    await assertText(page, ".report", /With Black\s+2\s+0–0–2\s+0%/);
    await page.fill("[type=search]", "cy");
    assert.equal(await page.locator(".game-row:visible").count(), 1);
    await page.click(".habit a >> text=/Nf6.*game 3/");
    await page.waitForSelector("#card .reason");
    await assertText(page, "#card", /Allows mate in 1/);
  }));

test("the index names a similar name that is not counted", () => {
  const games = SCHOLAR.replace("Ann", "Smith, Paul") + SCHOLAR.replace("Ann", "Smith, Paula");
  return visit(review(games, ["--depth", "1", "--player", "Paul Smith"]), (page) =>
    assertText(page, "#overview", /not counted: Smith, Paula/),
  );
});

test("nothing is wider than a phone", () =>
  visit(
    season,
    async (page) => {
      const width = () => page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(await width(), 390);
      await page.tap(".habit a >> text=Nf6");
      await page.tap("#card .primary");
      for (const name of ["g7", "g6"]) await page.tap(square(name));
      await assertText(page, "#card", /g6 is /);
      assert.equal(await width(), 390);
    },
    { viewport: { width: 390, height: 800 }, hasTouch: true, colorScheme: "dark" },
  ));
