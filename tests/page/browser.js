// Pages written by the real binary, in headless Chromium. RAVELIN and CHROMIUM name the programs.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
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
  const letters = await page.$$eval(".square", (all) =>
    all.map((it) => it.dataset.piece || "1").join(""),
  );
  return letters.replace(/.{8}(?!$)/g, "$&/").replace(/1+/g, (gap) => String(gap.length));
}

/** @param {Page} page @param {string} keys with spaces between them */
export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** @param {Page} page @param {string} selector @param {RegExp} pattern */
export async function assertText(page, selector, pattern) {
  assert.match(await page.innerText(selector), pattern);
}

/** @param {string} name */
export function square(name) {
  return `[data-square=${name}]`;
}
