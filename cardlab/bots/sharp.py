"""The bot that takes a quick look ahead."""

from dataclasses import dataclass

from cardlab.bots.expert import ExpertBot
from cardlab.bots.thresholds import SteadyBot
from cardlab.moves import Move
from cardlab.strategy.rollout import Effort
from cardlab.strategy.search import Search, Work
from cardlab.view import SeatView

_LOOKS_AHEAD = 0.5  # how often. With more, it is hard to tell from the expert.
_ROLLOUTS = 36  # for each move
_SURE = 1.0  # standard errors by which a move must beat the usual one


@dataclass(frozen=True)
class SharpBot(ExpertBot):
    """Now and then plays each likely move out a few dozen times. It leaves the rules of thumb only for a clear gain."""

    def think(self, view: SeatView) -> Work[Move]:
        if self._chance(view).fraction() < _LOOKS_AHEAD:
            return (yield from super().think(view))
        return SteadyBot().choose(view)

    def _pick(self, search: Search, effort: Effort) -> Work[Move]:
        usual, *others = moves = list(search.outcomes)
        while others and (tried := len(search.outcomes[usual]) * effort.shuffles) < _ROLLOUTS:
            search.extend(moves)
            yield tried / _ROLLOUTS
        gaps = {move: search.gap(move, usual) for move in others}
        gains = {usual: 0.0} | {move: gap.mean - _SURE * gap.error for move, gap in gaps.items()}
        return max(gains, key=gains.__getitem__)
