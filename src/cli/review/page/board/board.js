// Draws a position on a board.

import { overlay } from "page/board/overlay.js";
import { pieceImage } from "page/board/pieces.js";
import { colorOf, endsOf, FILES, letterOf } from "page/chess/position.js";
import { fill, html } from "page/dom.js";
import { badge, ROLES } from "page/format.js";

/**
 * @typedef {object} Scene
 * @property {import("page/chess/tree.js").Step} step
 * @property {Color} bottom the side at the bottom of the board
 * @property {import("page/board/overlay.js").Figure[]} figures
 * @property {import("page/format.js").Verdict} [verdict] on the last move
 */

export class Board {
  /** @type {Scene | undefined} */ #scene;
  /** The squares' elements by name. @type {Map<string, HTMLElement>} */ squares = new Map();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    // `show` replaces these: one for each square, and one for the overlay.
    fill(
      element,
      Array.from({ length: 65 }, () => html("span")),
    );
  }

  /** @param {Scene} scene */
  show(scene) {
    const previous = this.#scene?.step;
    const { step } = scene;
    const { children } = this.element;
    this.#scene = scene;
    this.squares.clear();
    for (let index = 0; index < 64; index++) {
      const [column, row] = [index % 8, index >> 3];
      const name = this.squareAt(column, row);
      // Laying out a piece's image is slow, so a square that has not changed stays in place.
      const [old, square] = [children[index], drawSquare(scene, name, column, row)];
      if (!old.isEqualNode(square)) old.replaceWith(square);
      this.squares.set(name, /** @type {HTMLElement} */ (children[index]));
    }
    children[64].replaceWith(overlay(scene.figures, (square) => this.place(square)));
    this.element.classList.toggle("side-line", Boolean(step.parent && !step.review));
    const isNextMove = step.parent === previous && step.position !== previous?.position;
    if (step.move && isNextMove) this.#slide(endsOf(step.move));
  }

  /** The column and row at which a square is drawn. @param {string} square */
  place(square) {
    const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
    return this.#scene?.bottom === "black" ? [7 - file, rank] : [file, 7 - rank];
  }

  /** The name of a square, or an empty text off the board. @param {number} column @param {number} row */
  squareAt(column, row) {
    if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return "";
    const isFlipped = this.#scene?.bottom === "black";
    return isFlipped ? FILES[7 - column] + (row + 1) : FILES[column] + (8 - row);
  }

  /** @param {{ from: string, to: string }} ends */
  #slide({ from, to }) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [[x, y], [endX, endY]] = [this.place(from), this.place(to)];
    const translate = [`${100 * (x - endX)}% ${100 * (y - endY)}%`, "0 0"];
    const piece = this.squares.get(to)?.querySelector(".piece");
    piece?.animate({ translate, zIndex: [3, 3] }, { duration: 140, easing: "ease-out" });
  }
}

/** @param {Scene} scene @param {string} name @param {number} column @param {number} row */
function drawSquare({ step, verdict }, name, column, row) {
  const { pieces, turn } = step.position;
  const piece = pieces.get(name);
  const last = step.move && endsOf(step.move);
  const isCheck = /[+#]$/.test(step.move?.san ?? "");
  const square = html(
    "button",
    {
      type: "button",
      class: `square ${(column + row) % 2 ? "dark" : "light"}`,
      "data-square": name,
      "data-piece": piece ?? "",
      "aria-label": piece ? `${name}, ${colorOf(piece)} ${ROLES[piece.toLowerCase()]}` : name,
      tabindex: -1,
    },
    column === 0 && html("span", { class: "rank" }, name[1]),
    row === 7 && html("span", { class: "file" }, name[0]),
    piece && pieceImage(piece),
    verdict && name === last?.to && badge(verdict),
  );
  square.classList.toggle("last", name === last?.from || name === last?.to);
  square.classList.toggle("check", isCheck && piece === letterOf("k", turn));
  return square;
}
