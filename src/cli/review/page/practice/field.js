// The text field in which a move can be typed.

import { readMove } from "page/chess/spelling.js";
import { button, byId, fill } from "page/dom.js";

/** @typedef {import("page/practice/exercise.js").Exercise} Exercise */

export class MoveField {
  input = /** @type {HTMLInputElement} */ (byId("typed-move"));
  /** @type {Exercise | undefined} */ #exercise;
  #play;

  /** @param {(move: Attempt) => void} play */
  constructor(play) {
    this.#play = play;
    this.input.addEventListener("input", () => fill(byId("complaint"), []));
    byId("move-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#exercise && this.input.value.trim()) this.#submit(this.#exercise);
    });
  }

  /** Empties the field, and hides it unless there is a move to find. @param {Exercise | undefined} exercise */
  reset(exercise) {
    this.#exercise = exercise;
    this.input.value = "";
    fill(byId("complaint"), []);
    byId("move-form").hidden = !exercise || exercise.isAnswered;
  }

  /** @param {Exercise} exercise */
  #submit({ start, moves: legal }) {
    const { moves, isGuess } = readMove(this.input.value, start.position, legal);
    if (moves.length === 1 && !isGuess) return this.#play(moves[0]);
    // Neither a sign for mate nor the order of the choices may give the answer away.
    const choices = moves
      .toSorted((one, other) => one.uci.localeCompare(other.uci))
      .map((move) =>
        button({ class: "tag" }, () => this.#play(move), move.san.replace(/[+#]/, "")),
      );
    fill(
      byId("complaint"),
      moves.length ? ["Do you mean ", ...choices] : ["That names no legal move."],
    );
    this.input.select();
  }
}
