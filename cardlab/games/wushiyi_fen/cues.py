"""How a table shows the scoring of Wushiyi Fen."""

from collections.abc import Mapping

from cardlab.games.wushiyi_fen.rules import WushiyiFen
from cardlab.teaching.cues import SHARED_CUES, SILENT, Cue, cues_of


@cues_of.register
def _cues(rules: WushiyiFen) -> Mapping[str, Cue]:
    return {
        **SHARED_CUES,
        **dict.fromkeys(("knock", "best", "nothing"), SILENT),
        "beats": Cue("wins", "beats_knock"),
        "unbeaten": Cue("wins", "unbeaten"),
        "fewer_jokers": Cue("tie", "fewer_jokers", "jokers"),
        "equal": Cue("tie-lost", "no_fewer_jokers", "jokers"),
        "equal_short": Cue("tie-lost", "short_flush", "suit"),
        "best_on_tie": Cue("tie", "ranks_first", "jokers"),
        "shared": Cue("tie", "first_in_turn"),
        "beaten": Cue("loses", "beaten"),
        "collects": Cue("collects", "takes_knock"),
    }
