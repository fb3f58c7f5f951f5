"""What drills and exams share: a series of generated tasks, which a seed decides."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from cardlab import Game
from cardlab.chance import Chance
from cardlab.text.messages import Text
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.profile import ProfilePart
from cardlab_widgets.core.saving import Between, always
from cardlab_widgets.core.scene import Event, Scene
from cardlab_widgets.drawing.rule_sets import ChosenRules, tell_of_differences
from cardlab_widgets.exercises.drills.skills import Subject, skill_named
from cardlab_widgets.exercises.drills.syllabus import Syllabus
from cardlab_widgets.exercises.learning.answers import FirstAnswers, record_answer
from cardlab_widgets.exercises.tasks.base import Task, TaskState


def make_task(seed: int, number: int, skill: str) -> Task:
    """Under the standard rules."""
    return skill_named(skill).task(Chance(seed, number, skill))


@dataclass
class SeriesState:
    seed: int = always(0)
    number: Annotated[int, Between(0, 100_000)] = always(0)  # of the task on show
    task: TaskState = always(TaskState(0, None, shown=False, misses=0, helped=False))  # replaced by each new task's


class Series(Presenter):
    seeded: ClassVar[bool] = True
    remembers: tuple[type[ProfilePart], ...] = (FirstAnswers, ChosenRules)
    state: SeriesState
    task: Task

    def __init__(self, syllabus: Syllabus, id: str, state: SeriesState) -> None:
        super().__init__(id)
        self.syllabus, self.state, self.origin = syllabus, state, str(syllabus.house)
        self.begin(0)

    @property
    def skills(self) -> list[Subject]:
        return self.syllabus.subjects(self.syllabus.keys)

    def make(self, number: int, skill: str) -> Task:
        return self.syllabus.make(self.state.seed, number, skill, beside=self.skills)

    def current_game(self) -> Game | None:
        return self.task.game

    def current_task(self) -> Task:
        return self.task

    def pass_to_task(self, event: Event) -> None:
        """Let the task act, and add its first answer to the learner's profile."""
        is_first = self.task.grade is None
        self.task.must_act(event)
        if is_first and (grade := self.task.grade):
            record_answer(self, self.syllabus.skill_shown(self.task), grade)

    def draw_task(self, label: Text, help_offered: bool, extra: int = 0) -> Scene:
        scene, state = self.task.draw(help_offered), self.state
        scene["label"], scene["seed"] = label, state.seed
        which = f"{state.seed}/{state.number}" + f"/{extra}" * bool(extra)
        if "board" in scene:
            scene["board"]["deal"] = which
        else:
            scene["page"] = which
        tell_of_differences(scene, self.profile, self.task.game)
        return scene
