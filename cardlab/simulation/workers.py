"""Sharing numbered games between processes.

They are plain subprocesses, since `multiprocessing` would run a caller's script again in each. Worker k of n plays
games k, k + n and so on, and they are read in order, so the result is the same for any n. A full pipe makes a worker
wait, which keeps memory flat; and a closed one ends it, so that none outlives its parent.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from itertools import cycle, islice
from typing import IO

from cardlab.errors import CardlabError, error

_START = "import pickle, sys; sys.path = pickle.load(sys.stdin.buffer); import {0}; {0}.work()"
can_start = sys.platform != "emscripten"  # a browser has no processes, nor has an export's trial of one


def count_cores() -> int:
    return (os.process_cpu_count() or 1) if can_start else 1


def outcomes[T](play: Callable[[int], T], games: int, workers: int) -> Generator[T]:
    """What `play` gives for each game's number, in order."""
    if workers == 1 or not can_start:
        yield from map(play, range(games))
        return
    with ExitStack() as stack:
        pipes = [_start(stack, play, range(first, games, workers)) for first in range(workers)]
        for pipe in islice(cycle(pipes), games):
            try:
                outcome = pickle.load(pipe)
            except EOFError, pickle.UnpicklingError:
                raise error("bot.worker_died") from None
            if isinstance(outcome, CardlabError):
                raise outcome
            yield outcome


def _start(stack: ExitStack, play: Callable[[int], object], numbers: range) -> IO[bytes]:
    # In a session of its own, Ctrl-C reaches only the parent.
    command = [sys.executable, "-I", "-c", _START.format(__name__)]
    worker = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
    stack.enter_context(worker)
    stack.callback(worker.kill)
    assert worker.stdin is not None
    assert worker.stdout is not None
    worker.stdin.write(pickle.dumps(sys.path) + pickle.dumps((play, numbers)))
    worker.stdin.close()
    return worker.stdout


def work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no sessions
    play, numbers = pickle.load(sys.stdin.buffer)
    with suppress(BrokenPipeError), os.fdopen(sys.stdout.fileno(), "wb", closefd=False) as out:
        try:
            for number in numbers:
                out.write(pickle.dumps(play(number)))
                out.flush()
        except CardlabError as fault:
            out.write(pickle.dumps(fault))
