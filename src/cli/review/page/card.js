// The card beside the board, which gives the verdict on the current move and explains it.

import { button, html } from "page/dom.js";
import { clockTime, evaluationChip, ownMark, SIGNS, timeSpent, VERDICTS } from "page/format.js";
import { inlineMove } from "page/moves.js";

/** @typedef {import("page/tree.js").Step} Step */
/** @typedef {import("page/dom.js").Child} Child */
/** @typedef {{ go: (step: Step) => void, retry: (step: Step) => void }} CardActions */

/** @param {string} label @param {Judgement} judgement @param {Child[]} values */
export function verdictHeading(label, judgement, ...values) {
  const badge = SIGNS[judgement] && html("span", { class: `badge ${judgement}` }, SIGNS[judgement]);
  const title = html("h2", {}, badge, `${label} is ${VERDICTS[judgement]}`);
  return html("div", { class: "heading" }, title, html("span", { class: "values" }, ...values));
}

/** The card for a main-line move. It stays the same inside that move's variations. @param {Step} step @param {CardActions} actions */
export function moveCard(step, { go, retry }) {
  const { anchor } = step;
  const review = /** @type {JudgedMove} */ (anchor.review);
  const line = (/** @type {string} */ name, /** @type {Step[]} */ steps) => {
    const moves = steps.map((inner, index) => inlineMove(inner, index === 0, go));
    moves[steps.indexOf(step)]?.setAttribute("aria-current", "true");
    return (
      steps.length > 0 &&
      html(
        "div",
        { class: "line", "data-line": name },
        html("b", {}, name),
        html("div", {}, ...moves),
      )
    );
  };
  const isPlain = review.judgement === "good" && review.san !== "--";
  const isOwnMarkOther = ownMark(review) && ownMark(review) !== SIGNS[review.judgement];
  const remarks = [
    review.spent !== undefined && `Took ${timeSpent(review.spent)}.`,
    review.reason && review.clock !== undefined && `${clockTime(review.clock)} left.`,
    isOwnMarkOther && `The game's own mark is ${ownMark(review)}`,
  ];
  const values = review.reason ? [evaluationChip(review.best_eval), "→"] : [];
  return [
    review.san === "--"
      ? html("h2", {}, `${anchor.label} passes the turn`)
      : verdictHeading(anchor.label, review.judgement, ...values, evaluationChip(review.eval)),
    review.reason && html("p", { class: "reason" }, review.reason),
    isPlain && html("p", {}, `The engine prefers ${review.best}.`),
    line("Better", anchor.better),
    line("Refutation", anchor.refutation),
    html(
      "div",
      { class: "actions" },
      review.reason && button({ class: "primary" }, () => retry(anchor), "Try it again"),
      step !== anchor && button({}, () => go(anchor), "Back to the game"),
      html("small", {}, remarks.filter(Boolean).join(" ")),
    ),
  ];
}

/** The card before the first move. @param {Step[]} steps @param {CardActions} actions */
export function startCard(steps, { retry }) {
  const practise = (/** @type {Color} */ color, /** @type {string} */ name) => {
    const mistakes = steps.filter((step) => step.review?.reason && step.mover === color);
    const label = `Practise ${name}'s mistakes (${mistakes.length})`;
    return mistakes.length > 0 && button({ class: "primary" }, () => retry(mistakes[0]), label);
  };
  const advice = steps.some((step) => step.review?.reason)
    ? "Step through the game, or look for the better moves yourself before you are told."
    : "No move of this game is marked as a mistake.";
  return [
    html("h2", {}, "Starting position"),
    html("p", {}, steps.length > 1 ? advice : "This game has no move that could be reviewed."),
    html("div", { class: "actions" }, practise("white", "White"), practise("black", "Black")),
  ];
}
