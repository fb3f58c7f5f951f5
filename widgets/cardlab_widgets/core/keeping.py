"""What the browser keeps for one widget: its state, in an envelope that says which version and widget it is for."""

import json
from typing import Any

from cardlab.text.messages import in_words
from cardlab_widgets.core.activity import Activity
from cardlab_widgets.core.presenting import Presentation

SAVE_VERSION = 1


class Keeper:
    def __init__(self, activity: Activity, presentation: Presentation) -> None:
        self._activity, self._presentation = activity, presentation
        self._opening: str | None = None  # the state that it opened with, until somebody changes it

    @property
    def untouched(self) -> bool:
        """Whether the widget has only been opened, as of the last `write`."""
        return self._opening is not None

    def mark_untouched(self) -> None:
        self._opening = json.dumps(self._activity.save())

    def write(self) -> dict[str, Any] | None:
        """An untouched state is saved too, since it holds the seed. It is marked, so a progress file may replace it."""
        if (state := self._presentation.save_own_work()) is None:
            return None
        saved = self._envelope() | {"state": state}
        if self.untouched and self._opening != json.dumps(state):
            self._opening = None
        if presented := self._presentation.save():
            saved["presented"] = presented
        return saved | {"untouched": True} if self.untouched else saved

    def read(self, saved: Any) -> bool:
        """Restore a save, and say whether that worked. If it cannot be read, drawn or sent, nothing changes."""
        if not isinstance(saved, dict) or any(saved.get(key) != value for key, value in self._envelope().items()):
            return False
        activity = self._activity
        before = dict(vars(activity))
        try:
            activity.restore(saved["state"])
            to_send = [in_words(activity.draw()), activity.save(), saved.get("presented")]
            json.dumps(to_send, ensure_ascii=False, allow_nan=False).encode()
        except Exception:  # a save can hold anything, and none may keep the widget from opening
            activity.__dict__ = before
            return False
        self._presentation.last = saved.get("presented")
        return True

    def _envelope(self) -> dict[str, Any]:
        origin = self._activity.origin
        return {"version": SAVE_VERSION, "kind": self._activity.kind} | ({"origin": origin} if origin else {})
