"""The widget that sets a single task."""

from copy import copy
from dataclasses import dataclass, replace
from typing import ClassVar

from cardlab import Game
from cardlab.errors import error
from cardlab.text.messages import OwnWords, say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.profile import ProfilePart
from cardlab_widgets.core.scene import Button, Event, Scene
from cardlab_widgets.drawing.rule_sets import ChosenRules, tell_of_differences
from cardlab_widgets.exercises.learning.answers import FirstAnswers, Grade, record_answer
from cardlab_widgets.exercises.learning.bookmark import Bookmark, move_bookmark
from cardlab_widgets.exercises.tasks.base import Task, TaskState


@dataclass
class ExerciseState(TaskState):
    solved_as: int | None = None  # the fingerprint of an earlier version of the task, if only that one was solved
    first: Grade | None = None  # how the first try went; older saves lack it


class Exercise(Presenter):
    """`value` is whether it has been solved, now or on an earlier visit.

    If its cards or goal have changed since, it is not done. The browser still keeps the progress that was earned.
    """

    kind: ClassVar[str] = "exercise"
    counts: ClassVar[bool] = True
    traits = ("steady-prompt",)
    can_be_prepared = True
    presented_apart = True
    remembers: tuple[type[ProfilePart], ...] = (FirstAnswers, Bookmark, ChosenRules)
    state: ExerciseState

    def __init__(self, id: str, task: Task, hint: str | None = None, ask: str | None = None) -> None:
        super().__init__(id)
        for name, words in (("hint", hint), ("ask", ask)):
            if not isinstance(words, str | None):
                raise error("author.not_text", name=name, value=repr(words))
        self.task = task
        self.state = task.state = ExerciseState(**vars(task.state))
        task.hint, task.prompt = OwnWords(hint or "") or task.hint, OwnWords(ask or "") or task.prompt

    @property
    def skill(self) -> str:
        return self.task.skill

    def current_game(self) -> Game | None:
        return self.task.game

    def current_task(self) -> Task:
        return self.task

    def begin_presenting(self) -> None:
        self.task = copy(self.task)
        self.state = self.task.state = replace(self.state)
        self.task.reset()

    def draw(self) -> Scene:
        scene, state = self.task.draw(), self.state
        tell_of_differences(scene, self.profile, self.task.game)
        if self.task.teaches:
            scene["teaches"] = self.task.teaches
        if (state.first or self.task.grade) == "wrong":
            scene["missed"] = True
        if state.solved_as is not None and not (self.done or self.presenting):
            scene["story"] = [say("tasks.changed"), *scene["story"]]
        if self.task.finished and "meter" not in scene:
            again = "again" if self.task.status == "solved" else "try_it"
            scene["tools"] = [Button(name="retry", label=say(f"tasks.{again}"), role="restart", clicker="back")]
            scene["onward"] = True
        return scene

    @on("*")
    def _pass_to_task(self, event: Event) -> None:
        is_first = not (self.state.first or self.task.grade or self.done or self.presenting)
        before = self.task.status
        self.task.must_act(event)
        if self.task.status not in (before, "open"):
            move_bookmark(self, past=self.task.finished)
        if is_first and (grade := self.task.grade):
            self.state.first = grade
            record_answer(self, self.task.skill_shown, grade)
        if self.task.status == "solved":
            self.done, self.state.solved_as = True, None

    def resume(self) -> None:
        state = self.state
        if (self.done or state.solved_as is not None) and not self.presenting:
            solved_as = state.task if state.solved_as is None else state.solved_as
            self.done = solved_as == self.task.fingerprint()
            state.solved_as = None if self.done else solved_as
        if state.task != self.task.fingerprint():
            state.first = None
        self.task = copy(self.task)  # the old one is kept, in case this save turns out to be damaged
        self.task.resume(state)
