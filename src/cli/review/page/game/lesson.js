// The parts of a card that explain a move. The game view and practice both use them.

import { button, html, icon } from "page/dom.js";
import { badge, ownMark, ownSigns, ratingOf, themeName } from "page/format.js";

/** @typedef {import("page/chess/tree.js").Step} Step */
/** @typedef {import("page/dom.js").Child} Child */
/** @typedef {(step: Step) => void} Go */

/**
 * The top of a card. Its height is the same whatever it says.
 * @param {import("page/format.js").Verdict | Element} emblem a verdict stands for its badge
 * @param {string} title @param {string} subtitle @param {Child[]} values
 */
export function cardHeading(emblem, title, subtitle, ...values) {
  return html(
    "div",
    { class: "heading" },
    typeof emblem === "string" ? badge(emblem) : emblem,
    html("h2", {}, title),
    html("small", {}, subtitle),
    html("span", { class: "values" }, ...values),
  );
}

/** An icon on a grey disc, for a heading that has no verdict. @param {string} name */
export function emblem(name) {
  return html("span", { class: "badge" }, icon(name));
}

/** A button for a move inside a line of text. @param {Step} step @param {boolean} isFirst @param {Go} go */
export function inlineMove(step, isFirst, go) {
  const text = isFirst || step.mover === "white" ? step.label : step.move?.san;
  const signs = step.move && `${ownMark(step.move)} ${ownSigns(step.move)}`.trimEnd();
  return button({ class: "inline", tabindex: isFirst ? 0 : -1 }, () => go(step), text, signs);
}

/** A named line whose moves can be clicked. @param {string} name @param {Step[]} steps @param {Step} current @param {Go} go */
export function lineRow(name, steps, current, go) {
  if (!steps.length) return null;
  const moves = html("div");
  steps.forEach((step, index) => {
    const move = moves.appendChild(inlineMove(step, index === 0, go));
    if (step === current) move.setAttribute("aria-current", "true");
  });
  return html("div", { class: "line", "data-line": name }, html("b", {}, name), moves);
}

/** The themes of a marked move, and its two lines. @param {Step} marked @param {Step} current @param {Go} go */
export function lessonRows(marked, current, go) {
  const { tactic, review } = marked;
  const themes = (review?.themes ?? []).map((it) =>
    html("span", { class: "theme" }, themeName(it)),
  );
  const show =
    tactic &&
    tactic !== marked &&
    button({ class: "inline show-tactic" }, () => go(tactic), icon("eye"), "Show it on the board");
  return [
    themes.length > 0 && html("div", { class: "themes" }, ...themes, show),
    lineRow("Better", marked.better, current, go),
    lineRow("Refutation", marked.refutation, current, go),
  ];
}

/** Says how hard the best move was to find. @param {GameHeading} game @param {Step} marked */
export function findabilityNote(game, marked) {
  const share = marked.review?.findability;
  if (share === undefined) return null;
  const players = `players rated ${ratingOf(game, marked.mover)}`;
  const percent = Math.min(99, Math.round(100 * share));
  const text = `${percent ? `About ${percent}%` : "Under 1%"} of ${players} would find the best move.`;
  const meter = html("span", { class: "meter", style: `--share: ${share}` });
  return html("p", { class: "findability" }, meter, text);
}

/** A link to the position on Lichess's analysis board. @param {Step} step @param {Color} bottom */
export function lichessLink({ position }, bottom) {
  const variant = position.isChess960 ? "chess960" : "standard";
  const fen = position.fen.replaceAll(" ", "_");
  const attributes = {
    class: "lichess",
    href: `https://lichess.org/analysis/${variant}/${fen}?color=${bottom}`,
    target: "_blank",
    rel: "noreferrer",
    title: "Open this position on Lichess's analysis board",
  };
  return html("a", attributes, "Lichess", icon("outside"));
}
