// The review's data, which the page holds as JSON in `<script>` elements.

import { byId } from "page/dom.js";

const dataOf = (/** @type {string} */ id) => JSON.parse(byId(id).textContent ?? "");

/** @type {Collection} */
export const collection = dataOf("index");

/** Finds a game's heading by the game's number. */
export const headings = new Map(collection.games.map((game) => [game.number, game]));

/** Whether the page has more to show than one game. */
export const hasIndex =
  headings.size !== 1 || collection.player !== null || collection.unread.length > 0;

/** @type {Map<number, GameBody>} */
const bodies = new Map();

/** A game's moves, which are parsed when they are first needed. @param {number} number */
export function bodyOf(number) {
  if (!bodies.has(number)) bodies.set(number, dataOf(`game-${number}`));
  return /** @type {GameBody} */ (bodies.get(number));
}
