"""Compares moves by playing each one out in the same random worlds.

The search stops after a number of rollouts, never of seconds, so that a seed gives the same move on every machine.
"""

from collections.abc import Generator, Sequence

from cardlab.chance import Chance
from cardlab.moves import Move
from cardlab.probability.estimates import Average
from cardlab.strategy.rollout import rollout_of
from cardlab.strategy.sampling import Sampler
from cardlab.strategy.utility import Utility
from cardlab.view import SeatView

# Slow work, in slices of a few milliseconds. It yields the share that is done.
type Work[T] = Generator[float, None, T]
_BATCH = 12  # worlds in a slice


def finish[T](work: Work[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result


class Search:
    """`outcomes` holds, for each move, what it was worth in each world that it has been tried in."""

    def __init__(self, view: SeatView, moves: Sequence[Move], chance: Chance) -> None:
        self.utility, self._chance = Utility(view), chance
        self._rollout, self._sampler = rollout_of(view.rules), Sampler(view)
        self._shuffles = self._rollout.effort.shuffles
        self.outcomes: dict[Move, list[float]] = {move: [] for move in moves}

    def extend(self, moves: Sequence[Move]) -> None:
        play_out, worth = self._rollout.play_out, self.utility.worth
        fraction, shuffles = self._chance.fraction, self._shuffles
        for _ in range(_BATCH):
            world, totals = self._sampler.world(self._chance), [0.0] * len(moves)
            for shuffle in range(shuffles):
                if shuffle:
                    world.stock.sort(key=lambda _: fraction())
                for place, move in enumerate(moves):
                    totals[place] += worth(play_out(world, move))
            for move, total in zip(moves, totals, strict=True):
                self.outcomes[move].append(total / shuffles)

    def average(self, move: Move) -> Average:
        average = Average()
        for outcome in self.outcomes[move]:
            average.add(outcome)
        return average

    def gap(self, better: Move, worse: Move) -> Average:
        """How much more one move is worth than another, world by world."""
        gap = Average()
        for ours, theirs in zip(self.outcomes[better], self.outcomes[worse], strict=False):
            gap.add(ours - theirs)
        return gap

    def race(self) -> Work[Move]:
        """Find the best move, dropping each other move as soon as it is clearly worse.

        The first move is the one that the rules of thumb would make. Another must beat it by the rollout's `slack`.
        """
        rollouts, doubt, slack, _ = self._rollout.effort
        running, spent, checked = list(self.outcomes), 0, 0
        favourite = leader = running[0]
        while len(running) > 1 and spent < rollouts:
            self.extend(running)
            spent += _BATCH * self._shuffles * (len(running) + 1)  # dealing a world costs about one rollout
            worlds = len(self.outcomes[leader])
            if worlds >= max(2 * _BATCH, checked * 5 // 4) or spent >= rollouts:
                leader = max(running, key=lambda move: self.average(move).mean + slack * (move == favourite))
                gaps = {move: self.gap(move, leader) for move in running}
                running = [m for m, gap in gaps.items() if m == leader or gap.mean + doubt * gap.error > slack]
                checked = worlds
            yield min(spent / rollouts, 1.0)
        return leader
