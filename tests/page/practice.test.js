// Practice, and the routes by which it must not give an answer away.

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

/** @typedef {import("playwright-core").Page} Page */

const scholar = review(SCHOLAR);
// White misses the mate Ra8# three times, and the file gives it away in every way that it can.
const misses = review(`[FEN "6k1/5ppp/8/8/8/8/5PPP/R2N2K1 w - - 0 30"]
  {Ra8# is coming. [%cal Ga1a8]} 30. h3 {Ra8# wins.} (30. Ra8#) Kh8 {Still Ra8#. [%cal Ga1a8] [%csl Ga8]}
  31. g3 (31. Ra8#) Kg8 {Now Ra8#.} 32. f3 *`);
const promotion = review('[FEN "7k/P7/6K1/8/8/8/8/8 w - - 0 60"] 60. Kh6 *');
const PRACTISE = "text=Practise White's mistakes";

/** @param {Page} page @param {string} text */
async function type(page, text) {
  await page.waitForSelector("#typed-move");
  await page.keyboard.type(text);
  await press(page, "Enter");
}

/** Asserts that the page asks the question `place` of `misses`, and shows nothing of Ra8#. @param {Page} page @param {string} place */
async function assertAsks(page, place) {
  await assertText(page, "#exercise", /^Find a better move for White/);
  assert.equal(await page.innerText("#place"), place);
  assert.doesNotMatch(await page.innerText("body"), /a8|mate/i);
  assert.match((await figuresOf(page)).join(), /^played \w+$/);
  assert.equal(await page.getAttribute(square("a1"), "data-piece"), "R");
}

test("a session counts its positions, outlasts a look at the line, and has an end", () =>
  visit(misses, async (page) => {
    await page.click(PRACTISE);
    await assertAsks(page, "1 of 3");
    await type(page, "Ra8");
    await assertText(page, "#exercise", /Ra8# is the best move.*The game went 30\. h3\?/s);
    await page.click("#exercise [data-line=Refutation] button");
    await press(page, "ArrowRight ArrowLeft ArrowLeft ArrowLeft ArrowLeft");
    await page.click("text=Next position");
    await assertAsks(page, "2 of 3");
    await page.click("#hint");
    await type(page, "Ra8");
    await press(page, "Enter");
    await assertAsks(page, "3 of 3");
    await page.click("text=Show the answer");
    assert.equal(await page.getAttribute(square("a8"), "data-piece"), "R");
    await page.click("#next-position");
    await page.reload();
    await assertText(page, "#practice-summary", /found 1 of 3 .*1 more.*f3\?+\s+Answer shown/s);
    await page.click("text=Practise the other 2 again");
    await assertAsks(page, "1 of 2");
    await page.click("#leave");
    await assertText(page, "#card", /^Starting position/);
  }));

test("no key, comment, reload or step through the history shows the answer", () =>
  visit(misses, async (page) => {
    await page.click(PRACTISE);
    await page.click("#skip");
    await assertAsks(page, "2 of 3");
    for (const key of "ArrowRight ArrowLeft End Home Escape Escape B N P r s v t f ]".split(" ")) {
      await page.focus(square("e4"));
      await press(page, key);
      await assertAsks(page, "2 of 3");
    }
    assert.equal(await page.inputValue("#typed-move"), "BNPrsvtf]");
    await press(page, "Escape");
    await type(page, "g3");
    await assertText(page, "#exercise", /played in the game/);
    assert.doesNotMatch(await page.innerText("body"), /a8|mate/i);
    await press(page, "ArrowRight ArrowLeft");
    await assertAsks(page, "2 of 3");
    await page.click("#reveal");
    await page.reload();
    await assertAsks(page, "2 of 3");
    await page.evaluate(() => history.back());
    await assertText(page, "#card", /^Starting position/);
    await page.evaluate(() => history.forward());
    await assertAsks(page, "2 of 3");
  }));

test("a double click or a held key presses only one button", () =>
  visit(misses, async (page) => {
    await page.dblclick(PRACTISE, { delay: 50 });
    await assertAsks(page, "1 of 3");
    await page.keyboard.type("Ra8");
    for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await page.dblclick("#next-position");
    await assertAsks(page, "2 of 3");
    // This is the second click of a double click that began on any other button.
    await page.hover("#reveal");
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await assertAsks(page, "2 of 3");
  }));

test("practice starts with the move that was easiest to find, and says so", () => {
  const address = edited(misses, ({ moves }) => {
    [moves[0].findability, moves[2].findability, moves[4].findability] = [undefined, 0.002, 0.62];
  });
  return visit(address, async (page) => {
    await page.click(PRACTISE);
    for (const text of [/32\. f3.*About 62% of players/s, /31\. g3.*Under 1%/s, /30\. h3[^%]*$/]) {
      await assertText(page, "#exercise", text);
      await page.click("#skip");
    }
  });
});

test("a click, a drag and a typed move are judged", () =>
  visit(`${scholar}#1/6`, async (page) => {
    await page.click("text=Try it again");
    await page.waitForSelector("#exercise");
    for (const name of ["a7", "a4", "a7", "a6"]) await page.click(square(name));
    await assertText(page, "#exercise", /a6 is a blunder.*met by Qxf7#/s);
    await page.click("text=Try another");
    await type(page, "Ke6");
    await assertText(page, "#complaint", /no legal move/);
    await type(page, "Nf6");
    await assertText(page, "#exercise", /played in the game/);
    await page.click("text=Try another");
    await page.dragAndDrop(square("g7"), square("g6"));
    await assertText(page, "#exercise", /g6 is (the best|a good) move/);
    await press(page, "Escape");
    await assertText(page, "#card", /Nf6 is a blunder/);
  }));

test("the keyboard alone promotes, and Esc closes only the chooser", () =>
  visit(promotion, async (page) => {
    await press(page, "t");
    await page.waitForSelector("#exercise");
    await press(page, `${"ArrowLeft ".repeat(7)}ArrowUp Enter ArrowUp Enter`);
    await page.waitForSelector(".promotion");
    await press(page, "Escape Escape");
    assert.equal(await page.locator(".promotion").count(), 0);
    await assertText(page, "#exercise", /^Find a better move/);
    await type(page, "a8");
    await assertText(page, "#complaint", /^Do you mean a8=B\s*a8=N\s*a8=Q\s*a8=R$/);
    await press(page, "Escape ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowLeft");
    await press(page, "ArrowUp Enter ArrowUp Enter ArrowRight Enter");
    assert.equal(await boardOf(page), "R6k/8/6K1/8/8/8/8/8");
    await assertText(page, "#exercise", /a8=R# is the best move/);
  }));

test("the king castles onto its square or its rook", async () => {
  const address = review('[FEN "2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q - 0 1"] 1. Kf1 *');
  for (const target of ["c1", "a1"]) {
    await visit(`${address}#practise/1.1`, async (page) => {
      for (const name of ["e1", target]) await page.click(square(name));
      await assertText(page, "#exercise", /O-O-O# is the best move/);
    });
  }
});

test("a move that draws is told apart from one that ends the game", () =>
  visit(
    `${review('[FEN "7k/8/5K2/8/8/8/8/6Q1 w - - 0 60"] 60. Qg6 *')}#practise/1.1`,
    async (page) => {
      await type(page, "Qg6");
      await assertText(page, "#exercise .reason", /^That is stalemate\.$/);
      await type(page, "Qg8");
      await assertText(page, "#exercise .reason", /^It (allows a draw|is met by Kxg8)\.$/);
    },
  ));

test("a typed move is read as the PGN reader reads it", () => {
  const fen = "3r3k/4P1pp/8/Q2pP3/2p5/1P6/Q2Q4/RN2KB1R w KQ d6 0 9";
  const castling = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 9";
  const spellings = [
    [
      fen,
      "exd6|ed6|e5d6|exd6e.p.|exd6 e.p.|exd6ep|e:d6|Pexd6|e8=Q+|e8Q|e8q|e8(Q)|e8 (Q)|e8/Q|e7e8q|e8=♕|e8=D|e8Ф",
    ],
    [
      fen,
      "ed8N|exd8=L|Nc3|nc3|Nbc3|Nb1-c3|b1c3|♘c3|♞c3|Nc3?!|9. Nc3|9.Nc3|9Nc3|Nc3±|Nc3 +-|Nc3 $1|Nc3N|Nc3 TN",
    ],
    [
      fen,
      "Q5xd5|Qa5d5|Qdd5|Qd2×d5|Qd2–d5|QdXd5†|bxc4|Bxc4|be2|b4|Sc3|Cc3|Jc3|Кc3|Le2|Fe2|Ae2|Ge2|Tg1|Wg1|Крf2|Pc3",
    ],
    [castling, "O-O|0-0|o-o|OO|00|O–O|О-О|e1g1|e1h1|Ke1-g1|0-0+!|9.0-0|O-O-O|0-0-0|e1c1|e1a1"],
  ].flatMap(([start, list]) => list.split("|").map((text) => ({ start, text })));
  // A reply keeps `0-0` from being a result.
  const games = spellings.map(({ start, text }) =>
    `[FEN "${start}"] ${text} -- *\n\n`.replace(/(e8|d8)(.*) --/, "$1$2"),
  );
  const blunders = `[FEN "${fen}"] 9. Qf4 Rg8 *\n\n[FEN "${castling}"] 9. Rh7 *\n\n`;
  return visit(review(blunders + games.join(""), ["--depth", "1"]), async (page) => {
    for (const [index, { start, text }] of spellings.entries()) {
      const legal = (await bodyOf(page, start === fen ? 1 : 2)).moves[0].attempts ?? [];
      const read = await page.evaluate(
        async ({ start, text, legal }) => {
          const { readMove } = await import("page/chess/spelling.js");
          const { Position } = await import("page/chess/position.js");
          return readMove(text, Position.fromFen(start), legal).moves.map((it) => it.uci);
        },
        { start, text, legal },
      );
      assert.deepEqual(read, [(await bodyOf(page, index + 3)).moves[0].uci], text);
    }
  });
});

test("a typed move that may be a slip is confirmed first", () =>
  visit(`${misses}#practise/1.1`, async (page) => {
    // No rook can go to h1, but `R` is the king in French.
    await type(page, "Rh1");
    await assertText(page, "#complaint", /^Do you mean Kh1$/);
    await page.click("#complaint button");
    await assertText(page, "#exercise", /30\. Kh1 is /);
  }));

test("practice fits a phone, and its buttons stay in place", () =>
  visit(
    misses,
    async (page) => {
      await page.tap(PRACTISE);
      const skip = await (await page.waitForSelector("#skip")).boundingBox();
      for (const name of ["a1", "a8"]) await page.tap(square(name));
      await assertText(page, "#exercise", /Ra8# is the best move/);
      assert.deepEqual(await page.locator("#next-position").boundingBox(), skip);
      const size = await page.$eval("html", (it) => [it.scrollWidth, it.scrollHeight]);
      assert.deepEqual(size, [390, 780]);
    },
    PHONE,
  ));
