"""Playing moves out in the same random worlds, as the expert does, and counting what happens after each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cardlab.bitmasks import cards_of
from cardlab.chance import Chance
from cardlab.moves import Move
from cardlab.probability.estimates import Average
from cardlab.state import Standing
from cardlab.strategy.rollout import World, rollout_of
from cardlab.strategy.sampling import Sampler
from cardlab.strategy.style import Style
from cardlab.strategy.utility import Utility
from cardlab.view import SeatView

MATTERS = {"lead": 1.5, "win": 1.0}  # the least loss that counts, in each unit of `Utility`
SURE = 3  # standard errors
_GLIMPSES = 400
COUNTED = ("own", "others", "next", "scores", "loses", "value", "complete", "again", "fed", "wins", "beaten", "level")


class Line(NamedTuple):
    """A move, and the hand with which the mover means to go out later."""

    move: Move
    goal: int


class Trial:
    """With `counting`, it also keeps the sums from which a puzzle is explained."""

    def __init__(self, view: SeatView, chance: Chance, counting: bool = False) -> None:
        self.view, self._chance, self._counting = view, chance, counting
        self._rollout, self._sampler, self.utility = rollout_of(view.rules), Sampler(view), Utility(view)
        self._standing = Standing(view.totals, tuple(view.playing))
        self._level = Utility(replace(view, totals=view.rules.opening_standing(len(view.hands)).totals))
        self._winners: dict[tuple[int, ...], tuple[bool, bool]] = {}
        self.usual = self._rollout.usual_style(len(view.playing))
        self.matters = MATTERS[self.utility.unit]
        self.outcomes: dict[Line, list[float]] = {}
        self._sums: dict[Line, list[float]] = {}

    def extend(self, lines: Sequence[Line], worlds: int) -> None:
        seat, shuffles, fraction = self.view.seat, self._rollout.effort.shuffles, self._chance.fraction
        styles = [Style(line.goal, self.usual.challenge_at, self.usual.caution) for line in lines]
        outcomes = [self.outcomes.setdefault(line, []) for line in lines]
        sums = [self._sums.setdefault(line, [0.0] * len(COUNTED)) for line in lines]
        for _ in range(worlds):
            world, totals = self._sampler.world(self._chance), [0.0] * len(lines)
            world.styles = seated = list(world.styles)
            for shuffle in range(shuffles):
                if shuffle:
                    world.stock.sort(key=lambda _: fraction())
                for place, line in enumerate(lines):
                    seated[seat] = styles[place]
                    totals[place] += self.utility.worth(self._play(world, line.move, sums[place]))
            for outcome, total in zip(outcomes, totals, strict=True):
                outcome.append(total / shuffles)

    def _play(self, world: World, move: Move, sums: list[float]) -> list[int]:
        if not self._counting:
            return self._rollout.play_out(world, move)
        log: list[tuple[int, int]] = []
        points = self._rollout.play_out(world, move, log)
        seat, players = world.seat, len(world.hands)
        following = world.following[seat]
        value = self._rollout.value(log[(len(log) - 1) // players * players][1] if log else world.hands[seat])
        fed = len(log) > 1 and not log[1][0] and log[1][1] != world.hands[following]
        own, (wins, beaten) = points[seat], self._ending(points)
        others, again, level = (sum(points) - own) / (players - 1), len(log) > players, self._level.worth(points)
        counts = (own, others, points[following], own > 0, own < 0, value, value > 0, again, fed, wins, beaten, level)
        for place, count in enumerate(counts):
            sums[place] += count
        return points

    def _ending(self, points: list[int]) -> tuple[bool, bool]:
        """Whether these points win the game for the mover, and whether they lose it."""
        key = tuple(points)
        if key not in self._winners:
            after = self.view.rules.standing_after(self._standing, points)
            self._winners[key] = (after.winner == self.view.seat, self.view.seat not in after.playing)
        return self._winners[key]

    def mean(self, line: Line) -> float:
        return sum(self.outcomes[line]) / len(self.outcomes[line])

    def gap(self, better: Line, worse: Line) -> Average:
        gap = Average()
        for ours, theirs in zip(self.outcomes[better], self.outcomes[worse], strict=False):
            gap.add(ours - theirs)
        return gap

    def counts(self, line: Line) -> dict[str, float]:
        """The average of each thing in `COUNTED`."""
        rollouts = len(self.outcomes[line]) * self._rollout.effort.shuffles
        return {name: round(total / rollouts, 3) for name, total in zip(COUNTED, self._sums[line], strict=True)}

    def glimpse(self) -> dict[str, object]:
        """What the hidden hands are likely to be: each seat's suit and value, and how often it beats the mover's."""
        view, value = self.view, self._rollout.value
        worlds = [self._sampler.world(self._chance) for _ in range(_GLIMPSES)]
        danger, own, seats = self._rollout.danger(view, worlds), view.rules.value(view.hand), []
        for seat in view.playing:
            values = [value(world.hands[seat]) for world in worlds]
            suits = Counter(view.rules.main_suit(cards_of(world.hands[seat])) for world in worlds)
            suit, times = suits.most_common(1)[0]
            complete, higher = sum(v > 0 for v in values), sum(v > own for v in values)
            shares = {"sure": times, "complete": complete, "higher": higher}
            seats.append({"suit": suit, "value": round(sum(values) / max(complete, 1), 1)} | _shares(shares))
        return {"seats": seats, "danger": danger and danger[1] / _GLIMPSES}


def _shares(counts: dict[str, int]) -> dict[str, float]:
    return {name: count / _GLIMPSES for name, count in counts.items()}
