// The images of the pieces, which are the symbols of `pieces.svg`.

import { colorOf } from "page/chess/position.js";
import { svg } from "page/dom.js";

/** @param {string} letter as in a FEN */
export function pieceImage(letter) {
  const attributes = { class: `piece ${colorOf(letter)}`, "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#piece-${letter.toLowerCase()}` }));
}
