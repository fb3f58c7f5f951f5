"""An endless drill."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from cardlab.chance import Chance
from cardlab.text.messages import say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.saving import Count, always
from cardlab_widgets.core.scene import Button, Event, Scene
from cardlab_widgets.exercises.drills.own_topic import Topic
from cardlab_widgets.exercises.drills.series import Series, SeriesState
from cardlab_widgets.exercises.drills.syllabus import Syllabus

_COMES_BACK_AFTER = 2


@dataclass
class DrillState(SeriesState):
    streak: int = always(0)
    best: int = always(0)
    queue: list[str] = always([])  # the skill on show, then those to come
    missed: dict[str, int] = field(default_factory=dict)  # each skill that must return, and after which question
    extras: Count = 0  # how many extra questions have been set
    on_extra: bool = False


class Drill(Series):
    """Fresh tasks on what some lessons or games teach, or on all. Each skill gets its turn, and a missed one returns.

    The seed alone decides the series of questions. A missed skill returns as an extra question, outside that series.
    Where a class shares the seed, the extra question is only offered, so that everyone stays on the same cards.

    A topic is a lesson's address, a game's name or a Topic. Questions follow any `rule_set` and house rules.
    `value` is the streak.
    """

    kind: ClassVar[str] = "drill"
    traits = ("steady-prompt",)
    presented_apart = True
    state: DrillState

    def __init__(
        self, *topics: str | Topic, id: str = "drill", rule_set: str | None = None, **house_rules: Any
    ) -> None:
        super().__init__(Syllabus(topics, rule_set, house_rules), id, DrillState())

    @property
    def value(self) -> int:
        return self.state.streak

    def begin(self, seed: int) -> None:
        self.state = DrillState(seed=seed, best=self.state.best)
        self._go_to(0)

    def begin_presenting(self) -> None:
        """From the start, where the pupils who follow the same link are."""
        self.begin(self.state.seed)

    def resume(self) -> None:
        """The cell may name other topics by now, so skills that it no longer covers are dropped."""
        state, names = self.state, [skill.name for skill in self.skills]
        state.queue = [name for name in state.queue if name in names] or names[:1]
        state.missed = {name: due for name, due in state.missed.items() if name in names}
        self.task = self.make(-state.extras if state.on_extra else state.number, state.queue[0])
        self.task.resume(state.task)

    # Choosing the next question

    def _queue_at(self, number: int) -> list[str]:
        """The skill of this question in the series, and of the next few."""
        names, queue = [skill.name for skill in self.skills], list[str]()
        for place in range(number + 1):
            del queue[:1]
            if len(queue) <= _COMES_BACK_AFTER:
                lap = Chance(self.state.seed, place).shuffled(names)
                queue += sorted(lap, key=queue[-1:].count)  # no skill twice running
        return queue

    def _go_to(self, number: int) -> None:
        state = self.state
        state.number, state.on_extra, state.queue = number, False, self._queue_at(number)
        self.task = self.make(number, state.queue[0])
        state.task = self.task.state

    def _still_missed(self) -> dict[str, int]:
        """The skills that must return, counting the finished question on show."""
        state, skill = self.state, self.state.queue[0]
        others = {name: due for name, due in state.missed.items() if name != skill}
        return others | {skill: state.number + _COMES_BACK_AFTER} if state.task.misses or state.task.helped else others

    @on("next")
    def _next(self) -> None:
        missed, with_a_class = self._still_missed(), self.seed_is_linked or self.presenting
        if missed and next(iter(missed.values())) <= self.state.number and not with_a_class:
            self._set_extra()
        else:
            self.state.missed = missed
            self._go_to(self.state.number + 1)

    @on("extra")
    def _set_extra(self) -> None:
        """Ask about the skill that has waited longest. Extra questions are numbered -1, -2 and so on."""
        state = self.state
        state.missed, state.extras, state.on_extra = self._still_missed(), state.extras + 1, True
        state.queue[0] = next(iter(state.missed))
        self.task = self.make(-state.extras, state.queue[0])
        state.task = self.task.state

    # The question on show

    @on("*")
    def _pass_to_task(self, event: Event) -> None:
        state, was_finished = self.state, self.task.finished
        self.pass_to_task(event)
        if state.task.misses or state.task.shown:
            state.streak = 0
        elif self.task.finished and not was_finished:
            state.streak += 1
            state.best = max(state.best, state.streak)

    def draw(self) -> Scene:
        state = self.state
        label = say("tasks.drill.streak" if state.best else "tasks.drill.label", streak=state.streak, best=state.best)
        scene = self.draw_task(label, help_offered=True, extra=state.extras * state.on_extra)
        missed = self._still_missed() if self.task.grade else state.missed
        scene["teaches"] = self.syllabus.skill_titles(missed) if missed else self.task.teaches
        if missed:
            scene["missed"] = True
        if state.on_extra:
            scene["story"] = [say("tasks.drill.extra"), *scene["story"]]
        if self.task.finished:
            scene["tools"] = [
                Button(name="next", label=say("tasks.drill.next"), look="main", role="next", clicker="forward")
            ]
            if self.seed_is_linked and not self.presenting and self._still_missed():
                scene["tools"].append(Button(name="extra", label=say("tasks.drill.practise")))
        return scene
