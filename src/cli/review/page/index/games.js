// The list of games, with its filter and its sortable columns.

import { remember, settings } from "page/address.js";
import { bodyOf, collection } from "page/archive.js";
import { button, fill, html } from "page/dom.js";
import {
  dateOf,
  disc,
  MARKS,
  nameOf,
  openingOf,
  percent,
  ratingOf,
  resultOf,
  tagOf,
  VERDICTS,
} from "page/format.js";
import { listedGames, markCount, sorting } from "page/index/listing.js";
import { startPractice } from "page/practice/session.js";

/** Each column's name, heading and description. */
const COLUMNS = [
  ["number", "#", "the order of the file"],
  ["white", "White", "White's name"],
  ["white-accuracy", "Acc.", "White's accuracy"],
  ["black", "Black", "Black's name"],
  ["black-accuracy", "Acc.", "Black's accuracy"],
  ["result", "Result", "result"],
  ...MARKS.map((mark) => [mark, VERDICTS[mark].sign, VERDICTS[mark].plural.toLowerCase()]),
  ["opening", "Opening", "opening"],
  ["date", "Date", "date"],
];

export class GameList {
  /** Each game's row, which is a link to it. */
  rows = new Map(collection.games.map((game) => [game, gameRow(game)]));
  #search = html("input", {
    type: "search",
    placeholder: "Name, opening, event, 1-0…",
    "aria-label": "Filter the games",
  });
  #status = html("span", { class: "muted", role: "status" });
  #headings = new Map(COLUMNS.map((column) => [column[0], this.#heading(column)]));
  #list = html("div", { class: "games", style: `--rows: ${this.rows.size}` });
  #practise = button({}, practiseListed, "Practise the mistakes of these games");
  /** The settings for which the list was last drawn. @type {string | undefined} */ #drawn;

  element = html(
    "section",
    { class: "panel game-list" },
    html(
      "div",
      { class: "filter" },
      html("h2", {}, "Games"),
      this.#search,
      this.#status,
      this.#practise,
    ),
    html("div", { class: "columns" }, ...this.#headings.values()),
    this.#list,
  );

  constructor() {
    this.#search.addEventListener("input", () => this.#set("filter", this.#search.value));
  }

  /** Lists only the games of a row of the player's report. @param {string} group empty for all games */
  narrow(group) {
    this.#set("group", group);
    this.element.scrollIntoView();
  }

  /** Brings the list up to date with the settings in the URL. */
  draw() {
    if (this.#drawn === settings.toString()) return;
    this.#drawn = settings.toString();
    const [games, group] = [listedGames(), settings.get("group")];
    const filter = settings.get("filter") ?? "";
    if (this.#search.value !== filter) this.#search.value = filter;
    const none = !games.length && html("p", { class: "muted" }, "No game fits.");
    fill(this.#list, [...games.map((game) => this.rows.get(game)), none]);
    fill(this.#status, [
      `${games.length} of ${this.rows.size} `,
      group &&
        button(
          { class: "tag", title: "Show all games" },
          () => this.#set("group", ""),
          `${group} ×`,
        ),
    ]);
    this.#practise.hidden = !games.some(hasOwnErrors);
    const { column, isDescending } = sorting();
    for (const [name, heading] of this.#headings) {
      heading.setAttribute("aria-pressed", String(name === column));
      heading.classList.toggle("descending", name === column && isDescending);
    }
  }

  /** @param {string} name @param {string} value */
  #set(name, value) {
    if (value) settings.set(name, value);
    else settings.delete(name);
    remember();
    this.draw();
  }

  /** @param {string[]} column */
  #heading([name, text, description]) {
    const sort = () => {
      const { column, isDescending } = sorting();
      // The games with the most marks are the ones to look at, so those columns start descending.
      const descends = column === name ? !isDescending : MARKS.some((mark) => mark === name);
      this.#set("sort", descends ? `-${name}` : name);
    };
    const label = `Sort by ${description}`;
    return button({ "data-column": name, title: label, "aria-label": label }, sort, text);
  }
}

/** Whether `--player` made a mistake or a blunder in a game. @param {GameHeading} game */
function hasOwnErrors(game) {
  return game.player && markCount(game, "mistake") + markCount(game, "blunder") > 0;
}

function practiseListed() {
  const tasks = listedGames()
    .filter(hasOwnErrors)
    .flatMap((game) =>
      bodyOf(game.number).moves.flatMap(({ ply, judgement }, index) => {
        const isOwn = (ply % 2 === 1) === (game.player === "white");
        const isError = judgement === "mistake" || judgement === "blunder";
        return isOwn && isError ? [{ game: game.number, index }] : [];
      }),
    );
  startPractice(tasks);
}

/** How the game ended for `--player`. @param {GameHeading} game */
function fortuneOf({ player, result }) {
  if (!player || !["1-0", "0-1"].includes(result)) return "";
  return (result === "1-0") === (player === "white") ? "won" : "lost";
}

/** @param {GameHeading} game */
function gameRow(game) {
  const cell = (
    /** @type {string} */ column,
    /** @type {import("page/dom.js").Child[]} */ ...content
  ) => html("span", { "data-column": column }, ...content);
  const side = (/** @type {Color} */ color) => {
    const tag = game.player === color ? "b" : "span";
    const rating = html("small", {}, ` ${ratingOf(game, color)}`);
    return [
      cell(color, disc(color), html(tag, {}, nameOf(game, color)), rating),
      cell(`${color}-accuracy`, html(tag, {}, percent(game.accuracy[color]))),
    ];
  };
  const marks = MARKS.map((mark) => {
    const count = markCount(game, mark);
    const attributes = {
      class: count ? mark : "muted",
      title: `${VERDICTS[mark].plural}: White ${game.counts.white[mark]}, Black ${game.counts.black[mark]}`,
      "data-sign": VERDICTS[mark].sign,
    };
    return cell(mark, html("span", attributes, String(count)));
  });
  const fault = game.problems.length > 0 && html("span", { title: "This game has a fault" }, "⚠ ");
  return html(
    "a",
    { href: `#${game.number}`, class: "game-row" },
    cell("number", String(game.number)),
    ...side("white"),
    ...side("black"),
    cell("result", html("b", { class: fortuneOf(game) }, resultOf(game))),
    ...marks,
    cell("opening", fault, openingOf(game), html("small", {}, tagOf(game, "Event"))),
    cell("date", dateOf(game)),
  );
}
