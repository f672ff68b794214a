"""Counts the textbook draws that an engine scores as wins, among those that a peer scores as draws.

    python3 benches/draws.py target/release/ravelin stockfish [NETWORK]

The positions in draws.epd were written down by a model from endgame theory, and a position was kept
only if Stockfish 17.1 scores it under one pawn. Never use them for training, or write a rule for
one of them: they measure the network only as long as it has not seen them.
"""

import sys
from pathlib import Path

import chess
import chess.engine

LIMIT = chess.engine.Limit(nodes=200_000)
# The peer must score a position below the first, and the engine is wrong above the second.
DRAWN_CENTIPAWNS = 60
WON_CENTIPAWNS = 90


def lead(engine: chess.engine.SimpleEngine, board: chess.Board) -> int:
    score = engine.analyse(board, LIMIT, game=object())["score"]
    return abs(score.relative.score(mate_score=10_000))


def main() -> None:
    lines = Path(__file__).with_suffix(".epd").read_text().splitlines()
    counted = wrong = 0
    with (
        chess.engine.SimpleEngine.popen_uci(sys.argv[1]) as engine,
        chess.engine.SimpleEngine.popen_uci(sys.argv[2]) as peer,
    ):
        if len(sys.argv) > 3:
            engine.configure({"EvalFile": sys.argv[3]})
        for board, operations in map(chess.Board.from_epd, lines):
            if lead(peer, board) >= DRAWN_CENTIPAWNS:
                continue
            counted += 1
            if (centipawns := lead(engine, board)) > WON_CENTIPAWNS:
                wrong += 1
                print(f"{centipawns / 100:+.2f}  {operations['id']}", flush=True)
    print(f"{wrong} of {counted} draws are scored as wins")


if __name__ == "__main__":
    main()
