"""Prints the processor time of `ravelin eval` for a position, over that of `ravelin bench` for a node.

    python3 benches/eval.py target/release/ravelin games.pgn
"""

import os
import subprocess
import sys
import tempfile


def run(*command: str) -> tuple[float, list[bytes]]:
    """The processor time of all the command's threads, and the lines that it prints."""
    with tempfile.TemporaryFile() as output:
        child = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        assert status == 0, f"{command} failed"
        output.seek(0)
        return usage.ru_utime + usage.ru_stime, output.readlines()


engine, games = sys.argv[1:]
bench_seconds, lines = run(engine, "bench")
node = bench_seconds / int(lines[-1].split()[0])
for name, flags, header in ("CSV", [], 1), ("JSON Lines", ["--json"], 0):
    seconds, lines = run(engine, "eval", games, *flags)
    positions = len(lines) - header
    print(f"{name}: {positions} positions in {seconds:.2f} s, each {seconds / positions / node:.2f} times a node")
