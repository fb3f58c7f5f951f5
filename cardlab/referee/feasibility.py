"""Whether hands known only by their worth could all have come from one pack."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import chain
from operator import or_

from cardlab.bitmasks import JOKER_BITS, JOKER_SHIFT, SHIFTS, mask_of
from cardlab.result import Cause, Worth
from cardlab.rules.base import Rules

Mask = int  # a set of cards, as in cardlab/bitmasks.py
_SUITED = (1 << JOKER_SHIFT) - 1
# Sets of cards tried before the players are given the benefit of the doubt. Only freak tables come near it.
_PATIENCE = 1_500_000


def _in_every_suit(mask: Mask) -> Iterable[Mask]:
    """The same set four times over, with every card moved on by one suit each time. Jokers stay as they are."""
    suited = mask & _SUITED
    for shift in SHIFTS:
        yield mask & JOKER_BITS | (suited << shift | suited >> (JOKER_SHIFT - shift)) & _SUITED


@lru_cache(maxsize=4)
def _by_worth(rules: Rules, cause: Cause) -> dict[Worth, list[Mask]]:
    masks: dict[Worth, list[Mask]] = {}
    for worth, cards in rules.scoring_sets(cause):
        masks.setdefault(worth, []).append(mask_of(cards))
    return masks


def possible_values(rules: Rules, cause: Cause) -> list[float]:
    """Every value that a hand can have when a round ends in this way, from the lowest up."""
    return sorted({worth.value for worth in _by_worth(rules, cause)})


@lru_cache(maxsize=512)
def ways_to_hold(rules: Rules, cause: Cause, worth: Worth, full: bool = False) -> list[Mask]:
    """A hand with this worth holds one of these sets of cards. With `full`, short flushes are left out."""
    masks = {
        turned
        for known, spades in _by_worth(rules, cause).items()
        if (known.value == worth.value if worth.jokers is None else known == worth) and not (full and known.short)
        for mask in spades
        for turned in _in_every_suit(mask)
    }
    return sorted(masks, key=lambda mask: (mask.bit_count(), mask))


class OutOfPatience(Exception):
    """The search was given up before it had an answer."""


def fit_one_pack(hands: Sequence[list[Mask]]) -> bool:
    """False if there is certainly no way to choose a set for every hand without using a card twice."""
    try:
        return choose_sets(hands) is not None
    except OutOfPatience:
        return True


def choose_sets(hands: Sequence[list[Mask]]) -> list[Mask] | None:
    """One of each hand's sets, with no card used twice, or None. Each hand must list a smallest set first."""
    tried, dead_ends = 0, set()

    def fit(left: dict[int, list[Mask]], used: Mask) -> dict[int, Mask] | None:
        nonlocal tried
        if not left:
            return {}
        if tried > _PATIENCE:
            raise OutOfPatience
        if (here := (used, *sorted(left))) in dead_ends:
            return None
        cards_left = reduce(or_, chain.from_iterable(left.values()), 0).bit_count()
        if cards_left < sum(ways[0].bit_count() for ways in left.values() if ways):
            return None
        scarcest = min(left, key=lambda hand: len(left[hand]))
        for taken in left[scarcest]:
            tried += sum(map(len, left.values()))
            rest = {hand: [way for way in ways if not way & taken] for hand, ways in left.items() if hand != scarcest}
            if (chosen := fit(rest, used | taken)) is not None:
                return chosen | {scarcest: taken}
        dead_ends.add(here)
        return None

    found = fit(dict(enumerate(hands)), 0)
    return None if found is None else [found[hand] for hand in range(len(hands))]
