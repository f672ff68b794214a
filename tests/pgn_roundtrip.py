"""Analyses every PGN file of a folder, and has python-chess compare what went in with what came out.

Usage: pgn_roundtrip.py ENGINE DATA_FOLDER    (the files are DATA_FOLDER/pgn/*.pgn)
"""

import io
import re
import subprocess
import sys
from pathlib import Path

import chess.pgn

EVAL = re.compile(r"\[%eval [^\]]*\]")
COMMENT = re.compile(r"\{[^}]*\}")


def decode(data):
    """UTF-8, and Latin-1 for each byte that is not part of it: one file has both."""
    text = data.decode("utf-8-sig", errors="surrogateescape")
    return re.sub("[\udc80-\udcff]", lambda stray: chr(ord(stray[0]) - 0xDC00), text)


def read_games(text):
    stream = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    for game in games:
        assert not game.errors, game.errors
    return games


def words(node, field):
    # Version 2 of python-chess has lists of comments where version 1 has one string.
    comments = getattr(node, field + "s", None) or [getattr(node, field, "")]
    return EVAL.sub(" ", " ".join(comments)).split()


def check_kept(original, analysed):
    """Everything in the original tree is in the analysed one, in the same place."""
    pairs = [(original, analysed)]
    while pairs:
        before, after = pairs.pop()
        where = f"after {before.board().fen()}"
        assert before.move == after.move, f"another move {where}"
        assert before.nags <= after.nags, f"a glyph is lost {where}"
        for field in ("comment", "starting_comment"):
            assert words(before, field) == words(after, field), f"another comment {where}"
        assert len(before.variations) <= len(after.variations), f"a move is lost {where}"
        pairs += zip(before.variations, after.variations)


def check_notes(original, analysed):
    """Each move has an evaluation, and each new mark a better line."""
    assert list(original.mainline_moves()) == list(analysed.mainline_moves())
    for before, after in zip(original.mainline(), analysed.mainline()):
        assert (after.eval() is None) == after.board().is_checkmate(), after.san()
        assert after.nags == before.nags or len(after.parent.variations) > 1, after.san()


def all_san(node):
    """The SAN of the moves below `node`, in the order in which PGN has them."""
    while node.variations:
        main, *others = node.variations
        yield main.san()
        for other in others:
            yield other.san()
            yield from all_san(other)
        node = main


def check_spelling(output, games):
    """The moves are spelled exactly as python-chess spells them."""
    text = re.sub(r"(?m)^\[.*", " ", COMMENT.sub(" ", output))
    written = re.findall(r"--|[a-hKQRBNO][-\w=+#]*", text)
    assert written == [san for game in games for san in all_san(game)], "a move is misspelled"


def check_file(engine, path):
    command = [engine, "analyse", str(path), "--depth", "3"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, check=False)
    assert run.returncode == 0, run.stderr

    # python-chess would end a game at a blank line between its opening comment and first move.
    originals = read_games(re.sub(r"\}\s*\n(?=1\.)", "} ", decode(path.read_bytes())))
    games = read_games(run.stdout)
    assert len(games) == len(originals), f"{len(games)} games, not {len(originals)}"
    for original, game in zip(originals, games):
        assert original.headers.items() <= game.headers.items(), "a tag is lost"
        check_kept(original, game)
        check_notes(original, game)
    check_spelling(run.stdout, games)
    return len(games)


def main():
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    paths = sorted(Path(sys.argv[2], "pgn").glob("*.pgn"))
    if not paths:
        sys.exit(f"there are no PGN files in {sys.argv[2]}/pgn")
    for path in paths:
        print(path.name, end=": ", flush=True)
        print(check_file(sys.argv[1], path), "games")
    print(len(paths), "files passed")


if __name__ == "__main__":
    main()
