// Shows how a practice session is going: a strip of its positions, and the summary at its end.

import { bodyOf, headings } from "page/archive.js";
import { button, html, icon } from "page/dom.js";
import { counted, pairingOf, signOf } from "page/format.js";
import { startPractice } from "page/practice/session.js";

/** @typedef {import("page/practice/session.js").Session} Session */

const WORDS = {
  found: "Found at once",
  helped: "Found with help",
  shown: "Answer shown",
  tried: "Not solved",
  open: "Not tried",
};

/** The strip shows at most this many positions round the current one. */
const STRIP_LENGTH = 40;

/** @param {Session} session @param {(at: number) => void} moveTo */
export function progressStrip({ outcomes, at }, moveTo) {
  const first = Math.floor(Math.min(at, outcomes.length - 1) / STRIP_LENGTH) * STRIP_LENGTH;
  return outcomes.slice(first, first + STRIP_LENGTH).map((outcome, offset) => {
    const index = first + offset;
    const label = `Position ${index + 1}: ${WORDS[outcome]}`;
    const attributes = { class: outcome, "aria-label": label, title: label, tabindex: -1 };
    return button({ ...attributes, "aria-current": String(index === at) }, () => moveTo(index));
  });
}

/** It names no answer, so that the positions can be tried again. @param {Session} session @param {(at: number) => void} moveTo */
export function summary({ tasks, outcomes, origin }, moveTo) {
  const missed = tasks.filter((_, at) => outcomes[at] !== "found");
  const helped = outcomes.filter((outcome) => outcome === "helped").length;
  const found = tasks.length - missed.length;
  const hasSeveralGames = tasks.some(({ game }) => game !== tasks[0].game);
  const rows = tasks.map(({ game, index }, at) => {
    const move = bodyOf(game).moves[index];
    const label = `${Math.ceil(move.ply / 2)}${move.ply % 2 ? "." : "…"} ${move.san}${signOf(move)}`;
    return button(
      { class: "outcome", title: "Try this position again" },
      () => moveTo(at),
      html("span", { class: `dot ${outcomes[at]}` }),
      html("b", {}, label),
      html(
        "small",
        {},
        hasSeveralGames && pairingOf(/** @type {GameHeading} */ (headings.get(game))),
      ),
      html("span", {}, WORDS[outcomes[at]]),
    );
  });
  const again = `Practise the other ${missed.length > 1 ? `${missed.length} ` : ""}again`;
  return [
    html("span", { class: "badge best" }, icon("flag")),
    html("h2", {}, `You found ${found} of ${counted(tasks.length, "move")} at the first try`),
    helped > 0 &&
      html("p", { class: "muted" }, `You found ${helped} more with a hint or another try.`),
    html(
      "div",
      { class: "actions" },
      missed.length > 0 &&
        button(
          { class: "primary" },
          () => startPractice(missed, origin),
          found ? again : "Practise again",
        ),
      html("a", { class: "button", href: `#${origin}` }, origin ? "Back to the game" : "All games"),
    ),
    html("div", { class: "outcomes" }, ...rows),
  ];
}
