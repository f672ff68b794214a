// Which games the list shows, and in which order. Both follow from the settings in the URL:
// `filter` is the typed text, `group` a row of the player's report, and `sort` the name of a column,
// after a minus sign if the order is descending.

import { settings } from "page/address.js";
import { collection } from "page/archive.js";
import { COLORS, capitalised, dateOf, nameOf, openingOf, ratingOf, tagOf } from "page/format.js";

/** The letters that Unicode does not split into a plain letter and an accent. @type {Record<string, string>} */
const PLAIN_LETTERS = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
};

/** The result that a word of the filter asks for. */
const RESULTS = new Map([
  ["1-0", "1-0"],
  ["1:0", "1-0"],
  ["0-1", "0-1"],
  ["0:1", "0-1"],
  ...["1/2-1/2", "1/2", "0.5-0.5", "=", "draw"].map(
    (word) => /** @type {const} */ ([word, "1/2-1/2"]),
  ),
  ["*", "*"],
]);

/** The marks of `--player` in a game, or without that flag those of both sides. @param {GameHeading} game @param {Mark} mark */
export function markCount(game, mark) {
  const sides = game.player ? [game.player] : COLORS;
  return sides.reduce((sum, color) => sum + game.counts[color][mark], 0);
}

/** What each column sorts by. A game without a value comes last. @type {Record<string, (game: GameHeading) => string | number | null>} */
const SORT_KEYS = {
  number: (game) => game.number,
  white: (game) => nameOf(game, "white"),
  black: (game) => nameOf(game, "black"),
  "white-accuracy": (game) => game.accuracy.white,
  "black-accuracy": (game) => game.accuracy.black,
  result: (game) => ["1-0", "1/2-1/2", "0-1", "*"].indexOf(game.result),
  inaccuracy: (game) => markCount(game, "inaccuracy"),
  mistake: (game) => markCount(game, "mistake"),
  blunder: (game) => markCount(game, "blunder"),
  opening: (game) => openingOf(game) || null,
  date: (game) => dateOf(game) || null,
};

/** The name of a row of the player's report. @param {{ color: Color, name?: string }} group @param {boolean} isOpening */
export function groupName({ color, name }, isOpening) {
  const side = `with ${capitalised(color)}`;
  return isOpening ? `${name ?? "No named opening"} ${side}` : capitalised(side);
}

/** The game numbers of each row of the player's report. */
const groups = new Map([
  ...(collection.player?.by_color ?? []).map(
    (it) => /** @type {const} */ ([groupName(it, false), it.games]),
  ),
  ...(collection.player?.by_opening ?? []).map(
    (it) => /** @type {const} */ ([groupName(it, true), it.games]),
  ),
]);

/** Drops case and accents, and writes dashes, apostrophes and `½` as a keyboard does. @param {string} text */
function folded(text) {
  return text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[øłđðıßæœþ]/g, (letter) => PLAIN_LETTERS[letter])
    .replace(/[\u2010-\u2015−]/g, "-")
    .replace(/[‘’]/g, "'")
    .replaceAll("⁄", "/");
}

/** @type {Map<GameHeading, string>} */
const texts = new Map();

/** The text in which the filter looks for its words. @param {GameHeading} game */
function textOf(game) {
  if (!texts.has(game)) {
    const players = COLORS.flatMap((color) => [nameOf(game, color), ratingOf(game, color)]);
    const facts = [openingOf(game), tagOf(game, "Event"), dateOf(game)];
    texts.set(game, folded([...players, ...facts].join(" ")));
  }
  return texts.get(game) ?? "";
}

export function sorting() {
  const name = settings.get("sort") ?? "";
  const column = name.replace(/^-/, "");
  return Object.hasOwn(SORT_KEYS, column)
    ? { column, isDescending: name !== column }
    : { column: "number", isDescending: false };
}

/** All games, in the chosen order. */
export function sortedGames() {
  const { column, isDescending } = sorting();
  const keys = new Map(collection.games.map((game) => [game, SORT_KEYS[column](game)]));
  const { compare } = new Intl.Collator("en", { numeric: true });
  return collection.games.toSorted((one, other) => {
    const [first, second] = [keys.get(one) ?? null, keys.get(other) ?? null];
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    const order =
      typeof first === "number" ? first - Number(second) : compare(first, String(second));
    return isDescending ? -order : order;
  });
}

/** The games that pass the filter, in the chosen order. */
export function listedGames() {
  const words = folded(settings.get("filter") ?? "")
    .replace(/(\d) *([-:]) *(?=\d)/g, "$1$2")
    .split(/[\s,]+/);
  const numbers = groups.get(settings.get("group") ?? "");
  const group = numbers && new Set(numbers);
  const fits = (/** @type {GameHeading} */ game, /** @type {string} */ word) =>
    RESULTS.has(word) ? RESULTS.get(word) === game.result : textOf(game).includes(word);
  return sortedGames().filter(
    (game) => (group?.has(game.number) ?? true) && words.every((word) => fits(game, word)),
  );
}

/** The games through which "previous" and "next" lead from `game`. @param {GameHeading} game */
export function gamesAround(game) {
  const listed = listedGames();
  return listed.includes(game) ? listed : sortedGames();
}
