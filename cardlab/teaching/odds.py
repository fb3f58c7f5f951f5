"""Counting the values of all the hands that a game can deal."""

from collections import Counter
from functools import lru_cache, singledispatch
from itertools import combinations
from math import comb

from cardlab.errors import error
from cardlab.probability.counting import hand_values
from cardlab.rules.base import Rules

_MOST_HANDS_TO_LIST = 320_000  # four cards of 54 come to 316,251


@singledispatch
def only_flushes_count(rules: Rules) -> bool:
    """Whether every hand of mixed suits is sure to be worth 0, so that only the flushes need be listed."""
    return False


@lru_cache(maxsize=8)
def dealt_values(rules: Rules) -> Counter[float]:
    """How many of all the possible hands have each value."""
    hands = comb(len(rules.pack), rules.hand_size)
    if only_flushes_count(rules):
        flushes = hand_values(rules)
        return flushes + Counter({0: hands - flushes.total()})
    if hands > _MOST_HANDS_TO_LIST:
        raise error("not_offered.counting", game=rules.title)
    return Counter(map(rules.value, combinations(rules.pack, rules.hand_size)))
