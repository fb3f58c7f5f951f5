"""Where the learner has got to in the lessons, for the home page's Continue."""

from dataclasses import dataclass
from typing import Self

from cardlab.course import read_index
from cardlab_widgets.core.activity import Activity
from cardlab_widgets.core.profile import ProfilePart
from cardlab_widgets.exercises.learning.answers import Moment, moment_of


@dataclass
class Bookmark(ProfilePart):
    """home.tsx reads this too, so that Continue works before Python has started."""

    name = "bookmark"

    course: str = ""
    lesson: str = ""  # empty after the last lesson
    exercise: str = ""  # empty for the start of the lesson
    moved: Moment = 0

    def merged_with(self, other: Self) -> Self:
        return other if other.moved > self.moved else self


def move_bookmark(widget: Activity, past: bool) -> None:
    """Put the bookmark at this exercise, or just `past` it."""
    if widget.now is None or widget.presenting:
        return
    pages = read_index()
    for place, page in enumerate(pages):
        if page.slug == widget.lesson and page.role in ("route", "lesson") and widget.id in page.exercises:
            stops = [(page.slug, id) for id in page.exercises[page.exercises.index(widget.id) + past :]]
            stops += [(later.slug, "") for later in pages[place + 1 :] if later.role == "lesson"]
            lesson, exercise = next(iter(stops), ("", ""))
            widget.profile.write(Bookmark(widget.course, lesson, exercise, moment_of(widget.now)))
