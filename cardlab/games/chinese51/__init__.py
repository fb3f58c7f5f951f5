"""Chinese 51: collect five of a suit, then call and face the challengers, or declare 51."""

from cardlab.games.chinese51 import contests, cues, mistakes, moments, odds, rollout  # noqa: F401 (they register)
from cardlab.games.chinese51.rules import Chinese51

__all__ = ["Chinese51"]
