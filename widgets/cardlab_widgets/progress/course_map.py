"""The home page's map of lessons, with the learner's progress."""

from collections.abc import Iterable
from itertools import dropwhile
from typing import ClassVar, Literal

from cardlab.course import Page, lessons_beside, read_index
from cardlab.text.messages import Message, Text, dotted, say
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.scene import Scene
from cardlab_widgets.core.scene.links import Icon, Link
from cardlab_widgets.exercises.learning.bookmark import Bookmark
from cardlab_widgets.progress.knowledge import REMEMBERS, Knowledge
from cardlab_widgets.progress.undated import undated_answers
from cardlab_widgets.tables.puzzles.record import PuzzleRecord


def link_to(page: Page) -> Link:
    return Link(slug=page.slug, file=page.file, label=page.title)


def exercise_keys(course: str, pages: Iterable[Page]) -> set[str]:
    """The keys under which the browser keeps these pages' progress."""
    return {f"{course}/{page.slug}/{exercise}" for page in pages for exercise in page.exercises}


class CourseMap(Presenter):
    """Links to every page of the course. `value` is how many of its exercises are done.

    A course with a short route gets a short map: a few ways in, and the rest in folded lists.
    """

    kind: ClassVar[str] = "map"
    remembers = (Bookmark, PuzzleRecord, *REMEMBERS)
    follows_profile = True

    def __init__(self) -> None:
        super().__init__(None)
        self._index = read_index()
        self._pages = [page for page in self._index if page.role != "home"]
        self._lessons = [page for page in self._pages if page.role == "lesson"]
        self._route = next((page for page in self._pages if page.role == "route"), None)
        self._keys = exercise_keys(self.course, self._index)
        self._finished: set[str] = set()

    def note_progress(self, keys: list[str]) -> None:
        self._finished = set(keys)

    @property
    def value(self) -> int:
        return len(self._finished & self._keys)

    def _left(self, page: Page) -> list[str]:
        return [id for id in page.exercises if f"{self.course}/{page.slug}/{id}" not in self._finished]

    def _count(self, page: Page) -> int:
        return len(page.exercises) - len(self._left(page))

    def _upcoming(self) -> tuple[Page, str] | None:
        """The lesson to go on with, and the exercise in it unless that is the first. Finished work is passed over."""
        mark, pages = self.profile.read(Bookmark), [page for page in self._pages if page.role in ("route", "lesson")]
        slugs = [page.slug for page in pages]
        if mark.course == self.course and mark.lesson in slugs:
            marked, *later = pages[slugs.index(mark.lesson) :]
            ahead = list(dropwhile(lambda id: id != mark.exercise, marked.exercises)) or marked.exercises
            for id in (id for id in ahead if id in self._left(marked)):
                return marked, id * (id != marked.exercises[0])
            order = [*later, *self._lessons]
        else:  # a lesson or a game that has been begun comes before the others, and before the route
            begun = {page.section for page in self._lessons if self._count(page)}
            order = sorted(
                self._lessons if begun else pages, key=lambda p: (p.section not in begun, not self._count(p))
            )
        return next(((page, left[0] * bool(self._count(page))) for page in order if (left := self._left(page))), None)

    def draw(self) -> Scene:
        upcoming, lessons_done = self._upcoming(), not any(map(self._left, self._lessons))
        links = [
            self._listing(page, upcoming is not None and page is upcoming[0], lessons_done) for page in self._pages
        ]
        if self._route:
            for page, link in zip(self._pages, links, strict=True):
                link["fold"] = self._fold(page)
            links = [*self._tiles(upcoming), *self._doors(self._route), *links, *self._home_drill()]
        scene = Scene(prompt=self._prompt(bool(self._lessons) and lessons_done), links=links, watch=f"{self.course}/")
        if self.browser_forgets and self.value:
            scene["story"] = [say("view.forgetful")]
        return scene

    def _prompt(self, lessons_done: bool) -> Message:
        done, total = self.value, len(self._keys)
        if not any(map(self._count, self._pages)):  # the home page's own exercise does not count as a start
            return say("table.map.fresh")
        if lessons_done and done < total:
            return say("classroom.progress.lessons_done", done=done, total=total)
        return say(f"table.map.{'finished' if done == total else 'under_way'}", done=done, total=total)

    # The list of pages

    def _is_taught(self, page: Page) -> bool:
        return any(lesson.section == page.section for lesson in self._lessons)

    def _listing(self, page: Page, is_upcoming: bool, lessons_done: bool) -> Link:
        link, done, total = link_to(page), self._count(page), len(page.exercises)
        link["section"] = page.section
        if page.role == "reference" and self._is_taught(page):  # a short link under its game's lessons
            link["look"] = "reference"
            return link
        link["detail"] = page.summary
        link["meta"] = say("table.map.minutes", minutes=page.minutes) if page.minutes else ""
        if total and (page.role in ("lesson", "route") or done or lessons_done):
            link["progress"] = (done, total)
        if page in self._lessons:
            link["badge"] = str(lessons_beside(self._lessons, page).index(page) + 1)
        if page.role == "route":
            link["look"] = "route"
        elif is_upcoming:
            link["look"] = "next"
            link["meta"] = dotted([say("table.map.resume" if self.value else "table.map.start"), link["meta"]])
        elif total and done == total:
            link["look"] = "done"
        return link

    def _fold(self, page: Page) -> Text:
        """A section with lesson plans in it has a list of its own, so that teachers find it."""
        if self._is_taught(page):
            return say("home.lessons")
        has_plans = any(other.role == "reference" and other.section == page.section for other in self._pages)
        return page.section if has_plans else say("home.more")

    def _home_drill(self) -> list[Link]:
        """The home page keeps its drill out of sight until this link is followed."""
        label, detail, fold = say("home.drill"), say("home.drill_detail"), say("home.more")
        homes = [page for page in self._index if (page.role, page.slug) == ("home", "welcome")]
        section = next((page.section for page in self._pages if page.slug == "review"), "")
        return [
            Link(slug=page.slug, file=page.file, anchor="drill", label=label, detail=detail, section=section, fold=fold)
            for page in homes
        ]

    # The ways in

    def _way_in(self, slug: str, look: Literal["door", "tile"], icon: Icon, detail: Text) -> list[Link]:
        """Empty if the course has no such page."""
        pages = (page for page in self._pages if page.slug == slug)
        label = say(f"home.{icon}")
        return [Link(slug=slug, file=page.file, label=label, detail=detail, look=look, icon=icon) for page in pages]

    def _doors(self, route: Page) -> list[Link]:
        return [
            *self._way_in(route.slug, "door", "learn", say("home.learn_first", minutes=route.minutes)),
            *self._way_in("play", "door", "play", say("home.play_detail")),
            *self._way_in("referee", "door", "score", say("home.score_detail")),
        ]

    def _tiles(self, upcoming: tuple[Page, str] | None) -> list[Link]:
        tiles, puzzle_done = [], self.now and self.profile.read(PuzzleRecord).did(self.now.date())
        if upcoming:
            page, exercise = upcoming
            tiles = self._way_in(page.slug, "tile", "resume", page.title)
            tiles[0]["anchor"], tiles[0]["progress"] = exercise, (self._count(page), len(page.exercises))
        return [
            *tiles,
            *self._way_in("review", "tile", "review", self._review_news()),
            *self._way_in("puzzle", "tile", "puzzle", say("home.puzzle_done" if puzzle_done else "home.puzzle_detail")),
        ]

    def _review_news(self) -> Message:
        undated = undated_answers(self.course, self._index, self._finished, {})
        if not (self.now and (knowledge := Knowledge(self.profile, self.now, undated)).met):
            return say("home.review_detail")
        if due := knowledge.due():
            return say("home.review_due", count=len(due))
        return say("home.review_done" if knowledge.reviewed_today else "home.review_fresh")
