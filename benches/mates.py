"""Counts the mates that an engine finds in a suite, and checks each one that it claims.

    python3 benches/mates.py target/release/ravelin mates.epd [NODES] [--go-mate]

Each line of the file ends in `bm #N;`, the length of the shortest mate. The engine is told that only
with `--go-mate`. A claim is false if it is shorter than that, for the wrong side, or if its PV does not
end in mate on the move that it names.
"""

import argparse
import re
import sys

import chess
import chess.engine


def is_true(board: chess.Board, shortest: int, info: chess.engine.InfoDict) -> bool:
    mate, end = info["score"].relative.mate(), board.copy()
    for move in info["pv"]:
        end.push(move)
    return mate >= shortest and end.is_checkmate() and len(info["pv"]) == 2 * mate - 1


def is_claim(info: chess.engine.InfoDict) -> bool:
    is_bound = info.get("lowerbound") or info.get("upperbound")
    return "pv" in info and "score" in info and info["score"].is_mate() and not is_bound


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("engine")
    parser.add_argument("file")
    parser.add_argument("nodes", nargs="?", type=int, default=1_000_000)
    parser.add_argument("--go-mate", action="store_true", help="ask for a mate of the known length")
    args = parser.parse_args()
    with open(args.file) as file:
        problems = re.findall(r"(.*) bm #(\d+);", file.read())
    found = best = false = 0
    with chess.engine.SimpleEngine.popen_uci(args.engine) as engine:
        for fen, shortest in problems:
            board, shortest = chess.Board(fen), int(shortest)
            limit = chess.engine.Limit(nodes=args.nodes, mate=shortest if args.go_mate else None)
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
