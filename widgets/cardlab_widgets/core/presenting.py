"""Entering and leaving Present. What a class is shown is kept apart from the teacher's own work."""

from copy import copy
from typing import Any

from cardlab_widgets.core.activity import Activity
from cardlab_widgets.core.teacher_controls import TeacherControls


class Presentation:
    """One widget's time on the projector. `controls` is None unless it is being presented now."""

    def __init__(self, activity: Activity) -> None:
        self._activity = activity
        self.controls: TeacherControls | None = None
        self.last: Any = None  # what `save` gave for the last presentation
        self._own_work: dict[str, Any] = {}  # the teacher's state and task, put aside while the class has its own
        self._opening: dict[str, Any] = {}  # the snapshot before the teacher did anything

    def enter(self, resuming: bool) -> None:
        """After a reload it is `resuming`, and all is as it was. Otherwise only a counted vote comes back."""
        activity, last, self.last = self._activity, self.last, None
        self._own_work = {"state": activity.state, "task": activity.current_task()} if activity.presented_apart else {}
        controls = self._begin()
        self._opening = self._snapshot(controls)
        if not isinstance(last, dict):
            return
        unbroken = resuming and not last.get("left")
        if not (unbroken or last.get("vote")):
            return
        try:
            if self._own_work:
                activity.restore(last["state"])
            controls.restore(last)
            if not unbroken and (task := activity.current_task()):
                task.reset()  # this may be another class, so the answer is hidden again
        except Exception:  # it is damaged, or the question has changed
            vars(activity).update(self._own_work)
            self._begin()

    def leave(self, untouched: bool) -> None:
        """The teacher's own work comes back. But if that was `untouched`, what the class did is kept instead."""
        if not self.controls:
            return
        snapshot = self._snapshot(self.controls)
        counted = any(count for _, count in snapshot["vote"])
        self.last = snapshot | {"left": True} if counted else None
        if not untouched or snapshot["state"] == self._opening["state"]:
            vars(self._activity).update(self._own_work)
        self.controls, self._own_work, self._activity.presenting = None, {}, False

    def save(self) -> Any:
        """None unless the teacher has done something, so that merely presenting a page writes nothing."""
        if not self.controls:
            return self.last
        snapshot = self._snapshot(self.controls)
        return None if snapshot == self._opening else snapshot

    def save_own_work(self) -> dict[str, Any] | None:
        own = copy(self._activity)
        vars(own).update(self._own_work)
        return own.save()

    def _begin(self) -> TeacherControls:
        self.controls, self._activity.presenting = TeacherControls(self._activity), True
        self._activity.begin_presenting()
        return self.controls

    def _snapshot(self, controls: TeacherControls) -> dict[str, Any]:
        return controls.save() | {"state": self._activity.save() if self._own_work else None}
