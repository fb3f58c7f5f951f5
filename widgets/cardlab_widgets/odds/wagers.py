"""The answers that a bet offers."""

from math import floor, log10
from typing import NamedTuple

from cardlab.chance import Chance
from cardlab.text.messages import Text, say
from cardlab_widgets.drawing.charts import RARE, whole
from cardlab_widgets.odds.experiment import Experiment

_OPTIONS, _MOST_ARMS_OFFERED = 4, 6
_FACTOR = 5  # the options for a rare thing are so many times apart
_FURTHEST_GUESS = 2  # in places from the right answer


class Wager(NamedTuple):
    label: Text
    arm: int = 0
    chance: float = 0.0  # where there is only one arm
    offered: bool = True  # a wild guess is not, but it keeps its place, because a saved bet is a place in the list


def choose_wagers(experiment: Experiment) -> list[Wager]:
    """The right answer and a few wrong ones. Its place among them varies from bet to bet."""
    arms, exact = experiment.arms, experiment.exact or []
    chance = Chance("wagers", *map(str, exact))
    if len(arms) > _MOST_ARMS_OFFERED:
        apart = len(arms) // (_OPTIONS + 2)
        places = range(exact.index(max(exact)) % apart, len(arms), apart)
        window = _window(list(places), exact.index(max(exact)), chance)
        return [Wager(arms[arm], arm, offered=near) for arm, near in window]
    if len(arms) > 1:
        return [Wager(label, arm) for arm, label in enumerate(arms)]
    if exact[0] >= RARE:
        nearest = min(round(20 * exact[0]) * 5, 95)
        step = 5 if nearest <= 15 else 10 if nearest <= 35 else 15
        shares = _window([n for n in range(nearest % step, 100, step) if n], nearest, chance)
        return [Wager(say("odds.about", what=say("odds.percent", number=n)), 0, n / 100, near) for n, near in shares]
    ones_in = [to_one_figure(_FACTOR**power / exact[0]) for power in range(-3, 4)]
    window = _window([n for n in ones_in if n >= 2], ones_in[3], chance)
    return [Wager(say("odds.about", what=say("odds.one_in", number=whole(n))), 0, 1 / n, near) for n, near in window]


def to_one_figure(number: float) -> int:
    """505 becomes 500."""
    return int(round(number, -floor(log10(number))))


def _window(options: list[int], truth: int, chance: Chance) -> list[tuple[int, bool]]:
    """A few neighbouring options, which include `truth`. With each, whether it is near enough to be a fair guess."""
    place = options.index(truth)
    first = chance.between(max(place - _OPTIONS + 1, 0), max(min(place, len(options) - _OPTIONS), 0))
    marked = [(option, abs(other - place) <= _FURTHEST_GUESS) for other, option in enumerate(options)]
    return marked[first : first + _OPTIONS]
