"""An exercise with one task for each of a game's sets of house rules. The learner's choice decides which is on show."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, fields, replace

from cardlab import CardlabError
from cardlab.rules.base import Rules
from cardlab.rules.rule_sets import STANDARD
from cardlab.text.messages import OwnWords, say, sentences
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.scene import Event, Scene
from cardlab_widgets.drawing.rule_sets import add_rule_sets, choose_set, chosen_set
from cardlab_widgets.exercises.tasks.base import Task, TaskState
from cardlab_widgets.exercises.tasks.exercise import Exercise, ExerciseState


@dataclass
class RuleSetState(ExerciseState):
    rule_set: str = STANDARD  # that the attempt is under
    put_aside: dict[str, TaskState] = field(default_factory=dict)  # attempts that do not hold under it, by their set


class RuleSetExercise(Exercise):
    """When the set changes, an answer that is judged the same stays on show. Any other waits for its set to return."""

    follows_profile = True
    state: RuleSetState

    def __init__(
        self, id: str, rules: Rules, tasks: Mapping[str, Task], about: str | None, hint: str | None, ask: str | None
    ) -> None:
        super().__init__(id, copy(tasks[STANDARD]), hint, ask)
        self._rules, self._tasks = rules, tasks
        for name, task in tasks.items():
            task.hint, task.prompt = OwnWords(hint or "") or task.hint, OwnWords(ask or "") or task.prompt
            if rule := about and rules.with_rule_set(name).state_option(about):
                task.prompt = sentences([rule, task.prompt])
        self.state = RuleSetState(**vars(self.state))
        self.resume()

    def resume(self) -> None:
        if not {self.state.rule_set, *self.state.put_aside} <= self._tasks.keys():
            raise ValueError(self.state.rule_set)
        self.task = self._tasks[self.state.rule_set]
        super().resume()

    def draw(self) -> Scene:
        scene = super().draw()
        add_rule_sets(scene, self._rules.with_rule_set(self.state.rule_set))
        if self.done and not (self.task.finished or self.presenting) and (name := self._solved_under()):
            short = self._rules.rule_set_words(name, "short")
            scene["story"] = [say("rule_sets.exercise.answered", short=short), *scene["story"]]
        return scene

    def _solved_under(self) -> str | None:
        tasks = {name: self._resumed(name, _own_copy(attempt)) for name, attempt in self.state.put_aside.items()}
        return next((name for name, task in tasks.items() if task and task.status == "solved"), None)

    @on("rule-set")
    def _choose(self, event: Event) -> None:
        choose_set(self.profile, self._rules, str(event.value))
        self._follow()

    def note_profile(self) -> None:
        super().note_profile()
        self._follow()

    def _follow(self) -> None:
        state, name = self.state, chosen_set(self.profile, self._rules) or self.state.rule_set
        if name == state.rule_set:
            return
        put_aside = dict(state.put_aside)
        if name in put_aside or not self._is_judged_alike(name):
            put_aside[state.rule_set] = _own_copy(state)
            fresh = self._tasks[name].state
            earlier = put_aside.pop(name, fresh)
            state = replace(state, **vars(earlier if self._resumed(name, _own_copy(earlier)) else fresh))
        self.state, self.task = replace(state, rule_set=name, put_aside=put_aside), copy(self._tasks[name])
        self.task.resume(self.state)

    def _is_judged_alike(self, name: str) -> bool:
        there = self._resumed(name, _own_copy(self.state))
        return bool(there and there.fingerprint() == self.state.task and there.status == self.task.status)

    def _resumed(self, name: str, attempt: TaskState) -> Task | None:
        """That set's task, brought to where an attempt left off. None if the attempt breaks its rules."""
        task = copy(self._tasks[name])
        try:
            task.resume(attempt)
        except ValueError, CardlabError:
            return None
        return task


def _own_copy(state: TaskState) -> TaskState:
    """Only the task's part of a state. A task changes its state in place, so no two may share one."""
    return TaskState(**{part.name: getattr(state, part.name) for part in fields(TaskState)})
