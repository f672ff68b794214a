// The index: the player's report, if there is one, and the list of games.

import { remember } from "page/address.js";
import { collection } from "page/archive.js";
import { byId, fill, html } from "page/dom.js";
import { counted, pairingOf } from "page/format.js";
import { advice } from "page/index/advice.js";
import { GameList } from "page/index/games.js";
import { fewThenAll } from "page/index/more.js";
import { overallFigures, resultTables } from "page/index/results.js";

/** The number of faults that are shown before "and N more". */
const FEW_FAULTS = 8;

export class IndexView {
  /** It is built when the index is first shown. @type {GameList | undefined} */
  #list;
  /** The link or button that was pressed last. @type {HTMLElement | undefined} */
  #pressed;
  /** How far the index was scrolled when the reader left it. @type {number | undefined} */
  #scroll;
  /** The last game that was opened since then. @type {GameHeading | undefined} */
  #lastGame;

  constructor() {
    byId("overview").addEventListener("click", ({ target }) => {
      const control = target instanceof Element && target.closest("a, button");
      if (control instanceof HTMLElement) this.#pressed = control;
    });
  }

  open() {
    this.#list ??= build();
    if (!this.#list.element.isConnected) byId("overview").append(this.#list.element);
    this.#list.draw();
    document.title = collection.source;
    remember("");
    // After Back, the browser restores its own scroll position, which must not have the last word.
    requestAnimationFrame(() => this.#returnToPlace());
  }

  /** Call this before another view is shown. */
  leave() {
    this.#scroll = scrollY;
    this.#lastGame = undefined;
    // The browser visits every link of the page when the URL changes, as it does at each move.
    this.#list?.element.remove();
  }

  /** @param {GameHeading} game */
  noteOpened(game) {
    this.#lastGame = game;
  }

  /** Returns to where the reader left, or to the row of the last game if they went on to another. */
  #returnToPlace() {
    const game = this.#lastGame;
    const row = game && this.#list?.rows.get(game);
    byId("overview").querySelector(".game-row[aria-current]")?.removeAttribute("aria-current");
    row?.setAttribute("aria-current", "true");
    if (this.#scroll !== undefined) scrollTo(0, this.#scroll);
    const linked = this.#pressed?.getAttribute("href")?.split("/")[0];
    const target = !game || linked === `#${game.number}` ? this.#pressed : row;
    if (!target?.isConnected) return;
    target.focus({ preventScroll: true });
    const { top, bottom } = target.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) target.scrollIntoView({ block: "center" });
  }
}

function build() {
  const { games, player, source, engine } = collection;
  const list = new GameList();
  const leftOut = player?.left_out.join(" / ");
  const count = `${counted(games.length, "game")}${player ? ` in ${source}` : ""}`;
  const titles = html(
    "div",
    {},
    html("h1", {}, player?.names.join(" / ") ?? source),
    html("p", { class: "muted" }, `${count}, reviewed by ${engine}`),
    leftOut && html("p", { class: "muted" }, `Similar names that are not counted: ${leftOut}`),
  );
  fill(byId("overview"), [
    html("header", {}, titles, player && overallFigures(player)),
    faults(),
    player && advice(player),
    player && resultTables(player, (group) => list.narrow(group)),
  ]);
  return list;
}

/** The parts of the input that could not be read, and the games that have a fault. */
function faults() {
  const items = [
    ...collection.unread.map((problem) => html("p", {}, problem)),
    ...collection.games
      .filter((game) => game.problems.length)
      .map((game) => {
        const link = html(
          "a",
          { href: `#${game.number}` },
          `Game ${game.number}, ${pairingOf(game)}`,
        );
        return html("p", {}, link, `: ${game.problems[0]}`);
      }),
  ];
  return (
    items.length > 0 &&
    html("div", { class: "problems" }, ...fewThenAll(items, FEW_FAULTS, "faults"))
  );
}
