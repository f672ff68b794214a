// The move list, with the game's own comments and variations.

import { button, fill, html } from "page/dom.js";
import { evaluation, ownMark, ownSigns, SIGNS, timeSpent, VERDICTS } from "page/format.js";

/** @typedef {import("page/tree.js").Step} Step */
/** @typedef {import("page/dom.js").Child} Child */

/** A button for a move inside a line of text. @param {Step} step @param {boolean} isFirst @param {(step: Step) => void} go */
export function inlineMove(step, isFirst, go) {
  const text = isFirst || step.mover === "white" ? step.label : step.move?.san;
  const signs = step.move && `${ownMark(step.move)} ${ownSigns(step.move)}`.trimEnd();
  return button({ class: "inline", tabindex: isFirst ? 0 : -1 }, () => go(step), text, signs);
}

export class MoveList {
  /** @type {Map<Step, HTMLElement>} */ #buttons = new Map();

  /** @param {HTMLElement} element @param {(step: Step) => void} go */
  constructor(element, go) {
    this.element = element;
    this.go = go;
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
        cells.push(
          html("span", { class: "number" }, String(Math.ceil(step.ply / 2))),
          !isWhite && gap(),
        );
      cells.push(this.#mainMove(step));
      const notes = this.#notes(step);
      if (notes.length) cells.push(isWhite && gap(), html("div", { class: "notes" }, ...notes));
      isRowOpen = isWhite && !notes.length;
    }
    fill(this.element, [...cells, html("div", { class: "result" }, result)]);
    this.element.scrollTop = 0;
  }

  /** @param {Step} step */
  point(step) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#buttons.get(step) ?? this.#buttons.get(step.anchor);
    current?.setAttribute("aria-current", "true");
    // `scrollIntoView` would also scroll the page, which on a phone moves the board out of view.
    this.element.scrollTop = current ? current.offsetTop - this.element.clientHeight / 2 + 14 : 0;
  }

  /** @param {Step} step */
  #mainMove(step) {
    const review = /** @type {JudgedMove} */ (step.review);
    const { judgement, spent, reason } = review;
    const own = !reason && ownMark(review);
    const element = button(
      {
        class: `move ${judgement}`,
        tabindex: -1,
        title: `${step.label} is ${VERDICTS[judgement]}`,
      },
      () => this.go(step),
      html(
        "span",
        { class: "san" },
        review.san,
        reason && SIGNS[judgement],
        own && html("i", { title: "The game's own mark" }, ` (${own})`),
        ownSigns(review) && html("i", {}, ` ${ownSigns(review)}`),
      ),
      spent !== undefined && html("small", { class: "spent" }, timeSpent(spent)),
      html("small", { class: "value" }, judgement === "book" ? "book" : evaluation(review.eval)),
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
        const element = inlineMove(inner, isFirst, this.go);
        this.#buttons.set(inner, element);
        return [element, ...this.#notes(inner)];
      });
      const variation = html("div", { class: "variation" });
      fill(variation, [source.before.join(" "), ...line]);
      notes.push(variation, source.after.join(" "));
    }
    return notes;
  }
}
