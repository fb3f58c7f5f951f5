"""Decks: the steps that a live class goes through, from any of a course's lessons."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from cardlab.text.messages import Text

MOST_STEPS = 60
TICKET = "exit-ticket"


@dataclass(frozen=True)
class DeckStep:
    """A widget with the words before it; an exit ticket on some `topics`; or, with no `page`, words alone."""

    page: str = ""
    anchor: str = ""
    topics: list[str] = field(default_factory=list)
    plan: str = ""  # the page whose table of steps has this one
    row: int = 0  # of that table


class Lessons(Protocol):
    """What a class needs from its course. Words come in the chosen language."""

    def deck(self, listed: str) -> list[DeckStep]:
        """The steps that a teacher has listed. Raises CardlabError if they will not do."""

    def widget(self, step: DeckStep) -> Any:
        """A presenter to make copies of, or None."""

    def title(self, step: DeckStep) -> Text: ...

    def prose(self, step: DeckStep) -> str:
        """In HTML."""

    def advice(self, step: DeckStep) -> str:
        """What the plan tells the teacher to do."""
