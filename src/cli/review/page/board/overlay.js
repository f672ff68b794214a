// The arrows and rings that are drawn over the board.

import { endsOf } from "page/chess/position.js";
import { svg } from "page/dom.js";

/** @typedef {import("page/chess/tree.js").Step} Step */

/**
 * An arrow, or a ring round the square `from` if it has no `to`.
 * @typedef {object} Figure
 * @property {"better" | "threat" | "played" | "attack" | "note" | Graphic["color"]} style
 * @property {string} from
 * @property {string} [to]
 */

/** The arrows of these styles stand for moves, and are drawn wider than the others. */
const MOVE_STYLES = ["better", "threat", "played"];

/** @param {WrittenMove} move @param {Figure["style"]} style @returns {Figure} */
export function moveArrow(move, style) {
  const { from, to } = endsOf(move);
  // In Chess960 the king may castle without moving, and the arrow then points to the rook.
  return { style, from, to: to === from ? move.uci.slice(2) : to };
}

/** @param {Shape[]} shapes @param {Figure["style"]} moveStyle @returns {Figure[]} */
export function shapeFigures(shapes, moveStyle) {
  return shapes.map(({ kind, from, to }) => ({
    style: kind === "move" ? moveStyle : kind,
    from,
    to,
  }));
}

/** The figures that explain the mark of this step, or of the move that its line is about. @param {Step} step */
export function lessonFigures(step) {
  const { review, tactic, better, refutation } = step.anchor;
  const drawing = step === tactic ? review?.drawing : undefined;
  const figures = shapeFigures(
    drawing?.shapes ?? [],
    drawing?.line === "line" ? "better" : "threat",
  );
  if (step !== step.anchor) return figures;
  // A threat that is drawn beside the tactic would crowd the board.
  if (!drawing) figures.push(...shapeFigures(review?.threat?.shapes ?? [], "threat"));
  const isPunishedLater = !figures.length && review?.drawing?.line === "refutation";
  if (isPunishedLater && refutation[0]?.move) figures.push(moveArrow(refutation[0].move, "threat"));
  return better[0]?.move ? [...figures, moveArrow(better[0].move, "better")] : figures;
}

/** The arrows and coloured squares that the PGN has for a step. @param {Step} step @returns {Figure[]} */
export function graphicFigures(step) {
  return step.graphics.map(({ color, from, to }) => ({ style: color, from, to }));
}

/** @param {Figure[]} figures @param {(square: string) => number[]} place gives a square's column and row */
export function overlay(figures, place) {
  const draw = (/** @type {Figure} */ { style, from, to }) => {
    const [x, y] = place(from).map((it) => it + 0.5);
    if (!to)
      return svg("circle", { class: `ring ${style}`, "data-at": from, cx: x, cy: y, r: 0.45 });
    const [endX, endY] = place(to).map((it) => it + 0.5);
    const angle = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
    return svg("path", {
      class: `arrow ${style}`,
      "data-move": from + to,
      d: arrowPath(Math.hypot(endX - x, endY - y), MOVE_STYLES.includes(style) ? 0.085 : 0.055),
      transform: `translate(${x} ${y}) rotate(${angle})`,
    });
  };
  const attributes = { class: "overlay", viewBox: "0 0 8 8", "aria-hidden": "true" };
  return svg("svg", attributes, ...figures.map(draw));
}

/** An arrow that points along the x-axis. Both sizes are in squares. @param {number} length @param {number} halfWidth */
function arrowPath(length, halfWidth) {
  const [tail, tip, barb] = [0.28, length - 0.12, 2.8 * halfWidth];
  const neck = tip - 1.5 * barb;
  return `M${tail} ${-halfWidth}H${neck}V${-barb}L${tip} 0L${neck} ${barb}V${halfWidth}H${tail}z`;
}
