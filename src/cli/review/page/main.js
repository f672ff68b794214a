// The entry point. It shows the game that the URL's fragment names, as in `#3/25` for game 3 after
// 25 plies. If the fragment names no game, it shows the index.

import { byId } from "page/dom.js";
import { GameView } from "page/game.js";
import { drawOverview } from "page/overview.js";

const dataOf = (/** @type {string} */ id) => JSON.parse(byId(id).textContent ?? "");

/** @type {Collection} */
const collection = dataOf("index");
const hasIndex =
  collection.games.length > 1 || collection.player !== null || collection.unread.length > 0;
const gameView = new GameView();
let lastOpened = 0;

/** @param {string} id @param {GameHeading | undefined} game */
function linkTo(id, game) {
  if (game) byId(id).setAttribute("href", `#${game.number}`);
  else byId(id).removeAttribute("href");
}

function route() {
  const { games } = collection;
  const [number, moves] = location.hash.slice(1).split("/").map(Number);
  const index = hasIndex ? games.findIndex((game) => game.number === number) : 0;
  byId("overview").hidden = index >= 0;
  byId("game").hidden = index < 0;
  if (index < 0) {
    if (!byId("overview").firstChild) drawOverview(byId("overview"), collection);
    document.title = collection.source;
    const row = document.querySelector(`.game-row[href="#${lastOpened}"]`);
    if (row instanceof HTMLElement) row.focus({ preventScroll: true });
    return;
  }
  lastOpened = games[index].number;
  linkTo("previous-game", games[index - 1]);
  linkTo("next-game", games[index + 1]);
  gameView.open(games[index], dataOf(`game-${lastOpened}`), moves);
  scrollTo(0, 0);
}

byId("to-index").hidden = !hasIndex;
byId("neighbours").hidden = collection.games.length < 2;
addEventListener("hashchange", route);
route();
