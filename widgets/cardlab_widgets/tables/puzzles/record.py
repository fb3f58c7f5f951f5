"""Which puzzles the learner has tried."""

from dataclasses import dataclass, field
from datetime import date
from typing import Self

from cardlab_widgets.core.profile import ProfilePart


@dataclass
class PuzzleRecord(ProfilePart):
    """Puzzles' numbers, by game. Nothing in it runs out or counts days in a row, so no date can spoil it."""

    name = "puzzles"
    solved: dict[str, set[int]] = field(default_factory=dict)  # at the first try
    missed: dict[str, set[int]] = field(default_factory=dict)  # and not solved since
    days: set[int] = field(default_factory=set)  # whose daily puzzle was finished, as `date.toordinal` gives them

    @property
    def solved_count(self) -> int:
        return sum(map(len, self.solved.values()))

    def did(self, day: date) -> bool:
        return day.toordinal() in self.days

    def outcome(self, game: str, number: int) -> bool | None:
        """Whether the puzzle has been solved, or None if it has not been tried."""
        return True if number in self.solved.get(game, ()) else False if number in self.missed.get(game, ()) else None

    def count(self, game: str, number: int, solved: bool) -> None:
        """Once a puzzle is solved, it stays solved."""
        if solved:
            self.missed.get(game, set()).discard(number)
            self.solved.setdefault(game, set()).add(number)
        elif self.outcome(game, number) is None:
            self.missed.setdefault(game, set()).add(number)

    def merged_with(self, other: Self) -> Self:
        merged = type(self)(days=self.days | other.days)
        merged.solved, merged.missed = (
            {game: {*numbers} for game, numbers in part.items()} for part in (self.solved, self.missed)
        )
        for solved, part in ((True, other.solved), (False, other.missed)):
            for game, numbers in part.items():
                for number in numbers:
                    merged.count(game, number, solved)
        return merged
