"""Players' names. A name is any one line of text, and is never taken for anything else."""

import unicodedata
from collections.abc import Sequence

from cardlab.errors import error

LONGEST_NAME = 40
# These would reverse the rest of any sentence that the name stood in.
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def check_name(name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise error("name.blank")
    name = name.strip()
    if len(name) > LONGEST_NAME:
        raise error("name.long", most=LONGEST_NAME, count=len(name))
    if "\ufffd" in name:
        raise error("name.garbled")
    for letter in name:
        unprintable = unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        if unprintable or unicodedata.bidirectional(letter) in _DIRECTION_OVERRIDES:
            raise error("name.unprintable", name=ascii(name))
    return name


def check_names(names: Sequence[str], players: int) -> tuple[str, ...]:
    if isinstance(names, str) or not isinstance(names, Sequence) or len(names) != players:
        raise error("name.count", players=players)
    checked = tuple(map(check_name, names))
    for seat, name in enumerate(checked):
        if name in checked[:seat]:
            raise error("name.repeated", name=name)
    return checked
