"""How a table shows each step of a game's scoring. A game lists its cues by the keys of its steps' sentences."""

from collections.abc import Mapping
from functools import singledispatch
from typing import Literal, NamedTuple

from cardlab.rules.base import Rules

CueKind = Literal[
    "silent",  # the cards or the points say it already
    "note",  # a rule that applies to these seats
    "best-hand",  # they hold the best hand that there is
    "wins",  # the highest of them comes out on top
    "tie",  # they tie, and the step's `winner`, or else its first seat, has the better of it
    "tie-lost",  # they tie with whoever went out, who has the better of it
    "collects",  # this seat takes the hands of those who score less than they hold
    "pays",  # they pay for another's best hand
    "loses",  # they pay for their own; if whoever went out is among them, going out has failed
    "out",  # they have paid, and are out of the game
]


class Cue(NamedTuple):
    kind: CueKind
    words: str = ""  # the table under `[cues]` in reveal.toml that has its headline and caption
    decided_by: Literal["move", "jokers", "suit"] | None = None  # what to pick out at the seats that it is about


SILENT = Cue("silent")
SHARED_CUES = dict.fromkeys(("plain", "own", "empty-stock", "stalled"), SILENT)


@singledispatch
def cues_of(rules: Rules) -> Mapping[str, Cue]:
    """A step that has no cue is shown as its own sentence."""
    return SHARED_CUES
