// The "try it again" mode. It shows the position before a mistake, and judges the move that the
// reader plays there.

import { verdictHeading } from "page/card.js";
import { button, html } from "page/dom.js";
import { capitalised, evaluationChip, SIGNS } from "page/format.js";
import { endsOf } from "page/tree.js";

/** @typedef {import("page/tree.js").Step} Step */
/** @typedef {import("page/board.js").Scene} Scene */

/**
 * @typedef {object} RetryActions
 * @property {() => void} redraw
 * @property {(step: Step) => void} go
 * @property {(() => void) | undefined} next goes on to this side's next mistake, if there is one
 */

export class Retry {
  /** @type {Attempt | undefined} */ attempt;
  #isHinted = false;

  /** @param {Step} mistake @param {RetryActions} actions */
  constructor(mistake, actions) {
    this.mistake = mistake;
    this.actions = actions;
    this.review = /** @type {JudgedMove} */ (mistake.review);
    this.start = /** @type {Step} */ (mistake.parent);
    this.moves = this.review.attempts ?? [];
  }

  /** @param {Attempt | undefined} attempt the move to show, or undefined to ask again */
  play(attempt) {
    this.attempt = attempt;
    this.actions.redraw();
  }

  /** @returns {Scene} */
  scene() {
    const { attempt, start, review } = this;
    if (attempt) {
      const threat = !isGood(attempt) && attempt.reply;
      return {
        step: start.after(attempt),
        badge: attempt.judgement,
        arrows: threat ? [{ move: threat, kind: "threat" }] : [],
      };
    }
    return {
      step: start,
      arrows: [{ move: review, kind: "played" }],
      hint: this.#isHinted ? endsOf({ san: review.best, uci: review.best_uci }).from : undefined,
      input: { moves: this.moves, play: (move) => this.play(move) },
    };
  }

  card() {
    const { go, next, redraw } = this.actions;
    const solved = this.attempt && isGood(this.attempt);
    const hint = () => {
      this.#isHinted = true;
      redraw();
    };
    const actions = [
      this.attempt &&
        !solved &&
        button({ class: "primary" }, () => this.play(undefined), "Try another"),
      solved && next && button({ class: "primary" }, next, "Next position"),
      !this.attempt && !this.#isHinted && button({}, hint, "Hint"),
      button({}, () => go(this.mistake.better[0]), solved ? "Show the line" : "Show the answer"),
      !solved && next && button({}, next, "Skip"),
      button(
        { class: solved && !next ? "primary" : "" },
        () => go(this.mistake),
        "Back to the game",
      ),
    ];
    const text = this.attempt ? this.#verdict(this.attempt) : this.#question();
    return [...text, html("div", { class: "actions" }, ...actions)];
  }

  #question() {
    const field = html("input", {
      id: "typed-move",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      size: 7,
    });
    const complaint = html("span", { role: "alert" });
    const form = html(
      "form",
      {},
      html("label", {}, "Move a piece, or type a move: ", field),
      complaint,
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const move = this.#named(field.value);
      if (move) this.play(move);
      else complaint.textContent = " That names no legal move.";
    });
    return [
      html("h2", {}, `Find a better move for ${capitalised(this.mistake.mover)}`),
      html("p", {}, `In the game it was ${this.mistake.label}${SIGNS[this.review.judgement]}`),
      form,
    ];
  }

  /** @param {Attempt} attempt */
  #verdict(attempt) {
    const { review } = this;
    const answer = attempt.reply ? `It is met by ${attempt.reply.san}.` : "It ends the game.";
    let remark = `${answer} There is something better.`;
    if (attempt.uci === review.uci) remark = `That was played in the game. ${review.reason}`;
    else if (attempt.judgement === "best") remark = "Well found.";
    else if (attempt.judgement === "good")
      remark = `That will do. The engine prefers ${review.best}.`;
    const label = `${this.mistake.number} ${attempt.san}`;
    return [
      verdictHeading(label, attempt.judgement, evaluationChip(attempt.eval)),
      html("p", { class: "reason" }, remark),
    ];
  }

  /** Finds the move typed in SAN or UCI. Case only decides between a bishop and a b-pawn move. @param {string} text */
  #named(text) {
    const bare = (/** @type {string} */ move) =>
      move.replaceAll("0", "O").replace(/[\sx=+#!?-]/g, "");
    const isSame = (/** @type {string} */ name) =>
      bare(name).toLowerCase() === bare(text).toLowerCase();
    return (
      this.moves.find((move) => bare(move.san) === bare(text)) ??
      this.moves.find((move) => isSame(move.san) || isSame(move.uci))
    );
  }
}

/** @param {Attempt} attempt */
function isGood({ judgement }) {
  return judgement === "best" || judgement === "good";
}
