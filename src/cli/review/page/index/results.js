// The tables of the player's report: results and accuracy by colour, phase and opening.

import { button, html } from "page/dom.js";
import { capitalised, disc, MARKS, percent, VERDICTS } from "page/format.js";
import { groupName } from "page/index/listing.js";

/** @typedef {import("page/dom.js").Child} Child */

const HEADINGS = ["Games", "W–D–L", "Score", "Accuracy"];

/** The values under `HEADINGS`. @param {Results} results */
function figuresOf({ games, wins, draws, losses, accuracy }) {
  const finished = wins + draws + losses;
  const score = finished ? `${Math.round((100 * (wins + draws / 2)) / finished)}%` : "–";
  return [String(games.length), `${wins}–${draws}–${losses}`, score, percent(accuracy)];
}

/** The player's figures over all games. @param {PlayerReport} player */
export function overallFigures({ overall }) {
  const tile = (/** @type {string} */ figure, /** @type {number} */ index) =>
    html("div", {}, html("dt", {}, HEADINGS[index]), html("dd", {}, figure));
  return html("dl", { class: "figures" }, ...figuresOf(overall).map(tile));
}

/** @param {PlayerReport} player @param {(group: string) => void} narrow lists a row's games */
export function resultTables(player, narrow) {
  const row = (
    /** @type {Results & { color: Color, name?: string }} */ group,
    /** @type {boolean} */ isOpening,
  ) => {
    const name = groupName(group, isOpening);
    const title = isOpening ? (group.name ?? "No named opening") : name;
    const attributes = { class: "inline", title: "List these games" };
    return [button(attributes, () => narrow(name), disc(group.color), title), ...figuresOf(group)];
  };
  const phases = player.by_phase.map((it) => [
    capitalised(it.phase),
    String(it.moves),
    ...MARKS.map((mark) => String(it.counts[mark])),
    percent(it.accuracy),
  ]);
  const signs = MARKS.map((mark) => VERDICTS[mark].sign);
  return html(
    "div",
    { class: "tables" },
    tablePanel(
      "By colour",
      HEADINGS,
      player.by_color.map((it) => row(it, false)),
    ),
    tablePanel("By phase", ["Moves", ...signs, "Accuracy"], phases),
    tablePanel(
      "By opening",
      HEADINGS,
      player.by_opening.map((it) => row(it, true)),
    ),
  );
}

/** @param {string} title @param {string[]} headings @param {Child[][]} rows */
function tablePanel(title, headings, rows) {
  const head = html(
    "tr",
    {},
    html("th", { scope: "row" }, html("h3", {}, title)),
    ...headings.map((it) => html("th", {}, it)),
  );
  const body = rows.map(([name, ...cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      ...cells.map((cell) => html("td", {}, cell)),
    ),
  );
  return html("section", { class: "panel" }, html("table", {}, head, ...body));
}
