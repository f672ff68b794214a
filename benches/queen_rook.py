"""Plays long wins of queen against rook, and counts those that an engine wins without tablebases.

    python3 benches/queen_rook.py ENGINE SYZYGY_FOLDER [NODES]

The tablebases choose 20 positions in which the rook holds out for 25 moves or more, and defend them.
"""

import argparse
import random

import chess
import chess.engine
import chess.syzygy

GAMES = 20
LEAST_PLIES = 49


def long_win(tables: chess.syzygy.Tablebase, chance: random.Random) -> chess.Board:
    while True:
        board = chess.Board(None)
        for symbol, square in zip("KQkr", chance.sample(chess.SQUARES, 4), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if board.is_valid() and tables.probe_dtz(board) >= LEAST_PLIES:
            return board


def defence(tables: chess.syzygy.Tablebase, board: chess.Board) -> chess.Move:
    def resistance(move: chess.Move) -> tuple[int, int]:
        after = board.copy(stack=False)
        after.push(move)
        return -tables.probe_wdl(after), tables.probe_dtz(after)

    return max(board.legal_moves, key=resistance)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("engine")
    parser.add_argument("folder")
    parser.add_argument("nodes", nargs="?", type=int, default=50_000)
    args = parser.parse_args()
    chance, limit, wins = random.Random(1), chess.engine.Limit(nodes=args.nodes), 0
    with (
        chess.syzygy.open_tablebase(args.folder) as tables,
        chess.engine.SimpleEngine.popen_uci(args.engine) as engine,
    ):
        for game in range(GAMES):
            board = long_win(tables, chance)
            while not board.is_game_over(claim_draw=True):
                is_attacking = board.turn == chess.WHITE
                board.push(engine.play(board, limit, game=game).move if is_attacking else defence(tables, board))
            wins += board.result() == "1-0"
    print(f"{wins} of {GAMES} won")


if __name__ == "__main__":
    main()
