"""The learner's wins and losses against each rung of the ladder."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from cardlab_widgets.core.profile import ProfilePart

_MOST_GAMES = 15_000  # about as many as a part of the profile can hold


class WinsAndLosses(NamedTuple):
    wins: int
    losses: int


@dataclass
class LadderRecord(ProfilePart):
    """The games' ids, under keys such as "chinese-51/steady". With ids, no game is counted twice."""

    name = "ladder"
    won: dict[str, set[int]] = field(default_factory=dict)
    lost: dict[str, set[int]] = field(default_factory=dict)

    def tally(self, game: str, rung: str) -> WinsAndLosses:
        return WinsAndLosses(*(len(games.get(f"{game}/{rung}", ())) for games in (self.won, self.lost)))

    def outcome(self, game: str, rung: str, id: int) -> bool | None:
        """Whether that game was counted as a win, or None if it has not been counted."""
        key = f"{game}/{rung}"
        return True if id in self.won.get(key, ()) else False if id in self.lost.get(key, ()) else None

    def count(self, game: str, rung: str, id: int, won: bool) -> None:
        """The first ending stands, whatever is played after an undo."""
        is_full = sum(map(len, [*self.won.values(), *self.lost.values()])) >= _MOST_GAMES
        if self.outcome(game, rung, id) is None and not is_full:
            (self.won if won else self.lost).setdefault(f"{game}/{rung}", set()).add(id)

    def merged_with(self, other: Self) -> Self:
        """A game that was finished on two devices counts once, as it ended on this one."""
        merged = type(self)(*({key: {*ids} for key, ids in games.items()} for games in (self.won, self.lost)))
        for won, games in ((True, other.won), (False, other.lost)):
            for key, ids in games.items():
                game, _, rung = key.rpartition("/")
                for id in sorted(ids):
                    merged.count(game, rung, id, won)
        return merged
