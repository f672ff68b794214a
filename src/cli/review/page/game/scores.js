// The table of each side's accuracy, and of its praised and marked moves.

import { button, html } from "page/dom.js";
import {
  badge,
  COLORS,
  capitalised,
  disc,
  MARKS,
  nameOf,
  percent,
  VERDICTS,
  verdictOf,
} from "page/format.js";

/** @typedef {import("page/format.js").Verdict} Verdict */
/** @typedef {import("page/chess/tree.js").Step} Step */

/** @type {Verdict[]} */
const COUNTED = ["sacrifice", "only_move", ...MARKS];

/**
 * @param {GameHeading} game
 * @param {Step[]} steps the start and the main line
 * @param {(isWanted: (step: Step) => boolean) => void} goToNext
 */
export function scoreRows(game, steps, goToNext) {
  const countCell = (/** @type {Verdict} */ verdict, /** @type {Color} */ color) => {
    const isWanted = (/** @type {Step} */ { mover, review }) =>
      mover === color && review !== undefined && verdictOf(review) === verdict;
    const count = steps.filter(isWanted).length;
    if (!count) return html("td", { class: "muted" }, "0");
    const label = `${capitalised(color)}, ${VERDICTS[verdict].plural}: ${count}. Go to the next`;
    const attributes = { class: `tag ${verdict}`, "aria-label": label, title: "Go to the next" };
    return html(
      "td",
      {},
      button(attributes, () => goToNext(isWanted), String(count)),
    );
  };
  const row = (/** @type {Node[]} */ cells, /** @type {(Node | string)[]} */ ...name) =>
    html("tr", {}, html("th", { scope: "row" }, ...name), ...cells);
  const sides = COLORS.map((color) => html("th", { title: nameOf(game, color) }, disc(color)));
  const accuracies = COLORS.map((color) =>
    html("td", { class: "accuracy" }, percent(game.accuracy[color])),
  );
  return [
    row(sides),
    row(accuracies, "Accuracy"),
    ...COUNTED.map((verdict) =>
      row(
        COLORS.map((color) => countCell(verdict, color)),
        badge(verdict),
        VERDICTS[verdict].plural,
      ),
    ),
  ];
}
