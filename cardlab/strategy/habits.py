"""Guessing another player's thresholds from the hands that they have gone out and challenged with."""

from bisect import bisect
from itertools import accumulate
from typing import NamedTuple

from cardlab.chance import Chance
from cardlab.strategy.style import Style
from cardlab.view import SeatView

_CHALLENGES = (30, 37, 40, 42, 44, 46, 48, 50)
_TOP = 51  # no hand in a game with a rollout is worth more. Going out with it says nothing about a threshold.
_SLIP = 0.02  # how often somebody acts against their own habit
_USUAL = 0.4  # the chance, before anything is known, that somebody has the usual threshold


class Priors(NamedTuple):
    """What is supposed of any player of a game, before they have shown a hand."""

    calls: tuple[int, ...]  # the thresholds for going out that they might have
    middle: int  # of the values that hands reach
    spread: int


class Habits:
    """One seat's likely thresholds. If it is `known` to have the `usual` ones, there is nothing to guess."""

    def __init__(self, view: SeatView, seat: int, usual: Style, priors: Priors, known: bool) -> None:
        self._usual, middle, spread = usual, priors.middle, priors.spread
        self._calls = calls = _prior(usual.call_at, () if known else priors.calls)
        self._challenges = challenges = _prior(usual.challenge_at, () if known else _CHALLENGES)
        # A bell curve from plain arithmetic, which unlike exp() gives the same bits on every machine.
        gaps = [value - middle for value in range(_TOP + 1)]
        commonness = [1 / _cubed(1 + gap * gap / (6 * spread * spread)) for gap in gaps]
        self._below = [0.0, *accumulate(commonness)]
        for ending in view.endings[-30:]:
            value = ending.values[seat]
            if ending.caller == seat and value < _TOP:
                for least in calls:
                    calls[least] *= _SLIP if value < least else 1 / (1 - self._share_below(least))
            elif ending.caller is not None and value and ending.values[ending.caller] < _TOP:
                for least in challenges:
                    challenges[least] *= 1 if (value >= least) == (seat in ending.challengers) else 5 * _SLIP

    def _share_below(self, value: int) -> float:
        return self._below[max(min(value, _TOP), 0)] / self._below[-1]

    def waits(self, least_call: int) -> float:
        """The chance that a fresh flush is not enough for this player."""
        weights = list(accumulate(w * self._share_below(max(at, least_call)) for at, w in self._calls.items()))
        return max(weights[-1] / list(accumulate(self._calls.values()))[-1], _SLIP)

    def style(self, chance: Chance) -> Style:
        return Style(_draw(chance, self._calls), _draw(chance, self._challenges), self._usual.caution)


def _cubed(number: float) -> float:
    return number * number * number


def _prior(usual: int, others: tuple[int, ...]) -> dict[int, float]:
    return {least: (1 - _USUAL) / len(others) for least in others} | {usual: _USUAL}


def _draw(chance: Chance, weights: dict[int, float]) -> int:
    running = list(accumulate(weights.values()))
    return list(weights)[bisect(running, chance.fraction() * running[-1], hi=len(running) - 1)]
