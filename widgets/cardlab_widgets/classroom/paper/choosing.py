"""Choosing the questions for a sheet, with no two alike."""

from cardlab.chance import Chance
from cardlab.errors import error
from cardlab.text.language import ENGLISH
from cardlab.text.messages import in_words
from cardlab_widgets.classroom.paper.document import Printer
from cardlab_widgets.classroom.paper.table import print_table
from cardlab_widgets.exercises.drills.own_topic import OWN
from cardlab_widgets.exercises.drills.syllabus import Syllabus
from cardlab_widgets.exercises.drills.topics import spread
from cardlab_widgets.exercises.tasks.base import Task

_TRIES = 40  # for a new question on one skill
_NUMBERS_APART = 1000  # more than any sheet has, so that a second try is never another question's first


def different_tasks(syllabus: Syllabus, topic: str, seed: int, count: int) -> list[Task]:
    """So many tasks. A repeat is made again, from another skill once its own has no more."""
    planned = spread(syllabus.subjects([topic]), count, Chance(seed, "worksheet"))
    fresh = list(dict.fromkeys(planned))  # the skills that may still have a new question
    chosen: list[Task] = []
    seen: set[object] = set()
    for number, wanted in enumerate(planned):
        for skill in dict.fromkeys([wanted] * (wanted in fresh) + Chance(seed, "other", number).shuffled(fresh)):
            tasks = (syllabus.make(seed, number + _NUMBERS_APART * again, skill) for again in range(_TRIES))
            if task := next((task for task in tasks if seen.isdisjoint(_identities(task))), None):
                seen.update(_identities(task))
                chosen.append(task)
                break
            fresh.remove(skill)
        else:
            raise error(
                "author.too_few_questions",
                topic=syllabus.title(topic) if topic.startswith(OWN) else topic,
                count=len(chosen),
            )
    return chosen


def _identities(task: Task) -> list[object]:
    """Two questions are the same if they look the same, or if they ask the same thing and take the same sum.

    They are always compared in English, so that a sheet's number gives the same cards in every language.
    """
    scene, (answer, working) = in_words(task.draw(help_offered=False)), in_words(task.worked())
    options = frozenset(map(tuple, in_words(task.ballot()))) if task.form == "choice" else None
    looks = (scene["prompt"], *scene["story"], print_table(scene.get("board", {}), Printer(ENGLISH)), options)
    return [looks, (scene["prompt"], answer, *working)] if "=" in "".join(working) else [looks]
