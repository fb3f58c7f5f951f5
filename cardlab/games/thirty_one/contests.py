"""The knocker's risk can be switched off and on, but only in a lesson that has brought it up."""

from cardlab.games.thirty_one.rules import ThirtyOne
from cardlab.teaching.contests import house_rules_to_try


@house_rules_to_try.register
def _the_knockers_risk(rules: ThirtyOne) -> list[str]:
    return ["knocker_risk"] if rules.knocker_risk else []
