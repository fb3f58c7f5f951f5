"""Topics: what a drill, an exam or a worksheet may cover. A topic is a lesson, one of our games, or "odds"."""

from collections.abc import Collection, Sequence
from itertools import cycle, islice, zip_longest

from cardlab.chance import Chance
from cardlab.errors import error
from cardlab.rules.register import GAMES
from cardlab.text.messages import Text, say
from cardlab_widgets.exercises.drills import chinese51, family, odds, review_only, thirty_one, wushiyi_fen
from cardlab_widgets.exercises.drills.overruled import OVERRULED_BY
from cardlab_widgets.exercises.drills.skills import REVIEW_ONLY, SKILLS, Skill, Subject

# The order of the skills decides which questions a seed gives, so it must not change.
_MODULES = [module.__name__ for module in (family, chinese51, odds, thirty_one, wushiyi_fen, review_only)]
_IN_ORDER = sorted(SKILLS.values(), key=lambda skill: _MODULES.index(skill.make.__module__))
_ODDS = ("flush-odds", "outs", "call-or-wait", "tournament")
GAMES_WITH_DRILLS = sorted({skill.game for skill in _IN_ORDER} - {""})
TOPICS = (*GAMES_WITH_DRILLS, *dict.fromkeys(skill.lesson for skill in _IN_ORDER), "odds")


def is_game_without_drills(topic: object) -> bool:
    return isinstance(topic, str) and topic in GAMES and topic not in TOPICS


def skills_of(topics: Sequence[str]) -> list[Skill]:
    """The skills of these topics. With none named, those of all our games."""
    for topic in topics:
        if is_game_without_drills(topic):
            raise error("not_offered.drills", game=GAMES[topic]().title, known=GAMES_WITH_DRILLS)
        if topic not in TOPICS:
            raise error("author.unknown_topic", name=repr(topic), known=TOPICS)
    wanted = [*topics, *_ODDS * ("odds" in topics)] or GAMES_WITH_DRILLS
    return [s for s in _IN_ORDER if s.lesson in wanted or (s.game in wanted and s.lesson != "welcome")]


def rule_skills(house_rules: Collection[str] = ()) -> list[Skill]:
    """Every skill that is about a rule, but for those that these house rules make untrue."""
    every = [*skills_of(()), *REVIEW_ONLY.values(), *skills_of(["family"])]
    return [skill for skill in every if OVERRULED_BY.get(skill.name) not in house_rules]


def spread(skills: Sequence[Subject], count: int, chance: Chance) -> list[str]:
    """The names of so many skills, drawn evenly from their lessons."""
    by_lesson: dict[str, list[str]] = {}
    for skill in chance.shuffled(skills):
        by_lesson.setdefault(skill.lesson, []).append(skill.name)
    evenly = [name for lap in zip_longest(*by_lesson.values()) for name in lap if name]
    return chance.shuffled(islice(cycle(evenly), count))


def topics_of(game: str) -> dict[str, Text]:
    """A game's lessons, each with a short title. For "", the lessons that mix the games."""
    lessons = dict.fromkeys(s.lesson for s in _IN_ORDER if s.game == game and s.lesson != "welcome")
    return {lesson: say(f"drills.topics.{lesson}") for lesson in [*lessons, *["odds"] * (not game)]}


def title_of(topic: str) -> Text:
    if topic in GAMES_WITH_DRILLS:
        return GAMES[topic]().title
    game, title = skills_of([topic])[0].game, say(f"drills.topics.{topic}")
    return say("drills.in_game", game=title_of(game), title=title) if game else title


def games_taught() -> dict[str, Text]:
    """Each game that has drills, with its title. Last comes "", for the lessons that mix them."""
    return {name: title_of(name) for name in GAMES if name in GAMES_WITH_DRILLS} | {"": say("drills.all_games")}
