from fractions import Fraction
from itertools import combinations

import pytest

from cardlab.cards import PACK, read_cards
from cardlab.probability.counting import chance_of_hits, hand_values, outs, suit_lengths
from cardlab.probability.estimates import Average, share_interval
from cardlab.rules.register import make_rules

CHINESE, WUSHIYI, THIRTY_ONE = (make_rules(name, {}) for name in ("chinese-51", "wushiyi-fen", "thirty-one"))


def test_counting_gives_the_known_facts():
    assert (suit_lengths(CHINESE, 5)[5], suit_lengths(CHINESE, 5).total()) == (5148, 2_598_960)
    assert suit_lengths(CHINESE, 6)[5] + suit_lengths(CHINESE, 6)[6] == 207_636
    assert (suit_lengths(WUSHIYI, 5)[5], suit_lengths(WUSHIYI, 5).total()) == (12_012, 3_162_510)
    assert hand_values(CHINESE).most_common(1) == [(36, 4 * 95)]
    assert (hand_values(WUSHIYI)[51], hand_values(THIRTY_ONE)[31]) == (84, 24)


def test_the_chance_of_hits_is_that_of_listing_every_draw():
    draws = list(combinations(range(10), 3))
    assert chance_of_hits(4, 10, 3, 2) == Fraction(sum(sum(card < 4 for card in d) >= 2 for d in draws), len(draws))


@pytest.mark.parametrize(
    ("rules", "hand", "count"),
    [(CHINESE, "AH KH 9H 4H 2C", 9), (CHINESE, "KD QD JD 9D 8D", 2), (THIRTY_ONE, "AC 2C 9H", 11 + 9)],
)
def test_outs(rules, hand, count):
    hand = read_cards(hand)
    assert len(outs(rules, hand, tuple(card for card in PACK if card not in hand))) == count


def test_intervals():
    assert share_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    average = Average()
    for sample in (2, 4, 4, 4, 5, 5, 7, 9):
        average.add(sample)
    assert (average.mean, average.error) == (5, pytest.approx((32 / 7 / 8) ** 0.5))
