"""The bots that can be given a seat."""

from collections.abc import Collection
from typing import Literal, get_args

from cardlab.bots import LADDER, make_bot
from cardlab.bots.expert import ExpertBot
from cardlab.rules.base import Rules
from cardlab.strategy.rollout import find_rollout, rollout_of
from cardlab.text.messages import Text, say

Level = Literal["random", "beginner", "dreamy", "careless", "hasty", "steady", "sharp", "expert"]
LEVELS: tuple[str, ...] = get_args(Level)
_FEW = ("random", "beginner", "steady", "expert")


def _searches(level: str) -> bool:
    return level in LEVELS and isinstance(make_bot(level), ExpertBot)


def playable_level(level: str, rules: Rules) -> str:
    """A bot that searches needs a rollout. In a game that has none, the steady bot takes its place."""
    return "steady" if _searches(level) and not find_rollout(rules) else level


def rungs_of(rules: Rules) -> list[str]:
    """This game's ladder, from the bottom."""
    return [level for level in LADDER if playable_level(level, rules) == level]


def level_labels(rules: Rules, wanted: Collection[str] = _FEW) -> dict[str, Text]:
    """Those of the wanted levels that can play this game."""
    levels = [level for level in LEVELS if level in wanted and playable_level(level, rules) == level]
    return {level: say(f"table.play.levels.{level}") for level in levels}


def check_level(level: str, rules: Rules) -> None:
    """Raise CardlabError if a cell asks for a bot that does not exist, or that cannot play this game."""
    make_bot(level)
    if _searches(level):
        rollout_of(rules)
