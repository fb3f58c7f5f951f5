"""Looking back over one seat's round: what each decision cost, and how much of the result was luck."""

from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from cardlab.game import Game
from cardlab.strategy.coach.advice import Advice, RatedMove, advise
from cardlab.strategy.search import Work
from cardlab.strategy.utility import Utility

_MOST_PUZZLES = 3


class Decision(NamedTuple):
    moves_before: int  # in this round, by anyone
    made: RatedMove
    advice: Advice


@dataclass(frozen=True)
class Review:
    """The result is what was expected at the first decision, less what the mistakes cost, plus luck."""

    unit: str
    result: float
    decisions: list[Decision]

    @property
    def expected(self) -> float:
        return self.decisions[0].advice.outlook.mean

    @property
    def mistakes(self) -> list[Decision]:
        """The costliest first."""
        return sorted((decision for decision in self.decisions if decision.made.mistake), key=lambda d: -d.made.cost)

    @property
    def puzzles(self) -> list[Decision]:
        return self.mistakes[:_MOST_PUZZLES]

    @property
    def cost(self) -> float:
        """What all the mistakes cost. Lost points are added. Lost chances are multiplied, so they never exceed 100%."""
        if self.unit == "lead":
            return sum(decision.made.cost for decision in self.mistakes)
        shares = (made.cost / max(advice.outlook.mean, made.cost) for _, made, advice in self.mistakes)
        return self.expected * (1 - prod(1 - share for share in shares))

    @property
    def luck(self) -> float:
        return self.result - self.expected + self.cost


def review(game: Game, seat: int) -> Work[Review]:
    """For a round that is over, and in which the seat has moved. Each move is judged from the view it was made with."""
    made = [(place, event.move) for place, event in enumerate(game.rounds[-1].events) if event.seat == seat]
    decisions: list[Decision] = []
    for place, move in made:
        work = advise(game.wound_back(game.round, place).view(seat), [move])
        try:
            while True:
                yield (len(decisions) + next(work)) / len(made)
        except StopIteration as done:
            decisions.append(Decision(place, done.value.on(move), done.value))
    utility = Utility(game.wound_back(game.round, 0).view(seat))
    return Review(utility.unit, utility.worth(list(game.view(seat).scores[-1])), decisions)
