"""Measures `ravelin review` against Lichess's marks, accuracy and puzzle themes.

    python3 benches/review.py marks ENGINE marked.pgn [--count N] [--fit] [--check]
    python3 benches/review.py puzzles ENGINE puzzles.csv [--count N] [--fit] [--missed]
    python3 benches/review.py scale ENGINE marked.pgn [--count N]

`marked.pgn` holds games with Lichess's `[%eval]` and marks, and `puzzles.csv` has the columns FEN,
Moves and Themes of Lichess's puzzle database. The review was fitted on the odd games and the first
half of the puzzles. The figures come from the rest, unless `--fit` is given.

`puzzles` reviews a game of one move from each puzzle: the opponent's mistake or, with `--missed`, a
quiet move in place of the solution. `scale` prints the constants of `src/review/scale.rs`.
"""

import argparse
import csv
import itertools
import json
import math
import resource
import statistics
import subprocess
import sys
from collections import Counter
from typing import Any

import chess
import chess.engine
import chess.pgn

THEMES = [
    "fork", "pin", "skewer", "discoveredAttack", "hangingPiece", "trappedPiece", "backRankMate",
    "deflection", "capturingDefender",
]  # fmt: skip
MARKS = ["inaccuracy", "mistake", "blunder"]
MATE = 100_000
SCALE_NODES = 40_000


def expected_points(centipawns: float) -> float:
    return 1 / (1 + math.exp(-0.00368208 * max(-MATE / 10, min(MATE / 10, centipawns))))


def review(engine: str, pgn: str) -> tuple[list[dict[str, Any]], float]:
    """The reviewed games, and the processor seconds that they took."""
    command = [engine, "review", "-", "--json", "--jobs", "1"]
    run = subprocess.run(command, input=pgn, capture_output=True, text=True, check=True)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return json.loads(run.stdout)["games"], usage.ru_utime + usage.ru_stime


def read_games(path: str, is_fit: bool, count: int | None) -> list[chess.pgn.Game]:
    with open(path) as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    return games[0 if is_fit else 1 :: 2][:count]


def lichess_centipawns(game: chess.pgn.Game) -> list[int]:
    """White's evaluation in each position. Lichess takes the first to be 15."""
    values = [15]
    for node in game.mainline():
        if score := node.eval():
            values.append(score.white().score(mate_score=MATE))
        elif node.board().is_checkmate():
            values.append(-MATE if node.turn() == chess.WHITE else MATE)
        else:
            values.append(0 if node.board().is_game_over() else values[-1])
    return values


def lichess_accuracy(centipawns: list[int], side: int) -> float:
    """Lichess's accuracy of White (side 0) or Black (side 1)."""
    percents = [100 * expected_points(max(-1000, min(1000, it))) for it in centipawns]
    width = max(2, min(8, (len(percents) - 1) // 10))
    accuracies, weights = [], []
    for ply in range(side, len(percents) - 1, 2):
        loss = (percents[ply] - percents[ply + 1]) * (-1 if side else 1)
        accuracies.append(max(0, min(100, 103.1668 * math.exp(-0.04354 * loss) - 3.1669 + 1)))
        window = percents[max(0, ply + 2 - width) :][:width]
        weights.append(max(0.5, min(12, statistics.pstdev(window))))
    harmonic = statistics.harmonic_mean([max(1, it) for it in accuracies])
    return (statistics.fmean(accuracies, weights) + harmonic) / 2


def agreement(pairs: list[tuple[bool, bool]]) -> tuple[float, float]:
    """The recall and the precision in percent, for pairs of Lichess's answer and ours."""
    theirs, ours = (max(1, sum(side)) for side in zip(*pairs))
    both = sum(map(all, pairs))
    return 100 * both / theirs, 100 * both / ours


def marks(args: argparse.Namespace) -> None:
    games = read_games(args.file, args.fit, args.count)
    reviews, seconds = review(args.engine, "\n\n".join(map(str, games)))
    pairs, errors, gaps = [], [], []
    for game, ours in zip(games, reviews):
        for node, move in zip(game.mainline(), ours["moves"]):
            pairs.append((bool(node.nags), move["judgement"] in MARKS))
        errors += [move for move in ours["moves"] if move["judgement"] in MARKS[1:]]
        for side, color in enumerate(["white", "black"]):
            gaps.append(ours["accuracy"][color] - lichess_accuracy(lichess_centipawns(game), side))
    recall, precision = agreement(pairs)
    unexplained = 100 * sum(not move["themes"] for move in errors) / len(errors)
    gap = statistics.fmean(map(abs, gaps))
    print(f"{len(games)} games, {len(pairs)} moves, {seconds / len(games):.2f} s a game")
    print(f"marks: recall {recall:.1f}%, precision {precision:.1f}%")
    print(f"accuracy: {gap:.2f} points off on average, bias {statistics.fmean(gaps):+.2f}")
    print(f"without a theme: {unexplained:.1f}% of {len(errors)} mistakes and blunders")
    print(Counter(move["themes"][0] for move in errors if move["themes"]).most_common())
    # These bounds leave room for the noise of a sample of a few games.
    if args.check and (min(recall, precision) < 75 or gap > 5 or unexplained > 30):
        sys.exit("the review agrees too little with Lichess")


def puzzle_game(puzzle: dict[str, str], is_missed: bool) -> str:
    board = chess.Board(puzzle["FEN"])
    move, solution = map(chess.Move.from_uci, puzzle["Moves"].split()[:2])
    if is_missed:
        board.push(move)
        others = [it for it in board.legal_moves if it != solution] or [solution]
        is_loud = board.is_capture
        move = min(others, key=lambda it: (is_loud(it), board.is_attacked_by(not board.turn, it.to_square)))
    return f'[FEN "{board.fen()}"]\n\n{board.san(move)} *\n'


def puzzles(args: argparse.Namespace) -> None:
    with open(args.file) as file:
        rows = list(csv.DictReader(file))
    rows = (rows[: len(rows) // 2] if args.fit else rows[len(rows) // 2 :])[: args.count]
    reviews, _ = review(args.engine, "\n".join(puzzle_game(it, args.missed) for it in rows))
    named = [game["moves"][0].get("themes", []) for game in reviews]
    pairs = {
        theme: [(theme in row["Themes"].split(), theme in ours) for row, ours in zip(rows, named)]
        for theme in THEMES
    }
    pairs["all"] = list(itertools.chain(*pairs.values()))
    for theme, answers in pairs.items():
        recall, precision = agreement(answers)
        count = sum(theirs for theirs, _ in answers)
        print(f"{theme:18} {count:5} recall {recall:5.1f}%, precision {precision:5.1f}%")


def material(board: chess.Board) -> float:
    points = sum([0, 1, 3, 3, 5, 9, 0][it.piece_type] for it in board.piece_map().values())
    return min(points, 78) / 78


def scale(args: argparse.Namespace) -> None:
    games = []
    with chess.engine.SimpleEngine.popen_uci(args.engine) as engine:
        for game in read_games(args.file, True, args.count):
            samples = []
            for node, theirs in reversed(list(zip(game.mainline(), lichess_centipawns(game)[1:]))):
                info = engine.analyse(node.board(), chess.engine.Limit(nodes=SCALE_NODES))
                ours = info["score"].white().score(mate_score=MATE)
                samples.append((ours, material(node.board()), expected_points(theirs)))
            games.append(samples)

    def converted(sample: tuple[int, float, float], bare: float, full: float, damping: float) -> float:
        ours, amount, _ = sample
        if abs(ours) >= 10_000:
            return expected_points(ours)
        return expected_points((bare + (full - bare) * amount) * ours / (1 + damping * abs(ours)))

    def error(constants: tuple[float, float, float]) -> float:
        return sum(abs(converted(it, *constants) - it[2]) for game in games for it in game)

    slopes = [round(0.5 * 1.06**step, 2) for step in range(28)]
    best = (1.0, 1.0, 0.0)
    for _ in range(6):
        best = min(((it, best[1], best[2]) for it in slopes), key=error)
        best = min(((best[0], it, best[2]) for it in slopes), key=error)
        best = min(
            ((best[0] * up, best[1] * up, it / 10_000) for it in range(9) for up in (0.95, 1, 1.05)),
            key=error,
        )

    # A best fit shrinks towards zero, and so would mark too few moves. The slopes are stretched
    # until as many moves cross the threshold for a mark as on Lichess.
    def swings(points: list[list[float]]) -> int:
        return sum(abs(a - b) >= 0.05 for game in points for a, b in itertools.pairwise(game))

    def surplus(up: float) -> int:
        ours = [[converted(it, best[0] * up, best[1] * up, best[2]) for it in game] for game in games]
        return abs(swings(ours) - swings([[it[2] for it in game] for game in games]))

    up = min((1 + step / 100 for step in range(11)), key=surplus)
    print(f"const SLOPE: [f64; 2] = [{best[0] * up:.2f}, {best[1] * up:.2f}];")
    print(f"const DAMPING: f64 = {best[2]};")


def main() -> None:
    commands = {"marks": marks, "puzzles": puzzles, "scale": scale}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", choices=commands)
    parser.add_argument("engine")
    parser.add_argument("file")
    parser.add_argument("--count", type=int, help="use only this many games or puzzles")
    parser.add_argument("--fit", action="store_true", help="use the part that was fitted on")
    parser.add_argument("--missed", action="store_true", help="miss each puzzle's solution")
    parser.add_argument("--check", action="store_true", help="fail if the marks agree too little")
    args = parser.parse_args()
    commands[args.command](args)


if __name__ == "__main__":
    main()
