"""Which move is best, what each other one costs, and whether the difference is clear."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardlab.chance import Chance
from cardlab.moves import Move
from cardlab.probability.estimates import Z95, Average
from cardlab.strategy.rollout import rollout_of
from cardlab.strategy.search import Search, Work
from cardlab.view import SeatView

_FIRST_BATCHES, _BATCHES = 8, 36  # after the first few, only the moves that are still in doubt go on
_SURE = 2.5  # standard errors. It is more than the usual 2, since the best of several moves is partly lucky.
_WORTH_MENTIONING = {"lead": 1.5, "win": 1.0}


class RatedMove(NamedTuple):
    move: Move
    cost: float  # how much less it is worth than the best
    margin: float  # the cost's margin of error, at 95%
    mistake: bool


@dataclass(frozen=True)
class Advice:
    unit: str  # see `Utility`
    options: list[RatedMove]  # the best first
    outlook: Average  # what the best is worth

    @property
    def best(self) -> Move:
        return self.options[0].move

    def on(self, move: Move) -> RatedMove:
        return next(option for option in self.options if option.move == move)


def advise(view: SeatView, also: Sequence[Move] = (), effort: int = 1) -> Work[Advice]:
    """Weigh the likely moves, and those `also` asked about. The same view and moves always get the same advice."""
    rollout = rollout_of(view.rules)
    moves = [rollout.choose(view, rollout.usual_style(len(view.playing))), *rollout.candidates(view), *also]
    search = Search(view, moves, Chance("coach", effort, view.round, len(view.history), *view.hand, *view.layout))
    running, batches = list(search.outcomes), _BATCHES * effort

    def option(move: Move, best: Move) -> RatedMove:
        gap = search.gap(best, move)
        clear = gap.mean > _SURE * gap.error and gap.mean - gap.error >= _WORTH_MENTIONING[search.utility.unit]
        return RatedMove(move, max(gap.mean, 0.0), Z95 * gap.error, clear)

    best = running[0]
    for batch in range(1, batches + 1):
        search.extend(running)
        if batch in (_FIRST_BATCHES * effort, batches):
            best = max(running, key=lambda move: search.average(move).mean)
            running = [move for move in running if (o := option(move, best)).cost <= 2 * o.margin or not o.mistake]
        if len(running) == 1 and batch >= _FIRST_BATCHES * effort:
            break
        yield batch / batches
    options = sorted((option(move, best) for move in search.outcomes), key=lambda o: (o.move != best, o.cost))
    return Advice(search.utility.unit, options, search.average(best))
