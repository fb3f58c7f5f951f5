"""What the points of a round are worth to one seat, given the score."""

from collections.abc import Sequence
from math import fsum
from typing import Literal

from cardlab.state import Standing
from cardlab.strategy.rollout import rollout_of
from cardlab.view import SeatView


def lead_of(seat: int, points: Sequence[int], playing: int) -> float:
    """A seat's points less the average of the others'."""
    return points[seat] - (sum(points) - points[seat]) / (playing - 1)


class Utility:
    """Turns a round's points into one number, which the search tries to raise. `unit` says what that number is.

    Near the end of a game it is "win": the chance in 100 of winning. Before then it is "lead": the points gained on
    the other seats, with most weight on those who are likeliest to win.
    """

    def __init__(self, view: SeatView) -> None:
        self._rules, self._seat = view.rules, view.seat
        rollout, self._standing = rollout_of(view.rules), Standing(view.totals, tuple(view.playing), view.playoff)
        self._strengths = rollout.strengths
        self.unit: Literal["lead", "win"] = "lead" if rollout.end_is_far(self._standing) else "win"
        self._chances: dict[tuple[int, ...], float] = {}
        threats = self._strengths(self._standing)
        threats[view.seat] = 0.0
        total = fsum(threats)
        self._weights = [1.0 if seat == view.seat else -threat / total for seat, threat in enumerate(threats)]

    def worth(self, points: list[int]) -> float:
        if self.unit == "lead":
            return fsum([weight * gain for weight, gain in zip(self._weights, points, strict=True)])
        key = tuple(points)
        if key not in self._chances:
            strengths = self._strengths(self._rules.standing_after(self._standing, points))
            self._chances[key] = 100 * strengths[self._seat] / fsum(strengths)
        return self._chances[key]
