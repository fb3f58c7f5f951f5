"""What a simulation came to."""

from html import escape
from typing import Any, NamedTuple

from cardlab.probability.estimates import share_interval
from cardlab.simulation.fixture import Fixture, Outcome
from cardlab.text.messages import text

VERSION = 1


class Score(NamedTuple):
    """One bot's result. `share` is of all games, and lies between `low` and `high` with 95% confidence."""

    bot: str
    wins: int
    share: float
    low: float
    high: float
    points_per_round: float


class Summary:
    """`cut_off` counts the games that reached the limit on rounds, and `stalled` the rounds that hit `stall_limit`."""

    def __init__(self, fixture: Fixture, wanted: int) -> None:
        self._fixture, self._wanted = fixture, wanted
        self._wins, self._points = [0] * len(fixture.entrants), [0] * len(fixture.entrants)
        self.games = self.rounds = self.cut_off = self.stalled = 0

    def add(self, outcome: Outcome) -> None:
        self._wins = [wins + (place == outcome.winner) for place, wins in enumerate(self._wins)]
        self._points = [total + points for total, points in zip(self._points, outcome.points, strict=True)]
        self.games, self.rounds = self.games + 1, self.rounds + outcome.rounds
        self.cut_off, self.stalled = self.cut_off + (outcome.winner is None), self.stalled + outcome.stalled

    @property
    def stopped(self) -> bool:
        """Whether Ctrl-C ended the run early."""
        return self.games < self._wanted

    @property
    def scores(self) -> list[Score]:
        """One for each bot, in the order given."""
        games, rounds = self.games, self.rounds
        return [
            Score(entrant.name, wins, wins / (games or 1), *share_interval(wins, games), points / (rounds or 1))
            for entrant, wins, points in zip(self._fixture.entrants, self._wins, self._points, strict=True)
        ]

    def to_dict(self) -> dict[str, Any]:
        rules = self._fixture.rules
        setting = {"version": VERSION, "game": rules.name, "options": rules.options(), "seed": self._fixture.seed}
        counts = {name: getattr(self, name) for name in ("games", "rounds", "cut_off", "stalled", "stopped")}
        return setting | counts | {"scores": [score._asdict() for score in self.scores]}

    def notes(self) -> list[str]:
        """What a reader of the scores must be told, if anything."""
        fixture, facts = self._fixture, {"stopped": self.stopped, "cut_off": self.cut_off, "stalled": self.stalled}
        limits = {"wanted": self._wanted, "most": fixture.max_rounds, "limit": fixture.rules.stall_limit}
        return [
            text(f"simulation.{key}", count=count, games=self.games, **limits) for key, count in facts.items() if count
        ]

    def _title(self) -> str:
        game, seed = self._fixture.rules.title, str(self._fixture.seed)
        return text("simulation.title", game=game, games=self.games, rounds=self.rounds, seed=seed)

    def _rows(self) -> list[list[str]]:
        return [text("simulation.columns").split(", ")] + [
            [s.bot, str(s.wins), f"{s.share:.1%}", f"{s.low:.1%} to {s.high:.1%}", f"{s.points_per_round:.2f}"]
            for s in self.scores
        ]

    def _repr_html_(self) -> str:
        def each(tag: str, words: list[str]) -> str:
            return "".join(f"<{tag}>{escape(word)}</{tag}>" for word in words)

        head, *rows = self._rows()
        body = "".join(f"<tr>{cells}</tr>" for cells in (each("th", head), *(each("td", row) for row in rows)))
        return f"<table>{each('caption', [self._title()])}{body}</table>{each('p', self.notes())}"

    def __repr__(self) -> str:
        rows = self._rows()
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = ["  ".join([name.ljust(first), *map(str.rjust, rest, widths, strict=True)]) for name, *rest in rows]
        return "\n".join([self._title(), *lines, *self.notes()])
