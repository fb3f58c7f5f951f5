"""A try at a goal, against opponents who can be predicted; and the search for one that succeeds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from cardlab import Game, Move
from cardlab.bots import make_bot
from cardlab.moves import DRAW, PASS
from cardlab.rules.base import Rules
from cardlab.state import MoveMade
from cardlab.text.messages import Message
from cardlab_widgets.exercises.tasks.goal import Goal

_STEADY = make_bot("steady")


def idle_move(rules: Rules) -> Move:
    """How an opponent begins a turn that leaves its hand as it is."""
    return DRAW if "draw" in rules.kinds else PASS


@dataclass(frozen=True)
class GoalAttempt:
    """The learner is seat 0. The others draw and throw away what they drew, or pass in a game with no draw.

    Where that is not allowed, they act as the steady bot.
    """

    game: Game
    goal: Goal
    turns: int  # how many the learner has left
    moves: tuple[Move, ...] = ()  # everyone's
    made: tuple[MoveMade, ...] = ()  # the learner's

    def after(self, move: Move | str) -> GoalAttempt:
        game = self.game.copy()
        game.play(move)
        event = game.state.event
        assert event is not None
        mine = event.seat == 0
        turns = self.turns - (mine and game.to_move != 0)
        return GoalAttempt(game, self.goal, turns, (*self.moves, event.move), self.made + (event,) * mine)

    def reply(self) -> Move:
        """The move of the opponent whose turn it is."""
        state, idle = self.game.state, None
        if state.phase == "turn":
            idle = idle_move(self.game.rules)
        elif state.phase == "discard" and state.event and state.event.move == DRAW:
            idle = Move("discard", state.hand[-1:])
        return idle if idle and idle in self.game.legal_moves() else _STEADY.choose(self.game.view(state.seat))

    @cached_property
    def shortfall(self) -> Message | None:
        return self.goal.shortfall(self.game, self.made)

    @property
    def solved(self) -> bool:
        mid_turn = self.game.to_move == 0 and self.game.state.phase in ("discard", "declare")
        return bool(self.made) and not mid_turn and self.shortfall is None

    @property
    def exhausted(self) -> bool:
        """Whether nothing more can happen that bears on the goal."""
        state = self.game.state
        if state.result or self.turns:
            return bool(state.result)
        passing = state.passes > 0 and idle_move(self.game.rules) == PASS
        may_end_soon = state.ender is not None or len(state.stock) < len(state.hands) or passing
        return state.seat == 0 or not (self.goal.needs_result and may_end_soon)

    def continuations(self) -> Iterator[GoalAttempt]:
        """This attempt and every one that can follow from it, depth first."""
        yield self
        if self.exhausted:
            return
        state = self.game.state
        moves = self.game.legal_moves() if state.seat == 0 else [self.reply()]
        if state.seat == 0 and state.phase == "discard":  # so that a solution on show discards sensibly
            moves.sort(key=_STEADY.choose(self.game.view(0)).__ne__)
        for move in moves:
            yield from self.after(move).continuations()

    def solve(self) -> GoalAttempt | None:
        """A way on from here that meets the goal in as few turns as possible."""
        for turns in range(min(1, self.turns), self.turns + 1):
            for attempt in replace(self, turns=turns).continuations():
                if attempt.solved:
                    return attempt
        return None

    def with_best_settled(self) -> GoalAttempt:
        """The same attempt, with each "best" in its goal replaced by the most that can be reached."""
        goal = self.goal
        if goal.value == "best":
            met = self._meeting(replace(goal, value=1))
            goal = replace(goal, value=max((game.rules.value(game.state.hands[0]) for game in met), default=1))
        if goal.points == "best":
            met = self._meeting(replace(goal, points=1))
            goal = replace(goal, points=max((game.result.points[0] for game in met if game.result), default=1))
        return replace(self, goal=goal)

    def _meeting(self, goal: Goal) -> Iterator[Game]:
        return (attempt.game for attempt in replace(self, goal=goal).continuations() if attempt.solved)
