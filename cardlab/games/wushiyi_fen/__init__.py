"""Wushiyi Fen, as David Parlett gives it: two jokers, and a knock that doubles the stakes."""

from cardlab.games.wushiyi_fen import cues, mistakes, odds, rollout  # noqa: F401 (they register)
from cardlab.games.wushiyi_fen.rules import WushiyiFen

__all__ = ["WushiyiFen"]
