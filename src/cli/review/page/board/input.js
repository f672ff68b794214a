// Lets the reader make a move on a board, by mouse, finger or keyboard.

import { pieceImage } from "page/board/pieces.js";
import { endsOf, isCastling, letterOf } from "page/chess/position.js";
import { button, html } from "page/dom.js";
import { ROLES } from "page/format.js";

/**
 * @typedef {object} MoveRequest
 * @property {import("page/chess/position.js").Position} position
 * @property {Attempt[]} moves the legal moves
 * @property {string} cursor the square on which the keyboard's cursor starts
 * @property {(move: Attempt) => void} play
 */

/** @type {Record<string, number[] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class MoveInput {
  #board;
  /** @type {MoveRequest | undefined} */ #request;
  /** @type {HTMLElement | undefined} */ #chooser;
  #selected = "";
  #cursor = "";

  /** @param {import("page/board/board.js").Board} board */
  constructor(board) {
    this.#board = board;
    board.element.addEventListener("pointerdown", (event) => this.#drag(event));
    // `#drag` has already handled mouse and touch presses. A click with `detail` 0 comes from the
    // keyboard.
    board.element.addEventListener("click", ({ detail, target }) => {
      const square = target instanceof HTMLElement && target.dataset.square;
      if (detail === 0 && square) this.#choose(square);
    });
  }

  /** Call this each time that the board is drawn. @param {MoveRequest | undefined} request */
  ask(request) {
    this.#request = request;
    this.#board.element.classList.toggle("active", Boolean(request));
    this.#select("");
    if (request) this.#setCursor(request.cursor);
  }

  /** Gives the keyboard focus to the square under the cursor. */
  focus() {
    this.#board.squares.get(this.#cursor)?.focus({ preventScroll: true });
  }

  /** Handles the arrow keys and Esc, and returns whether `key` was one of them. @param {string} key */
  press(key) {
    const direction = DIRECTIONS[key];
    if (!this.#request || !(direction || key === "Escape")) return false;
    if (direction && this.#chooser) {
      const { nextElementSibling, previousElementSibling } = document.activeElement ?? {};
      const choice = direction[0] + direction[1] > 0 ? nextElementSibling : previousElementSibling;
      if (choice instanceof HTMLElement && this.#chooser.contains(choice)) choice.focus();
      return true;
    }
    if (direction) {
      const [column, row] = this.#board.place(this.#cursor);
      const square = this.#board.squareAt(column + direction[0], row + direction[1]);
      this.#setCursor(square || this.#cursor);
    } else {
      this.#select("");
    }
    this.focus();
    return true;
  }

  /** The selected piece's moves to `square`. To castle, choose the king's destination or the rook. @param {string} square */
  #movesTo(square) {
    if (!this.#request || !this.#selected || square === this.#selected) return [];
    const { moves, position } = this.#request;
    const own = moves.filter((move) => move.uci.startsWith(this.#selected));
    const written = own.filter((move) => move.uci.slice(2, 4) === square);
    const isTarget = (/** @type {Attempt} */ move) =>
      [endsOf(move).to, position.castlingRook(move)].includes(square);
    return written.length ? written : own.filter(isCastling).filter(isTarget);
  }

  /** @param {string} selected a square, or an empty text for none */
  #select(selected) {
    this.#selected = selected;
    this.#chooser?.remove();
    this.#chooser = undefined;
    for (const [name, square] of this.#board.squares) {
      square.classList.toggle("selected", name === selected);
      square.classList.toggle("target", this.#movesTo(name).length > 0);
    }
  }

  /** Selects the piece on `square`, or moves the selected one there. @param {string} square */
  #choose(square) {
    const request = this.#request;
    if (!request) return;
    const moves = this.#movesTo(square);
    this.#setCursor(square);
    this.focus();
    if (moves.length === 1) request.play(moves[0]);
    else if (moves.length > 1) this.#askPromotion(moves, request);
    else this.#select(request.moves.some((move) => move.uci.startsWith(square)) ? square : "");
  }

  /** @param {Attempt[]} moves @param {MoveRequest} request */
  #askPromotion(moves, { position, play }) {
    // The order is fixed, because that of `moves` would give away the best one.
    const choices = [..."qrbn"].map((role) =>
      button(
        { "aria-label": `Promote to ${ROLES[role]}` },
        () => play(/** @type {Attempt} */ (moves.find((move) => move.uci[4] === role))),
        pieceImage(letterOf(role, position.turn)),
      ),
    );
    this.#chooser?.remove();
    this.#chooser = html("div", { class: "promotion" }, ...choices);
    this.#board.element.append(this.#chooser);
    choices[0].focus({ preventScroll: true });
  }

  /** @param {PointerEvent} press */
  #drag(press) {
    const isOnSquare = press.target instanceof Element && press.target.closest(".square");
    if (!this.#request || press.button !== 0 || !isOnSquare) return;
    press.preventDefault();
    const { left, top, width } = this.#board.element.getBoundingClientRect();
    const under = (/** @type {PointerEvent} */ { clientX, clientY }) =>
      this.#board.squareAt(
        Math.floor((8 * (clientX - left)) / width),
        Math.floor((8 * (clientY - top)) / width),
      );
    const from = under(press);
    if (!from) return;
    this.#choose(from);
    const piece = this.#board.squares.get(from)?.querySelector(".piece");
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

  /** @param {string} cursor */
  #setCursor(cursor) {
    this.#cursor = cursor;
    for (const [name, square] of this.#board.squares) square.tabIndex = name === cursor ? 0 : -1;
  }
}
