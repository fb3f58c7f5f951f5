"""A class: its deck, how far the teacher has taken it, and every pupil's work."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from cardlab.decks import DeckStep, Lessons
from cardlab_widgets.classroom.ticket import Ticket
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.saving import decode
from cardlab_widgets.rooms.live.work import StepWork, Work, copy_of

Mode = Literal["paced", "roaming"]


@dataclass
class ClassState:
    steps: list[DeckStep] = field(default_factory=list)
    at: int | None = None  # None until the class has been started
    mode: Mode = "paced"
    paused: bool = False
    at_tables: bool = False
    revealed: set[int] = field(default_factory=set)
    trials: set[int] = field(default_factory=set)  # the bets on which pupils may run trials
    places: dict[str, int] = field(default_factory=dict)  # the step that each pupil has roamed to


@dataclass
class SavedScreen:
    saved: Any  # what a browser would keep of the projector's widget


class Coursework:
    """Widgets are made when they are first needed, from what was saved."""

    def __init__(self, parts: Mapping[str, Any], lessons: Lessons) -> None:
        self.state, self.lessons, self._parts = decode(ClassState, parts.get("class", {})), lessons, parts
        self._originals: dict[int, Presenter | None] = {}
        self._screens: dict[int, Presenter] = {}
        self._works: dict[tuple[str, int], Work] = {}

    @staticmethod
    def name_of(pupil: str, step: int) -> str:
        return f"work/{pupil}/{step}"

    def step_of(self, pupil: str) -> int:
        at = self.state.at or 0
        return self.state.places.get(pupil, at) if self.state.mode == "roaming" else at

    def original(self, at: int) -> Presenter | None:
        if at not in self._originals:
            step = self.state.steps[at]
            self._originals[at] = Ticket(*step.topics) if step.topics else self.lessons.widget(step)
        return self._originals[at]

    def screen(self, at: int) -> Presenter | None:
        """The projector's own copy."""
        if at not in self._screens and (original := self.original(at)):
            screen = self._screens[at] = copy_of(original)
            saved = decode(SavedScreen, self._parts.get(f"screen/{at}", {"saved": None})).saved
            screen.handle({"name": "hello", "seed": secrets.randbelow(10**9), "saved": saved})
            screen.handle({"name": "present", "value": True, "resuming": True})
        return self._screens.get(at)

    def begun(self, pupil: str, at: int) -> Work | None:
        """A pupil's work at a step, if they have been there."""
        name = self.name_of(pupil, at)
        if (pupil, at) not in self._works and name in self._parts and (original := self.original(at)):
            self._works[pupil, at] = Work(original, decode(StepWork, self._parts[name]))
        return self._works.get((pupil, at))

    def begin(self, pupil: str, at: int) -> Work | None:
        if original := self.original(at):
            self._works[pupil, at] = Work(original, StepWork(secrets.randbelow(10**9)))
        return self._works.get((pupil, at))

    def works_at(self, pupils: list[str], at: int) -> list[Work]:
        return [work for pupil in pupils if (work := self.begun(pupil, at))]
