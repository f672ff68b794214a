// The card of a practice position: the question, the verdict on a wrong move, or the answer.

import { pieceImage } from "page/board/pieces.js";
import { letterOf } from "page/chess/position.js";
import { html } from "page/dom.js";
import { capitalised, evaluation, evaluationChip, MARKS, VERDICTS } from "page/format.js";
import { cardHeading, findabilityNote, lessonRows, lichessLink } from "page/game/lesson.js";

/** @typedef {import("page/practice/exercise.js").Exercise} Exercise */
/** @typedef {import("page/game/lesson.js").Go} Go */

/** @param {Exercise} exercise @param {Go} go */
export function exerciseCard(exercise, go) {
  if (exercise.isAnswered) return answer(exercise, go);
  const { attempt, game, marked } = exercise;
  const hints = exercise.hints.slice(0, exercise.hintsTaken);
  return [
    ...(attempt ? setback(exercise, attempt) : question(exercise)),
    ...hints.map(({ text }) => html("p", { class: "hint" }, html("b", {}, "Hint "), text)),
    findabilityNote(game, marked),
  ];
}

/** @param {Exercise} exercise */
function question({ marked, review }) {
  const side = capitalised(marked.mover);
  const king = html("span", { class: "king" }, pieceImage(letterOf("k", marked.mover)));
  const played = `The game went ${marked.label}, which is ${VERDICTS[review.judgement].phrase}.`;
  return [
    cardHeading(king, `Find a better move for ${side}`, `Move ${marked.moveNumber}`),
    html("p", { class: "reason" }, played),
  ];
}

/** @param {Exercise} exercise @param {Attempt} attempt @param {string} subtitle */
function attemptHeading({ start }, attempt, subtitle) {
  const title = `${start.after(attempt).label} is ${VERDICTS[attempt.judgement].phrase}`;
  return cardHeading(attempt.judgement, title, subtitle, evaluationChip(attempt.eval));
}

/**
 * The verdict on a move that is not good enough. The game's move does not get its reason here,
 * because a reason may name the better move.
 * @param {Exercise} exercise @param {Attempt} attempt
 */
function setback(exercise, attempt) {
  const { review } = exercise;
  const gravity = (/** @type {Judgement} */ it) => MARKS.indexOf(/** @type {Mark} */ (it));
  let comparison = "There is something better";
  if (attempt.uci === review.uci) comparison = "That was played in the game";
  else if (gravity(attempt.judgement) < gravity(review.judgement))
    comparison = "Better than the game, but not the best";
  return [
    attemptHeading(exercise, attempt, comparison),
    html("p", { class: "reason" }, consequence(attempt)),
  ];
}

/** @param {Attempt} attempt */
function consequence({ reply, stalemate, eval: value }) {
  if (stalemate) return "That is stalemate.";
  if (reply) return `It is met by ${reply.san}.`;
  // A search reports no reply when it already sees the position as drawn.
  return evaluation(value) === "0.0" ? "It allows a draw." : "Look for a stronger move.";
}

/** @param {Exercise} exercise @param {Go} go */
function answer(exercise, go) {
  const { attempt, best, game, marked, review, shown, start } = exercise;
  const remark =
    attempt?.uci === best.uci ? "Well found" : `That will do. The engine prefers ${best.san}`;
  const heading = attempt
    ? attemptHeading(exercise, attempt, remark)
    : cardHeading(
        "best",
        `${start.after(best).label} is the best move`,
        "The answer",
        evaluationChip(review.best_eval),
      );
  const played = html("b", { class: review.judgement }, marked.signedLabel);
  const inGame = `#${game.number}/${exercise.plies}`;
  return [
    heading,
    html("p", { class: "reason" }, "The game went ", played, html("br"), review.reason),
    ...lessonRows(marked, shown, go),
    findabilityNote(game, marked),
    html(
      "div",
      { class: "actions" },
      html("a", { href: inGame }, "See it in the game"),
      lichessLink(shown, marked.mover),
    ),
  ];
}
