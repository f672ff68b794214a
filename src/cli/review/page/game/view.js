// The view of one game. It tracks the current position, and handles the buttons and keys that
// change it.

import { remember } from "page/address.js";
import { bodyOf } from "page/archive.js";
import { Board } from "page/board/board.js";
import { graphicFigures, lessonFigures } from "page/board/overlay.js";
import { showPlayers } from "page/board/players.js";
import { Position } from "page/chess/position.js";
import { mainLine, Step } from "page/chess/tree.js";
import { byId, fill } from "page/dom.js";
import { isMarked, opposite, resultOf, signOf, verdictOf } from "page/format.js";
import { card } from "page/game/card.js";
import { Graph } from "page/game/graph.js";
import { showHeader } from "page/game/header.js";
import { MoveList } from "page/game/moves.js";
import { scoreRows } from "page/game/scores.js";
import { startPractice } from "page/practice/session.js";

const isMistake = (/** @type {Step} */ step) => isMarked(step.review);

export class GameView {
  #board = new Board(byId("board"));
  #graph = new Graph(byId("graph"), (step) => this.#go(step));
  #list = new MoveList(byId("moves"), (step) => this.#go(step));
  /** @type {GameHeading | undefined} */ #game;
  /** The starting position and the main line. @type {Step[]} */ #steps = [];
  #current = new Step(new Position());
  /** @type {Color} */ #bottom = "white";

  /** What each key does. A button with `data-key` does the same. @type {Record<string, (() => void) | undefined>} */
  #keys = {
    ArrowLeft: () => this.#go(this.#current.parent),
    ArrowRight: () => this.#go(this.#current.next),
    Home: () => this.#go(this.#steps[0]),
    End: () => this.#go(this.#steps.at(-1)),
    Escape: () => this.#go(this.#current.anchor),
    n: () => this.#go(this.#around().find(isMistake)),
    p: () => this.#go(this.#around().slice(0, -1).findLast(isMistake)),
    t: () => this.#tryAgain(),
    b: () => this.#go(this.#current.anchor.better[0]),
    r: () => this.#go(this.#current.anchor.refutation[0]),
    s: () => this.#go(this.#current.anchor.tactic),
    v: () => this.#nextVariation(),
    f: () => this.#flip(),
    "[": () => byId("previous-game").click(),
    "]": () => byId("next-game").click(),
  };

  constructor() {
    for (const control of byId("game").querySelectorAll("button")) {
      const action = this.#keys[control.dataset.key ?? ""];
      if (action) control.addEventListener("click", action);
    }
    // A hidden list cannot scroll, so it catches up when its tab is chosen.
    byId("tabs").addEventListener("change", ({ target }) => {
      byId("panels").dataset.tab = /** @type {HTMLInputElement} */ (target).value;
      this.#list.point(this.#current);
    });
  }

  /**
   * @param {GameHeading} game
   * @param {number} index of a position in the main line
   * @param {number} sideIndex of a step in that move's side lines, if there is one to show
   */
  open(game, index, sideIndex) {
    const body = bodyOf(game.number);
    if (game !== this.#game) this.#bottom = game.player ?? "white";
    this.#game = game;
    this.#steps = mainLine(body);
    showHeader(game);
    const scores = scoreRows(game, this.#steps, (isWanted) =>
      this.#go(this.#around().find(isWanted)),
    );
    fill(byId("scores"), scores);
    byId("next-mistake").toggleAttribute("disabled", !this.#steps.some(isMistake));
    this.#graph.load(this.#steps);
    this.#list.load(this.#steps, body.comments, resultOf(game));
    const step = this.#steps[index] ?? this.#steps[0];
    this.#go(step.sideSteps[sideIndex] ?? step);
    scrollTo(0, 0);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    // The arrow keys also choose a tab, when the keyboard has moved the focus there.
    if (event.target instanceof Element && event.target.matches("#tabs :focus-visible")) return;
    const action = this.#keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** @param {Step | undefined} step */
  #go(step) {
    if (!step) return;
    const isSameCard = step.anchor === this.#current.anchor;
    this.#current = step;
    this.#draw();
    if (!isSameCard) byId("card").scrollTop = 0;
  }

  /** @param {Step[]} marked */
  #practise(marked) {
    const game = this.#game?.number ?? 0;
    startPractice(marked.map((step) => ({ game, index: this.#steps.indexOf(step) - 1 })));
  }

  /** Asks for a better move than the current one, or else than the next. */
  #tryAgain() {
    const { anchor } = this.#current;
    const marked = [anchor, anchor.next].find((step) => step && isMistake(step));
    if (marked) this.#practise([marked]);
  }

  /** The main line, rotated so that it starts with the next move and ends with the current one. */
  #around() {
    const index = this.#steps.indexOf(this.#current.anchor);
    return [...this.#steps.slice(index + 1), ...this.#steps.slice(0, index + 1)];
  }

  /** Cycles through the current move and the PGN's variations on it. */
  #nextVariation() {
    const current = this.#current;
    const isAlternative = !current.variations.length && current.line?.steps[0] === current;
    const main = isAlternative ? current.line?.about : current;
    const choices = [main, ...(main?.variations ?? []).map(({ steps }) => steps[0])].filter(
      Boolean,
    );
    this.#go(choices[(choices.indexOf(current) + 1) % choices.length]);
  }

  #flip() {
    this.#bottom = opposite(this.#bottom);
    this.#draw();
  }

  #draw() {
    const game = /** @type {GameHeading} */ (this.#game);
    const [step, bottom] = [this.#current, this.#bottom];
    const { anchor, review } = step;
    const scene = {
      step,
      bottom,
      figures: [...graphicFigures(step), ...lessonFigures(step)],
      verdict: review && signOf(review) ? verdictOf(review) : undefined,
    };
    this.#board.show(scene);
    showPlayers(byId("game"), game, scene);
    this.#drawCard(game);
    this.#drawGauge();
    this.#graph.point(anchor);
    this.#list.point(step);
    const side = step === anchor ? "" : `/${anchor.sideSteps.indexOf(step)}`;
    remember(`${game.number}/${this.#steps.indexOf(anchor)}${side}`);
  }

  /** @param {GameHeading} game */
  #drawCard(game) {
    const element = byId("card");
    const hadFocus = element.contains(document.activeElement);
    const { scrollTop } = element;
    const context = {
      game,
      steps: this.#steps,
      bottom: this.#bottom,
      go: this.#go.bind(this),
      practise: this.#practise.bind(this),
    };
    fill(element, card(this.#current, context));
    element.scrollTop = scrollTop;
    if (hadFocus) element.focus({ preventScroll: true });
  }

  #drawGauge() {
    const { anchor, line } = this.#current;
    // The better line keeps the evaluation of the position before the marked move.
    const gauged = line?.kind === "better" ? anchor.parent : anchor;
    const expectation = (gauged?.review ?? gauged?.next?.review)?.expectation ?? 0.5;
    const gauge = byId("gauge");
    gauge.style.setProperty("--share", String(expectation));
    gauge.dataset.bottom = this.#bottom;
    gauge.classList.toggle("unknown", line?.kind === "variation");
  }
}
