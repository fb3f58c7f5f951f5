"""Bots playing each other, on every core."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from typing import Any

from cardlab.bots import Bot
from cardlab.bots.entrants import Chooser, Entrant
from cardlab.errors import error, whole_number
from cardlab.rules.register import make_rules
from cardlab.simulation.fixture import STALL_LIMIT, Fixture, RoundRow
from cardlab.simulation.summary import Summary
from cardlab.simulation.workers import count_cores, outcomes
from cardlab.text.messages import text

__all__ = ["Summary", "simulate", "simulate_rounds"]


def simulate(
    game: str,
    bots: Sequence[str | Bot | Chooser],
    *,
    games: int = 100,
    seed: int = 0,
    workers: int | None = None,
    max_rounds: int = 200,
    progress: bool | Callable[[int, int], object] = True,
    **options: Any,
) -> Summary:
    """Play whole games between `bots`, one to a seat, with the seats rotated. Further keywords are the game's options.

    The result depends on the seed, and not on the number of `workers`. `progress` may be a function of the games done
    and the games wanted. Ctrl-C ends the run, and gives the summary of the games finished so far.
    """
    fixture, workers = _set_up(game, bots, games, seed, workers, max_rounds, options)
    summary = Summary(fixture, games)
    report = progress if callable(progress) else _Counter(shown=bool(progress))
    try:
        with closing(outcomes(fixture.play, games, workers)) as played:
            for outcome in played:
                summary.add(outcome)
                report(summary.games, games)
    except KeyboardInterrupt:
        pass  # the summary says that it fell short
    finally:
        if isinstance(report, _Counter):
            report.clear()
    return summary


def simulate_rounds(
    game: str,
    bots: Sequence[str | Bot | Chooser],
    *,
    games: int = 100,
    seed: int = 0,
    workers: int | None = None,
    max_rounds: int = 200,
    **options: Any,
) -> Iterator[RoundRow]:
    """The games that `simulate` plays, as a row for each round and seat. They are played as the rows are read."""
    fixture, workers = _set_up(game, bots, games, seed, workers, max_rounds, options)
    return chain.from_iterable(outcomes(fixture.rows, games, workers))


def _set_up(
    game: str,
    bots: Sequence[str | Bot | Chooser],
    games: int,
    seed: int,
    workers: int | None,
    max_rounds: int,
    options: dict[str, Any],
) -> tuple[Fixture, int]:
    """Check the arguments, and give the fixture and the number of workers to use."""
    rules = make_rules(game, {"stall_limit": STALL_LIMIT} | options)
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise error("bot.not_a_list")
    rules.check_players(len(bots))
    entrants = tuple(Entrant.of(bot, whole_number("seed", seed)) for bot in bots)
    fixture = Fixture(rules, entrants, seed, whole_number("max_rounds", max_rounds, 1))
    whole_number("games", games, 1)
    workers = count_cores() if workers is None else whole_number("workers", workers, 1, 256)
    if not all(isinstance(part, str) or type(part).__module__.startswith("cardlab.") for part in (rules, *bots)):
        workers = 1  # another process could not see a game or a function from a notebook
    return fixture, min(workers, games)


class _Counter:
    """One line on stderr, rewritten each second."""

    def __init__(self, shown: bool) -> None:
        self._shown, self._last, self._width = shown, time.monotonic(), 0

    def __call__(self, done: int, wanted: int) -> None:
        if self._shown and time.monotonic() > self._last + 1:
            line = text("simulation.progress", done=done, wanted=wanted)
            print(line, end="\r", file=sys.stderr, flush=True)
            self._last, self._width = time.monotonic(), len(line)

    def clear(self) -> None:
        if self._width:
            print(" " * self._width, end="\r", file=sys.stderr, flush=True)
