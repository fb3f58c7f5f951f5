"""The learner's first answers, by skill. Lessons, drills and exams add to them, and the review is planned from them."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import groupby
from typing import Annotated, Literal, Self

from cardlab_widgets.core.activity import Activity
from cardlab_widgets.core.profile import ProfilePart
from cardlab_widgets.core.saving import Between

DAY = 24 * 60 * 60
_MOST_KEPT = 12  # for each skill
_BEFORE_CARDLAB = 55 * 365 * DAY  # a clock that says less than this has been reset

Grade = Literal["wrong", "helped", "right"]
Moment = Annotated[int, Between(-DAY, 7100 * 365 * DAY)]  # seconds since 1970 began, by the learner's own wall clock
Graded = tuple[Moment, Grade]


def moment_of(now: datetime) -> int:
    return int(now.replace(tzinfo=UTC).timestamp())


def _thinned(answers: set[Graded]) -> list[Graded]:
    """Of one day's answers, only the first, the first wrong one and the last say anything about memory."""
    kept: set[Graded] = set()
    for _, that_day in groupby(sorted(answers), key=lambda answer: answer[0] // DAY):
        given = list(that_day)
        kept |= {given[0], given[-1], *[answer for answer in given if answer[1] == "wrong"][:1]}
    return sorted(kept)[-_MOST_KEPT:]


@dataclass
class FirstAnswers(ProfilePart):
    name = "answers"

    skills: dict[str, list[Graded]] = field(default_factory=dict)  # each one's answers, oldest first
    reviewed: Moment = 0  # when a review was last finished

    def merged_with(self, other: Self) -> Self:
        skills = {
            skill: _thinned({*self.skills.get(skill, ()), *other.skills.get(skill, ())})
            for skill in self.skills | other.skills
        }
        return type(self)(skills, max(self.reviewed, other.reviewed))

    def moment(self, now: datetime) -> int:
        """The time to go by. While the clock is plainly in the past, time stands still at the latest answer."""
        moment = moment_of(now)
        if moment >= _BEFORE_CARDLAB:
            return moment
        return max([moment, *(given for answers in self.skills.values() for given, _ in answers)])

    def add(self, skill: str, grade: Grade, now: datetime) -> None:
        """Answers that claim to be later than this one came from a wrong clock. They move to just before it."""
        moment, answers = self.moment(now), list(self.skills.get(skill, ()))
        answers.append((moment, grade))
        for place in reversed(range(len(answers) - 1)):
            answers[place] = (min(answers[place][0], answers[place + 1][0] - 1), answers[place][1])
        self.skills[skill] = _thinned(set(answers))


def record_answer(widget: Activity, skill: str, grade: Grade) -> None:
    """Add a first answer to the learner's profile. What a class answers on a projector is not the teacher's."""
    if widget.first_answers is not None:
        widget.first_answers.append((skill, grade))
    if skill and widget.now and not widget.presenting:
        answers = widget.profile.read(FirstAnswers)
        answers.add(skill, grade, widget.now)
        widget.profile.write(answers)
