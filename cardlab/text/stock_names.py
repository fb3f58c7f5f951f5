"""The names that we give to players who have none of their own.

A record holds them in English, so that it is the same for everyone. They are translated, or renamed by a theme, only as
they are shown.
"""

import re
from functools import cache

from cardlab.text.catalogue import shared_entry
from cardlab.text.language import ENGLISH

_REGULARS = ("fox", "owl", "hare", "crane", "otter", "lynx", "mole", "wren")
_RIVALS = ("koala", "duck", "frog", "panda", "tiger", "dragon")
# Each bot, with the entry in the catalogue that holds our name for it.
BOTS = {bot: f"table.bot_names.{number}" for number, bot in enumerate(_REGULARS)}
BOTS |= {bot: f"cast.{bot}.name" for bot in _RIVALS}


@cache
def _entries() -> dict[str, str]:
    return {shared_entry(key, ENGLISH): key for key in ("words.you", *BOTS.values())}


def entry_for(name: str) -> tuple[str, dict[str, object]] | None:
    """The key and parameters of the message that this name was made from, if it is one of ours."""
    if numbered := re.fullmatch(r"Player ([1-9])", name):
        return "table.play.player", {"number": int(numbered[1])}
    return (key, {}) if (key := _entries().get(name)) else None
