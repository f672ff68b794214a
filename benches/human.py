"""Measures limited strength through UCI, against people's games and against itself.

    python3 benches/human.py ENGINE blunders games.pgn stockfish   mistakes beside people's
    python3 benches/human.py ENGINE games games.pgn                games beside people's
    python3 benches/human.py ENGINE endings                        won endings, against full strength
    python3 benches/human.py ENGINE ladder                         each level against the one below

games.pgn holds rated games. `blunders` uses only every tenth, which `ravelin-train fit-human` leaves
out. The engine draws its moves at random, so the figures vary a little from run to run.
"""

import argparse
import math
import random
import shelve
import statistics
from collections.abc import Iterator, MutableMapping
from contextlib import nullcontext
from pathlib import Path

import chess
import chess.pgn
from chess.engine import Limit, SimpleEngine

# A level is compared with the players who are at most this far from it.
BAND = 100
OPENING_MOVES = 5
JUDGE = Limit(depth=10)
DEFENCE = Limit(nodes=5_000)
UNHURRIED = Limit(time=600)
# Lichess calls a move a blunder if it loses this much of a point.
BLUNDER = 0.15


def level(path: str, elo: int) -> SimpleEngine:
    engine = SimpleEngine.popen_uci(path)
    engine.configure({"UCI_LimitStrength": True, "UCI_Elo": elo, "Hash": 1})
    return engine


def rated_games(path: Path, elo: int, step: int) -> Iterator[tuple[chess.pgn.Game, list[bool]]]:
    """Every `step`th game, if it has a player near `elo`, with the colours of such players."""
    with path.open() as file:
        number = 0
        while (start := file.tell(), tags := chess.pgn.read_headers(file))[1] is not None:
            number += 1
            ratings = {chess.WHITE: tags.get("WhiteElo", ""), chess.BLACK: tags.get("BlackElo", "")}
            near = [c for c, it in ratings.items() if it.isdigit() and abs(int(it) - elo) <= BAND]
            if near and number % step == 0:
                file.seek(start)
                yield chess.pgn.read_game(file), near


def expectation(judge: SimpleEngine, cache: MutableMapping[str, float], after: chess.Board) -> float:
    """The share of a point for the side that has just moved, on Lichess's scale."""
    if after.is_checkmate():
        return 1.0
    if (key := after.fen()) not in cache:
        score = judge.analyse(chess.Board(key), JUDGE)["score"].relative.score(mate_score=5_000)
        cache[key] = 1 / (1 + math.exp(0.00368208 * score))
    return cache[key]


def blunders(args: argparse.Namespace) -> None:
    print("level  positions  same move  blunders  people's  ratio  mean loss  people's")
    with (
        SimpleEngine.popen_uci(args.judge) as judge,
        shelve.open(args.cache) if args.cache else nullcontext({}) as cache,
    ):
        for elo in args.levels or [1000, 1400, 1800]:
            nodes = [
                node
                for game, near in rated_games(args.games, elo, 10)
                for node in game.mainline()
                if (not node.turn()) in near and node.ply() > 2 * OPENING_MOVES
            ]
            random.Random(1).shuffle(nodes)
            nodes, same, losses = nodes[: args.count or 2000], 0, ([], [])
            with level(args.engine, elo) as engine:
                for node in nodes:
                    board = node.parent.board()
                    drawn = engine.play(board, UNHURRIED).move
                    same += drawn == node.move
                    best = 1 - expectation(judge, cache, board)
                    for move, found in zip((drawn, node.move), losses):
                        board.push(move)
                        found.append(max(0, best - expectation(judge, cache, board)))
                        board.pop()
            ours, theirs = (sum(loss >= BLUNDER for loss in it) for it in losses)
            means = " ".join(f"{statistics.mean(it):9.2%}" for it in losses)
            print(
                f"{elo:5} {len(nodes):10} {same / len(nodes):10.1%} {ours:9} {theirs:9}",
                f"{ours / max(theirs, 1):6.2f}  {means}",
                flush=True,
            )


def play_out(board: chess.Board, white: tuple[SimpleEngine, Limit], black: tuple[SimpleEngine, Limit]) -> chess.pgn.Game:
    """Plays until mate or a draw by rule."""
    token = object()
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        engine, limit = white if board.turn else black
        board.push(engine.play(board, limit, game=token).move)
    game = chess.pgn.Game.from_board(board)
    game.headers["Result"] = board.result() if board.is_checkmate() else "1/2-1/2"
    return game


def summary(games: list[tuple[chess.pgn.Game, list[bool]]]) -> str:
    """How often the given sides castle or give that up with a king move, and how the games end."""
    sides = castled = walked = 0
    lengths, played_out = [], []
    for game, colours in games:
        board = game.board()
        for move in game.mainline_moves():
            is_king = move.from_square == board.king(board.turn)
            if is_king and board.turn in colours and board.has_castling_rights(board.turn):
                castled += board.is_castling(move)
                walked += not (board.is_castling(move) or board.is_check() or board.is_capture(move))
            board.push(move)
        sides += len(colours)
        lengths.append(board.ply() / 2)
        if board.is_checkmate() or game.headers["Result"] == "1/2-1/2":
            played_out.append(lengths[-1])
    draws = sum(game.headers["Result"] == "1/2-1/2" for game, _ in games)
    return (
        f"{len(games):6} {castled / sides:8.0%} {walked / sides:11.1%} {statistics.mean(lengths):6.0f}"
        f" {statistics.mean(played_out):11.0f} {draws / len(games):6.1%}"
    )


def games(args: argparse.Namespace) -> None:
    print("level           games  castles  king walks  moves  played out  draws")
    for elo in args.levels or [1000, 1400, 1800]:
        with level(args.engine, elo) as white, level(args.engine, elo) as black:
            sides = (white, UNHURRIED), (black, UNHURRIED)
            own = [play_out(chess.Board(), *sides) for _ in range(args.count or 100)]
        if args.save:
            Path(f"{args.save}-{elo}.pgn").write_text("\n\n".join(map(str, own)))
        print(f"{elo:5} Ravelin  {summary([(game, chess.COLORS) for game in own])}")
        people = list(rated_games(args.games, elo, 3))
        print(f"{elo:5} people   {summary(people)}", flush=True)


def ending(men: str, dice: random.Random) -> chess.Board:
    """A random position of `men`, White to move, in which nothing can be captured or checked at once."""
    while True:
        board = chess.Board(None)
        for symbol, square in zip(men, dice.sample(chess.SQUARES, len(men))):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        attacked = (board.is_attacked_by(not it.color, at) for at, it in board.piece_map().items())
        if board.is_valid() and not any(attacked):
            return board


def endings(args: argparse.Namespace) -> None:
    count, kinds = args.count or 20, ["KQk", "KRk", "KQkb", "KQkn"]
    print(f"level  wins of {count}, and their mean length:", *kinds)
    with SimpleEngine.popen_uci(args.engine) as defender:
        for elo in args.levels or [600, 1000, 1600, 2000]:
            dice, cells = random.Random(1), []
            with level(args.engine, elo) as engine:
                for men in kinds:
                    sides = (engine, UNHURRIED), (defender, DEFENCE)
                    played = [play_out(ending(men, dice), *sides) for _ in range(count)]
                    won = [it.end().ply() / 2 for it in played if it.headers["Result"] == "1-0"]
                    cells.append(f"{len(won):6} ({statistics.mean(won or [0]):2.0f})")
            print(f"{elo:5}", *cells, flush=True)


def ladder(args: argparse.Namespace) -> None:
    print("level  won  drawn  lost  against the level 200 below")
    for elo in args.levels or range(800, 3001, 200):
        results = []
        with level(args.engine, elo) as high, level(args.engine, elo - 200) as low:
            for number in range(args.count or 100):
                order = -1 if number % 2 else 1
                game = play_out(chess.Board(), *[(high, UNHURRIED), (low, UNHURRIED)][::order])
                results.append(order * {"1-0": 1, "0-1": -1}.get(game.headers["Result"], 0))
        print(f"{elo:5}", *(f"{results.count(it):5}" for it in (1, 0, -1)), flush=True)


def main() -> None:
    tasks = {it.__name__: it for it in (blunders, games, endings, ladder)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("engine")
    parser.add_argument("task", choices=tasks)
    parser.add_argument("games", nargs="?", type=Path)
    parser.add_argument("judge", nargs="?")
    parser.add_argument("--levels", nargs="+", type=int)
    parser.add_argument("--count", type=int, help="the positions or games for each figure")
    parser.add_argument("--cache", help="a file in which `blunders` keeps the judge's scores")
    parser.add_argument("--save", help="the start of the names under which `games` saves its games")
    args = parser.parse_args()
    if (args.task in ("blunders", "games") and not args.games) or (args.task == "blunders" and not args.judge):
        parser.error(f"{args.task} needs more arguments")
    tasks[args.task](args)


if __name__ == "__main__":
    main()
