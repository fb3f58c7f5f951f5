"""What a learner may change in a finished round, to see how its scoring changes."""

from functools import singledispatch

from cardlab.referee.feasibility import possible_values
from cardlab.rules.base import Rules
from cardlab.teaching.hand_search import flush_values


def values_to_try(rules: Rules) -> list[int]:
    """The values that a hand may be given: a flush's, or else any that is neither very low nor an outright win."""
    if flushes := flush_values(rules):
        return [0, *flushes]
    values = [value for value in range(rules.best_value // 3, rules.best_value + 1) if value != rules.outright]
    return [value for value in values if not rules.has_referee or value in possible_values(rules, "out")]


@singledispatch
def house_rules_to_try(rules: Rules) -> list[str]:
    """The house rules that may be switched on and off, given the rules that the lesson began with."""
    return []
