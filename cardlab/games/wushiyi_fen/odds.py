"""What lets the odds lab count this game's hands quickly."""

from cardlab.games.wushiyi_fen.rules import WushiyiFen
from cardlab.teaching.odds import only_flushes_count


@only_flushes_count.register
def _(rules: WushiyiFen) -> bool:
    return type(rules).value is WushiyiFen.value and not rules.short_flushes  # a variant may value hands in its own way
