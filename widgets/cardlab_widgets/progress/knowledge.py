"""What the learner knows today, and so which rules the review asks about."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from cardlab.rules.register import GAMES
from cardlab_widgets.core.profile import Profile
from cardlab_widgets.core.scene.links import Level
from cardlab_widgets.drawing.rule_sets import ChosenRules, chosen_set
from cardlab_widgets.exercises.drills.topics import rule_skills
from cardlab_widgets.exercises.learning.answers import DAY, FirstAnswers, Graded

REMEMBERS = (FirstAnswers, ChosenRules)
_MOST_A_DAY = 5
_STRONG = 21  # days that a memory must last
_UNDATED_RECALL = 0.7  # about what the model gives one right answer after three weeks


class Memory(NamedTuple):
    level: Level
    recall: float = 0  # the chance of remembering it today
    wait: int = 0  # days until it is due

    @property
    def is_due(self) -> bool:
        return self.level in ("missed", "fading")


def _memory(answers: list[Graded], missed_undated: bool | None, today: int) -> Memory:
    if not answers:
        return Memory("new") if missed_undated is None else _undated(missed_undated)
    latest, grade = max(answers)
    if latest // DAY > today + 1:  # a clock was wrong, then or now; one day may be only a journey westwards
        return _undated(grade == "wrong")
    from cardlab_widgets.progress.scheduling import forecast

    recall, wait, lasts = forecast(answers, today)
    if grade == "wrong":
        return Memory("missed", recall)
    return Memory("fading" if wait <= 0 else "strong" if lasts >= _STRONG else "known", recall, max(wait, 0))


def _undated(missed: bool) -> Memory:
    return Memory("missed" if missed else "fading", _UNDATED_RECALL)


def _house_rules(profile: Profile) -> set[str]:
    """The house rules in the sets that the learner has chosen."""
    games = (GAMES[name]() for name in profile.read(ChosenRules).by_game if name in GAMES)
    return {option for rules in games for option in rules.rule_sets.get(chosen_set(profile, rules) or "", ())}


class Knowledge:
    """`undated` is from undated.py. It counts only for a skill that has no answers in the profile."""

    def __init__(self, profile: Profile, now: datetime, undated: Mapping[str, bool]) -> None:
        answers = profile.read(FirstAnswers)
        self.today = answers.moment(now) // DAY
        self.reviewed_today = bool(answers.reviewed) and answers.reviewed // DAY == self.today
        self.skills = rule_skills(_house_rules(profile))
        self.memories = {
            skill.name: _memory(answers.skills.get(skill.name, []), undated.get(skill.name), self.today)
            for skill in self.skills
        }
        self._last_asked = {skill: max(given)[0] for skill, given in answers.skills.items() if given}

    @property
    def met(self) -> list[str]:
        return [skill for skill, memory in self.memories.items() if memory.level != "new"]

    def due(self) -> list[str]:
        """Today's review. However long the learner has been away, it is one short one."""
        return [] if self.reviewed_today else [skill for skill in self.weakest() if self.memories[skill].is_due]

    def weakest(self) -> list[str]:
        """The few rules most in need of practice: the missed ones, and then the likeliest to be forgotten."""

        def strength(skill: str) -> tuple[bool, bool, float, int]:
            memory = self.memories[skill]
            return memory.level != "missed", not memory.is_due, memory.recall, self._last_asked.get(skill, 0)

        return sorted(self.met, key=strength)[:_MOST_A_DAY]

    def days_to_next(self) -> int:
        """Until the next review, once there is none left today."""
        return max(1, min(self.memories[skill].wait for skill in self.met))
