"""Finding hands of given values that share no card."""

from collections.abc import Sequence
from functools import cache, singledispatch
from itertools import combinations
from math import comb
from typing import NamedTuple

from cardlab.bitmasks import mask_of
from cardlab.cards import SUITS, Cards, without
from cardlab.errors import error
from cardlab.referee.feasibility import OutOfPatience, choose_sets, fit_one_pack, ways_to_hold
from cardlab.result import Worth
from cardlab.rules.base import Rules

_MOST_HANDS_TO_LIST = 300_000  # four cards of 52 come to 270,725


class Wanted(NamedTuple):
    value: int
    jokers: int = 0


@singledispatch
def flush_values(rules: Rules) -> Sequence[int]:
    """In a game where a hand must be a flush to count, what one with no joker can be worth, lowest first.

    It is empty for any other game.
    """
    return ()


def can_list_hands(rules: Rules) -> bool:
    return comb(len(rules.pack), rules.hand_size) <= _MOST_HANDS_TO_LIST


def find_hands(rules: Rules, cards: Cards, jokers: Cards, wanted: Sequence[Wanted]) -> list[Cards] | None:
    """A hand for each of `wanted`, from these cards and jokers. None if there is no way."""
    if sum(hand.jokers for hand in wanted) > len(jokers):
        return None
    if not flush_values(rules):
        return _any_hands(rules, cards, wanted)
    if (flushes := _flushes(rules, cards, wanted)) is None:
        return None
    spare = list(jokers)
    return [(*flush, *(spare.pop(0) for _ in range(hand.jokers))) for flush, hand in zip(flushes, wanted, strict=True)]


def _flushes(rules: Rules, cards: Cards, wanted: Sequence[Wanted]) -> list[Cards] | None:
    """Each flush but for its jokers. A flush keeps to one suit, so the hands are shared out a suit at a time."""

    @cache
    def by_value(suit: str, jokers: int) -> dict[float, list[Cards]]:
        found: dict[float, list[Cards]] = {}
        for held in combinations([card for card in cards if card.suit == suit], rules.hand_size - jokers):
            found.setdefault(rules.value(held + rules.jokers[:jokers]), []).append(held)
        return found

    @cache
    def in_suit(suit: str, hands: tuple[Wanted, ...]) -> list[Cards] | None:
        if sum(rules.hand_size - hand.jokers for hand in hands) > len(rules.one_suit):
            return None
        return _apart([by_value(suit, hand.jokers).get(hand.value, []) for hand in hands])

    @cache
    def share(suits: tuple[str, ...], places: tuple[int, ...]) -> dict[int, Cards] | None:
        if not places or not suits:
            return None if places else {}
        for size in range(len(rules.one_suit + rules.jokers) // rules.hand_size, -1, -1):
            for group in combinations(places, size):
                if (found := in_suit(suits[0], tuple(wanted[place] for place in group))) is None:
                    continue
                if (rest := share(suits[1:], tuple(place for place in places if place not in group))) is not None:
                    return rest | dict(zip(group, found, strict=True))
        return None

    shared = share(SUITS, tuple(range(len(wanted))))
    return None if shared is None else [shared[place] for place in range(len(wanted))]


def _any_hands(rules: Rules, cards: Cards, wanted: Sequence[Wanted]) -> list[Cards] | None:
    """For a game in which a hand may hold cards that do not count."""
    not_found = error("building.no_hands_found", values=[hand.value for hand in wanted])
    if not can_list_hands(rules):
        raise not_found
    gone = mask_of(without(rules.pack, cards))
    counting = [[way for way in ways_to_hold(rules, "out", Worth(hand.value)) if not way & gone] for hand in wanted]
    if not fit_one_pack(counting):
        return None
    by_value: dict[float, list[Cards]] = {}
    for hand in combinations(cards, rules.hand_size):
        by_value.setdefault(rules.value(hand), []).append(hand)
    # A hand should spend as few as it can of the cards that the others need.
    choices = [by_value.get(hand.value, []) for hand in wanted]
    demand = dict.fromkeys(cards, 0.0)
    for hands in choices:
        for hand in hands:
            for card in hand:
                demand[card] += 1 / len(hands)
    try:
        return _apart([sorted(hands, key=lambda hand: sum(demand[card] for card in hand)) for hands in choices])
    except OutOfPatience:
        raise not_found from None


def _apart(choices: Sequence[list[Cards]]) -> list[Cards] | None:
    """One from each list, with no card in two of them."""
    by_mask = [{mask_of(cards): cards for cards in hands} for hands in choices]
    masks = choose_sets([list(hands) for hands in by_mask])
    return None if masks is None else [hands[mask] for hands, mask in zip(by_mask, masks, strict=True)]
