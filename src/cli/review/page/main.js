// The entry point. It shows the view that the URL names: a game, a practice session or the index.

import { readAddress } from "page/address.js";
import { collection, hasIndex, headings } from "page/archive.js";
import { byId } from "page/dom.js";
import { GameView } from "page/game/view.js";
import { IndexView } from "page/index/view.js";
import { Session } from "page/practice/session.js";
import { PracticeView } from "page/practice/view.js";

const views = { overview: new IndexView(), game: new GameView(), practice: new PracticeView() };

/** @type {keyof typeof views | undefined} */
let shown;

/** @template {keyof typeof views} Name @param {Name} name */
function show(name) {
  if (shown === "overview" && name !== shown) views.overview.leave();
  shown = name;
  for (const id of Object.keys(views)) byId(id).hidden = id !== name;
  return views[name];
}

function route() {
  const path = readAddress();
  const session = Session.fromPath(path);
  const [number, ply, sideStep] = path.map(Number);
  const game = hasIndex ? headings.get(number) : collection.games[0];
  if (session) {
    show("practice").open(session);
  } else if (game) {
    show("game").open(game, ply, sideStep);
    views.overview.noteOpened(game);
  } else {
    show("overview").open();
  }
}

// Only the view that is shown gets the keys, so none of a game's shortcuts works during practice.
addEventListener("keydown", (event) => {
  const isBrowserShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (event.defaultPrevented || isBrowserShortcut) return;
  if (shown === "game" || shown === "practice") views[shown].press(event);
});
addEventListener("hashchange", route);
route();
