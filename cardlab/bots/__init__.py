"""Computer players. A bot's choice depends only on its seed and the view that it is given."""

from dataclasses import fields

from cardlab.bots.base import Bot, RandomBot
from cardlab.bots.expert import ExpertBot
from cardlab.bots.fallible import CarelessBot, DreamyBot, HastyBot
from cardlab.bots.sharp import SharpBot
from cardlab.bots.thresholds import BeginnerBot, SteadyBot
from cardlab.errors import error

__all__ = ["Bot", "make_bot"]

_BOTS: dict[str, type[Bot]] = {
    "random": RandomBot,
    "beginner": BeginnerBot,
    "dreamy": DreamyBot,
    "careless": CarelessBot,
    "hasty": HastyBot,
    "steady": SteadyBot,
    "sharp": SharpBot,
    "expert": ExpertBot,
}
LADDER = ("dreamy", "careless", "hasty", "steady", "sharp", "expert")  # `python -m benchmarks.ladder` checks the order


def make_bot(name: str, seed: int = 0, **thresholds: int) -> Bot:
    """Make a bot by its name: "random", "beginner", or one of the `LADDER`. Further keywords set its thresholds."""
    if not isinstance(name, str) or name not in _BOTS:
        raise error("unknown_bot", name=repr(name), known=list(_BOTS))
    known = [field.name for field in fields(_BOTS[name])]
    for threshold in thresholds:
        if threshold not in known:
            raise error("unknown_threshold", name=repr(threshold), bot=name, known=known)
    return _BOTS[name](seed, **thresholds)
