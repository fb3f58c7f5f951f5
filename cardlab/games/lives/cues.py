"""How a table shows who loses a life."""

from collections.abc import Mapping

from cardlab.games.lives.rules import LivesRules
from cardlab.teaching.cues import SHARED_CUES, SILENT, Cue, cues_of


@cues_of.register
def _cues(rules: LivesRules) -> Mapping[str, Cue]:
    return {
        **SHARED_CUES,
        **dict.fromkeys(("knocked", "shown"), SILENT),
        "dealt": Cue("best-hand", "dealt"),
        "made": Cue("best-hand", "made"),
        "others": Cue("pays", "others"),
        "lowest": Cue("note", "lowest"),
        "tied": Cue("note", "tied_lowest", "suit"),
        "all_out": Cue("note", "all_out"),
        "knocker_spared": Cue("note", "knocker_spared", "move"),
        "loses": Cue("loses", "loses_life"),
        "knocker_pays": Cue("loses", "knocker_pays"),
        "out": Cue("out", "out"),
    }
