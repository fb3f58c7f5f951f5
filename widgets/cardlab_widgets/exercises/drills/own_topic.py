"""An author's own topic."""

from collections.abc import Callable, Mapping
from copy import copy
from inspect import signature
from zlib import crc32

from cardlab.text.messages import OwnWords
from cardlab_widgets.core.hosting import never_shown
from cardlab_widgets.exercises.drills.topics import TOPICS, is_game_without_drills
from cardlab_widgets.exercises.situations.checks import brief, check_words, fault
from cardlab_widgets.exercises.tasks.base import Task, TaskState
from cardlab_widgets.exercises.tasks.exercise import Exercise
from cardlab_widgets.exercises.tasks.rule_set_exercise import RuleSetExercise

OWN = "own-"  # begins the key of every such topic


class Topic:
    """Questions of your own for a Drill, an Exam, a Ticket or a Worksheet.

    `make(seed)` returns an exercise, whose id is not used. It must give the same one whenever it gets the same seed.
    If it returns None, or if cardlab refuses its cards, it is given another seed.
    """

    def __init__(self, name: str, make: Callable[[int], object]) -> None:
        self.name, self.make = OwnWords(check_words("The name of a topic", name).strip()), make
        if not _takes_a_seed(make):
            raise fault("topic_function", name=repr(name), value=brief(make))
        self.key = f"{OWN}{crc32(self.name.encode(errors='replace')):08x}"  # in saves and links

    def __repr__(self) -> str:
        return f"<Topic {self.name!r}>"

    def exercise(self, seed: int) -> object:
        with never_shown():
            return self.make(seed)

    def task_of(self, exercise: object) -> Task:
        """A fresh copy, since the function may hand out one exercise many times."""
        if not isinstance(exercise, Exercise):
            raise fault("topic_returns", name=repr(self.name), value=brief(exercise))
        if isinstance(exercise, RuleSetExercise) or exercise.task.goes_on:
            raise fault("topic_kind", name=repr(self.name))
        task = copy(exercise.task)
        task.state = TaskState(task.fingerprint(), None, shown=False, misses=0, helped=False)
        task.reset()
        task.skill = ""  # the review asks only about our own skills
        return task


def topic_called(name: str, namespace: Mapping[str, object], path: str) -> Topic | str:
    """The Topic in a file's `namespace` that has this name, or is in a variable of this name. Or else one of ours."""
    topics = {variable: topic for variable, topic in namespace.items() if isinstance(topic, Topic)}
    if found := topics.get(name) or {topic.name.lower(): topic for topic in topics.values()}.get(name.lower()):
        return found
    if name in TOPICS or is_game_without_drills(name):
        return name
    raise fault("no_topic_in_file" if topics else "no_topics_in_file", path=path, name=repr(name), known=list(topics))


def _takes_a_seed(make: Callable[[int], object]) -> bool:
    try:
        signature(make).bind(0)
    except TypeError:
        return False
    except ValueError:  # a built-in function need not say what it takes
        pass
    return True
