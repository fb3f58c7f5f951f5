"""The base class of every task, and the part of a task that is saved."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self
from zlib import crc32

from cardlab import Game
from cardlab.rules.base import Rules
from cardlab.text.messages import Text, say
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.saving import Count, decode, encode
from cardlab_widgets.core.scene import Button, Feedback, Scene
from cardlab_widgets.drawing.naming import voice_at, with_names
from cardlab_widgets.exercises.learning.answers import Grade
from cardlab_widgets.exercises.learning.clues import skill_for, skill_title
from cardlab_widgets.exercises.learning.missed_skills import missed_skill

Status = Literal["open", "wrong", "solved", "shown"]


@dataclass
class TaskState:
    """How far somebody has got with a task. The task changes it in place, so a widget can nest it in its own state."""

    task: int  # the task's fingerprint
    attempt: Any  # of the task's `attempt_type`
    shown: bool  # whether they asked for the solution
    misses: Count
    helped: bool


class Task(HandlesEvents, ABC):
    """One thing to do. It judges each attempt, and gives a hint or the solution on request.

    A subclass declares handlers for its own events, and keeps the learner's answer in `state.attempt`.
    It sets up what `essence` and `reset` need before it calls this constructor.
    """

    form: ClassVar[str]
    attempt_type: ClassVar[Any] = Any
    goes_on: ClassVar[bool] = False  # whether there is still something to do once it is finished
    game: Game | None = None
    skill = ""  # the one that it practises, if the review can ask about that
    skill_game = ""  # the name of the game that the skill belongs to, if it belongs to one
    teaches: Text = ""
    label: Text = ""  # in place of the name of its form

    def __init__(self, prompt: Text, hint: Text, story: Sequence[Text] = ()) -> None:
        self.prompt, self.hint, self.story = prompt, hint, list(story)
        self.voice = voice_at(self.game)
        self.feedback: Feedback | None = None
        self.state = TaskState(self.fingerprint(), None, shown=False, misses=0, helped=False)
        self.reset()

    @property
    def status(self) -> Status:
        return self._status

    @status.setter
    def status(self, status: Status) -> None:
        self._status, self.state.shown = status, status == "shown"

    @property
    def finished(self) -> bool:
        return self.status in ("solved", "shown")

    @property
    def grade(self) -> Grade | None:
        """How it has gone so far, or None until there is an answer to judge."""
        if self.state.misses or self.state.shown:
            return "wrong"
        return ("helped" if self.state.helped else "right") if self.finished else None

    @property
    def skill_shown(self) -> str:
        """The skill that the latest answer tells us about. A wrong one may show that another skill is missing."""
        if self.skill and self.feedback and self.feedback["tone"] == "wrong":
            return missed_skill(self.skill_game, self.skill, self.feedback["lines"][0])
        return self.skill

    def practising(self, skill: str, game: str) -> Self:
        self.skill, self.skill_game, self.teaches = skill, game, skill_title(skill)
        return self

    def about(self, rules: Rules, kind: str, *clues: str | None) -> Self:
        """Work out what this teaches, from the kind of question and some other clues."""
        if skill := skill_for(rules, [kind, *clues]):
            return self.practising(skill, rules.name)
        self.teaches = say(f"review.kinds.{kind}")
        return self

    @abstractmethod
    def draw_work(self) -> Scene:
        """The board and the means of answering."""

    @abstractmethod
    def show_solution(self) -> None: ...

    @abstractmethod
    def ballot(self) -> list[tuple[Text, bool]]:
        """A few answers for a class to vote on, each with whether it is right."""

    @abstractmethod
    def worked(self) -> tuple[Text, list[Text]]:
        """The answer and its working, for an answer key."""

    @abstractmethod
    def essence(self) -> object:
        """JSON-ready data that changes when the task does, though not when it is merely reworded."""

    @abstractmethod
    def replay(self, attempt: Any, shown: bool) -> None:
        """The task has just been reset. Bring it to where a saved attempt left off, or raise ValueError."""

    def draw(self, help_offered: bool = True) -> Scene:
        label = self.label or say(f"tasks.forms.{self.form}")
        scene = Scene(label=label, prompt=self.prompt, story=self.story, tools=[])
        scene.update(self.draw_work())
        if self.feedback:
            scene["feedback"] = self.feedback
        if help_offered and not self.finished:
            hints = [Button(name="hint", label=say("tasks.hint"))] if self.hint else []
            scene["tools"][:0] = [*hints, Button(name="solution", label=say("tasks.solution"), clicker="forward")]
        return with_names(scene, self.voice)

    @on("hint")
    def _give_hint(self) -> None:
        self.state.helped = True
        self.inform(self.hint_now())

    @on("solution")
    def _give_solution(self) -> None:
        self.state.helped = True
        self.show_solution()

    @on("retry")
    def reset(self) -> None:
        """Start again. Earlier misses and help still count. A subclass adds to this."""
        self.status, self.feedback, self.state.attempt = "open", None, None

    def given(self) -> Text:
        """The learner's latest answer, in a few words. Empty until there is one."""
        return ""

    def hint_now(self) -> Text:
        return self.hint

    def inform(self, words: Text) -> None:
        """Say something that is neither praise nor a miss."""
        self.feedback = Feedback(tone="info", lines=[words])

    def miss(self, reason: Text) -> None:
        self.state.misses += 1
        self.feedback = Feedback(tone="wrong", lines=[reason])

    def fingerprint(self) -> int:
        return crc32(json.dumps([self.form, self.essence()]).encode())

    def resume(self, saved: TaskState) -> None:
        """Make `saved` this task's state, and go on from it. If the task has changed since, it starts afresh."""
        self.state, attempt, shown, misses = saved, saved.attempt, saved.shown, saved.misses
        if saved.task != self.fingerprint():
            saved.task, saved.misses, saved.helped = self.fingerprint(), 0, False
            self.reset()
            return
        self.reset()
        self.replay(decode(self.attempt_type, encode(attempt)), shown)
        saved.misses = misses  # replaying a wrong answer counted it again
