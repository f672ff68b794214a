// The types of the review's JSON, which the Rust code in `../json/` writes.

type Color = "white" | "black";
type Mark = "inaccuracy" | "mistake" | "blunder";
type Judgement = "book" | "best" | "good" | Mark;
type Counts = Record<Mark, number>;

interface WrittenMove {
  san: string;
  uci: string;
  glyphs?: number[];
  comments?: string[];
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
  reason?: string;
  line?: WrittenMove[];
  refutation?: WrittenMove[];
  puzzle?: boolean;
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

interface PlayerReport {
  names: string[];
  left_out: string[];
  overall: Results;
  by_color: (Results & { color: Color })[];
  by_opening: (Results & { color: Color; name?: string })[];
  by_phase: (Results & { phase: string; moves: number; counts: Counts })[];
  themes: { theme: string; moves: MoveAddress[] }[];
  repeated: MoveAddress[][];
}

interface Collection {
  engine: string;
  source: string;
  unread: string[];
  player: PlayerReport | null;
  games: GameHeading[];
}
