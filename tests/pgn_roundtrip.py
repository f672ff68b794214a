"""Analyses every PGN file of a folder, and has python-chess compare what went in with what came out.

Usage: pgn_roundtrip.py ENGINE DATA_FOLDER    (the files are DATA_FOLDER/pgn/*.pgn and tests/pgn/*.pgn)
"""

import io
import re
import subprocess
import sys
from pathlib import Path

import chess.pgn

EVAL = re.compile(r"\[%eval [^\]]*\]")
REASON = re.compile(r"Ravelin:\s+\d+\.+\s.*?\.(\s|$)", re.DOTALL)
ACCURACY = re.compile(r"Ravelin:\s+accuracy(,?\s+(White|Black)\s+\d+\.\d)+\.")
COMMENT = re.compile(r"\{[^}]*\}")
PRAISE = {chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_BRILLIANT_MOVE}
ROSTER = ["Event", "Site", "Date", "Round", "White", "Black", "Result"]

# The encoding of what is not UTF-8, where that is not Windows-1252.
ENCODINGS = {"windows-1251.pgn": "cp1251"}
FAULTY = {"bad-variation.pgn"}

# What python-chess would misread, and the same thing in plain PGN.
FORFEIT = ('[Result "0-0"]', '[Result "*"]\n[OriginalResult "0-0"]')
MEANINGS = {
    "annotated.pgn": [("}\n\n1.", "} 1.")],
    "bad-variation.pgn": [("( 2... Nc6 3. Bb5 {b} )", "{Not read: 2... Nc6 3. Bb5 b}")],
    "decimal-result.pgn": [("0.5-0.5", "1/2-1/2")],
    "double-forfeit.pgn": [FORFEIT, ("\n0-0", "\n*")],
    "double-forfeit-after-moves.pgn": [FORFEIT, ("Bc5 0-0", "Bc5 *")],
    "dutch-knight.pgn": [("P", "N")],
    "forfeit-without-moves.pgn": [('[Result "-/+"]', '[Result "0-1"]\n[OriginalResult "-/+"]'), ("\n-/+", "\n0-1")],
    "german.pgn": [("S", "N"), ("L", "B"), ("T", "R")],
    "hash-line.pgn": [("# Coach", "{# Coach"), ("again\n\n", "again} ")],
    "null-move-angle.pgn": [("<>", "--")],
    "glyphs.pgn": [("(=)", "$10"), ("$142 2... Nf6", "2... Nf6 $142")],
}


def decode(line, legacy):
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return line.decode(legacy)


def read_games(text):
    stream = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    for game in games:
        assert not game.errors, game.errors
    return games


def words(node, field):
    # Version 2 of python-chess has lists of comments where version 1 has one string.
    comments = getattr(node, field + "s", None) or [getattr(node, field, "")]
    return REASON.sub(" ", ACCURACY.sub(" ", EVAL.sub(" ", " ".join(comments)))).split()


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
    """Each move has an evaluation, and each new mark of an error a better line."""
    assert list(original.mainline_moves()) == list(analysed.mainline_moves())
    for before, after in zip(original.mainline(), analysed.mainline()):
        assert (after.eval() is None) == after.board().is_checkmate(), after.san()
        assert after.nags - before.nags <= PRAISE or len(after.parent.variations) > 1, after.san()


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


def check_export_format(output):
    """The seven tags come first and the others in order, marks are numbers, and lines are short."""
    for section in re.findall(r"(?m)(?:^\[.*\n)+", output):
        names = re.findall(r"(?m)^\[(\w+)", section)
        assert names[:7] == ROSTER and names[7:] == sorted(names[7:]), names
    movetext = re.sub(r"(?m)^\[.*", "", output)
    assert not re.search(r"[!?]", COMMENT.sub("", movetext)), "a mark is not a number"
    assert not re.search(r"\}\s*\{", movetext), "two comments are in a row"
    assert not re.search(r"\[%[^\]]*\n", movetext), "a line breaks inside a command"
    assert all(len(line) < 80 for line in movetext.splitlines()), "a line is too long"


def analyse(engine, data, status):
    command = [engine, "analyse", "-", "--depth", "3"]
    run = subprocess.run(command, input=data, capture_output=True, timeout=600, check=False)
    assert run.returncode == status, run.stderr
    return run.stdout.decode()


def check_file(engine, path):
    output = analyse(engine, path.read_bytes(), 2 if path.name in FAULTY else 0)
    legacy = ENCODINGS.get(path.name, "cp1252")
    text = "".join(decode(line, legacy) + "\n" for line in path.read_bytes().splitlines())
    for written, meant in MEANINGS.get(path.name, []):
        text = text.replace(written, meant)
    originals, games = read_games(text), read_games(output)
    assert len(games) == len(originals), f"{len(games)} games, not {len(originals)}"
    for original, game in zip(originals, games):
        assert original.headers.items() <= game.headers.items(), "a tag is lost"
        check_kept(original, game)
        check_notes(original, game)
    check_spelling(output, games)
    check_export_format(output)
    assert analyse(engine, output.encode(), 0) == output, "a second analysis changes the games"
    return len(games)


def main():
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    paths = sorted(Path(sys.argv[2], "pgn").glob("*.pgn"))
    if not paths:
        sys.exit(f"there are no PGN files in {sys.argv[2]}/pgn")
    paths += sorted(Path(__file__).with_name("pgn").glob("*.pgn"))
    for path in paths:
        print(path.name, end=": ", flush=True)
        print(check_file(sys.argv[1], path), "games")
    print(len(paths), "files passed")


if __name__ == "__main__":
    main()
