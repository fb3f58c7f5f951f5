"""What only the teacher sees: each pupil's first answers, by step and by rule, and what to make of them."""

import time
from collections import defaultdict

from cardlab.text.messages import Text, in_words, say
from cardlab_widgets.core.scene import File
from cardlab_widgets.core.scene.room import Grid, GridCell
from cardlab_widgets.drawing.sheets import as_text, csv_file
from cardlab_widgets.exercises.drills.series import Series
from cardlab_widgets.exercises.learning.answers import Grade
from cardlab_widgets.exercises.learning.clues import skill_title
from cardlab_widgets.exercises.tasks.base import Task
from cardlab_widgets.odds.bet import Bet
from cardlab_widgets.rooms.live.state import Coursework
from cardlab_widgets.rooms.live.work import Work
from cardlab_widgets.rooms.members import Roster

_SIGNS = {"right": "✓", "helped": "?", "wrong": "✗"}
_STUCK_MISSES, _STUCK_SECONDS = 2, 120
_TEACH_AGAIN = 1 / 3  # of the first answers on a rule were wrong


class Results:
    def __init__(self, course: Coursework, roster: Roster) -> None:
        self._course, self._steps = course, range(len(course.state.steps))
        self._names = {id: roster.members[id].name for id in roster.players}
        self._names = dict(sorted(self._names.items(), key=lambda named: named[1].casefold()))
        self._titles: dict[str, Text] = {}
        self._by_rule: dict[str, dict[str, list[Grade]]] = defaultdict(lambda: defaultdict(list))
        for pupil in self._names:
            for work in filter(None, (course.begun(pupil, at) for at in self._steps)):
                for skill, grade in filter(lambda graded: graded[0], work.state.grades):
                    self._by_rule[skill][pupil].append(grade)
                    self._titles[skill] = _title(work, skill)

    def _grades(self, pupil: str, at: int) -> list[Grade]:
        work = self._course.begun(pupil, at)
        return [grade for _, grade in work.state.grades] if work else []

    def _step_cell(self, pupil: str, at: int) -> GridCell:
        work = self._course.begun(pupil, at)
        if work and isinstance(work.task, Bet) and work.state.answered:
            return GridCell(text="•", label=say("live.grid.bet"))
        return _cell(self._grades(pupil, at))

    def _step_title(self, at: int) -> Text:
        return say("live.grid.step", number=at + 1, title=self._course.lessons.title(self._course.state.steps[at]))

    def grids(self) -> list[Grid]:
        corner, roams = GridCell(text=say("live.grid.pupil")), self._course.state.mode == "roaming"
        head = [corner, *[GridCell(text=say("live.grid.now"))] * roams]
        head += [GridCell(text=str(at + 1), label=self._step_title(at)) for at in self._steps]
        rows = [
            [
                GridCell(text=name),
                *[GridCell(text=str(self._course.step_of(pupil) + 1))] * roams,
                *(self._step_cell(pupil, at) for at in self._steps),
            ]
            for pupil, name in self._names.items()
        ]
        grids = [Grid(title=say("live.grid.by_step"), head=head, rows=rows, note=say("live.grid.key"))]
        if self._by_rule:
            numbered = list(enumerate(self._titles.values(), 1))
            head = [corner, *(GridCell(text=str(number), label=title) for number, title in numbered)]
            rows = [
                [GridCell(text=name), *(_cell(grades.get(pupil, [])) for grades in self._by_rule.values())]
                for pupil, name in self._names.items()
            ]
            key = [say("live.grid.rule", number=number, title=title) for number, title in numbered]
            grids.append(
                Grid(title=say("live.grid.by_rule"), head=head, rows=rows, note=say("live.grid.rules", rules=key))
            )
        return grids

    def notes(self, present: set[str]) -> list[Text]:
        notes: list[Text] = []
        if stuck := [name for pupil, name in self._names.items() if pupil in present and self._is_stuck(pupil)]:
            notes.append(say("live.stuck", names=stuck))
        if away := [name for pupil, name in self._names.items() if pupil not in present]:
            notes.append(say("live.away", names=away))
        tallies = {
            skill: [grade for own in grades.values() for grade in own] for skill, grades in self._by_rule.items()
        }
        for skill, grades in sorted(tallies.items(), key=lambda tally: -tally[1].count("wrong"))[:3]:
            if (wrong := grades.count("wrong")) >= _TEACH_AGAIN * len(grades):
                notes.append(say("live.teach_again", rule=self._titles[skill], wrong=wrong, count=len(grades)))
        return notes

    def _is_stuck(self, pupil: str) -> bool:
        state = self._course.state
        work = self._course.begun(pupil, at := self._course.step_of(pupil))
        task = work and work.widget.current_task()
        if not (work and isinstance(task, Task)) or task.finished or state.at_tables or state.paused:
            return False
        if work.state.answered and state.mode == "paced" and at not in state.revealed:
            return False  # they are waiting for the class
        return task.state.misses >= _STUCK_MISSES or time.monotonic() - work.touched > _STUCK_SECONDS

    def file(self) -> File:
        """Each pupil's right first answers and all first answers: in all, for each step, and for each rule."""
        steps = [at for at in self._steps if any(self._grades(pupil, at) for pupil in self._names)]
        titles = [say("live.csv.all"), *map(self._step_title, steps), *self._titles.values()]
        head = [say(f"live.csv.{column}", title=title) for title in titles for column in ("right", "answered")]
        rows: list[list[object]] = [[as_text(words) for words in in_words([say("live.grid.pupil"), *head])]]
        for pupil, name in self._names.items():
            by_step = [self._grades(pupil, at) for at in steps]
            by_rule = [grades.get(pupil, []) for grades in self._by_rule.values()]
            columns = [[grade for grades in by_step for grade in grades], *by_step, *by_rule]
            rows.append([as_text(name), *(n for grades in columns for n in (grades.count("right"), len(grades)))])
        return csv_file("class-results.csv", rows)


def _title(work: Work, skill: str) -> Text:
    return work.widget.syllabus.skill_title(skill) if isinstance(work.widget, Series) else skill_title(skill)


def _cell(grades: list[Grade]) -> GridCell:
    if len(grades) == 1:
        return GridCell(text=_SIGNS[grades[0]], tone=grades[0], label=say(f"live.grid.{grades[0]}"))
    if not grades:
        return GridCell(text="")
    right = grades.count("right")
    tone: Grade = "right" if right == len(grades) else "helped" if 2 * right >= len(grades) else "wrong"
    return GridCell(text=f"{right}/{len(grades)}", tone=tone)
