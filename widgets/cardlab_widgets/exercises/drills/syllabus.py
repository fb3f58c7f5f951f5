"""What one drill, exam, ticket or worksheet may ask: our topics and the author's, under its house rules."""

import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import islice
from typing import Any, NamedTuple

from cardlab import CardlabError
from cardlab.chance import Chance
from cardlab.rules.register import GAMES
from cardlab.text.messages import Text, dotted, in_words, say, sentences
from cardlab_widgets.exercises.drills.overruled import ADAPTS, NAMES_THE_TARGET, OVERRULED_BY, STAND_INS
from cardlab_widgets.exercises.drills.own_topic import OWN, Topic
from cardlab_widgets.exercises.drills.set_ups import any_seed, in_game
from cardlab_widgets.exercises.drills.skills import REVIEW_ONLY, Subject, skill_named
from cardlab_widgets.exercises.drills.topics import GAMES_WITH_DRILLS, is_game_without_drills, skills_of, title_of
from cardlab_widgets.exercises.learning.clues import skill_title
from cardlab_widgets.exercises.situations.checks import fault
from cardlab_widgets.exercises.situations.house_rules import HouseRules
from cardlab_widgets.exercises.tasks.base import Task

_TRIES = 40  # for a question that fits the rules
_TRIED_OUT = 3  # questions of an author's topic, when its cell is run


class _Made(NamedTuple):
    task: Task
    games: set[str]  # of the situations that went into it


class Syllabus:
    """A topic goes by its key: one of ours is its own key, and an author's has one that is made from its name."""

    def __init__(self, topics: Sequence[str | Topic], rule_set: str | None, house_rules: Mapping[str, Any]) -> None:
        self._own: dict[str, Topic] = {}
        for topic in topics:
            if isinstance(topic, Topic) and self._own.setdefault(topic.key, topic) is not topic:
                raise fault("topic_twice", name=repr(topic.name))
        self.keys = [topic.key if isinstance(topic, Topic) else topic for topic in topics]
        self.house = HouseRules.read(self._games(), rule_set, house_rules)
        # For each skill that has been tried, a question to fall back on; or None if none was found.
        self._sure: dict[str, _Made | None] = {key: self._try_out(key) for key in self._own}

    def _games(self) -> list[str]:
        """Those that the questions may come from."""
        if self._own:
            return list(GAMES)
        if len(self.keys) == 1 and is_game_without_drills(self.keys[0]):
            return self.keys
        games = {skill.game for skill in skills_of(self.keys)}
        return [game for game in GAMES_WITH_DRILLS if game in games or "" in games]

    # What may be asked

    def subjects(self, keys: Sequence[str]) -> list[Subject]:
        """Raises CardlabError for an unknown topic, or for one that the rules leave nothing of."""
        ours = [key for key in keys if not (isinstance(key, str) and key in self._own)]
        found = self._under_rules(ours) if ours or not keys else []
        for key in ours if self.house else ():
            if not self.covers(key):
                raise fault("nothing_left", topic=key)
        return [*found, *(Subject(key, "", key) for key in self._own if key in keys)]

    def covers(self, key: str) -> bool:
        return bool(self._under_rules([key]))

    def _under_rules(self, keys: Sequence[str]) -> list[Subject]:
        skills = skills_of(keys)
        names = {skill.name: skill.lesson for skill in skills}
        if self.house:
            taught = set(names.values())
            names |= {
                skill.name: skill.lesson
                for skill in REVIEW_ONLY.values()
                if skill.lesson in taught and skill.name in self.house.changes(skill.game)
            }
            for name in [name for name in names if name in STAND_INS and self._is_overruled(name)]:
                names.setdefault(STAND_INS[name], names[name])
            names = {name: lesson for name, lesson in names.items() if self._can_be_asked(name)}
        return [Subject(name, skill_named(name).game, lesson) for name, lesson in names.items()]

    def _is_overruled(self, skill: str) -> bool:
        game = skill_named(skill).game
        rules = [rules for rules in self.house.by_game.values() if game in (rules.name, "")]
        return any(OVERRULED_BY.get(skill) in one.house_rules() for one in rules)

    def _can_be_asked(self, skill: str) -> bool:
        if skill not in self._sure:
            chances = () if self._is_overruled(skill) else _chances("trial", skill)
            self._sure[skill] = next(filter(None, (self._ours(skill, labels) for labels in chances)), None)
        return self._sure[skill] is not None

    # Making questions

    def make(self, seed: int, number: int, skill: str, beside: Sequence[Subject] = ()) -> Task:
        """A task that states its rules. It names its game too, if the subjects `beside` it may be from another."""
        task, games = self._made(seed, number, skill)
        is_own = skill in self._own
        rules = self.house.sentences(None if is_own and not games else games)
        task.story = [*(line for line in rules if line not in task.story), *task.story]
        task.teaches = self.skill_title(skill)
        game = (min(games) if len(games) == 1 else "") if is_own else skill_named(skill).game
        is_mixed = any(other.game != game and other.name != skill for other in beside)
        return in_game(game, task) if game and is_mixed else task

    def _made(self, seed: int, number: int, skill: str) -> _Made:
        if skill not in self._own and not (self.house and self._can_be_asked(skill)):
            return _Made(skill_named(skill).task(Chance(seed, number, skill)), set())
        attempt = self._theirs_or_none if skill in self._own else self._ours
        tries = (attempt(skill, labels) for labels in _chances(seed, number, skill))
        made = next(filter(None, tries), None) or deepcopy(self._sure[skill])
        assert made is not None
        return made

    def _ours(self, skill: str, labels: tuple[object, ...]) -> _Made | None:
        """A skill's title explains the standard rules. So its question is kept only if the answer is the same here."""
        named = skill_named(skill)
        try:
            with self.house.in_force() as games:
                task = named.task(Chance(*labels))
        except CardlabError:  # the position or the move is not possible under these rules
            return None
        if skill in ADAPTS or games.isdisjoint(self.house.by_game):
            return _Made(task, games)
        return _Made(task, games) if named.make(Chance(*labels)).fingerprint() == task.fingerprint() else None

    def _theirs(self, key: str, labels: tuple[object, ...]) -> _Made | Text:
        """The question, or else why there is none."""
        try:
            with self.house.in_force() as games:
                exercise = self._own[key].exercise(any_seed(Chance(*labels)))
        except CardlabError as refusal:
            return refusal.message
        return say("authors.faults.topic_none") if exercise is None else _Made(self._own[key].task_of(exercise), games)

    def _theirs_or_none(self, key: str, labels: tuple[object, ...]) -> _Made | None:
        """A function that fails on a rare seed must not leave a learner stuck in an exam."""
        try:
            made = self._theirs(key, labels)
        except Exception:
            traceback.print_exc(file=sys.__stderr__)
            return None
        return made if isinstance(made, _Made) else None

    def _try_out(self, key: str) -> _Made:
        """Make a few questions twice over, so that an author hears of a fault now. Gives the first."""
        name, causes = repr(self._own[key].name), list[Text]()

        def working() -> Iterator[_Made]:
            for labels in _chances("trial", key):
                made = self._theirs(key, labels)
                if not isinstance(made, _Made):
                    causes.append(made)
                elif not (isinstance(again := self._theirs(key, labels), _Made) and _alike(made.task, again.task)):
                    raise fault("topic_varies", name=name)
                else:
                    yield made

        if not (found := list(islice(working(), _TRIED_OUT))):
            raise fault("topic_fails", name=name, tries=_TRIES, cause=causes[0])
        return found[0]

    # Words

    def title(self, key: str) -> Text:
        return self._own[key].name if key in self._own else title_of(key)

    def skill_title(self, skill: str) -> Text:
        if skill in self._own:
            return self._own[skill].name
        rules = self.house.rules_of(skill_named(skill).game) if skill in NAMES_THE_TARGET else None
        return (
            say("authors.house.race")
            if rules and rules.length in self.house.changes(rules.name)
            else skill_title(skill)
        )

    def skill_titles(self, skills: Iterable[str]) -> Text:
        """In one line. Ours are sentences, but an author's may be only a name."""
        names = list(skills)
        return (sentences if self._own.keys().isdisjoint(names) else dotted)(map(self.skill_title, names))

    def skill_shown(self, task: Task) -> str:
        """The skill that the latest answer tells us about. It is never one that these rules make untrue."""
        shown = task.skill_shown
        return task.skill if shown and self._is_overruled(shown) else shown

    def knows(self, skill: str) -> bool:
        return skill in self._own or not skill.startswith(OWN)


def _chances(*labels: object) -> list[tuple[object, ...]]:
    """The first is the one that the standard rules use."""
    return [labels, *((*labels, again) for again in range(1, _TRIES))]


def _alike(one: Task, other: Task) -> bool:
    return one.fingerprint() == other.fingerprint() and in_words(one.draw()) == in_words(other.draw())
