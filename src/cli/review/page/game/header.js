// The top of the game view: the game's title, its faults, and the links to other games.

import { hasIndex } from "page/archive.js";
import { byId, fill, html } from "page/dom.js";
import { dateOf, openingOf, pairingOf, resultOf, tagOf } from "page/format.js";
import { gamesAround } from "page/index/listing.js";

/** @param {GameHeading} game */
export function showHeader(game) {
  document.title = pairingOf(game);
  fill(byId("title"), [document.title, " ", html("span", { class: "muted" }, resultOf(game))]);
  const facts = [openingOf(game), tagOf(game, "Event"), dateOf(game)];
  byId("subtitle").textContent = facts.filter(Boolean).join(" · ");
  const problems = game.problems.map((it) => html("p", {}, `Game ${game.number}, ${it}`));
  fill(byId("problems"), problems);
  byId("problems").hidden = problems.length === 0;

  const games = gamesAround(game);
  const place = games.indexOf(game);
  byId("to-index").hidden = !hasIndex;
  byId("neighbours").hidden = games.length < 2;
  byId("game-count").textContent = `${place + 1} of ${games.length}`;
  linkTo("previous-game", games[place - 1]);
  linkTo("next-game", games[place + 1]);
}

/** @param {string} id @param {GameHeading | undefined} game */
function linkTo(id, game) {
  if (game) byId(id).setAttribute("href", `#${game.number}`);
  else byId(id).removeAttribute("href");
}
