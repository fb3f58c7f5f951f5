"""The values that a flush can have, for making up hands to order."""

from functools import lru_cache
from itertools import combinations

from cardlab.games.five_card.rules import FiveCardRules
from cardlab.teaching.hand_search import flush_values


@flush_values.register(FiveCardRules)
@lru_cache(maxsize=32)
def _flush_values(rules: FiveCardRules) -> tuple[int, ...]:
    return tuple(sorted({int(rules.value(hand)) for hand in combinations(rules.one_suit, rules.hand_size)}))
