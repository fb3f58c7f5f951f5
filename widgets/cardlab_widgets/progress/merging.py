"""Adding a progress file to what a browser holds. Work that cannot stay in use is kept as a spare copy."""

import json
from collections import Counter
from collections.abc import Mapping, Set
from typing import Literal
from zlib import crc32

# Widgets are imported lazily, and `merge_part` knows only the profile parts whose modules have been imported.
import cardlab_widgets.drawing.rule_sets
import cardlab_widgets.exercises.learning.answers
import cardlab_widgets.exercises.learning.bookmark
import cardlab_widgets.tables.ladder_record
import cardlab_widgets.tables.puzzles.record  # noqa: F401
from cardlab_widgets.core.profile import PROFILE, merge_part
from cardlab_widgets.progress.progress_file import PROGRESS, SAVED, SPARE
from cardlab_widgets.progress.saved_work import UNTOUCHED, WORKED, holds_more_than_history, read_save, work_in

Stored = Mapping[str, str | None]  # None for a value that was too large for the view to send
# "added" is the file's work where nothing is lost; "ahead" is the same for the browser's. The others leave a spare.
Outcome = Literal["same", "added", "ahead", "file", "browser"]


def spare_name(slot: str, value: str) -> str:
    """The same copy always has the same name, so loading a file twice adds nothing."""
    return f"{SPARE}{crc32(value.encode()):08x}{len(value):x}:{slot}"


def slot_of(spare: str) -> str:
    return spare.removeprefix(SPARE).partition(":")[2]


def _with_best_streak(stored: str, other: str) -> str:
    """A drill's record is kept whichever copy stays in use."""
    save, best = read_save(stored), read_save(other).get("state", {}).get("best")
    own = save["state"].get("best") if save.get("kind") == "drill" else None
    if type(own) is not int or type(best) is not int or best <= own:
        return stored
    save["state"]["best"] = best
    save.pop("untouched", None)
    return json.dumps(save, separators=(",", ":"))


def _choose(here: str | None, incoming: str, done_here: bool, done_in_file: bool) -> Outcome:
    ours, theirs = work_in(here), work_in(incoming)
    if theirs.level == UNTOUCHED or (read_save(here) or here) == (read_save(incoming) or incoming):
        return "same"
    if ours.level == UNTOUCHED:
        return "added"
    if ours.history and theirs.history and ours.history != theirs.history:
        if theirs.history.startswith(ours.history):
            return "file" if holds_more_than_history(here) else "added"
        if ours.history.startswith(theirs.history):
            return "browser" if holds_more_than_history(incoming) else "ahead"
    if ours.level == theirs.level == WORKED and read_save(here).get("kind") == "exercise":
        if done_here and done_in_file and not holds_more_than_history(incoming):
            return "same"
        return "file" if done_in_file and not done_here else "browser"
    # More questions are more practice. But a long game is not a later one, so a game in hand here stays.
    further = ours.unit == "questions" and theirs.steps > ours.steps
    return "file" if theirs.level > ours.level or (theirs.level == ours.level and further) else "browser"


class Merge:
    """`changes` are for the browser's storage. `finished` and `outcomes` say what they amount to."""

    def __init__(self, stored: Stored, done: Set[str], entries: Mapping[str, str]) -> None:
        self.changes: dict[str, str | None] = {}
        self.outcomes: Counter[Outcome] = Counter()
        self._stored = stored
        in_file = {name.removeprefix(PROGRESS) for name in entries if name.startswith(PROGRESS)}
        self.finished = in_file - done
        self.changes |= {
            PROGRESS + key: entries[PROGRESS + key]
            for key in in_file
            if key not in done or PROGRESS + key not in stored
        }
        for name, value in entries.items():
            if name.startswith(SAVED):
                slot = name.removeprefix(SAVED)
                self.outcomes[self._add_save(slot, value, slot in done, slot in in_file)] += 1
        for name, value in entries.items():
            if name.startswith(SPARE) and value != self._in_use(SAVED + slot_of(name)):
                self.outcomes["added"] += self._keep_spare(slot_of(name), value)
            elif name.startswith(PROFILE):
                changes = merge_part(name.removeprefix(PROFILE), stored.get(name), value)
                self.changes |= changes
                self.outcomes["added"] += name in changes

    def _in_use(self, name: str) -> str | None:
        return self.changes.get(name, self._stored.get(name))

    def _add_save(self, slot: str, incoming: str, done_here: bool, done_in_file: bool) -> Outcome:
        name = SAVED + slot
        if name not in self._stored:
            self.changes[name] = incoming
            return "same" if work_in(incoming).level == UNTOUCHED else "added"
        here = self._stored[name]
        if here is not None and work_in(here).level != UNTOUCHED != work_in(incoming).level:
            here, incoming = _with_best_streak(here, incoming), _with_best_streak(incoming, here)
        outcome = _choose(here, incoming, done_here, done_in_file)
        if outcome in ("file", "browser") and spare_name(slot, incoming) in self._stored:
            return "same"  # this was settled before, perhaps by the reader
        kept, other = (incoming, here) if outcome in ("added", "file") else (here, incoming)
        if kept != self._stored[name]:
            self.changes[name] = kept
        if outcome in ("file", "browser") and other is not None:
            self._keep_spare(slot, other)
        return outcome

    def _keep_spare(self, slot: str, value: str) -> bool:
        """Returns whether it is new."""
        name = spare_name(slot, value)
        new = name not in self._stored and name not in self.changes
        if new:
            self.changes[name] = value
        return new
