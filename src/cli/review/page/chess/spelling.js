// Finds the legal moves that a typed text can mean. It takes the spellings that Ravelin's PGN
// reader takes (`src/notation/san.rs` and `src/notation/pgn/`), and a test compares the two.

import { endsOf, isCastling } from "page/chess/position.js";

/** @typedef {import("page/chess/position.js").Position} Position */

const ENGLISH = "KQRBNP";

/** The letters for king, queen, rook, bishop and knight in the other languages. */
const LANGUAGES = [
  "K D T L S",
  "K D T L P",
  "R D T F C",
  "R D T A C",
  "R D T B C",
  "K H W G S",
  "K D V S J",
  "K V B F H",
  "Кр Ф Л С К",
].map((letters) => letters.split(" "));

/** Piece, file and rank of the origin, destination, and promotion piece. */
const MOVE = /^([KQRBNPkqrnp])?([a-h])?([1-8])?([a-h][1-8])([QRBNqrbn])?$/;

/**
 * The moves that `text` can mean. `isGuess` is set if the text has English piece letters but is
 * legal only with those of another language, because that is as likely to be a slip.
 * @template {WrittenMove} Move
 * @param {string} text @param {Position} position @param {Move[]} legal
 */
export function readMove(text, position, legal) {
  const word = bare(text);
  const matches = (/** @type {string} */ it) => matching(it, position, legal);
  const foreign = (/** @type {string} */ it) =>
    LANGUAGES.flatMap((letters) => matches(toEnglish(it, letters)));
  const english = (/** @type {string} */ it) => {
    // A small `b` is the b-pawn if that can capture as written, and otherwise a bishop.
    const asPawn = it.startsWith("bb") ? [] : matches(it);
    return asPawn.length ? asPawn : matches(it.replace(/^b(?=[a-h])/, "B"));
  };
  // `P` is a pawn in English and a knight in Dutch.
  const asEnglish = [...english(word), ...(word.startsWith("P") ? foreign(word) : [])];
  const readings = [
    asEnglish,
    foreign(word),
    // These two forgive the case, which a phone's keyboard tends to change.
    english(word.toLowerCase()),
    foreign(word.replace(/^[^a-hkqrnp]/, (letter) => letter.toUpperCase())),
  ];
  const found = readings.findIndex((moves) => moves.length > 0);
  return { moves: [...new Set(readings[found])], isGuess: found === 1 && MOVE.test(word) };
}

/** Leaves only the letters and digits that tell one move from another. @param {string} text */
function bare(text) {
  const figurine = (/** @type {string} */ it) => ENGLISH[(it.charCodeAt(0) - 0x2654) % 6];
  return (
    text
      .replace(/[♔-♟]/g, figurine)
      .replace(/\$\d+|e\.p\./g, "")
      .replace(/[^0-9A-Za-zА-я]|[xX]/g, "")
      // The move number, and then the signs for en passant, a novelty and a diagram.
      .replace(/^[1-9]\d*?(?=0{2,3}$|\D)/, "")
      .replace(/([2-7]|^[^a-hP].*[18])(ep|T?N|D|RR)$/, "$1")
  );
}

/** Returns an empty text if `word` has a piece letter that the language lacks. @param {string} word @param {string[]} letters */
function toEnglish(word, letters) {
  const english = word.replace(/Кр|[A-ZА-Я]/g, (it) => ENGLISH[letters.indexOf(it)] ?? "?");
  return english.includes("?") ? "" : english;
}

/**
 * The moves that fit an English `word`.
 * @template {WrittenMove} Move
 * @param {string} word @param {Position} position @param {Move[]} legal
 */
function matching(word, position, legal) {
  if (/^[Oo0О]{2,3}$/.test(word))
    return legal.filter((move) => move.san.match(/O/g)?.length === word.length);
  const [, letter, file, rank, to, promotion] = MOVE.exec(word) ?? [];
  if (!to) return [];
  const hasOrigin = Boolean(file && rank);
  const role = letter?.toLowerCase() ?? (hasOrigin ? undefined : "p");
  const fromFile = file ?? (role === "p" ? to[0] : undefined);
  const fitting = legal.filter((move) => {
    const { from, to: end } = endsOf(move);
    const arrives = isCastling(move)
      ? hasOrigin && [end, position.castlingRook(move)].includes(to)
      : to === end;
    return (
      arrives &&
      (!role || role === position.pieces.get(from)?.toLowerCase()) &&
      (!fromFile || fromFile === from[0]) &&
      (!rank || rank === from[1]) &&
      (!promotion || promotion.toLowerCase() === move.uci[4])
    );
  });
  // In Chess960 `f1g1` can be both a king's move and castling. It then means the king's move.
  return fitting.length > 1 ? fitting.filter((move) => !isCastling(move)) : fitting;
}
