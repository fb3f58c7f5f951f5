"""A puzzle: a position, and what a long search found out about each move in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cardlab.moves import Move
from cardlab.puzzles.scenario import Scenario
from cardlab.view import SeatView

THEMES = ("stop", "answer", "trade", "suit", "discard", "defence", "last", "score", "jokers")
GRADES = ("easy", "medium", "hard")


class Outlook(NamedTuple):
    """How the round goes after a move. The first two are average points, and the rest are chances in 100."""

    own: float
    others: float  # for each of them
    scores: int  # that the mover gains points
    loses: int  # that the mover loses points, or a life
    complete: int  # that the mover ends with a hand that counts
    fed: int  # that the next player takes face-up cards
    wins: int  # that this round wins the game for the mover
    beaten: int  # that this round loses it


class Rating(NamedTuple):
    move: Move
    cost: float  # how much less it is worth than the best move, in the unit of `Utility`
    right: bool
    outlook: Outlook | None  # kept only for the moves that could tempt


class Hunch(NamedTuple):
    """What the moves so far suggest about the hidden hands. The first two are chances in 100."""

    danger: int | None  # see `Rollout.danger`
    ready: int  # that another player's hand counts already
    suit: str  # the one that the next player collects, or "" if that is unclear
    stock: Sequence[int] = ()  # about how many cards of each of `SUITS` the stock holds, where the suit is in question


@dataclass(frozen=True)
class Puzzle:
    scenario: Scenario
    grade: str
    themes: tuple[str, ...]
    ratings: tuple[Rating, ...]  # of every legal move: the best, then the wrong one that tempts most, then the rest
    hunch: Hunch

    @cached_property
    def view(self) -> SeatView:
        return self.scenario.view()

    @property
    def best(self) -> Rating:
        return self.ratings[0]

    @property
    def rival(self) -> Rating:
        return self.ratings[1]

    @property
    def is_late(self) -> bool:
        """Whether earlier rounds have changed the totals."""
        return self.view.totals != self.view.rules.opening_standing(self.scenario.players).totals

    def rating(self, move: Move) -> Rating:
        return next(rating for rating in self.ratings if rating.move == move)
