"""Measures how quickly the engine answers. It only prints the times. Use an idle machine.

    python3 benches/latency.py target/release/ravelin [THREADS]
"""

import random
import statistics
import subprocess
import sys
import time

ROUNDS = 50
MOVETIME_MS = 50


class Engine:
    def __init__(self, path):
        self.process = subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, text):
        self.process.stdin.write(text.encode() + b"\n")
        self.process.stdin.flush()

    def ask(self, text, answer):
        self.send(text)
        if not any(line.startswith(answer.encode()) for line in self.process.stdout):
            sys.exit(f"the engine ended without `{answer}`")

    def quit(self):
        self.send("quit")
        self.process.communicate()


def measure(path, threads, rng):
    """Yields the name and the seconds of each step in one short run of the engine."""
    begun = time.perf_counter()
    engine = Engine(path)
    engine.ask("uci", "uciok")
    yield "start to uciok", time.perf_counter() - begun
    engine.ask(f"setoption name Threads value {threads}\nisready", "readyok")
    yield "start to readyok", time.perf_counter() - begun

    begun = time.perf_counter()
    engine.ask(f"go movetime {MOVETIME_MS}", "bestmove")
    yield f"go movetime {MOVETIME_MS}", time.perf_counter() - begun

    engine.send("go infinite")
    for command, answer in [("isready", "readyok"), ("stop", "bestmove")]:
        time.sleep(rng.uniform(0.005, 0.05))
        begun = time.perf_counter()
        engine.ask(command, answer)
        yield f"{command} to {answer}", time.perf_counter() - begun

    engine.send("go infinite")
    time.sleep(rng.uniform(0.005, 0.05))
    begun = time.perf_counter()
    engine.quit()
    yield "quit to exit", time.perf_counter() - begun


def main(path, threads=1):
    rng, samples = random.Random(1), {}
    for _ in range(ROUNDS):
        for name, seconds in measure(path, threads, rng):
            samples.setdefault(name, []).append(1000 * seconds)
    for name, times in samples.items():
        print(f"{name:20} median {statistics.median(times):5.1f} ms, worst {max(times):5.1f} ms")


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
