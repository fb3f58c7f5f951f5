"""The bot that searches."""

from dataclasses import dataclass

from cardlab.bots.base import Bot
from cardlab.moves import DRAW, Move
from cardlab.strategy.rollout import Effort, rollout_of
from cardlab.strategy.search import Search, Work, finish
from cardlab.view import SeatView

_LONGEST_DUEL = 8  # turns each without a draw, after which it stops trading back and forth


@dataclass(frozen=True)
class ExpertBot(Bot):
    """Tries its likely moves in worlds that fit what it has seen, and takes the one that best helps it win the game."""

    def _decide(self, view: SeatView) -> Move:
        return finish(self.think(view))

    def think(self, view: SeatView) -> Work[Move]:
        rollout = rollout_of(view.rules)
        favourite = rollout.choose(view, rollout.usual_style(len(view.playing)))
        lately = [event.move for event in view.history[-_LONGEST_DUEL * len(view.playing) :]]
        if len(lately) == _LONGEST_DUEL * len(view.playing) and DRAW not in lately:
            return favourite
        search = Search(view, [favourite, *rollout.candidates(view)], self._chance(view))
        return (yield from self._pick(search, rollout.effort))

    def _pick(self, search: Search, effort: Effort) -> Work[Move]:
        """The search's first move is the one that the rules of thumb would make."""
        return search.race()
