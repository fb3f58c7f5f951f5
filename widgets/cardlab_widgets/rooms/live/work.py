"""One pupil's copy of one step's widget, and their first answers in it."""

import secrets
import time
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple, cast

from cardlab.text.language import chosen_language
from cardlab.text.messages import Text, say
from cardlab_widgets.classroom.ticket import Ticket
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.saving import always
from cardlab_widgets.core.scene import Event, Reply, Scene
from cardlab_widgets.drawing.naming import with_names
from cardlab_widgets.exercises.learning.answers import Grade
from cardlab_widgets.exercises.tasks.base import Task
from cardlab_widgets.exercises.tasks.exercise import Exercise
from cardlab_widgets.odds.bet import Bet

# What a scene says to the browser's storage, or of seeds and other pages. A room has no use for any of it.
_NOT_IN_A_ROOM = (
    *("key", "profile", "follows_profile", "seed", "reads", "query"),
    *("onward", "links", "copies", "rule_sets", "presenting"),
)
_LONGEST_ATTEMPT = 100  # events
_SALT = secrets.token_bytes(16)


def copy_of(widget: Presenter) -> Presenter:
    copy = deepcopy(widget)
    copy.id = copy.id or "step"  # or else it would not be saved
    return copy


def send(widget: Presenter, event: Event) -> Reply:
    cards = list(map(str, event.cards))
    return widget.handle({"name": event.name, "value": event.value, "cards": cards, "rev": widget.scene()["rev"]})


def scene_of(widget: Presenter) -> Scene:
    """In the chosen language, and safe to change. The names of a drill's deals hold its seed, so they are hidden."""
    if widget.language != chosen_language():
        widget.language = chosen_language()
    scene: Any = {key: deepcopy(part) for key, part in widget.scene().items() if key not in _NOT_IN_A_ROOM}
    for holder, key in ((scene, "page"), (scene.get("board", {}), "deal")):
        if key in holder:
            holder[key] = sha256(_SALT + holder[key].encode()).hexdigest()[:8]
    return cast(Scene, scene)


def task_of(widget: Presenter | None) -> Task | None:
    """An exercise's one task. A class can vote on that."""
    return widget.task if isinstance(widget, Exercise) else None


class FirstAnswer(NamedTuple):
    label: Text
    is_right: bool
    reason: Text  # why not


@dataclass
class StepWork:
    seed: int
    saved: Any = None  # what a browser would keep
    attempt: list[Event] = always([])  # in an exercise, the events up to the first answer
    answered: bool = False
    grades: list[tuple[str, Grade]] = always([])  # each first answer, with the rule that it tells of


class Work:
    def __init__(self, original: Presenter, state: StepWork) -> None:
        self.state, self._original, self.widget = state, original, copy_of(original)
        self.touched = time.monotonic()
        if isinstance(task := task_of(self.widget), Bet):
            task.set_apart(str(state.seed))
        self.widget.handle({"name": "hello", "seed": state.seed, "saved": state.saved})
        if isinstance(self.widget, Ticket) and not self.widget.state.started:
            send(self.widget, Event("start"))

    @property
    def task(self) -> Task | None:
        return task_of(self.widget)

    def act(self, event: Event, counts: bool) -> Reply:
        """Once the answer is out, a first try no longer `counts`."""
        state, self.touched = self.state, time.monotonic()
        self.widget.first_answers = graded = list[tuple[str, Any]]()
        reply = send(self.widget, event)
        state.saved, task = reply.get("saved", state.saved), self.task
        if task is None:
            state.grades += graded
        elif counts and not state.answered:
            state.attempt = [*state.attempt, event][:_LONGEST_ATTEMPT]
            state.answered = task.placed is not None if isinstance(task, Bet) else task.grade is not None
            state.grades += [] if isinstance(task, Bet) else graded  # a bet is a guess, and tests no rule
        return reply

    @cached_property
    def first_answer(self) -> FirstAnswer:
        """Ask only once it is `answered`. Sentences are never saved, so the attempt is made again."""
        again = copy_of(self._original)
        for event in self.state.attempt:
            send(again, event)
        task = task_of(again)
        assert task is not None
        if task.state.shown:
            return FirstAnswer(say("live.gave_up"), False, "")
        reason = task.feedback["lines"][0] if task.feedback and task.grade == "wrong" else ""
        label, reason = with_names((task.given(), reason), task.voice)
        return FirstAnswer(label, task.grade in ("right", "helped"), reason)
