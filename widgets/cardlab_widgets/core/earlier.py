"""A way back to the games, sheets and positions that a widget has replaced. The list is saved with the widget."""

import json
from dataclasses import dataclass, field
from typing import Any, Protocol

from cardlab import CardlabError, Game
from cardlab.text.messages import Message, Text, say
from cardlab_widgets.core.saving import decode, encode
from cardlab_widgets.core.scene import Button, Panel

MOST_KEPT = 8
_MOST_CHARACTERS = 200_000  # a browser gives the whole site about 5 million


class Keepable(Protocol):
    """A dataclass that the codec can save, and that can label its own button."""

    def describe(self) -> Text: ...


@dataclass
class _Kept:
    """It stays as JSON until it is wanted. So one that is damaged, or is of an unknown game, harms no other."""

    state: dict[str, Any]
    label: Text = field(default="", init=False, compare=False)

    def describe(self, kind: type[Keepable]) -> Text:
        try:
            self.label = self.label or decode(kind, self.state).describe()
        except ValueError:
            self.label = say("table.earlier.unreadable")
        return self.label


@dataclass
class Earlier:
    """What was replaced, newest first. The oldest are dropped when there are too many, but never the newest."""

    kept: list[_Kept] = field(default_factory=list)

    def __post_init__(self) -> None:
        del self.kept[MOST_KEPT:]

    def keep(self, replaced: Keepable | None) -> None:
        if replaced is None:
            return
        newest = _Kept(encode(replaced))
        newest.label = replaced.describe()
        older = [other for other in self.kept if other != newest][: MOST_KEPT - 1]
        while len(json.dumps(encode(older))) > _MOST_CHARACTERS:
            older.pop()
        self.kept = [newest, *older]

    def go_back[T: Keepable](self, place: int, kind: type[T], current: T | None) -> T:
        """Take out the entry at `place`, and keep `current` instead. If it cannot be read, raise CardlabError."""
        try:
            wanted = decode(kind, self.kept[place].state)
        except ValueError:
            raise CardlabError(say("table.earlier.damaged")) from None
        del self.kept[place]
        self.keep(current)
        return wanted

    def panels(self, title: Text, kind: type[Keepable]) -> list[Panel]:
        """A folded panel whose buttons send the event "earlier"; or no panel, while nothing is kept."""
        labels = [kept.describe(kind) for kept in self.kept]
        buttons = [Button(name="earlier", value=place, label=label) for place, label in enumerate(labels)]
        note = say("table.earlier.note", most=MOST_KEPT)
        return [Panel(title=title, controls=[], buttons=buttons, note=note)] if buttons else []


def describe_game(game: Game) -> Message:
    """A label that tells one game from another, and names no card."""
    key = "table.earlier.unfinished" if game.winner is None else "table.earlier.finished"
    return say(key, game=game.rules.title, rounds=game.round, totals=list(game.totals))
