"""Prints each streaming reader's processor time and peak memory, for an input and one ten times as long.

    python3 benches/scaling.py target/release/ravelin

Network and hash files are left out: they are held in memory whole.
"""

import os
import subprocess
import sys
import tempfile

FEN = b"6k1/5ppp/8/8/8/8/8/R3K3 w Q -"
GAME = b'[White "A"]\n\n1. e4 {best} e5 (1... c5 2. Nf3) 2. Nf3 Nc6 1-0\n\n'
QUICKLY = ["-", "--depth", "1", "--option", "Hash=1"]

# A name, the arguments, and the input: a beginning, a piece to repeat, and how often.
CASES = [
    ("UCI commands", [], b"", b"position fen " + FEN + b" moves a1a7 g8f8\n", 20_000),
    ("UCI, one endless line", [], b"", b"word ", 4_000_000),
    ("EPD", ["solve", *QUICKLY], b"", FEN + b" bm Ra8;\n", 500),
    ("EPD, one endless line", ["solve", *QUICKLY], b"", b"word ", 1_000_000),
    ("PGN", ["analyse", *QUICKLY], b"", GAME, 300),
    ("PGN, German in Latin-1", ["analyse", *QUICKLY], b"", GAME.replace(b"N", b"S").replace(b"A", b"\xc4"), 300),
    ("eval of EPD", ["eval", "-"], b"", FEN + b"\n", 100_000),
    ("eval of PGN", ["eval", "-"], b"", GAME, 20_000),
    ("PGN, an endless comment", ["analyse", *QUICKLY], b"e4 {", b"word ", 500_000),
    ("PGN, endless nesting", ["analyse", *QUICKLY], b"e4 ", b"(d4 ", 400_000),
    ("Polyglot book", None, b"", bytes(8) + b"\x03\x1c\x00\x01" + bytes(4), 2_000_000),
]


def cost(engine, arguments, beginning, piece, count):
    with tempfile.NamedTemporaryFile() as file, tempfile.TemporaryFile() as commands:
        file.write(beginning)
        for _ in range(count // 100):
            file.write(piece * 100)
        commands.write(f"setoption name BookFile value {file.name}\n".encode())
        source = commands if arguments is None else file
        file.seek(0), commands.seek(0)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        child = subprocess.Popen([engine, *(arguments or [])], stdin=source, **quiet)
        _, status, usage = os.wait4(child.pid, 0)
        assert os.WIFEXITED(status) and os.WEXITSTATUS(status) <= 2, "the engine crashed"
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


for name, arguments, beginning, piece, count in CASES:
    costs = [cost(sys.argv[1], arguments, beginning, piece, n) for n in (count, 10 * count)]
    print(f"{name:24}", " -> ".join(f"{seconds:.2f} s, {size:.0f} MB" for seconds, size in costs))
