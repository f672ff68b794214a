"""Counts the mates that an engine finds in an ordinary search, and checks each one that it claims.

    python3 benches/mates.py target/release/ravelin mates.epd [NODES]

Each line of the file ends in `bm #N;`, the length of the shortest mate. The engine is not told that
there is one. A claim is false if it is shorter than that, for the wrong side, or if its PV does not
end in mate on the move that it names.
"""

import re
import sys

import chess
import chess.engine


def is_true(board, shortest, info):
    mate, end = info["score"].relative.mate(), board.copy()
    for move in info["pv"]:
        end.push(move)
    return mate >= shortest and end.is_checkmate() and len(info["pv"]) == 2 * mate - 1


def is_claim(info):
    is_bound = info.get("lowerbound") or info.get("upperbound")
    return "pv" in info and "score" in info and info["score"].is_mate() and not is_bound


def main():
    limit = chess.engine.Limit(nodes=int(sys.argv[3]) if len(sys.argv) > 3 else 1_000_000)
    with open(sys.argv[2]) as file:
        problems = [re.fullmatch(r"(.*) bm #(\d+);\s*", line).groups() for line in file]
    found = best = false = 0
    with chess.engine.SimpleEngine.popen_uci(sys.argv[1]) as engine:
        for fen, shortest in problems:
            board, shortest = chess.Board(fen), int(shortest)
            with engine.analysis(board, limit, game=object()) as search:
                lines = [info for info in search if "score" in info]
            mate = lines[-1]["score"].relative.mate() or 0
            found += mate > 0
            best += mate == shortest
            if not all(is_true(board, shortest, info) for info in filter(is_claim, lines)):
                false += 1
                print(f"false claim: {fen}", flush=True)
    print(f"{found} of {len(problems)} mates found, {best} the shortest; {false} with a false claim")
    sys.exit(1 if false else 0)


if __name__ == "__main__":
    main()
