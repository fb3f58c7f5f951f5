"""The rounds of a game at a real table, and how it stands."""

from dataclasses import dataclass
from typing import Any

from cardlab.names import check_names
from cardlab.referee.judging import tally
from cardlab.rules.register import make_rules
from cardlab.state import Standing
from cardlab.text.messages import Message, PlayerName, Voice, say, seats
from cardlab_widgets.referee.form import Form, SavedReport


@dataclass
class Book:
    """What the players have reported. Its `lines` are what each round comes to, and are worked out afresh."""

    game: str
    options: dict[str, Any]
    names: list[str]
    rounds: list[SavedReport]
    stopped: bool  # by the players, before anyone had won

    def __post_init__(self) -> None:
        self.rules = make_rules(self.game, self.options)
        self.names = list(check_names(self.names, self.rules.check_players(len(self.names))))
        for report in self.rounds:
            report.check(self.rules, len(self.names))
        self.lines = list(tally(self.rules, len(self.names), self.rounds))

    def enter(self, place: int, report: SavedReport) -> None:
        """Put a report in place of the one there, or after the last."""
        self.rounds[place : place + 1] = [report]
        first = min(place, len(self.lines) if self.faulty is None else self.faulty)
        before = self.lines[first - 1] if first else None
        self.lines = [*self.lines[:first], *tally(self.rules, len(self.names), self.rounds[first:], before)]

    def check_forms(self, forms: dict[int, Form]) -> None:
        for form in forms.values():
            form.report.check(self.rules, len(self.names))

    @property
    def voice(self) -> Voice:
        return Voice(self.names, symbols=True)

    def before(self, place: int) -> Standing:
        return self.lines[place - 1].after if place else self.rules.opening_standing(len(self.names))

    @property
    def standing(self) -> Standing:
        return self.before(len(self.lines))

    @property
    def faulty(self) -> int | None:
        """The place of a round that a correction to an earlier one has made impossible."""
        return next((place for place, line in enumerate(self.lines) if line.fault), None)

    @property
    def over(self) -> bool:
        return self.stopped or self.standing.winner is not None

    @property
    def scores(self) -> list[list[int] | None]:
        return [line.result.points if line.result else None for line in self.lines]

    def verdict(self) -> Message:
        standing = self.standing
        if not self.stopped or standing.winner is not None:
            return self.rules.explain_standing(standing)
        best = max(standing.totals[seat] for seat in standing.playing)
        leaders = seats([seat for seat in standing.playing if standing.totals[seat] == best])
        return self.rules.say("referee.stopped", who=leaders, total=best)

    def remark(self, place: int) -> Message | None:
        """Why a round does not count."""
        line = self.lines[place]
        return None if line.result else say(f"referee.status.{line.status}", number=place + 1, fault=line.fault)


@dataclass
class EarlierBook:
    """A book that another has replaced, with the form for its next round if that had been begun."""

    book: Book
    forms: dict[int, Form]

    def __post_init__(self) -> None:
        self.book.check_forms(self.forms)

    def describe(self) -> Message:
        book = self.book
        totals = [
            say("referee.total", name=PlayerName(n), total=t)
            for n, t in zip(book.names, book.standing.totals, strict=True)
        ]
        return say("referee.kept", game=book.rules.title, rounds=len(book.rounds), totals=totals)
