"""Who the bots are: their names, their faces and what they say. The faces are drawn in frontend/src/faces.tsx."""

from cardlab.bots import LADDER
from cardlab.text.messages import Text, as_recorded, say
from cardlab.text.stock_names import BOTS, entry_for

# Each rung of the ladder is one character. The regulars sit at every other table, and play at any level.
RIVALS = dict(zip(LADDER, ("koala", "duck", "frog", "panda", "tiger", "dragon"), strict=True))
_NOBODY = "robot"  # a bot whose name came with a record


def rival_name(level: str) -> Text:
    return say(f"cast.{RIVALS[level]}.name")


def character_called(name: Text) -> str:
    key, _ = entry_for(as_recorded(name)) or ("", {})
    return next((character for character, entry in BOTS.items() if entry == key), _NOBODY)


def motto(character: str, won: bool | None = None) -> Text:
    """What it says: a greeting, until the game is `won` or lost."""
    if won is None:
        return say(f"cast.{character}.hello")
    return say(f"cast.{character if character in RIVALS.values() else _NOBODY}.{'won' if won else 'lost'}")
