// Formats the review's data for display: marks, evaluations, times, names and results.

import { html, icon } from "page/dom.js";

/** @type {Color[]} */
export const COLORS = ["white", "black"];

/** @type {Mark[]} */
export const MARKS = ["inaccuracy", "mistake", "blunder"];

/** A judgement, or the praise that takes its place. @typedef {Judgement | Praise["kind"]} Verdict */

/** @type {Record<Verdict, { sign: string, phrase: string, plural: string }>} */
export const VERDICTS = {
  sacrifice: { sign: "!!", phrase: "a sound sacrifice", plural: "Sacrifices" },
  only_move: { sign: "!", phrase: "the only good move", plural: "Only moves" },
  book: { sign: "", phrase: "a book move", plural: "Book moves" },
  best: { sign: "★", phrase: "the best move", plural: "Best moves" },
  good: { sign: "✓", phrase: "a good move", plural: "Good moves" },
  inaccuracy: { sign: "?!", phrase: "an inaccuracy", plural: "Inaccuracies" },
  mistake: { sign: "?", phrase: "a mistake", plural: "Mistakes" },
  blunder: { sign: "??", phrase: "a blunder", plural: "Blunders" },
};

/** @type {Record<string, string>} */
export const ROLES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

const GLYPHS = new Map(
  "1 !,2 ?,3 !!,4 ??,5 !?,6 ?!,7 □,10 =,13 ∞,14 +=,15 =+,16 ±,17 ∓,18 +−,19 −+,22 ⊙,36 ↑,40 →,44 =/∞,132 ⇆,140 Δ,142 ⌓,146 N"
    .split(",")
    .map((entry) => [Number.parseInt(entry, 10), entry.split(" ")[1]]),
);

/** @param {JudgedMove} move @returns {Verdict} */
export function verdictOf(move) {
  return move.praise?.kind ?? move.judgement;
}

/** @param {JudgedMove | undefined} move */
export function isMarked(move) {
  return MARKS.some((mark) => mark === move?.judgement);
}

/** The sign that is written after a marked or praised move. @param {JudgedMove | undefined} move */
export function signOf(move) {
  return move && (move.praise || isMarked(move)) ? VERDICTS[verdictOf(move)].sign : "";
}

/** A verdict's sign on a coloured disc. @param {Verdict} verdict */
export function badge(verdict) {
  const { sign } = VERDICTS[verdict];
  return html("span", { class: `badge ${verdict}` }, sign || icon("book"));
}

/** @param {Color} color */
export function disc(color) {
  return html("span", { class: `disc ${color}`, role: "img", "aria-label": color });
}

/** @param {Color} color @returns {Color} */
export function opposite(color) {
  return color === "white" ? "black" : "white";
}

/** The mark, such as `!?`, that the PGN gives the move. @param {WrittenMove} move */
export function ownMark(move) {
  return GLYPHS.get(move.glyphs?.find((glyph) => glyph >= 1 && glyph <= 6) ?? 0) ?? "";
}

/** The PGN's other glyphs for the move, such as `±`. @param {WrittenMove} move */
export function ownSigns(move) {
  const signs = (move.glyphs ?? []).filter((glyph) => glyph > 6);
  return signs.map((glyph) => GLYPHS.get(glyph) ?? `$${glyph}`).join(" ");
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Writes a name such as `backRankMate` as words. @param {string} theme */
export function themeName(theme) {
  return capitalised(theme.replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}

/** @param {number} count @param {string} noun whose plural ends in s */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} value as in `[%eval]` */
export function evaluation(value) {
  if (value === "#0" || value === "#-0") return "Mate";
  if (value.startsWith("#")) return value.replace("-", "−");
  const pawns = Number(value);
  if (Math.abs(pawns) >= 100) return pawns > 0 ? "+−" : "−+";
  const size = Math.abs(pawns).toFixed(1);
  return size === "0.0" ? size : (pawns > 0 ? "+" : "−") + size;
}

/** An evaluation in the colour of the side that it favours. @param {string} value */
export function evaluationChip(value) {
  const side = value.includes("-") && evaluation(value) !== "0.0" ? "black" : "white";
  return html("span", { class: `chip ${side}`, title: "Evaluation, for White" }, evaluation(value));
}

/** @param {number} seconds */
export function clockTime(seconds) {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/** @param {number} seconds */
export function timeSpent(seconds) {
  return seconds < 60 ? `${Math.round(seconds)} s` : clockTime(seconds);
}

/** @param {number | null} accuracy */
export function percent(accuracy) {
  return accuracy === null ? "–" : `${accuracy.toFixed(1)}%`;
}

/**
 * A tag's value without placeholders such as `?` or the `.??.??` of a partial date.
 * @param {GameHeading} game @param {string} name
 */
export function tagOf(game, name) {
  return (game.tags[name] ?? "").replace(/(\.\?\?)+$/, "").replace(/^(\?+|-)$/, "");
}

/** @param {GameHeading} game @param {Color} color */
export function nameOf(game, color) {
  return tagOf(game, capitalised(color)) || capitalised(color);
}

/** @param {GameHeading} game @param {Color} color */
export function ratingOf(game, color) {
  return tagOf(game, `${capitalised(color)}Elo`);
}

/** @param {GameHeading} game */
export function pairingOf(game) {
  return `${nameOf(game, "white")} – ${nameOf(game, "black")}`;
}

/** @param {GameHeading} game */
export function dateOf(game) {
  return tagOf(game, "Date") || tagOf(game, "UTCDate");
}

/** @param {GameHeading} game */
export function resultOf(game) {
  return game.result.replaceAll("1/2", "½").replace("-", "–");
}

/** @param {GameHeading} game */
export function openingOf(game) {
  return game.opening ? `${game.opening.eco} ${game.opening.name}` : "";
}
