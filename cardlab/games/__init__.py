"""The games. Each has a folder with all that is known about it: rules, words, a fast rollout and likely mistakes.

To make a variant, subclass one of the three. For a new game, subclass `PointsRules` or `LivesRules`.
docs/own-game.md shows both.
"""

from cardlab.games.chinese51 import Chinese51
from cardlab.games.lives.rules import LivesRules
from cardlab.games.points import PointsRules
from cardlab.games.thirty_one import ThirtyOne
from cardlab.games.wushiyi_fen import WushiyiFen
from cardlab.result import Finish
from cardlab.rules.options import option
from cardlab.rules.register import register_game
from cardlab.state import State
from cardlab.text.messages import Message

__all__ = ["Chinese51", "Finish", "LivesRules", "Message", "PointsRules", "State", "ThirtyOne", "WushiyiFen", "option"]

for _game in (Chinese51, WushiyiFen, ThirtyOne):  # in the order in which set-up screens list them
    register_game(_game)
