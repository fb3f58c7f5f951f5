"""Slow work at a widget: a little for each tick, so that the table never freezes."""

from cardlab.strategy.search import Work
from cardlab.text.messages import Text, say
from cardlab_widgets.core.scene import Button, Meter, Scene

_SLICES_IN_A_TICK = 3  # about 20 ms


class Job[T]:
    def __init__(self, work: Work[T]) -> None:
        self._work, self.share = work, 0.0

    def advance(self, slices: int = _SLICES_IN_A_TICK) -> T | None:
        """The result, once there is one."""
        try:
            for _ in range(slices):
                self.share = next(self._work)
        except StopIteration as done:
            result: T = done.value
            return result
        return None


def show_work(scene: Scene, label: Text, share: float) -> None:
    """Keep the ticks coming, and offer to stop."""
    scene["meter"], scene["busy"] = Meter(label=label, share=round(share, 3)), 0
    scene["tools"] = [Button(name="stop", label=say("table.stop"))]
