"""What lets the odds lab count this game's hands quickly."""

from cardlab.games.chinese51.rules import Chinese51
from cardlab.teaching.odds import only_flushes_count


@only_flushes_count.register
def _(rules: Chinese51) -> bool:
    return type(rules).value is Chinese51.value  # a variant may value hands in its own way
