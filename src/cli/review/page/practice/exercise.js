// One position of a practice session: what the reader has tried, and what the board may show.

import { bodyOf, headings } from "page/archive.js";
import { lessonFigures, moveArrow, shapeFigures } from "page/board/overlay.js";
import { endsOf } from "page/chess/position.js";
import { mainLine } from "page/chess/tree.js";
import { capitalised, opposite, themeName } from "page/format.js";

/** @typedef {import("page/chess/tree.js").Step} Step */
/** @typedef {{ text: string, figures: import("page/board/overlay.js").Figure[] }} Hint */

/** @param {Attempt} attempt */
export function isGood({ judgement }) {
  return judgement === "best" || judgement === "good" || judgement === "book";
}

export class Exercise {
  /** The move that the reader played last, while it is on show. @type {Attempt | undefined} */
  attempt;
  /** Whether the reader has found a good move or asked for it. Nothing may give it away before. */
  isAnswered = false;
  hintsTaken = 0;

  /** @param {import("page/practice/session.js").Task} task */
  constructor({ game, index }) {
    const steps = mainLine(bodyOf(game));
    this.game = /** @type {GameHeading} */ (headings.get(game));
    /** The number of half-moves up to and with the marked one. */
    this.plies = index + 1;
    this.start = steps[index];
    this.marked = steps[index + 1];
    this.review = /** @type {JudgedMove} */ (this.marked.review);
    this.moves = this.review.attempts ?? [];
    this.best = { san: this.review.best, uci: this.review.best_uci };
    /** The step on the board. */
    this.shown = this.start;
  }

  /** Whether the board waits for a move. */
  get isAsking() {
    return !this.isAnswered && !this.attempt;
  }

  /** @param {Attempt} attempt */
  play(attempt) {
    this.attempt = attempt;
    this.isAnswered = isGood(attempt);
    const isBest = attempt.uci === this.best.uci;
    this.shown = (isBest && this.marked.better[0]) || this.start.after(attempt);
  }

  takeBack() {
    this.attempt = undefined;
    this.shown = this.start;
  }

  reveal() {
    this.attempt = undefined;
    this.isAnswered = true;
    this.shown = this.marked.better[0] ?? this.start.after(this.best);
  }

  /** Steps through the lines of an answered position. It stays within them. @param {1 | -1} direction */
  step(direction) {
    const { shown, start, marked } = this;
    if (direction < 0) this.shown = shown === start ? start : (shown.parent ?? start);
    else if (shown === start) this.shown = marked.better[0] ?? start;
    else this.shown = (shown === marked ? marked.refutation[0] : shown.next) ?? shown;
  }

  /** The hints, from the vaguest to the plainest. @returns {Hint[]} */
  get hints() {
    const { threat, drawing, themes } = this.review;
    /** @type {Hint[]} */
    const hints = [];
    if (threat) {
      const text = `${capitalised(opposite(this.marked.mover))} threatens ${threat.san}.`;
      hints.push({ text, figures: shapeFigures(threat.shapes, "threat") });
    } else if (drawing?.line === "line" && themes?.length) {
      hints.push({ text: `The theme: ${themeName(themes[0]).toLowerCase()}.`, figures: [] });
    }
    const { from } = endsOf(this.best);
    return [...hints, { text: `Move the piece on ${from}.`, figures: [{ style: "better", from }] }];
  }

  /** @returns {import("page/board/board.js").Scene} */
  get scene() {
    const { attempt, shown, start, marked, review } = this;
    const isAttemptShown = attempt && shown.parent === start && shown.move?.uci === attempt.uci;
    const verdict = isAttemptShown ? attempt.judgement : undefined;
    const figures = [];
    if (shown === start) figures.push(moveArrow(review, "played"));
    if (this.isAsking)
      figures.push(...this.hints.slice(0, this.hintsTaken).flatMap((it) => it.figures));
    else if (!this.isAnswered && attempt?.reply) figures.push(moveArrow(attempt.reply, "threat"));
    else if (this.isAnswered && shown.anchor === marked) figures.push(...lessonFigures(shown));
    return { step: shown, bottom: marked.mover, figures, verdict };
  }
}
