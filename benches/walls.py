"""Looks for pawn walls that the engine scores as drawn, but that Stockfish can win.

    python3 benches/walls.py target/release/ravelin stockfish [WALLS [SEED]]

Each wall is a random locked chain with one to three men added or removed, so many have a way
through. If the engine scores one as a draw, it must then hold it against Stockfish, with either
colour. Stockfish is never the defender, because it accepts sacrifices that open a sound wall.
"""

import random
import sys

import chess
import chess.engine

DRAWN_CENTIPAWNS = 30
SCORING_NODES = 300_000
# A quick game can be lost by a slip, so a win counts only if a slower game repeats it.
PLAYING_NODES = (15_000, 300_000)


def sealed_wall(rng):
    board, behind = chess.Board.empty(), {chess.WHITE: [], chess.BLACK: []}
    rank = rng.choice([2, 3, 4])
    for file in range(8):
        board.set_piece_at(chess.square(file, rank), chess.Piece.from_symbol("P"))
        board.set_piece_at(chess.square(file, rank + 1), chess.Piece.from_symbol("p"))
        behind[chess.WHITE] += [chess.square(file, below) for below in range(rank)]
        behind[chess.BLACK] += [chess.square(file, above) for above in range(rank + 2, 8)]
        rank = rng.choice([2, 4]) if rank == 3 else 3
    for men in rng.choice(["KR", "KRR", "KRB", "KB"]), rng.choice(["k", "k", "kb", "kr"]):
        pieces = [chess.Piece.from_symbol(letter) for letter in men]
        for piece, square in zip(pieces, rng.sample(behind[pieces[0].color], len(pieces))):
            board.set_piece_at(square, piece)
    board.turn = rng.choice(chess.COLORS)
    return board


def disturbed_wall(rng):
    while True:
        board = sealed_wall(rng)
        for _ in range(rng.randint(1, 3)):
            if rng.random() < 0.5:
                board.remove_piece_at(rng.choice(list(chess.SquareSet(board.pawns))))
            else:
                piece = chess.Piece.from_symbol(rng.choice("PpBbRNnQ"))
                board.set_piece_at(rng.choice(list(~chess.SquareSet(board.occupied))), piece)
        if board.is_valid() and not board.is_game_over():
            return rng.choice([board, board.mirror()])


def stockfish_wins(stockfish, engine, start, color, nodes):
    board, game = start.copy(), object()
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
        player = stockfish if board.turn == color else engine
        board.push(player.play(board, chess.engine.Limit(nodes=nodes), game=game).move)
    return board.is_checkmate() and board.turn != color


def main():
    walls = int(sys.argv[3]) if len(sys.argv) > 3 else 200
    rng = random.Random(int(sys.argv[4]) if len(sys.argv) > 4 else 1)
    drawn = misjudged = 0
    open_engine = chess.engine.SimpleEngine.popen_uci
    with open_engine(sys.argv[1]) as engine, open_engine(sys.argv[2]) as stockfish:
        for _ in range(walls):
            board = disturbed_wall(rng)
            info = engine.analyse(board, chess.engine.Limit(nodes=SCORING_NODES), game=object())
            score = info["score"].white().score(mate_score=100_000)
            if abs(score) <= DRAWN_CENTIPAWNS:
                drawn += 1
                if any(
                    all(stockfish_wins(stockfish, engine, board, color, nodes) for nodes in PLAYING_NODES)
                    for color in chess.COLORS
                ):
                    misjudged += 1
                    print(f"scored {score} and won by Stockfish: {board.fen()}", flush=True)
    print(f"{drawn} of {walls} walls scored as drawn, and Stockfish won {misjudged} of those")
    sys.exit(1 if misjudged else 0)


if __name__ == "__main__":
    main()
