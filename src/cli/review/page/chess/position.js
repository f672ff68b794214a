// A position, and how a move changes it. The engine has already checked every move, so this module
// only moves pieces and does not know which moves are legal.

export const FILES = "abcdefgh";

/** The colour of a piece. @param {string} letter as in a FEN @returns {Color} */
export function colorOf(letter) {
  return letter < "a" ? "white" : "black";
}

/** The FEN letter of a piece. @param {string} role a lower-case letter @param {Color} color */
export function letterOf(role, color) {
  return color === "white" ? role.toUpperCase() : role;
}

/** @param {WrittenMove} move */
export function isCastling({ san }) {
  return san.startsWith("O-O");
}

/** The squares that the piece moves from and to. In castling, the piece is the king. @param {WrittenMove} move */
export function endsOf(move) {
  const from = move.uci.slice(0, 2);
  if (!isCastling(move)) return { from, to: move.uci.slice(2, 4) };
  return { from, to: (move.san.startsWith("O-O-O") ? "c" : "g") + from[1] };
}

export class Position {
  /** Maps a square's name to the FEN letter of its piece. @type {Map<string, string>} */
  pieces = new Map();
  /** The castling rights, each as its letter in a FEN. @type {string[]} */
  castling = [];
  enPassant = "-";
  halfMoveClock = 0;
  /** 1 after White's move 1, 2 after Black's, and so on. */
  ply = 0;

  /** @param {string} fen as the engine writes it */
  static fromFen(fen) {
    const [rows, turn, castling, enPassant, clock, number] = fen.split(" ");
    const position = new Position();
    const letters = rows.replace(/\d/g, (gap) => " ".repeat(Number(gap))).replaceAll("/", "");
    [...letters].forEach((letter, index) => {
      if (letter !== " ") position.pieces.set(FILES[index % 8] + (8 - (index >> 3)), letter);
    });
    position.castling = [...castling.replace("-", "")];
    position.enPassant = enPassant;
    position.halfMoveClock = Number(clock);
    position.ply = 2 * Math.max(1, Number(number)) - (turn === "w" ? 2 : 1);
    return position;
  }

  /** @returns {Color} */
  get turn() {
    return this.ply % 2 === 0 ? "white" : "black";
  }

  /** Whether a castling right needs the rules of Chess960. The engine writes it as a file. */
  get isChess960() {
    return this.castling.some((right) => !"KQkq".includes(right));
  }

  get fen() {
    const row = (/** @type {string} */ rank) =>
      [...FILES].map((file) => this.pieces.get(file + rank) ?? "1").join("");
    const rows = [..."87654321"].map(row).join("/");
    return [
      rows.replace(/1+/g, (gap) => String(gap.length)),
      this.turn[0],
      this.castling.join("") || "-",
      this.enPassant,
      this.halfMoveClock,
      Math.floor(this.ply / 2) + 1,
    ].join(" ");
  }

  /** The square of the rook that castles. @param {WrittenMove} move */
  castlingRook({ san, uci }) {
    const target = uci.slice(2, 4);
    // The UCI move names the rook's square, unless king and rook start on their standard squares. In
    // that case it names the king's empty destination, and the rook is in the corner.
    return this.pieces.has(target) ? target : (san.startsWith("O-O-O") ? "a" : "h") + target[1];
  }

  /** @param {WrittenMove} move which may be the null move */
  after(move) {
    const { from, to } = endsOf(move);
    const role = this.pieces.get(from)?.toLowerCase();
    const next = new Position();
    next.pieces = role ? this.#piecesAfter(move, role) : this.pieces;
    next.castling = this.castling.filter(
      (right) =>
        !(role === "k" && colorOf(right) === this.turn) && ![from, to].includes(rookOf(right)),
    );
    next.halfMoveClock = role === "p" || move.san.includes("x") ? 0 : this.halfMoveClock + 1;
    next.ply = this.ply + 1;
    if (role === "p" && Math.abs(Number(from[1]) - Number(to[1])) === 2) {
      const beside = [-1, 1].map((step) => FILES[FILES.indexOf(to[0]) + step] + to[1]);
      if (beside.some((square) => this.pieces.get(square) === letterOf("p", next.turn)))
        next.enPassant = to[0] + (this.turn === "white" ? 3 : 6);
    }
    return next;
  }

  /** @param {WrittenMove} move @param {string} role of the piece that moves */
  #piecesAfter(move, role) {
    const pieces = new Map(this.pieces);
    const { from, to } = endsOf(move);
    pieces.delete(from);
    if (isCastling(move)) {
      pieces.delete(this.castlingRook(move));
      pieces.set((to[0] === "c" ? "d" : "f") + to[1], letterOf("r", this.turn));
    } else if (role === "p" && from[0] !== to[0] && !this.pieces.has(to)) {
      pieces.delete(to[0] + from[1]);
    }
    return pieces.set(to, letterOf(move.uci[4] ?? role, this.turn));
  }
}

/** The square of the rook that a castling right belongs to. @param {string} right */
function rookOf(right) {
  const file = right.toLowerCase().replace("k", "h").replace("q", "a");
  return file + (colorOf(right) === "white" ? 1 : 8);
}
