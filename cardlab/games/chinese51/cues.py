"""How a table shows the scoring of Chinese 51."""

from collections.abc import Mapping

from cardlab.games.chinese51.rules import Chinese51
from cardlab.teaching.cues import SHARED_CUES, SILENT, Cue, cues_of


@cues_of.register
def _cues(rules: Chinese51) -> Mapping[str, Cue]:
    return {
        **SHARED_CUES,
        **dict.fromkeys(("contest", "passed", "own_mixed"), SILENT),
        "fifty_one": Cue("best-hand", "double"),
        "unchallenged": Cue("note", "unchallenged"),
        "only_51": Cue("note", "undeclared"),
        "own_51": Cue("note", "undeclared"),
        "best": Cue("wins", "contest"),
        "tie_caller": Cue("tie", "tie_caller", "move"),
        "tie_last": Cue("tie", "tie_last", "move"),
        "tie_house": Cue("tie", "tie_house", "move"),
        "sum": Cue("collects", "takes_contest"),
        "losers": Cue("loses", "lost_contest"),
    }
