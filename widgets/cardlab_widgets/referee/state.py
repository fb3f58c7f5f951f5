"""All that the referee saves."""

from dataclasses import dataclass, field
from typing import Any, Literal

from cardlab_widgets.core.earlier import Earlier
from cardlab_widgets.core.saving import Count
from cardlab_widgets.referee.book import Book, EarlierBook
from cardlab_widgets.referee.form import Form


@dataclass
class NextGame:
    """What has been chosen and typed on the set-up screen."""

    game: str
    options: dict[str, Any]
    length: str  # as typed; "" until it has been
    names: list[str]
    followed: dict[str, str] = field(default_factory=dict)  # the learner's choices of rules that it has taken up


@dataclass
class RefereeState:
    set_up: NextGame
    book: Book | None  # None until a game has been started
    screen: Literal["set-up", "names", "form", "round"]
    place: Count  # of the round on show, from 0
    forms: dict[int, Form]  # those that are unfinished, by place
    earlier: Earlier = field(default_factory=Earlier)

    def __post_init__(self) -> None:
        rounds = len(self.book.rounds) if self.book else 0
        places = {"round": range(rounds), "form": self.forms}.get(self.screen, range(rounds + 1))
        if self.place not in places or self.place > rounds or not (self.book or self.screen == "set-up"):
            raise ValueError("There is no such screen.")
        if self.book:
            self.book.check_forms(self.forms)

    def worth_keeping(self) -> EarlierBook | None:
        """The book in hand, unless nothing has been entered in it."""
        book = self.book
        if not book or not (book.rounds or any(form.report.hands for form in self.forms.values())):
            return None
        return EarlierBook(book, {place: form for place, form in self.forms.items() if place == len(book.rounds)})
