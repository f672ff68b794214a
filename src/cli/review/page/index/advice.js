// "What to work on" in the player's report: the costliest themes, time trouble, won positions that
// slipped away, the worst games, and mistakes that were repeated.

import { headings } from "page/archive.js";
import { button, html } from "page/dom.js";
import { counted, evaluation, nameOf, opposite, percent, themeName } from "page/format.js";
import { fewThenAll } from "page/index/more.js";
import { startPractice } from "page/practice/session.js";

/** @typedef {import("page/dom.js").Child} Child */

/** The number of themes, and of links in each entry, that are shown before "and N more". */
const FEW = { themes: 3, links: 4 };

/** @param {PlayerReport} player */
export function advice(player) {
  const themes = player.themes.map((theme) => themeEntry(theme, player.themes[0].points));
  const none = !themes.length && html("p", { class: "muted" }, "No kind of mistake stands out.");
  const habits = [timeTrouble(player), conversion(player), worstGames(player), repeated(player)];
  return html(
    "div",
    { class: "advice" },
    html(
      "section",
      { class: "panel" },
      html("h2", {}, "What to work on"),
      ...fewThenAll(themes, FEW.themes, "themes"),
      none,
    ),
    habits.some(Boolean) &&
      html("section", { class: "panel" }, html("h2", {}, "Habits"), ...habits),
  );
}

/** A link to a move. It names the opponent, unless `note` says something else. @param {MoveAddress} address @param {string} [note] */
function moveLink({ game, index, move }, note) {
  const heading = headings.get(game);
  const opponent = heading?.player ? `, against ${nameOf(heading, opposite(heading.player))}` : "";
  const attributes = {
    class: "tag",
    href: `#${game}/${index + 1}`,
    title: `Game ${game}${opponent}`,
  };
  return html("a", attributes, move, html("small", {}, ` ${note ?? `game ${game}`}`));
}

/**
 * @param {string} title
 * @param {{ links: HTMLElement[], practice: MoveAddress[] }} moves
 * @param {Child[]} text
 */
function entry(title, { links, practice }, ...text) {
  const attributes = { class: "practise", "aria-label": `Practise: ${title}` };
  return html(
    "div",
    { class: "habit" },
    html("h3", {}, title),
    practice.length > 0 && button(attributes, () => startPractice(practice), "Practise"),
    ...text,
    html("div", { class: "links" }, ...fewThenAll(links, FEW.links, "moves")),
  );
}

/** @param {MoveAddress[]} moves */
function linkedAndPractised(moves) {
  return { links: moves.map((move) => moveLink(move)), practice: moves };
}

/** @param {PlayerReport["themes"][number]} theme @param {number} most the points of the costliest theme */
function themeEntry({ theme, advice, points, moves }, most) {
  const meter = html("span", { class: "meter", style: `--share: ${points / most || 0}` });
  const cost = `${counted(moves.length, "move")}, which cost ${points.toFixed(1)} points`;
  const title = "The expected points that these moves lost. A win is one point.";
  return entry(
    themeName(theme),
    linkedAndPractised(moves),
    html("p", { class: "cost", title }, meter, cost),
    html("p", {}, advice),
  );
}

/** @param {PlayerReport} player */
function timeTrouble({ time_trouble }) {
  if (!time_trouble?.short.moves) return null;
  const { short, otherwise, marked } = time_trouble;
  const rate = (/** @type {MoveCount} */ { errors, moves }) =>
    `${Math.round((100 * errors) / moves)}%`;
  const usual = otherwise.moves ? `, against ${rate(otherwise)} with more time` : "";
  const text = `Mistakes and blunders when short of time: ${short.errors} in ${counted(short.moves, "move")}. That is ${rate(short)}${usual}.`;
  return entry("Time trouble", linkedAndPractised(marked), html("p", {}, text));
}

/** @param {PlayerReport} player */
function conversion({ conversion: { won, slips } }) {
  if (!won) return null;
  const links = slips.map((slip) =>
    moveLink(
      slip,
      `game ${slip.game}, ${slip.on_time ? "still" : "from"} ${evaluation(slip.best_eval)}`,
    ),
  );
  const text = `Won ${won - slips.length} of ${counted(won, "game")} with a winning position.`;
  const where = slips.length ? " The win slipped away here:" : "";
  const practice = slips.filter((slip) => !slip.on_time);
  return entry("Winning won positions", { links, practice }, html("p", {}, text + where));
}

/** @param {PlayerReport} player */
function worstGames({ worst_games }) {
  if (!worst_games.length) return null;
  const links = worst_games.map((it) => moveLink(it, `game ${it.game}, ${percent(it.accuracy)}`));
  const text = "The games with the lowest accuracy, each at its costliest move:";
  return entry("Games to go over", { links, practice: worst_games }, html("p", {}, text));
}

/** @param {PlayerReport} player */
function repeated({ repeated }) {
  if (!repeated.length) return null;
  const text = "These moves were played in the same position of several games:";
  return entry("The same mistake again", linkedAndPractised(repeated.flat()), html("p", {}, text));
}
