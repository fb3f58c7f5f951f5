"""Accounts of Chinese 51 differ on who wins a tie, so a learner can always try both ways."""

from cardlab.games.chinese51.rules import Chinese51
from cardlab.teaching.contests import house_rules_to_try


@house_rules_to_try.register
def _the_tie_rule(rules: Chinese51) -> list[str]:
    return ["challenger_wins_ties"]
