"""Thirty-One: three cards, a knock and a last lap, and the lowest hand loses a life."""

from cardlab.games.thirty_one import contests, mistakes, moments, rollout  # noqa: F401 (they register)
from cardlab.games.thirty_one.rules import ThirtyOne

__all__ = ["ThirtyOne"]
