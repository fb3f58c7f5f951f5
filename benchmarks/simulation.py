"""`cardlab simulate`: its memory at ten times the games, and what more cores gain."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil

from cardlab.simulation.workers import count_cores

GAMES, MOST_GROWTH = 100, 1.1


def run(games: int, workers: int, form: str = "table") -> tuple[float, float]:
    """The seconds taken, and the peak MB of the command and its workers together."""
    options = ["--games", str(games), "--workers", str(workers), "--format", form]
    start, peak = time.monotonic(), 0
    with psutil.Popen(
        [sys.executable, "-m", "cardlab", "simulate", "chinese-51", *options], stdout=subprocess.DEVNULL
    ) as command:
        while command.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(process.memory_info().rss for process in [command, *command.children()]))
            time.sleep(0.05)
    return time.monotonic() - start, peak / 1e6


def main() -> None:
    cores = count_cores()
    (_, small), (shared, large), (alone, _) = run(GAMES, cores), run(10 * GAMES, cores), run(10 * GAMES, 1)
    print(f"{large:.0f} MB for {10 * GAMES} games: {large / small:.2f} times that for a tenth (target: {MOST_GROWTH})")
    print(f"{cores} workers are {alone / shared:.2f} times as quick as one")
    (_, few), (_, many) = run(GAMES, cores, "rounds"), run(10 * GAMES, cores, "rounds")
    print(f"With a row for each round and seat: {many:.0f} MB, {many / few:.2f} times that for a tenth")
    sys.exit(0 if max(large / small, many / few) < MOST_GROWTH else 1)


if __name__ == "__main__":
    main()
