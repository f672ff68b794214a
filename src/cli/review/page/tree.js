// Builds the tree of positions for a game, its variations and the engine's lines. The engine has
// already checked every move, so this module only moves pieces and knows no other rules of chess.

/** Maps a square's name to the FEN letter of its piece. @typedef {Map<string, string>} Placement */

/** A position, and the move that led to it. */
export class Step {
  /** @type {Step | undefined} */ next;
  /** The review of the move. Only main-line moves have one. @type {JudgedMove | undefined} */ review;
  /** For a marked move, the line that the engine prefers. @type {Step[]} */ better = [];
  /** For a marked move, the engine's line after it. @type {Step[]} */ refutation = [];
  /** The PGN's variations on the move. @type {{ source: Variation, steps: Step[] }[]} */ variations =
    [];
  /** The main-line move that this step's line belongs to, or the step itself. @type {Step} */ anchor =
    this;

  /**
   * @param {Placement} placement
   * @param {number} ply 1 after White's move 1, 2 after Black's, and so on
   * @param {Step} [parent]
   * @param {WrittenMove} [move]
   */
  constructor(placement, ply, parent, move) {
    this.placement = placement;
    this.ply = ply;
    this.parent = parent;
    this.move = move;
  }

  /** Who made the move. @returns {Color} */
  get mover() {
    return this.ply % 2 === 1 ? "white" : "black";
  }

  /** The move number, as in `12.` or `12…`. */
  get number() {
    return `${Math.ceil(this.ply / 2)}${this.mover === "white" ? "." : "…"}`;
  }

  get label() {
    return this.move ? `${this.number} ${this.move.san}` : "Start";
  }

  /** @param {WrittenMove} move */
  after(move) {
    return new Step(played(this.placement, move), this.ply + 1, this, move);
  }

  /** Builds the steps of a line that starts in this position. @param {WrittenMove[]} moves @param {Step} [anchor] */
  branch(moves, anchor) {
    /** @type {Step[]} */
    const steps = [];
    for (const move of moves) {
      const previous = steps.at(-1);
      const step = (previous ?? this).after(move);
      if (previous) previous.next = step;
      step.anchor = anchor ?? step;
      step.variations = (move.variations ?? []).map((source) => ({
        source,
        steps: (previous ?? this).branch(source.moves, step.anchor),
      }));
      steps.push(step);
    }
    return steps;
  }
}

/** Builds a step for the starting position and for each move of the main line. @param {GameBody} game */
export function mainLine(game) {
  const [rows, turn, , , , number] = game.fen.split(" ");
  /** @type {Placement} */
  const placement = new Map();
  rows.split("/").forEach((row, index) => {
    [...row.replace(/\d/g, (gap) => " ".repeat(Number(gap)))].forEach((letter, file) => {
      if (letter !== " ") placement.set(`${"abcdefgh"[file]}${8 - index}`, letter);
    });
  });
  const start = new Step(placement, 2 * Number(number) - (turn === "w" ? 2 : 1));
  const steps = [start, ...start.branch(game.moves)];
  start.next = steps[1];
  game.moves.forEach((review, index) => {
    const step = steps[index + 1];
    step.review = review;
    step.better = steps[index].branch(review.line ?? [], step);
    step.refutation = step.branch(review.refutation ?? [], step);
  });
  return steps;
}

/** The squares that the piece moves from and to. In castling, the piece is the king. @param {WrittenMove} move */
export function endsOf({ san, uci }) {
  const from = uci.slice(0, 2);
  if (!san.startsWith("O-O")) return { from, to: uci.slice(2, 4) };
  return { from, to: (san.startsWith("O-O-O") ? "c" : "g") + from[1] };
}

/** The square of the rook that castles. @param {Placement} placement @param {WrittenMove} move */
export function castlingRook(placement, { san, uci }) {
  const target = uci.slice(2, 4);
  // The UCI move names the rook's square, unless king and rook start on their standard squares. In
  // that case it names the king's empty destination, and the rook is in the corner.
  return placement.has(target) ? target : (san.startsWith("O-O-O") ? "a" : "h") + target[1];
}

/** @param {Placement} before @param {WrittenMove} move */
function played(before, move) {
  const placement = new Map(before);
  const { from, to } = endsOf(move);
  const piece = before.get(from);
  if (!piece) return placement;
  const own = (/** @type {string} */ role) => (piece < "a" ? role.toUpperCase() : role);
  placement.delete(from);
  if (move.san.startsWith("O-O")) {
    placement.delete(castlingRook(before, move));
    placement.set((to[0] === "c" ? "d" : "f") + to[1], own("r"));
  } else if (piece === own("p") && from[0] !== to[0] && !before.has(to)) {
    placement.delete(to[0] + from[1]);
  }
  return placement.set(to, move.uci[4] ? own(move.uci[4]) : piece);
}
