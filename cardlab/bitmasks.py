"""Sets of cards as ints: 13 bits for each suit, from its 2 up to its ace, and then one for each joker."""

from collections.abc import Iterable
from functools import cache
from typing import Final

from cardlab.cards import JOKERS, PACK, RANKS, SUITS, Card, Cards

SUIT: Final = 8191  # the bits of one suit, once shifted down
SHIFTS: Final = (0, 13, 26, 39)
JOKER_SHIFT: Final = 52
JOKER_BITS: Final = 3 << 52

BIT: Final[dict[Card, int]] = {card: 1 << 13 * SUITS.index(card.suit) + 12 - RANKS.index(card.rank) for card in PACK}
BIT.update({joker: 1 << JOKER_SHIFT + place for place, joker in enumerate(JOKERS)})
CARD: Final[dict[int, Card]] = {bit: card for card, bit in BIT.items()}


def mask_of(cards: Iterable[Card]) -> int:
    return sum([BIT[card] for card in cards])


def bits_of(mask: int) -> list[int]:
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits


def cards_of(mask: int) -> Cards:
    return tuple([CARD[bit] for bit in bits_of(mask)])


@cache
def points_table() -> list[int]:
    """The sum of each set of cards in one suit."""
    table = [0]
    for bit in bits_of(SUIT):
        table += [total + CARD[bit].points for total in table]
    return table


@cache
def highest_table(count: int, ranks: int = 13) -> list[int]:
    """The highest `count` cards of each set in one suit, or in its lowest `ranks`."""
    if not (count and ranks):
        return [0] * (1 << ranks)
    top = 1 << ranks - 1
    return highest_table(count, ranks - 1) + [top | cards for cards in highest_table(count - 1, ranks - 1)]
