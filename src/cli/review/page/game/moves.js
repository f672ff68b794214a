// The move list, with the game's own comments and variations.

import { button, fill, html } from "page/dom.js";
import {
  evaluation,
  ownMark,
  ownSigns,
  signOf,
  timeSpent,
  VERDICTS,
  verdictOf,
} from "page/format.js";
import { inlineMove } from "page/game/lesson.js";

/** @typedef {import("page/chess/tree.js").Step} Step */
/** @typedef {import("page/dom.js").Child} Child */

export class MoveList {
  /** @type {Map<Step, HTMLElement>} */ #buttons = new Map();
  #isBeingClicked = false;
  #go;

  /** @param {HTMLElement} element @param {(step: Step) => void} go */
  constructor(element, go) {
    this.element = element;
    this.#go = (/** @type {Step} */ step) => {
      this.#isBeingClicked = true;
      go(step);
      this.#isBeingClicked = false;
    };
  }

  /** @param {Step[]} steps the start and the main line @param {string[]} foreword @param {string} result */
  load(steps, foreword, result) {
    this.#buttons.clear();
    /** @type {Child[]} */
    const cells = [foreword.length > 0 && html("div", { class: "notes" }, foreword.join(" "))];
    const gap = () => html("span", { class: "gap" }, "…");
    let isRowOpen = false;
    for (const step of steps.slice(1)) {
      const isWhite = step.mover === "white";
      if (!isRowOpen)
        cells.push(html("span", { class: "number" }, String(step.moveNumber)), !isWhite && gap());
      cells.push(this.#mainMove(step));
      const notes = this.#notes(step);
      if (notes.length) cells.push(isWhite && gap(), html("div", { class: "notes" }, ...notes));
      isRowOpen = isWhite && !notes.length;
    }
    fill(this.element, [...cells, html("div", { class: "result" }, result)]);
  }

  /** Highlights a step, and scrolls to it unless the reader has just clicked it. @param {Step} step */
  point(step) {
    const { element } = this;
    element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#buttons.get(step) ?? this.#buttons.get(step.anchor);
    current?.setAttribute("aria-current", "true");
    if (this.#isBeingClicked) return;
    // `scrollIntoView` would also scroll the page.
    const middle = current ? current.offsetTop + current.offsetHeight / 2 : 0;
    element.scrollTop = middle - element.clientHeight / 2;
  }

  /** @param {Step} step */
  #mainMove(step) {
    const review = /** @type {JudgedMove} */ (step.review);
    const [verdict, sign] = [verdictOf(review), signOf(review)];
    const own = !sign && ownMark(review);
    const time = review.spent === undefined ? "" : `, and took ${timeSpent(review.spent)}`;
    const element = button(
      {
        class: `move ${sign && `signed ${verdict}`}`,
        tabindex: -1,
        title: `${step.label} is ${VERDICTS[verdict].phrase}${time}`,
      },
      () => this.#go(step),
      html(
        "span",
        { class: "san" },
        review.san + sign,
        own && html("i", { title: "The file's own mark" }, ` (${own})`),
        ownSigns(review) && html("i", {}, ` ${ownSigns(review)}`),
      ),
      review.spent !== undefined && html("small", { class: "spent" }, timeSpent(review.spent)),
      html("small", { class: "value" }, verdict === "book" ? "book" : evaluation(review.eval)),
    );
    this.#buttons.set(step, element);
    return element;
  }

  /** The PGN's comments and variations for a move. @param {Step} step @returns {Child[]} */
  #notes(step) {
    /** @type {Child[]} */
    const notes = (step.move?.comments ?? []).map((comment) => ` ${comment} `);
    for (const { source, steps } of step.variations) {
      const line = steps.flatMap((inner, index) => {
        const isFirst =
          index === 0 ||
          Boolean(steps[index - 1].move?.comments || steps[index - 1].variations.length);
        const element = inlineMove(inner, isFirst, this.#go);
        this.#buttons.set(inner, element);
        return [element, ...this.#notes(inner)];
      });
      const variation = html("div", { class: "variation" });
      fill(variation, [source?.before.join(" "), ...line]);
      notes.push(variation, source?.after.join(" "));
    }
    return notes;
  }
}
