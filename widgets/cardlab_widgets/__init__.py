"""Widgets for lessons. Under a kernel each is an ipywidget; elsewhere it is a plain Python presenter.

Each is imported when it is first asked for, so that a page in a browser waits only for those that it shows.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardlab_widgets.classroom.paper.worksheet import Worksheet as Worksheet
    from cardlab_widgets.classroom.ticket import Ticket as Ticket
    from cardlab_widgets.core.lessons import lesson as lesson
    from cardlab_widgets.exercises.drills.drill import Drill as Drill
    from cardlab_widgets.exercises.drills.exam import Exam as Exam
    from cardlab_widgets.exercises.drills.own_topic import Topic as Topic
    from cardlab_widgets.exercises.explorers.whose_rules import WhoseRules as WhoseRules
    from cardlab_widgets.exercises.situations.challenge import Challenge as Challenge
    from cardlab_widgets.exercises.situations.compare import Compare as Compare
    from cardlab_widgets.exercises.situations.deal import Deal as Deal
    from cardlab_widgets.exercises.situations.hand import Hand as Hand
    from cardlab_widgets.exercises.situations.knock import Knock as Knock
    from cardlab_widgets.exercises.situations.position import Position as Position
    from cardlab_widgets.exercises.situations.question import Question as Question
    from cardlab_widgets.exercises.situations.your_rules import YourRules as YourRules
    from cardlab_widgets.exercises.tasks.goal import Goal as Goal
    from cardlab_widgets.odds.match import Match as Match
    from cardlab_widgets.odds.pack import Pack as Pack
    from cardlab_widgets.odds.tournament import Tournament as Tournament
    from cardlab_widgets.progress.course_map import CourseMap as CourseMap
    from cardlab_widgets.progress.progress import Progress as Progress
    from cardlab_widgets.progress.review import DailyReview as DailyReview
    from cardlab_widgets.referee.referee import Referee as Referee
    from cardlab_widgets.sandbox.sandbox import Sandbox as Sandbox
    from cardlab_widgets.tables.allowed import Allowed as Allowed
    from cardlab_widgets.tables.first_game.widget import FirstGame as FirstGame
    from cardlab_widgets.tables.play import Play as Play
    from cardlab_widgets.tables.puzzles.widget import Puzzles as Puzzles
    from cardlab_widgets.tables.replay import Replay as Replay
    from cardlab_widgets.tables.showdown import Showdown as Showdown
    from cardlab_widgets.tables.story import Passage as Passage
    from cardlab_widgets.tables.story import Story as Story
    from cardlab_widgets.tables.table import Table as Table

_MODULES = {
    "Allowed": "tables.allowed",
    "Challenge": "exercises.situations.challenge",
    "Compare": "exercises.situations.compare",
    "CourseMap": "progress.course_map",
    "DailyReview": "progress.review",
    "Deal": "exercises.situations.deal",
    "Drill": "exercises.drills.drill",
    "Exam": "exercises.drills.exam",
    "FirstGame": "tables.first_game.widget",
    "Goal": "exercises.tasks.goal",
    "Hand": "exercises.situations.hand",
    "Knock": "exercises.situations.knock",
    "Match": "odds.match",
    "Pack": "odds.pack",
    "Passage": "tables.story",
    "Play": "tables.play",
    "Position": "exercises.situations.position",
    "Progress": "progress.progress",
    "Puzzles": "tables.puzzles.widget",
    "Question": "exercises.situations.question",
    "Referee": "referee.referee",
    "Replay": "tables.replay",
    "Sandbox": "sandbox.sandbox",
    "Showdown": "tables.showdown",
    "Story": "tables.story",
    "Table": "tables.table",
    "Ticket": "classroom.ticket",
    "Topic": "exercises.drills.own_topic",
    "Tournament": "odds.tournament",
    "WhoseRules": "exercises.explorers.whose_rules",
    "Worksheet": "classroom.paper.worksheet",
    "YourRules": "exercises.situations.your_rules",
    "lesson": "core.lessons",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
