// The evaluation graph, which plots White's expected points after each move. Clicking or dragging
// on it goes to that move.

import { fill, html, svg } from "page/dom.js";
import { badge, capitalised, evaluation, signOf, verdictOf } from "page/format.js";

/** @typedef {import("page/chess/tree.js").Step} Step */

export class Graph {
  /** @type {Step[]} */ #steps = [];
  #cursor = html("div", { class: "cursor" });

  /** @param {HTMLElement} element @param {(step: Step) => void} go */
  constructor(element, go) {
    this.element = element;
    const follow = (/** @type {PointerEvent} */ event) => {
      const { left, width } = element.getBoundingClientRect();
      const share = Math.min(1, Math.max(0, (event.clientX - left) / width));
      const step = this.#steps[Math.round(share * (this.#steps.length - 1))];
      element.title = describe(step);
      if (event.buttons === 1) go(step);
    };
    element.addEventListener("pointerdown", follow);
    element.addEventListener("pointermove", follow);
  }

  /** @param {Step[]} steps the start and the main line */
  load(steps) {
    this.#steps = steps;
    const height = (/** @type {Step} */ step) =>
      100 - 100 * ((step.review ?? step.next?.review)?.expectation ?? 0.5);
    const points = steps.map((step, index) => `${this.#across(index)},${height(step)}`).join(" ");
    const marks = steps.map((step, index) => {
      if (!step.review || !signOf(step.review)) return null;
      const mark = badge(verdictOf(step.review));
      mark.style.cssText = `left: ${this.#across(index)}%; top: clamp(8px, ${height(step)}%, 100% - 8px)`;
      return mark;
    });
    const phases = steps.map((step, index) => {
      const phase = step.review?.phase;
      if (!phase || phase === step.parent?.review?.phase) return null;
      const style = `left: ${this.#across(index - 1)}%`;
      const hasRoom = this.#across(index - 1) < 85;
      return html(
        "span",
        { class: "phase", style },
        hasRoom && html("span", {}, capitalised(phase)),
      );
    });
    const plot = svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("polygon", { points: `0,100 ${points} 100,100` }),
      svg("path", { d: "M0 50H100" }),
    );
    fill(this.element, [html("div", { class: "plot" }, plot, ...phases), this.#cursor, ...marks]);
    this.element.setAttribute("aria-valuemax", String(steps.length - 1));
  }

  /** @param {Step} step of the main line */
  point(step) {
    const index = this.#steps.indexOf(step);
    this.#cursor.style.left = `${this.#across(index)}%`;
    this.element.setAttribute("aria-valuenow", String(index));
    this.element.setAttribute("aria-valuetext", describe(step));
  }

  /** @param {number} index */
  #across(index) {
    return (100 * index) / Math.max(1, this.#steps.length - 1);
  }
}

/** @param {Step} step */
function describe({ signedLabel, review }) {
  return review ? `${signedLabel}: ${evaluation(review.eval)}` : signedLabel;
}
