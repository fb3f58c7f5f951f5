"""Bots that play as the steady one does, but with the faults of somebody who is new to the game."""

from dataclasses import dataclass
from typing import ClassVar

from cardlab.bots.base import Bot
from cardlab.bots.thresholds import SteadyBot
from cardlab.moves import CALL, CHALLENGE, DRAW, KNOCK, PASS, Move
from cardlab.view import SeatView


@dataclass(frozen=True)
class FallibleBot(Bot):
    """Goes out as soon as it dares, and challenges with any hand that scores. Its other faults come and go."""

    overlooks: ClassVar[float]  # how often it draws without a look at the face-up cards
    fumbles: ClassVar[float]  # how often it gives up any card at all

    def _decide(self, view: SeatView) -> Move:
        rules, legal, chance = view.rules, view.legal_moves, self._chance(view)
        value = rules.value(view.hand)
        if view.phase == "answer":
            return CHALLENGE if value else PASS
        if view.phase == "discard" and chance.fraction() < self.fumbles:
            return chance.choice(legal)
        if view.phase == "turn":
            way_out = next((move for move in (CALL, KNOCK) if move in legal), None)
            if way_out and value >= rules.modest_value:
                return way_out
            if DRAW in legal and chance.fraction() < self.overlooks:
                return DRAW
            # In a game with no draw, the only cards to give away by mistake are those of a trade.
            trades = [] if "draw" in rules.kinds else [move for move in legal if move.cards]
            if trades and chance.fraction() < self.fumbles:
                return chance.choice(trades)
        return SteadyBot().choose(view)


class DreamyBot(FallibleBot):
    overlooks, fumbles = 0.9, 0.55


class CarelessBot(FallibleBot):
    overlooks, fumbles = 0.7, 0.25


class HastyBot(FallibleBot):
    overlooks, fumbles = 0.35, 0.08
