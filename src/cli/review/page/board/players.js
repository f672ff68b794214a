// The bars above and below the board, each with a player's name, extra material and clock.

import { pieceImage } from "page/board/pieces.js";
import { letterOf } from "page/chess/position.js";
import { fill, html } from "page/dom.js";
import { clockTime, disc, nameOf, opposite, ratingOf } from "page/format.js";

/** @typedef {import("page/chess/tree.js").Step} Step */

const POINTS = { q: 9, r: 5, b: 3, n: 3, p: 1 };

/** Fills the two bars of a view. @param {HTMLElement} view @param {GameHeading} game @param {import("page/board/board.js").Scene} scene */
export function showPlayers(view, game, { bottom, step }) {
  const [upper, lower] = view.querySelectorAll(".player");
  fill(upper, playerBar(game, opposite(bottom), step));
  fill(lower, playerBar(game, bottom, step));
}

/** @param {GameHeading} game @param {Color} color @param {Step} step */
function playerBar(game, color, step) {
  const letters = [...step.position.pieces.values()];
  const count = (/** @type {string} */ letter) => letters.filter((it) => it === letter).length;
  const extra = [];
  let lead = 0;
  for (const [role, points] of Object.entries(POINTS)) {
    const more = count(letterOf(role, color)) - count(letterOf(role, opposite(color)));
    lead += more * points;
    extra.push(...Array.from({ length: more }, () => pieceImage(role)));
  }
  /** @type {Step | undefined} */
  let timed = step;
  while (timed && (timed.mover !== color || timed.review?.clock === undefined))
    timed = timed.parent;
  const clock = timed?.review?.clock;
  return [
    disc(color),
    html("b", {}, nameOf(game, color)),
    html("span", { class: "rating muted" }, ratingOf(game, color)),
    html("span", { class: "material" }, ...extra, lead > 0 && `+${lead}`),
    clock !== undefined &&
      html("span", { class: `clock ${step.mover === color ? "" : "running"}` }, clockTime(clock)),
  ];
}
