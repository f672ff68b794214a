// Pages written by the real binary, in headless Chromium. RAVELIN and CHROMIUM name the programs.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { ENGINE } from "./built.js";

/** @typedef {import("playwright-core").Page} Page */

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
});
const folder = mkdtempSync(join(tmpdir(), "ravelin-"));
let pages = 0;

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** The address of a page that reviews `pgn`. @param {string} pgn @param {string[]} flags */
export function review(pgn, flags = ["--depth", "6"], status = 0) {
  const path = join(folder, `${++pages}.html`);
  const run = spawnSync(ENGINE, ["review", "-", "--output", path, ...flags], { input: pgn });
  assert.equal(run.status, status, String(run.error ?? run.stderr));
  return pathToFileURL(path).href;
}

/**
 * Lets `use` work on a page, which must then have made no request and reported no error.
 * @param {string} address
 * @param {(page: Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function visit(address, use, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  try {
    await page.goto(address);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/** The board as the first field of a FEN, read from the top left of the screen. @param {Page} page */
export async function boardOf(page) {
  const letters = await page.$$eval("main:not([hidden]) .square", (all) =>
    all.map((it) => it.dataset.piece || "1").join(""),
  );
  return letters.replace(/.{8}(?!$)/g, "$&/").replace(/1+/g, (gap) => String(gap.length));
}

/** @param {Page} page @param {string} keys with spaces between them */
export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** Waits for the element to be visible first. @param {Page} page @param {string} selector @param {RegExp} pattern */
export async function assertText(page, selector, pattern) {
  const element = await page.waitForSelector(selector);
  assert.match((await element.innerText()).replaceAll("\u00a0", " "), pattern);
}

/** The arrows and rings on the board, each as its style and its squares. @param {Page} page */
export function figuresOf(page) {
  return page.$$eval("main:not([hidden]) .overlay > *", (all) =>
    all.map((it) => `${it.classList[1]} ${it.dataset.move ?? it.dataset.at}`),
  );
}

/** A game's data, as the page holds it. @param {Page} page @returns {Promise<GameBody>} */
export async function bodyOf(page, number = 1) {
  return JSON.parse((await page.textContent(`#game-${number}`)) ?? "");
}

/**
 * A copy of a page in which `change` has edited the first game's data.
 * @param {string} address @param {(game: GameBody) => void} change
 */
export function edited(address, change) {
  const path = join(folder, `${++pages}.html`);
  const text = readFileSync(new URL(address), "utf8").replace(
    /(?<=id="game-1">).*?(?=<\/script>)/s,
    (json) => {
      const game = JSON.parse(json);
      change(game);
      return JSON.stringify(game);
    },
  );
  writeFileSync(path, text);
  return pathToFileURL(path).href;
}

/** @type {import("playwright-core").BrowserContextOptions} */
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, colorScheme: "dark" };

export const SCHOLAR = `[White "Ann"] [Black "Bob"] [TimeControl "300+2"] [Result "1-0"]
  1. e4 {[%clk 0:05:00] Best by test.} e5 {[%clk 0:05:00]} (1... c5 {Sicilian} 2. Nf3 (2. c3 d5))
  2. Bc4 {[%clk 0:04:50]} Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n`;

/** @param {string} name */
export function square(name) {
  return `main:not([hidden]) [data-square=${name}]`;
}
