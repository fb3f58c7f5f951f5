"""The register of skills. A skill is one thing that a lesson teaches, with a function that makes tasks to test it.

Random deals hardly ever reach the hard rules. So each function sets up a position in which the likely mistake gives a
different answer from the right one. The engine still does the judging.
"""

from collections.abc import Callable
from typing import NamedTuple

from cardlab.chance import Chance
from cardlab_widgets.exercises.tasks.base import Task

TaskMaker = Callable[[Chance], Task]


class Skill(NamedTuple):
    name: str  # saved with drills and exams, so it must never change; its title is `drills.NAME` in the catalogue
    game: str  # empty if its tasks come from several games, and each says which
    lesson: str
    make: TaskMaker

    def task(self, chance: Chance) -> Task:
        return self.make(chance).practising(self.name, self.game)


class Subject(NamedTuple):
    """What one question of a series is about: a skill, or an author's topic, which is a lesson to itself."""

    name: str
    game: str
    lesson: str


SKILLS: dict[str, Skill] = {}
# Skills that lessons teach and wrong answers point to, but no drill asks about: that would change its seeds' deals.
REVIEW_ONLY: dict[str, Skill] = {}


def skill(game: str, lesson: str, among: dict[str, Skill] = SKILLS) -> Callable[[TaskMaker], TaskMaker]:
    """Register a function as a skill of the same name."""

    def register(make: TaskMaker) -> TaskMaker:
        among[make.__name__] = Skill(make.__name__, game, lesson, make)
        return make

    return register


def is_known(skill: str) -> bool:
    return skill in SKILLS or skill in REVIEW_ONLY


def skill_named(name: str) -> Skill:
    return SKILLS.get(name) or REVIEW_ONLY[name]


def lesson_of(skill: str) -> str:
    return skill_named(skill).lesson
