// Builds the tree of positions for a game, its variations and the engine's lines.

import { Position } from "page/chess/position.js";
import { opposite, signOf } from "page/format.js";

/**
 * A line that leaves the game.
 * @typedef {object} SideLine
 * @property {"better" | "refutation" | "variation"} kind
 * @property {Step} about the move that the line replaces or refutes
 * @property {Step[]} steps
 * @property {Variation} [source] what the PGN has for a variation
 */

/** A position, and the move that led to it. */
export class Step {
  /** @type {Step | undefined} */
  next;
  /** The review of the move. Only main-line moves have one. @type {JudgedMove | undefined} */
  review;
  /** The line of a step that is not in the main line. @type {SideLine | undefined} */
  line;
  /** For a marked move, the line that the engine prefers. @type {Step[]} */
  better = [];
  /** For a marked move, the engine's line after it. @type {Step[]} */
  refutation = [];
  /** For a marked move, the step whose board shows the tactic. @type {Step | undefined} */
  tactic;
  /** The PGN's variations on the move. @type {SideLine[]} */
  variations = [];
  /** The PGN's arrows and coloured squares. @type {Graphic[]} */
  graphics = [];
  /** The main-line move that this step's line belongs to, or the step itself. @type {Step} */
  anchor = this;
  /** All steps that have this one as their anchor. The URL names them by index. @type {Step[]} */
  sideSteps = [];

  /** @param {Position} position @param {Step} [parent] @param {WrittenMove} [move] */
  constructor(position, parent, move) {
    this.position = position;
    this.parent = parent;
    this.move = move;
  }

  /** Who made the move. */
  get mover() {
    return opposite(this.position.turn);
  }

  get moveNumber() {
    return Math.ceil(this.position.ply / 2);
  }

  /** The move with its number, as in `12. Nf3` or `12… Nf6`. */
  get label() {
    const dots = this.mover === "white" ? "." : "…";
    return this.move ? `${this.moveNumber}${dots}\u00a0${this.move.san}` : "Start";
  }

  /** The label with the review's sign, as in `12. Nf3??`. */
  get signedLabel() {
    return this.label + signOf(this.review);
  }

  /** @param {WrittenMove} move */
  after(move) {
    const step = new Step(this.position.after(move), this, move);
    step.graphics = move.graphics ?? [];
    return step;
  }
}

/** Builds a step for the starting position and for each move of the main line. @param {GameBody} game */
export function mainLine(game) {
  const start = new Step(Position.fromFen(game.fen));
  start.graphics = game.graphics ?? [];
  const steps = [start, ...follow(start, game.moves)];
  start.next = steps[1];
  game.moves.forEach((review, index) => {
    const [before, step] = [steps[index], steps[index + 1]];
    step.review = review;
    step.better = follow(before, review.line ?? [], { kind: "better", about: step, steps: [] });
    step.refutation = follow(step, review.refutation ?? [], {
      kind: "refutation",
      about: step,
      steps: [],
    });
    step.tactic = review.drawing && tacticStep(before, step, review.drawing);
  });
  return steps;
}

/**
 * Builds the steps of `moves`, with their variations.
 * @param {Step} start @param {WrittenMove[]} moves @param {SideLine} [line] absent for the main line
 */
function follow(start, moves, line) {
  const steps = line?.steps ?? [];
  for (const move of moves) {
    const previous = steps.at(-1) ?? start;
    const step = previous.after(move);
    if (previous !== start) previous.next = step;
    if (line) enrol(step, line);
    for (const source of move.variations ?? []) {
      /** @type {SideLine} */
      const variation = { kind: "variation", about: step, steps: [], source };
      follow(previous, source.moves, variation);
      step.variations.push(variation);
    }
    steps.push(step);
  }
  return steps;
}

/** @param {Step} step @param {SideLine} line */
function enrol(step, line) {
  step.line = line;
  step.anchor = line.about.anchor;
  step.anchor.sideSteps.push(step);
}

/** @param {Step} before @param {Step} marked @param {Drawing} drawing */
function tacticStep(before, marked, { line, plies }) {
  if (line === "refutation") return [marked, ...marked.refutation][plies];
  if (plies > 0) return marked.better[plies - 1];
  // The step `before` stands for the previous move, so the better line gets a copy as its start.
  const start = new Step(before.position, before, before.move);
  start.next = marked.better[0];
  enrol(start, { kind: "better", about: marked, steps: marked.better });
  return start;
}
