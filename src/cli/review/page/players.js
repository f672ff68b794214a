// The panels about the two players: a bar with name, material and clock, and a table of accuracy
// and marks.

import { pieceImage } from "page/board.js";
import { button, html } from "page/dom.js";
import {
  COLORS,
  capitalised,
  clockTime,
  MARKS,
  nameOf,
  PLURALS,
  percent,
  SIGNS,
  tagOf,
} from "page/format.js";

/** @typedef {import("page/tree.js").Step} Step */

const POINTS = { q: 9, r: 5, b: 3, n: 3, p: 1 };

/** @param {GameHeading} game @param {Color} color @param {Step} step */
export function playerBar(game, color, step) {
  const letters = [...step.placement.values()];
  const count = (/** @type {string} */ letter) => letters.filter((it) => it === letter).length;
  const extra = [];
  let lead = 0;
  for (const [role, points] of Object.entries(POINTS)) {
    const [own, other] =
      color === "white" ? [role.toUpperCase(), role] : [role, role.toUpperCase()];
    const more = count(own) - count(other);
    lead += more * points;
    extra.push(...Array.from({ length: more }, () => pieceImage(other)));
  }
  /** @type {Step | undefined} */
  let timed = step;
  while (timed && (timed.mover !== color || timed.review?.clock === undefined))
    timed = timed.parent;
  const clock = timed?.review?.clock;
  return [
    html("span", { class: `disc ${color}`, role: "img", "aria-label": color }),
    html("b", {}, nameOf(game, color)),
    html("span", { class: "muted" }, tagOf(game, `${capitalised(color)}Elo`)),
    html("span", { class: "material" }, ...extra, lead > 0 && `+${lead}`),
    clock !== undefined &&
      html("span", { class: `clock ${step.mover === color ? "" : "running"}` }, clockTime(clock)),
  ];
}

/** @param {GameHeading} game @param {(color: Color, mark: Mark) => void} goToNext */
export function scoreRows(game, goToNext) {
  const headings = MARKS.map((mark) =>
    html(
      "th",
      { class: mark, title: PLURALS[mark] },
      SIGNS[mark],
      html("span", { class: "wide" }, ` ${PLURALS[mark]}`),
    ),
  );
  const rows = COLORS.map((color) => {
    const counts = MARKS.map((mark) => {
      const count = game.counts[color][mark];
      const label = `${capitalised(color)}, ${PLURALS[mark]}: ${count}. Go to the next`;
      const attributes = { class: `inline ${mark}`, "aria-label": label, title: "Go to the next" };
      return html(
        "td",
        {},
        count ? button(attributes, () => goToNext(color, mark), String(count)) : "0",
      );
    });
    const name = html(
      "th",
      { scope: "row" },
      html("span", { class: `disc ${color}` }),
      nameOf(game, color),
    );
    return html(
      "tr",
      {},
      name,
      html("td", {}, html("b", {}, percent(game.accuracy[color]))),
      ...counts,
    );
  });
  return [html("tr", {}, html("td"), html("th", {}, "Accuracy"), ...headings), ...rows];
}
