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
  /** Where the game started; the usual position if there is none. */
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
  /** Hears of each new depth. On a `clock`, deep ones that follow quickly are left out. */
  onProgress?: (analysis: Analysis) => void;
}

/** An engine in a worker of its own. Calls are carried out in order, and bad input rejects. */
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
  /** Searches the position as it is at this call, whatever becomes of `search` later. */
  search(search: Search): Promise<Analysis>;
  /** Ends a running search, and frees the worker and its memory. Later calls reject. */
  quit(): Promise<void>;
}
