"""Chances worked out exactly, by counting."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from math import comb, prod

from cardlab.cards import SUITS, Cards, without
from cardlab.rules.base import Rules
from cardlab.view import SeatView


def suit_lengths(rules: Rules, size: int) -> Counter[int]:
    """How many sets of `size` cards have each length of longest suit. Jokers join that suit."""
    jokers, lengths = len(rules.jokers), Counter[int]()
    for shape in product(range(size + 1), repeat=len(SUITS)):
        if 0 <= (wild := size - sum(shape)) <= jokers:
            lengths[max(shape) + wild] += comb(jokers, wild) * prod(comb(len(rules.one_suit), count) for count in shape)
    return lengths


@lru_cache(maxsize=8)
def hand_values(rules: Rules) -> Counter[float]:
    """How many of the hands that may go out have each value."""
    counts = Counter[float]()
    for hand, alike in rules.complete_hands():
        counts[rules.value(hand)] += alike
    return counts


def unseen(view: SeatView) -> Cards:
    """The cards that may be anywhere. To this seat, each is as likely as the next to be on top of the stock."""
    picked_up = tuple(card for event in view.history for card in event.gained)
    return without(view.rules.pack, view.hand + view.layout + view.swept + picked_up)


def of_suit(cards: Cards, suit: str) -> Cards:
    """With any jokers."""
    return tuple(card for card in cards if card.suit in (suit, ""))


def best_hand(rules: Rules, cards: Cards) -> Cards:
    return max(combinations(cards, rules.hand_size), key=rules.value)


def outs(rules: Rules, hand: Cards, cards: Cards) -> Cards:
    """Those of `cards` that would improve the hand: its main suit's length, or if it counts already, its value."""
    if not rules.is_complete(hand):
        return of_suit(cards, rules.main_suit(hand))
    return tuple(card for card in cards if rules.value(best_hand(rules, (*hand, card))) > rules.value(hand))


def chance_of_hits(wanted: int, among: int, draws: int, needed: int = 1) -> Fraction:
    """The chance that so many draws from `among` cards bring at least the `needed` number of `wanted` ones."""
    ways = sum(comb(wanted, hits) * comb(among - wanted, draws - hits) for hits in range(max(needed, 0), draws + 1))
    return Fraction(ways, comb(among, draws))
