"""What the browser keeps about the learner, for any widget on any page to use: a record of wins, say.

A widget names the parts that it uses in `remembers`. The view sends those with every message, so two tabs never work
from an old copy, and stores the ones that the widget has written.
"""

import json
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

from cardlab_widgets.core.safe_json import read_json
from cardlab_widgets.core.saving import decode, encode

PROFILE, _SET_ASIDE = "cardlab:profile:", "cardlab:set-aside:profile:"
_PARTS: dict[str, type[ProfilePart]] = {}


class ProfilePart(ABC):
    """Subclass this with a dataclass whose fields all have defaults. saving.py says which types they may have."""

    name: ClassVar[str]
    version: ClassVar[int] = 1

    def __init_subclass__(cls) -> None:
        _PARTS[cls.name] = cls

    @abstractmethod
    def merged_with(self, other: Self) -> Self:
        """This browser's part, with a progress file's added. Adding the same one again must change nothing."""

    def to_text(self) -> str:
        return json.dumps({"version": self.version, "state": encode(self)}, separators=(",", ":"))

    @classmethod
    def from_text(cls, stored: str) -> Self | None:
        """None if it is damaged, or from a newer version."""
        try:
            kept = read_json(stored)
            return decode(cls, kept["state"]) if kept["version"] == cls.version else None
        except Exception:  # storage can hold anything, and none of it may keep a widget from opening
            return None


class Profile:
    """One widget's copy of the parts that it remembers."""

    def __init__(self) -> None:
        self._stored: dict[str, str] = {}
        self._changes: dict[str, str | None] = {}

    def read[Part: ProfilePart](self, kind: type[Part]) -> Part:
        """The part as it is stored, or else a new one. A change to it is kept only once it is written."""
        return kind.from_text(self._stored.get(kind.name, "")) or kind()

    def write(self, part: ProfilePart) -> None:
        before = self._stored.get(part.name)
        if before is not None and part.from_text(before) is None:
            self._changes[_SET_ASIDE + part.name] = before
        if (written := part.to_text()) != before:
            self._stored[part.name] = self._changes[PROFILE + part.name] = written

    def receive(self, sent: Any) -> None:
        """Take the parts that came with a message from the view."""
        if isinstance(sent, dict):
            self._stored = {name: stored for name, stored in sent.items() if isinstance(stored, str)}

    def take_changes(self) -> dict[str, str | None]:
        """The changes to the browser's storage that have not been sent yet."""
        changes, self._changes = self._changes, {}
        return changes


def merge_part(name: str, here: str | None, incoming: str) -> dict[str, str | None]:
    """The changes to storage that add a progress file's part. A copy that cannot be read is set aside."""
    if here is None:
        return {PROFILE + name: incoming}
    ours, theirs = (_PARTS[name].from_text(stored) if name in _PARTS else None for stored in (here, incoming))
    if here == incoming or (ours and theirs and ours.merged_with(theirs) == ours):
        return {}
    if ours and theirs:
        return {PROFILE + name: ours.merged_with(theirs).to_text()}
    return {PROFILE + name: incoming, _SET_ASIDE + name: here} if theirs else {_SET_ASIDE + name: incoming}
