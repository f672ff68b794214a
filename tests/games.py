"""Whole games through python-chess, an independent UCI client and referee.

    pip install chess
    python3 tests/games.py target/release/ravelin [unittest arguments]

RAVELIN_GAMES multiplies the number of games. Losses on time count only when
RAVELIN_STRICT_CLOCK is set, because a busy machine causes them too.
"""

import logging
import os
import random
import sys
import time
import unittest

import chess
import chess.engine
from chess.engine import Limit

ENGINE = None
SCALE = int(os.environ.get("RAVELIN_GAMES", "1"))
STRICT_CLOCK = "RAVELIN_STRICT_CLOCK" in os.environ


def is_drawn(board):
    """Whether a draw has happened or can be claimed without a further move."""
    by_rule = board.halfmove_clock >= 100 or board.is_repetition(3)
    return (by_rule or board.is_insufficient_material()) and not board.is_checkmate()


def is_over(board):
    return board.is_checkmate() or board.is_stalemate() or is_drawn(board)


def opening(seed, chess960=False):
    """A position after a few random moves."""
    rng = random.Random(seed)
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if chess960 else chess.Board()
    for _ in range(3):
        board.push(rng.choice(list(board.legal_moves)))
    return board


class Complaints(logging.Handler):
    """Catches errors that python-chess only logs, such as an illegal PV or ponder move."""

    def __init__(self):
        super().__init__(logging.WARNING)
        self.messages = []

    def emit(self, record):
        self.messages.append(record.getMessage())


class EngineTest(unittest.TestCase):
    def setUp(self):
        complaints = Complaints()
        chess.engine.LOGGER.addHandler(complaints)
        self.addCleanup(chess.engine.LOGGER.removeHandler, complaints)
        self.addCleanup(lambda: self.assertEqual(complaints.messages, []))

    def engine(self, **options):
        engine = chess.engine.SimpleEngine.popen_uci(ENGINE, timeout=60)
        self.addCleanup(engine.close)
        engine.configure(options)
        return engine

    def check_line(self, board, info):
        """The PV is legal and stops at a draw, and an exact mate is shown to its end."""
        end = board.copy()
        for ply, move in enumerate(info["pv"]):
            self.assertFalse(ply and is_drawn(end), f"past a draw: {board.fen()} {info}")
            self.assertIn(move, end.legal_moves)
            end.push(move)
        mate = info["score"].relative.mate()
        if mate and not (info.get("lowerbound") or info.get("upperbound")):
            self.assertTrue(end.is_checkmate(), f"no mate: {board.fen()} {info}")
            self.assertEqual(len(info["pv"]), 2 * mate - 1 if mate > 0 else -2 * mate)

    def searched_move(self, engine, board, limit, game):
        """The best move, after checking every line on the way to it."""
        with engine.analysis(board, limit, game=game, options={"UCI_AnalyseMode": False}) as search:
            lines = [info for info in search if "pv" in info]
            best = search.wait().move
        for info in lines:
            self.check_line(board, info)
        self.assertEqual(lines[-1]["pv"][0], best)
        return best


class WholeGames(EngineTest):
    def play(self, engine, board, nodes):
        game = object()
        while not is_over(board):
            board.push(self.searched_move(engine, board, Limit(nodes=nodes), game))

    def test_standard(self):
        engine = self.engine()
        for seed in range(2 * SCALE):
            self.play(engine, opening(seed), 3000)

    def test_chess960_on_two_threads(self):
        engine = self.engine(Threads=2)
        for seed in range(2 * SCALE):
            self.play(engine, opening(seed, chess960=True), 3000)

    def test_weak_play(self):
        engine = self.engine(UCI_LimitStrength=True, UCI_Elo=900)
        for seed in range(SCALE):
            self.play(engine, opening(seed), 3000)

    def test_every_chess960_castling_is_understood(self):
        engine = self.engine()
        for rank in ["RKR5", "1RK4R", "R4KR1", "R5KR", "R3K2R", "2RK2R1", "1R2K1R1", "5RKR"]:
            board = chess.Board(f"4k3/pppppppp/8/8/8/8/PPPPPPPP/{rank} w KQ - 0 1", chess960=True)
            castlings = list(board.generate_castling_moves())
            self.assertTrue(castlings, rank)
            for move in castlings:
                self.assertEqual(engine.play(board, Limit(depth=2), root_moves=[move]).move, move)
                board.push(move)
                self.searched_move(engine, board, Limit(depth=2), None)
                board.pop()


class Clocks(EngineTest):
    def timed_move(self, engine, board, clocks, increment, **arguments):
        limit = Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=increment,
            black_inc=increment,
        )
        begun = time.perf_counter()
        move = engine.play(board, limit, **arguments).move
        clocks[board.turn] -= time.perf_counter() - begun
        if STRICT_CLOCK:
            self.assertGreater(clocks[board.turn], 0, f"lost on time at {board.fen()}")
        clocks[board.turn] += increment
        self.assertIn(move, board.legal_moves)
        return move

    def test_pondering(self):
        engines = [self.engine(), self.engine()]
        for seed in range(2 * SCALE):
            board, clocks, game = opening(seed), [0.5, 0.5], object()
            while not is_over(board):
                engine = engines[board.turn]
                board.push(self.timed_move(engine, board, clocks, 0.005, ponder=True, game=game))

    def test_sudden_death_over_300_moves(self):
        engine = self.engine()
        clock, spent = 5.0, 0.0
        for number in range(1, 301):
            # A fresh position each time keeps the engine thinking, as no real game would.
            board = opening(number)
            board.fullmove_number = number
            left = clock - spent
            begun = time.perf_counter()
            result = engine.play(board, Limit(white_clock=left, black_clock=left))
            spent += time.perf_counter() - begun
            self.assertIn(result.move, board.legal_moves)
        self.assertLess(spent, clock if STRICT_CLOCK else 3 * clock)


class Draws(EngineTest):
    """White is a queen up, so a move scores zero exactly when it draws by rule."""

    START = "1n2k3/pppp4/8/8/8/8/PPPP4/1N1QK3 w - - {clock} 60"

    def assert_agrees(self, engine, board, move):
        info = engine.analyse(board, Limit(depth=1), root_moves=[move], game=object())
        score = info["score"].white().score(mate_score=10000)
        board.push(move)
        drawn = is_drawn(board)
        # One ply on, the engine may already see that Black can claim the draw with a move.
        avoidable = not drawn and not board.can_claim_draw()
        if drawn:
            self.assertLess(abs(score), 5, f"{board.fen()} after {board.move_stack}")
        elif avoidable and board.halfmove_clock < 90:
            self.assertGreater(score, 20, f"{board.fen()} after {board.move_stack}")
        return drawn, avoidable

    def shuffle(self, engine, board, rng, plies, squares):
        """Random king moves within `squares`, each of them checked."""
        verdicts = []
        for _ in range(plies):
            king = chess.BB_SQUARES[board.king(board.turn)]
            move = rng.choice(list(board.generate_legal_moves(king, squares)))
            verdicts.append(self.assert_agrees(engine, board, move))
        return verdicts

    def test_repetition(self):
        engine = self.engine(Hash=1)
        corner = (chess.BB_FILE_E | chess.BB_FILE_F) & chess.BB_BACKRANKS | chess.BB_F2 | chess.BB_F7
        verdicts = []
        for seed in range(4 * SCALE):
            board = chess.Board(self.START.format(clock=0))
            verdicts += self.shuffle(engine, board, random.Random(seed), 40, corner)
        self.assertTrue(all(map(any, zip(*verdicts))), "both verdicts must have come up")

    def test_fifty_and_seventy_five_moves(self):
        engine = self.engine(Hash=1)
        wing = chess.BB_FILE_E | chess.BB_FILE_F | chess.BB_FILE_G
        home = chess.BB_BACKRANKS | chess.BB_RANK_2 | chess.BB_RANK_7
        for seed in range(2 * SCALE):
            board = chess.Board(self.START.format(clock=60))
            verdicts = self.shuffle(engine, board, random.Random(seed), 94, wing & home)
            self.assertTrue(board.is_seventyfive_moves())
            self.assertTrue(all(drawn for drawn, _ in verdicts[39:]))
            self.searched_move(engine, board, Limit(depth=4), None)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    ENGINE = os.path.abspath(sys.argv.pop(1))
    unittest.main()
