"""Figures that can be counted exactly, and the worked examples in John McLeod's account of the game."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

from cardlab import Game, hand_value
from cardlab.cards import PACK, SUITS
from cardlab.games import Chinese51

SPADES = [card for card in PACK if card.suit == "S"]


def test_values_of_every_hand_in_the_pack():
    values = Counter(map(Chinese51().value, combinations(PACK, 5)))
    assert values.total() == 2_598_960
    assert values.total() - values[0] == 5_148
    assert values[51] == 4


def test_flush_values_in_one_suit():
    values = Counter(hand_value("chinese-51", hand) for hand in combinations(SPADES, 5))
    assert (values.total(), min(values), max(values)) == (1_287, 20, 51)
    assert values.most_common(1) == [(36, 95)]
    assert Fraction(sum(values.elements()), values.total()) == Fraction(475, 13)
    assert [sum(value >= least for value in values.elements()) for least in (40, 43, 48)] == [385, 176, 21]


def test_starters_six_cards_that_hold_five_of_a_suit():
    rules = Chinese51()
    candidates = {frozenset((*five, card)) for five in combinations(SPADES, 5) for card in PACK if card not in five}
    holding = sum(any(map(rules.value, combinations(six, 5))) for six in candidates)
    assert (holding * len(SUITS), comb(len(PACK), 6)) == (207_636, 20_358_520)


FIRST = ["KS QS JS 10S 9S", "KH QH JH 10H 7H", "AD KD QD JD 9D", "AC KC QC JC 9C"]
SECOND = ["KS QS JS 10S 8S", "KH QH JH 10H 5H", "KD QD JD 10D 8D", "KC QC JC 10C 9C"]


@pytest.mark.parametrize(
    ("hands", "values", "answers", "house_rules", "points"),
    [
        (FIRST, [49, 47, 50, 50], "pass challenge challenge", {}, [0, 47, 0, 149]),
        (SECOND, [48, 45, 48, 49], "pass challenge pass", {"challenger_wins_ties": True}, [0, 45, 96, 49]),
        (SECOND, [48, 45, 48, 49], "pass challenge pass", {}, [96, 45, 0, 49]),
    ],
)
def test_published_examples(hands, values, answers, house_rules, points):
    game = Game.position("chinese-51", hands, stock="2S", **house_rules)
    for move in ["call", *answers.split()]:
        game.play(move)
    assert (game.result.values, game.result.points, game.totals) == (values, points, points)
