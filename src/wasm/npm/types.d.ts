/** A value for the side to move. `mate` counts moves, and is 0 or less if that side is mated. */
export type Score =
  { centipawns: number; mate?: undefined } | { mate: number; centipawns?: undefined };

/** A line of play. Moves are written as in UCI: `e2e4`, `e7e8q`. */
export interface Line {
  moves: string[];
  score: Score;
  /** In half-moves. */
  depth: number;
  /** Wins, draws and losses in a thousand games, if `UCI_ShowWDL` is on. */
  wdl?: [number, number, number];
}

/** What a search has found so far, or in the end. */
export interface Analysis {
  /** `null` in mate or stalemate. */
  bestMove: string | null;
  /** As many as the option `MultiPV` asks for, best first. */
  lines: Line[];
  nodes: number;
  milliseconds: number;
}

/** A search ends at the first limit that it reaches. Without any it needs a `signal`. */
export interface Search {
  /** Where the game started; the standard start position if it is left out. */
  fen?: string;
  /** The moves played since. */
  moves?: string[];
  depth?: number;
  nodes?: number;
  milliseconds?: number;
  /** The mover's clock, in milliseconds. */
  clock?: { remaining: number; increment?: number };
  /** Ends the search, which then gives what it has found. */
  signal?: AbortSignal;
  /** Called for each new depth. With a `clock`, deep iterations in quick succession are skipped. */
  onProgress?: (analysis: Analysis) => void;
}

/** An engine in a worker of its own. Calls run in order, and bad input rejects the promise. */
export class Engine {
  private constructor();
  /** Loads the engine. */
  static start(): Promise<Engine>;
  /**
   * Sets a UCI option, such as `Hash`, `MultiPV` or `UCI_Elo`. A button takes no value. A number
   * out of range rejects, and the option stays as it was.
   */
  setOption(name: string, value?: string | number | boolean): Promise<void>;
  /** Forgets what earlier searches have learnt. */
  newGame(): Promise<void>;
  /** Searches a position. The argument is read at once, so changing it later has no effect. */
  search(search: Search): Promise<Analysis>;
  /** Ends a running search, and frees the worker and its memory. Later calls reject. */
  quit(): Promise<void>;
}
