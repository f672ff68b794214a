// The index: the player's report and the list of games.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertText, PHONE, press, review, SCHOLAR, visit } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const season = review(
  `${SCHOLAR}[White "Cy"] 1. e4 e5 2. Ke3 *\n\n${SCHOLAR}`,
  ["--depth", "4", "--player", "bob"],
  2,
);

const NAMES = ["Müller", "Łukasz", "Søren", "Abel"];
const RESULTS = ["1-0", "0-1", "1/2-1/2"];
const games = Array.from({ length: 60 }, (_, index) => {
  const tags = `[White "${NAMES[index % 4]}"] [Event "Open 2021-03"] [Date "${2080 - index}.01.01"]`;
  return `${tags} 1. e4 ${RESULTS[index % 3]}\n\n`;
});
const club = review(games.join(""), ["--depth", "1"]);

/** The numbers of the games in the list. @param {Page} page */
async function listed(page) {
  await page.waitForSelector(".game-list");
  return page.$$eval(".game-row", (all) => all.map((it) => Number(it.firstChild?.textContent)));
}

/** Waits until the row of a game has the focus and is in view, and returns its place. @param {Page} page @param {number} number */
async function rowInView(page, number) {
  const place = await page.waitForFunction((href) => {
    const row = document.activeElement;
    if (row?.getAttribute("href") !== href) return false;
    const { top, bottom } = row.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight && { top };
  }, `#${number}`);
  return /** @type {{ top: number }} */ (await place.jsonValue()).top;
}

test("the filter folds accents and takes results", () =>
  visit(club, async (page) => {
    for (const [filter, count, first] of /** @type {const} */ ([
      ["muller", 15, 1],
      ["MÜLLER", 15, 1],
      ["lukasz", 15, 2],
      ["soren", 15, 3],
      ["1-0", 20, 1],
      ["0–1", 20, 2],
      ["½-½", 20, 3],
      ["1/2 - 1/2", 20, 3],
      ["abel 0-1", 5, 8],
      ["nobody", 0, undefined],
    ])) {
      await page.fill("[type=search]", filter);
      const numbers = await listed(page);
      assert.deepEqual([numbers.length, numbers[0]], [count, first], filter);
    }
  }));

test("the columns sort, and filter and order outlast a reload and stepping between games", () =>
  visit(club, async (page) => {
    await page.click("button[data-column=white]");
    assert.deepEqual((await listed(page)).slice(14, 16), [60, 2]);
    await page.click("button[data-column=white]");
    assert.equal((await listed(page))[0], 3);
    await page.click("button[data-column=date]");
    await page.fill("[type=search]", "abel 0-1");
    await page.reload();
    assert.deepEqual(await listed(page), [56, 44, 32, 20, 8]);
    await page.click(".game-row");
    await assertText(page, "#game-count", /^1 of 5$/);
    await press(page, "]");
    await page.waitForFunction(() => location.hash.startsWith("#44/0?"));
    await page.reload();
    await assertText(page, "#game-count", /^2 of 5$/);
    await page.click("#to-index");
    assert.deepEqual(await listed(page), [56, 44, 32, 20, 8]);
    assert.equal(await page.inputValue("[type=search]"), "abel 0-1");
    await rowInView(page, 44);
  }));

test("going back to the index returns to the row", async () => {
  for (const options of [{}, PHONE]) {
    await visit(
      club,
      async (page) => {
        await page.focus('.game-row[href="#45"]');
        const place = await rowInView(page, 45);
        for (const goBack of [
          () => page.click("#to-index"),
          () => page.evaluate(() => history.back()),
        ]) {
          await press(page, "Enter");
          await page.waitForSelector("#board");
          await goBack();
          assert.ok(Math.abs((await rowInView(page, 45)) - place) < 1);
        }
        await page.evaluate(() => location.assign("#7"));
        await page.waitForSelector("#board");
        await page.evaluate(() => history.back());
        await rowInView(page, 7);
      },
      options,
    );
  }
});

test("the index names a bad game, sums a player up, and leads to their mistakes", () =>
  visit(season, async (page) => {
    await assertText(page, "#overview .problems", /Game 2, Cy.*Ke3 is an illegal move/);
    await assertText(page, ".tables", /With Black\s+2\s+0–0–2\s+0%/);
    await assertText(page, ".advice", /What to work on.*2 moves, which cost \d\.\d points/s);
    await page.click(".tables >> text=With Black");
    await page.reload();
    assert.deepEqual(await listed(page), [1, 3]);
    await page.click(".habit a >> text=/Nf6.*game 3/");
    await assertText(page, "#card", /Nf6 is a blunder/);
    await page.click("#to-index");
    // The same mistake in the same position is asked only once.
    for (const start of [".habit .practise", "text=Practise the mistakes of these games"]) {
      await page.click(start);
      await assertText(page, "#practice", /1 of 1.*The game went 3… Nf6/s);
      await page.click("#leave");
    }
  }));

test("the index names a similar name that is not counted", () => {
  const games = SCHOLAR.replace("Ann", "Smith, Paul") + SCHOLAR.replace("Ann", "Smith, Paula");
  return visit(review(games, ["--depth", "1", "--player", "Paul Smith"]), (page) =>
    assertText(page, "#overview", /not counted: Smith, Paula/),
  );
});

test("the index fits a phone, and opens for an address that names nothing", () =>
  visit(
    `${season}#practise/9.9,1.1,x/7?sort=constructor`,
    async (page) => {
      assert.deepEqual(await listed(page), [1, 2, 3]);
      assert.equal(await page.$eval("html", (it) => it.scrollWidth - it.clientWidth), 0);
    },
    PHONE,
  ));
