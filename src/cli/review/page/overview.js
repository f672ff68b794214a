// The index page: the player's report, if there is one, and the list of games.

import { button, fill, html } from "page/dom.js";
import {
  capitalised,
  MARKS,
  nameOf,
  openingOf,
  PLURALS,
  percent,
  resultOf,
  SIGNS,
  tagOf,
} from "page/format.js";

/** @typedef {import("page/dom.js").Child} Child */
/** @typedef {(title: string, games: number[]) => void} Narrow */

/** The number of rows or links that are shown before an "and N more" button. */
const FIRST_FEW = 8;

/** @param {HTMLElement} element @param {Collection} all */
export function drawOverview(element, all) {
  const rows = new Map(all.games.map((game) => [game, gameRow(game)]));
  const search = html("input", {
    type: "search",
    placeholder: "Name, opening, event…",
    "aria-label": "Filter the games",
  });
  const status = html("span", { class: "muted", role: "status" });
  /** @type {{ title: string, games: Set<number> } | undefined} */
  let chosen;
  const filter = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    let shown = 0;
    for (const [game, row] of rows) {
      const text = `${row.textContent} ${tagOf(game, "Event")}`.toLowerCase();
      row.hidden =
        !words.every((word) => text.includes(word)) || chosen?.games.has(game.number) === false;
      shown += Number(!row.hidden);
    }
    const clear = () => {
      chosen = undefined;
      filter();
    };
    fill(status, [
      `${shown} of ${rows.size} `,
      chosen && button({ title: "Show all games" }, clear, `${chosen.title} ×`),
    ]);
  };
  search.addEventListener("input", filter);
  /** @type {Narrow} */
  const narrow = (title, games) => {
    chosen = { title, games: new Set(games) };
    filter();
    status.scrollIntoView({ block: "center" });
  };

  const faults = [
    ...all.unread.map((problem) => html("p", {}, problem)),
    ...all.games
      .filter((game) => game.problems.length)
      .map((game) => {
        const name = `Game ${game.number}, ${nameOf(game, "white")} – ${nameOf(game, "black")}`;
        return html("p", {}, html("a", { href: `#${game.number}` }, name), `: ${game.problems[0]}`);
      }),
  ];
  const list = html("div", { class: "games" });
  fill(list, [...rows.values()]);
  const leftOut = all.player?.left_out.join(" / ");
  const count = `${rows.size} ${rows.size === 1 ? "game" : "games"}`;
  fill(element, [
    html("h1", {}, all.player?.names.join(" / ") ?? all.source),
    html("p", { class: "muted" }, `${count} in ${all.source}, reviewed by ${all.engine}`),
    leftOut && html("p", { class: "muted" }, `Similar names that are not counted: ${leftOut}`),
    faults.length > 0 && html("div", { class: "problems" }, ...fewThenAll(faults)),
    all.player && playerReport(all.player, all.games, narrow),
    html(
      "section",
      { class: "panel" },
      html("div", { class: "filter" }, html("h2", {}, "Games"), search, status),
      list,
    ),
  ]);
}

/** @param {HTMLElement[]} items @returns {Child[]} */
function fewThenAll(items) {
  const rest = items.slice(FIRST_FEW);
  const more = button(
    { class: "inline more" },
    () => {
      more.replaceWith(...rest);
      (rest[0].querySelector("a") ?? rest[0]).focus();
    },
    `and ${rest.length} more`,
  );
  return [...items.slice(0, FIRST_FEW), rest.length > 0 && more];
}

/** @param {Counts} counts */
function markCounts(counts) {
  return MARKS.map((mark) =>
    html(
      "span",
      { class: `count ${counts[mark] ? mark : "muted"}`, title: PLURALS[mark] },
      `${counts[mark]} ${SIGNS[mark]}`,
    ),
  );
}

/** @param {GameHeading} game */
function gameRow(game) {
  const side = (/** @type {Color} */ color) =>
    html(
      "span",
      { class: "side-row" },
      html("span", { class: `disc ${color}`, role: "img", "aria-label": color }),
      html(game.player === color ? "b" : "span", { class: "name" }, `${nameOf(game, color)} `),
      html("span", { class: "accuracy", title: "Accuracy" }, percent(game.accuracy[color])),
      ...markCounts(game.counts[color]),
    );
  const occasion = [
    game.problems.length && "⚠ has a fault",
    tagOf(game, "Event"),
    tagOf(game, "Date"),
  ];
  return html(
    "a",
    { href: `#${game.number}`, class: "game-row" },
    html("span", { class: "muted" }, String(game.number)),
    html("span", {}, side("white"), side("black")),
    html("b", {}, resultOf(game)),
    html(
      "span",
      { class: "about" },
      html("span", {}, openingOf(game)),
      html("small", {}, occasion.filter(Boolean).join(" · ")),
    ),
  );
}

/** @param {string} title @param {string[]} headings @param {Child[][]} rows */
function tablePanel(title, headings, rows) {
  const head = html("tr", {}, html("td"), ...headings.map((heading) => html("th", {}, heading)));
  const body = rows.map(([name, ...cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      ...cells.map((cell) => html("td", {}, cell)),
    ),
  );
  const table = html("div", { class: "scroller" }, html("table", {}, head, ...body));
  return html("section", { class: "panel" }, html("h2", {}, title), table);
}

/** @param {PlayerReport} player @param {GameHeading[]} games @param {Narrow} narrow */
function playerReport(player, games, narrow) {
  const headings = ["Games", "W–D–L", "Score", "Accuracy"];
  const row = (
    /** @type {string} */ title,
    /** @type {Results} */ it,
    /** @type {Color | undefined} */ color = undefined,
  ) => {
    const decided = it.wins + it.draws + it.losses;
    const disc =
      color && html("span", { class: `disc ${color}`, role: "img", "aria-label": `with ${color}` });
    return [
      button(
        { class: "inline", title: "List these games" },
        () => narrow(title, it.games),
        disc,
        title,
      ),
      String(it.games.length),
      `${it.wins}–${it.draws}–${it.losses}`,
      decided ? `${Math.round((100 * (it.wins + it.draws / 2)) / decided)}%` : "–",
      percent(it.accuracy),
    ];
  };
  const colors = player.by_color.map((it) => row(`With ${capitalised(it.color)}`, it, it.color));
  const openings = player.by_opening.map((it) => row(it.name ?? "No named opening", it, it.color));
  const phases = player.by_phase.map((it) => [
    capitalised(it.phase),
    String(it.moves),
    percent(it.accuracy),
    ...MARKS.map((mark) => String(it.counts[mark])),
  ]);
  return html(
    "div",
    { class: "report" },
    tablePanel("Results", headings, [row("All games", player.overall), ...colors]),
    tablePanel("By phase", ["Moves", "Accuracy", ...MARKS.map((mark) => SIGNS[mark])], phases),
    tablePanel("By opening", headings, openings),
    recurring(player, new Map(games.map((game) => [game.number, game]))),
  );
}

/** @param {PlayerReport} player @param {Map<number, GameHeading>} games */
function recurring({ themes, repeated }, games) {
  const entry = (/** @type {string} */ title, /** @type {MoveAddress[]} */ moves) => {
    const links = moves.map(({ game, index, move }) =>
      html(
        "a",
        { class: "inline", href: `#${game}/${index + 1}` },
        move,
        html("small", {}, ` game ${game}`),
      ),
    );
    const heading = html(
      "h3",
      {},
      title,
      html("span", { class: "muted" }, ` ${moves.length} times`),
    );
    return html("div", { class: "habit" }, heading, ...fewThenAll(links));
  };
  const entries = [
    ...themes.map(({ theme, moves }) => entry(theme, moves)),
    ...repeated.map((moves) => {
      const opening = games.get(moves[0].game)?.opening?.name.split(":")[0];
      return entry(`${moves[0].move} in the same position${opening ? ` (${opening})` : ""}`, moves);
    }),
  ];
  const none = !entries.length && html("p", {}, "No kind of mistake occurs twice.");
  return html(
    "section",
    { class: "panel" },
    html("h2", {}, "Mistakes that recur"),
    html("div", { class: "scroller" }, ...entries, none),
  );
}
