"""Exercises that are set and judged by whichever rules the learner has chosen."""

from collections.abc import Callable
from dataclasses import replace

from cardlab import CardlabError, Game
from cardlab.rules.base import Rules
from cardlab.text.messages import say
from cardlab_widgets.exercises.situations.hand import Hand
from cardlab_widgets.exercises.situations.hand_tasks import HandTasks
from cardlab_widgets.exercises.situations.position import Position, PositionTasks
from cardlab_widgets.exercises.tasks.base import Task
from cardlab_widgets.exercises.tasks.goal import Goal
from cardlab_widgets.exercises.tasks.rule_set_exercise import RuleSetExercise


class YourRules:
    """A Position, Challenge, Knock or Hand, whose exercise follows the learner's choice of a set of house rules.

    With `about`, the name of an option, the question begins by stating that rule as the learner plays it.
    The exercise must be possible under every set.
    """

    def __init__(self, situation: Position | Hand, *, about: str | None = None) -> None:
        if not isinstance(situation, Position | Hand):
            raise _fault("not_a_situation", value=repr(situation))
        self._situation, self._about = situation, about
        self._rules = rules = situation.tasks.rules if isinstance(situation, Hand) else situation.game.rules
        standard = rules.rule_set_options()
        if not rules.rule_sets:
            raise _fault("no_sets", game=rules.title)
        if given := [name for name, value in standard.items() if rules.options()[name] != value]:
            raise _fault("set_twice", name=given[0])
        if about not in (None, *standard):
            raise _fault("not_in_a_set", value=repr(about), known=list(standard))

    def __repr__(self) -> str:
        return f"<YourRules {self._situation!r}>"

    def make_move(
        self, id: str, goal: Goal, *, guide: bool = False, hint: str | None = None, ask: str | None = None
    ) -> RuleSetExercise:
        """Meet the goal in one turn. With `guide`, the table points at a move that works."""
        return self._exercise(id, lambda rules: self._table(rules).move(goal, guide=guide), hint, ask)

    def choose_allowed(self, id: str, *moves: str, hint: str | None = None, ask: str | None = None) -> RuleSetExercise:
        """Which of these moves are allowed? With none given: which kinds of move?"""
        return self._exercise(id, lambda rules: self._table(rules).allowed(moves), hint, ask)

    def predict_points(
        self, id: str, seat: int = 0, *, values: bool = True, hint: str | None = None, ask: str | None = None
    ) -> RuleSetExercise:
        """What does `seat` score? With `values=False` the learner must count the hands as well."""
        return self._exercise(id, lambda rules: self._table(rules).points(seat, values), hint, ask)

    def choose_winner(self, id: str, *, hint: str | None = None, ask: str | None = None) -> RuleSetExercise:
        """Who wins the contest after a call?"""
        return self._exercise(id, lambda rules: self._table(rules).winner(), hint, ask)

    def predict_value(self, id: str, *, hint: str | None = None, ask: str | None = None) -> RuleSetExercise:
        """What is this Hand worth?"""
        return self._exercise(id, lambda rules: self._hand(rules).value(), hint, ask)

    def _table(self, rules: Rules) -> PositionTasks:
        if not isinstance(self._situation, Position):
            raise _fault("needs_table")
        return replace(self._situation.tasks, game=_replayed(self._situation.game, rules))

    def _hand(self, rules: Rules) -> HandTasks:
        if not isinstance(self._situation, Hand):
            raise _fault("needs_hand")
        return replace(self._situation.tasks, rules=rules)

    def _exercise(self, id: str, make: Callable[[Rules], Task], hint: str | None, ask: str | None) -> RuleSetExercise:
        tasks = {}
        for name in self._rules.rule_set_names():
            rules = self._rules.with_rule_set(name)
            tasks[name] = task = make(rules)
            named = [rules.option_words(option, "in_force") for option in rules.rule_set_options()]
            task.story = [line for line in task.story if line not in named]  # the set's name is on show instead
        return RuleSetExercise(id, self._rules, tasks, self._about, hint, ask)


def _fault(key: str, /, **params: object) -> CardlabError:
    return CardlabError(say(f"rule_sets.faults.{key}", **params))


def _replayed(game: Game, rules: Rules) -> Game:
    """The same cards and moves, under other rules."""
    again = game.wound_back(game.round, 0)
    again.rules = rules
    for event in game.rounds[-1].events:
        again.play(event.move)
    return again
