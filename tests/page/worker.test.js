// The npm package in Chromium, from a server that sends no special headers.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFile, mkdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { browser } from "./browser.js";
import { installPackage } from "./built.js";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const root = join(installPackage(), "node_modules/ravelin");
const { exports } = JSON.parse(await readFile(join(root, "package.json"), "utf8"));
const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url ?? "", "http://localhost");
  const body = pathname === "/" ? "" : await readFile(join(root, pathname)).catch(() => null);
  const type = TYPES[extname(pathname) || ".html"] ?? "application/octet-stream";
  response.writeHead(body === null ? 404 : 200, { "content-type": type }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
after(() => server.close());
const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;

/**
 * Sends each message to a new worker, and gives the lines up to the one that has the text beside it.
 * @param {[string, string][]} steps @param {WorkerType} type
 */
async function talk(steps, type = "classic", address = "worker.js") {
  const page = await browser.newPage();
  await page.goto(origin);
  assert.equal(await page.evaluate(() => typeof SharedArrayBuffer), "undefined");
  const answers = page.evaluate(
    async ({ steps, type, address }) => {
      const worker = new Worker(address, { type });
      const answers = [];
      for (const [message, awaited] of steps) {
        worker.postMessage(message);
        let text = "";
        await new Promise((resolve, reject) => {
          worker.onerror = (event) => reject(new Error(event.message));
          worker.onmessage = ({ data }) => {
            text += `${data}\n`;
            if (data.includes(awaited)) resolve(null);
          };
        });
        answers.push(text);
      }
      return answers;
    },
    { steps, type, address },
  );
  return answers.finally(() => page.close());
}

for (const type of /** @type {const} */ (["classic", "module"])) {
  test(`a ${type} worker hears isready and stop during go infinite`, async () => {
    const [identity, search, ready, end, next] = await talk(
      [
        ["uci", "uciok"],
        ["position startpos moves e2e4\ngo infinite", "info depth 10"],
        ["isready", "readyok"],
        ["stop", "bestmove"],
        ["go depth 9", "bestmove"],
      ],
      type,
    );
    assert.match(identity, /^id name Ravelin/);
    assert.doesNotMatch(search + ready, /bestmove/);
    assert.match(end, /^bestmove [a-h][78]/m);
    assert.match(next, /^info depth 9 /m);
  });
}

test("the worker that a bundler gets runs without any file beside it", async () => {
  await mkdir(join(root, "assets"));
  await copyFile(join(root, exports["./worker.js"].default), join(root, "assets/copy.js"));
  for (const type of /** @type {const} */ (["classic", "module"])) {
    const [, end] = await talk(
      [
        ["go infinite", "info depth 5"],
        ["stop", "bestmove"],
      ],
      type,
      "assets/copy.js",
    );
    assert.match(end, /^bestmove [a-h][12]/m);
  }
});

test("a worker ponders until ponderhit", async () => {
  const [pondering, end] = await talk([
    ["position startpos\ngo ponder wtime 100 btime 100", "info depth 13"],
    ["ponderhit", "bestmove"],
  ]);
  assert.doesNotMatch(pondering, /bestmove/);
  assert.match(end, /^bestmove [a-h][12]/m);
});

test("the deepest search fits the browser's stack", async () => {
  const [search] = await talk([
    [
      "position fen 8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1\ngo depth 240 nodes 2000000",
      "bestmove",
    ],
  ]);
  assert.match(search, /^bestmove a1b1/m);
});

test("the example page analyses until it is stopped, and names a bad FEN", async () => {
  const page = await browser.newPage();
  /** @param {RegExp} text */
  const status = (text) => page.locator("#status", { hasText: text }).waitFor();
  await page.goto(`${origin}/example/index.html`);
  await status(/^Ready/);
  await page.click("#start");
  await status(/^Depth \d\d/);
  await page.click("#stop");
  await status(/^Best move: [a-h]/);
  assert.equal(await page.locator("#lines li").count(), 3);
  await page.fill("#fen", "<b>chess</b>");
  await page.click("#start");
  await status(/^invalid position/);
  assert.equal(await page.locator("#lines li, #status b").count(), 0);
  await page.close();
});

test("the example page keeps a FEN that is sent while it loads, and analyses it", async () => {
  const page = await browser.newPage();
  const fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
  // Each file is held back until the FEN has been sent once more.
  for (const file of ["analyse.js", "ravelin.wasm"]) {
    await page.context().route(`**/${file}`, async (route) => {
      if (file === "analyse.js") await page.fill("#fen", fen);
      await page.press("#fen", "Enter", { noWaitAfter: true });
      await route.continue();
    });
  }
  await page.goto(`${origin}/example/index.html`);
  await page.locator("#lines li", { hasText: "#1: a1a8" }).waitFor();
  assert.equal(await page.inputValue("#fen"), fen);
  await page.close();
});
