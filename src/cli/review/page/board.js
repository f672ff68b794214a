// The board: it shows a position, and lets the reader move by mouse, finger or keyboard.

import { button, fill, html, svg } from "page/dom.js";
import { ROLES, SIGNS } from "page/format.js";
import { castlingRook, endsOf } from "page/tree.js";

/** @typedef {import("page/tree.js").Step} Step */

/**
 * @typedef {object} Scene
 * @property {Step} step
 * @property {Judgement} [badge] the verdict on the last move
 * @property {{ move: WrittenMove, kind: "better" | "played" | "threat" }[]} [arrows]
 * @property {string} [hint] a square to highlight as a hint
 * @property {{ moves: Attempt[], play: (move: Attempt) => void }} [input] the moves that the reader may play, and what to call with one
 */

const FILES = "abcdefgh";
const NO_MOVE = { san: "--", uci: "0000" };

/** @type {Record<string, number[] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {string} letter */
export function pieceImage(letter) {
  const attributes = { class: `piece ${letter < "a" ? "white" : "black"}`, "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#piece-${letter.toLowerCase()}` }));
}

export class Board {
  /** @type {Color} */ bottom = "white";
  /** @type {Scene | undefined} */ #scene;
  /** @type {Map<string, HTMLButtonElement>} */ #squares = new Map();
  #selected = "";
  #cursor = "e4";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.addEventListener("pointerdown", (event) => this.#drag(event));
    element.addEventListener("keydown", (event) => this.#moveCursor(event));
  }

  /** @param {Scene} scene */
  show(scene) {
    const previous = this.#scene?.step;
    const { step } = scene;
    this.#scene = scene;
    this.#selected = "";
    if (scene.input) this.#cursor = scene.hint ?? endsOf(scene.input.moves.at(-1) ?? NO_MOVE).from;
    this.#draw();
    if (step.move && step.parent === previous) this.#slide(endsOf(step.move));
  }

  /** Gives the keyboard focus to the square under the board's cursor. */
  focus() {
    this.#squares.get(this.#cursor)?.focus({ preventScroll: true });
  }

  /** The column and row at which a square is drawn. @param {string} square */
  #place(square) {
    const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
    return this.bottom === "white" ? [file, 7 - rank] : [7 - file, rank];
  }

  /** @param {number} column @param {number} row */
  #squareAt(column, row) {
    if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return "";
    return this.bottom === "white" ? FILES[column] + (8 - row) : FILES[7 - column] + (row + 1);
  }

  #draw() {
    const scene = this.#scene;
    if (!scene) return;
    const hadFocus = this.element.contains(document.activeElement);
    this.#squares.clear();
    for (let index = 0; index < 64; index++) {
      const [column, row] = [index % 8, Math.floor(index / 8)];
      const name = this.#squareAt(column, row);
      this.#squares.set(name, this.#drawSquare(scene, name, column, row));
    }
    const arrows = (scene.arrows ?? []).map(({ move, kind }) => this.#arrow(move, kind));
    const overlay = svg(
      "svg",
      { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": "true" },
      ...arrows,
    );
    fill(this.element, [...this.#squares.values(), overlay]);
    this.element.classList.toggle("active", Boolean(scene.input));
    this.#showSelection();
    if (hadFocus) this.focus();
  }

  /** @param {Scene} scene @param {string} name @param {number} column @param {number} row */
  #drawSquare({ step, badge, hint, input }, name, column, row) {
    const piece = step.placement.get(name);
    const last = endsOf(step.move ?? NO_MOVE);
    const checkedKing = /[+#]$/.test(step.move?.san ?? "") && (step.mover === "white" ? "k" : "K");
    const owner = piece && `${piece < "a" ? "white" : "black"} ${ROLES[piece.toLowerCase()]}`;
    const square = html(
      "button",
      {
        type: "button",
        class: `square ${(column + row) % 2 ? "dark" : "light"}`,
        "data-square": name,
        "data-piece": piece ?? "",
        "aria-label": owner ? `${name}, ${owner}` : name,
        tabindex: input && name === this.#cursor ? 0 : -1,
      },
      column === 0 && html("span", { class: "rank" }, name[1]),
      row === 7 && html("span", { class: "file" }, name[0]),
      piece && pieceImage(piece),
      badge &&
        SIGNS[badge] &&
        name === last.to &&
        html("span", { class: `badge ${badge}` }, SIGNS[badge]),
    );
    // `#drag` has already handled mouse and touch presses. A click with `detail` 0 comes from the
    // keyboard.
    square.addEventListener("click", (event) => event.detail === 0 && this.#choose(name));
    square.classList.toggle("last", name === last.from || name === last.to);
    square.classList.toggle("check", piece === checkedKing);
    square.classList.toggle("hint", name === hint);
    return square;
  }

  /** @param {WrittenMove} move @param {string} kind */
  #arrow(move, kind) {
    const { from, to } = endsOf(move);
    const [[x, y], [endX, endY]] = [
      this.#place(from),
      this.#place(to === from ? move.uci.slice(2) : to),
    ];
    const length = Math.hypot(endX - x, endY - y);
    const angle = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
    return svg("path", {
      class: `arrow ${kind}`,
      "data-move": from + to,
      d: `M.25 -.08H${length - 0.42}v-.16L${length - 0.04} 0l-.38 .24v-.16H.25z`,
      transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${angle})`,
    });
  }

  /** @param {{ from: string, to: string }} ends */
  #slide({ from, to }) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [[x, y], [endX, endY]] = [this.#place(from), this.#place(to)];
    const translate = [`${100 * (x - endX)}% ${100 * (y - endY)}%`, "0 0"];
    const piece = this.#squares.get(to)?.querySelector(".piece");
    piece?.animate({ translate, zIndex: [3, 3] }, { duration: 140, easing: "ease-out" });
  }

  /** The selected piece's moves to `square`. To castle, choose the king's destination or the rook. @param {string} square */
  #movesTo(square) {
    const scene = this.#scene;
    const own = scene?.input?.moves.filter((move) => move.uci.startsWith(this.#selected)) ?? [];
    if (!scene || !this.#selected || square === this.#selected) return [];
    const written = own.filter((move) => move.uci.slice(2, 4) === square);
    const castles = own.filter((move) => move.san.startsWith("O-O"));
    const targets = (/** @type {Attempt} */ move) => [
      endsOf(move).to,
      castlingRook(scene.step.placement, move),
    ];
    return written.length ? written : castles.filter((move) => targets(move).includes(square));
  }

  #showSelection() {
    for (const [name, square] of this.#squares) {
      square.classList.toggle("selected", name === this.#selected);
      square.classList.toggle("target", this.#movesTo(name).length > 0);
    }
  }

  /** Selects the piece on `square`, or moves the selected one there. @param {string} square */
  #choose(square) {
    const input = this.#scene?.input;
    if (!input) return;
    const moves = this.#movesTo(square);
    this.#setCursor(square);
    if (moves.length === 1) return input.play(moves[0]);
    if (moves.length > 1) return this.#askPromotion(moves, input.play);
    this.element.querySelector(".promotion")?.remove();
    this.#selected = input.moves.some((move) => move.uci.startsWith(square)) ? square : "";
    this.#showSelection();
  }

  /** @param {Attempt[]} moves @param {(move: Attempt) => void} play */
  #askPromotion(moves, play) {
    const choices = [..."qrbn"].flatMap((role) =>
      moves
        .filter((move) => move.uci[4] === role)
        .map((move) => {
          const letter = move.uci[3] === "8" ? role.toUpperCase() : role;
          return button(
            { "aria-label": `Promote to ${ROLES[role]}` },
            () => play(move),
            pieceImage(letter),
          );
        }),
    );
    this.element.querySelector(".promotion")?.remove();
    this.element.append(html("div", { class: "promotion" }, ...choices));
    choices[0].focus();
  }

  /** @param {PointerEvent} press */
  #drag(press) {
    const isOnSquare = press.target instanceof Element && press.target.closest(".square");
    if (!this.#scene?.input || press.button !== 0 || !isOnSquare) return;
    press.preventDefault();
    const { left, top, width } = this.element.getBoundingClientRect();
    const under = (/** @type {PointerEvent} */ { clientX, clientY }) =>
      this.#squareAt(
        Math.floor((8 * (clientX - left)) / width),
        Math.floor((8 * (clientY - top)) / width),
      );
    const from = under(press);
    if (!from) return;
    this.#choose(from);
    const piece = this.#squares.get(from)?.querySelector(".piece");
    if (this.#selected !== from || !(piece instanceof SVGElement)) return;

    const dragging = new AbortController();
    const follow = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      piece.style.cssText = `z-index: 5; translate: ${clientX - press.clientX}px ${clientY - press.clientY}px`;
    };
    const drop = (/** @type {PointerEvent} */ release) => {
      dragging.abort();
      piece.style.cssText = "";
      if (release.type === "pointerup" && this.#movesTo(under(release)).length)
        this.#choose(under(release));
    };
    addEventListener("pointermove", follow, { signal: dragging.signal });
    addEventListener("pointerup", drop, { signal: dragging.signal });
    addEventListener("pointercancel", drop, { signal: dragging.signal });
  }

  /** @param {KeyboardEvent} event */
  #moveCursor(event) {
    const direction = DIRECTIONS[event.key];
    if (!direction || !this.#scene?.input) return;
    event.preventDefault();
    event.stopPropagation();
    const [column, row] = this.#place(this.#cursor);
    this.#setCursor(this.#squareAt(column + direction[0], row + direction[1]) || this.#cursor);
  }

  /** @param {string} cursor */
  #setCursor(cursor) {
    this.#cursor = cursor;
    for (const [name, square] of this.#squares) square.tabIndex = name === cursor ? 0 : -1;
    this.focus();
  }
}
