#!/usr/bin/env node
// UCI on the standard streams. Arguments, such as `bench`, are one command.

import { createInterface } from "node:readline";
import { Connection } from "./connection.js";
import { startSearcher } from "./start.js";

/** @param {Error} [failure] */
function exit(failure) {
  if (failure) console.error(`error: ${failure.message}`);
  process.stdout.write("", () => process.exit(failure ? 2 : 0));
}

const connection = new Connection(
  startSearcher(),
  (line) => process.stdout.write(`${line}\n`),
  exit,
);
process.stdout.on("error", () => process.exit(0));

const words = process.argv.slice(2);
let last = Promise.resolve(true);
for await (const line of words.length > 0 ? [words.join(" ")] : createInterface(process.stdin)) {
  last = Promise.all([last, connection.send(line)]).then(() => true);
}
connection.supersede();
await last;
connection.send("quit");
