// The types of the review's JSON, which the Rust code in `../json/` writes.

type Color = "white" | "black";
type Mark = "inaccuracy" | "mistake" | "blunder";
type Judgement = "book" | "best" | "good" | Mark;
type Counts = Record<Mark, number>;

/** An arrow of `[%cal]`, or a coloured square of `[%csl]`, which has no `to`. */
interface Graphic {
  color: "green" | "red" | "yellow" | "blue";
  from: string;
  to?: string;
}

interface WrittenMove {
  san: string;
  uci: string;
  glyphs?: number[];
  comments?: string[];
  graphics?: Graphic[];
  variations?: Variation[];
}

interface Variation {
  before: string[];
  moves: WrittenMove[];
  after: string[];
}

interface Attempt extends WrittenMove {
  judgement: Judgement;
  eval: string;
  reply?: WrittenMove;
  stalemate?: true;
}

/** An arrow or a highlighted square. Squares are written as `e4`. */
interface Shape {
  /** `move` is a move to be played, `attack` a line of attack or its target, and `note` anything else. */
  kind: "move" | "attack" | "note";
  from: string;
  /** The head of an arrow. A shape without one highlights the square `from`. */
  to?: string;
}

/** The shapes that show a reason, for the position after the first `plies` moves of one of the two lines. */
interface Drawing {
  line: "refutation" | "line";
  plies: number;
  shapes: Shape[];
}

/** What the opponent threatened before a move that ignored it. The shapes fit the board before or after that move. */
interface Threat extends WrittenMove {
  shapes: Shape[];
}

interface Praise {
  kind: "only_move" | "sacrifice";
  reason: string;
}

interface JudgedMove extends WrittenMove {
  ply: number;
  fen: string;
  phase: string;
  judgement: Judgement;
  eval: string;
  expectation: number;
  best: string;
  best_uci: string;
  best_eval: string;
  clock?: number;
  spent?: number;
  praise?: Praise;
  reason?: string;
  themes?: string[];
  drawing?: Drawing;
  threat?: Threat;
  line?: WrittenMove[];
  refutation?: WrittenMove[];
  puzzle?: boolean;
  /** The probability that a player of the mover's rating plays the best move. Absent without a rating. */
  findability?: number;
  attempts?: Attempt[];
}

interface GameHeading {
  number: number;
  tags: Record<string, string | undefined>;
  result: string;
  opening: { eco: string; name: string } | null;
  accuracy: Record<Color, number | null>;
  counts: Record<Color, Counts>;
  problems: string[];
  player: Color | null;
}

interface GameBody {
  fen: string;
  comments: string[];
  graphics?: Graphic[];
  moves: JudgedMove[];
}

interface Results {
  games: number[];
  wins: number;
  draws: number;
  losses: number;
  accuracy: number | null;
}

interface MoveAddress {
  game: number;
  index: number;
  move: string;
}

interface MoveCount {
  moves: number;
  errors: number;
}

interface PlayerReport {
  names: string[];
  left_out: string[];
  overall: Results;
  by_color: (Results & { color: Color })[];
  by_opening: (Results & { color: Color; name?: string })[];
  by_phase: (Results & { phase: string; moves: number; counts: Counts })[];
  /** The costliest first. `points` are the expected points that the moves lost together. */
  themes: { theme: string; advice: string; points: number; moves: MoveAddress[] }[];
  repeated: MoveAddress[][];
  /** Null if no game has clock times. `errors` counts mistakes and blunders, and `marked` lists those in time trouble. */
  time_trouble: { short: MoveCount; otherwise: MoveCount; marked: MoveAddress[] } | null;
  /** `won` counts the finished games with a won position. `slips` has the move that let each unconverted one go. */
  conversion: { won: number; slips: (MoveAddress & { best_eval: string; on_time: boolean })[] };
  /** The games with the lowest accuracy, the worst first, each with its costliest move. */
  worst_games: (MoveAddress & { accuracy: number })[];
}

interface Collection {
  engine: string;
  source: string;
  unread: string[];
  player: PlayerReport | null;
  games: GameHeading[];
}
