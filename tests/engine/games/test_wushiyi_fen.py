from collections import Counter
from itertools import combinations
from math import comb

import pytest

from cardlab import CardlabError, Game, IllegalMove, hand_value
from cardlab.cards import JOKERS, PACK, SUITS, read_cards
from cardlab.games import WushiyiFen
from tests.engine.positions import CLUBS_45, DIAMONDS_40, FULL_LAYOUT, MIXED, NEARLY_51, SPADES_40, notations, position

JOKER_40 = "RJ KH QH 7H 2H"  # the joker is the ace


def fen(*hands, **more):
    return position(*hands, game="wushiyi-fen", **more)


@pytest.mark.parametrize(
    ("hand", "house_rules", "value"),
    [
        ("KS QS JS 10S RJ", {}, 51),
        ("AH 2H 3H 4H BJ", {}, 30),
        ("2H 3H 4H RJ BJ", {}, 30),
        ("AH KH QH RJ BJ", {}, 51),
        ("AH KH QH 2C RJ", {}, 0),
        ("KS QS JS 10S RJ", {"zero_jokers": True}, 40),
        ("AH KH QH JH 2C", {"short_flushes": True}, 39),
        ("AH KH RJ 3D 2C", {"short_flushes": True}, 26),
        ("2H 3H 4H AD AC", {"short_flushes": True}, 0),
        ("AH KH 4S 3D 2C", {"short_flushes": True}, 0),
        ("RJ BJ 9S 3D 2C", {"short_flushes": True}, 25),
        ("AH KH RJ 3D 2C", {"short_flushes": True, "zero_jokers": True}, 16),
    ],
)
def test_values(hand, house_rules, value):
    assert hand_value("wushiyi-fen", hand, **house_rules) == value
    assert f" {value}." in str(WushiyiFen(**house_rules).explain_value(read_cards(hand)))


def test_a_joker_is_named_for_what_it_stands_for():
    assert str(WushiyiFen().explain_value(read_cards("AH 2H 3H 4H BJ"))).startswith("The joker stands for KH.")


def test_flushes_with_two_jokers_in_the_pack():
    suits = [[card for card in PACK if card.suit == suit] + list(JOKERS) for suit in SUITS]
    values = Counter(WushiyiFen().value(hand) for suit in suits for hand in combinations(suit, 5))
    assert (values.total() - values[0], values[51], comb(len(WushiyiFen.pack), 5)) == (12_012, 84, 3_162_510)


def test_the_starter_has_five_cards_and_draws_or_knocks():
    game = Game("wushiyi-fen", players=8, seed=1)
    assert ([len(hand) for hand in game.hands], len(game.stock), notations(game)) == ([5] * 8, 14, ["draw"])
    assert notations(Game("wushiyi-fen", starter=0, deck="AS 2H KS 3H QS 4H JS 5D RJ")) == ["draw", "knock"]


def test_five_may_be_taken_or_swapped():
    kinds = Counter(move.kind for move in fen(NEARLY_51, MIXED, layout=FULL_LAYOUT).legal_moves())
    assert kinds == {"draw": 1, "take": 1, "swap": 25}


def test_not_even_51_goes_out_on_the_turn_that_made_it():
    assert fen(NEARLY_51, MIXED, layout="10H", moves="take 2C").to_move == 1


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [("", "knock", "five cards of one suit"), ("draw", "knock", "whole turn"), ("", "call", "no 'call' in Wushiyi")],
)
def test_refusals(before, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        fen(NEARLY_51, MIXED, moves=before, short_flushes=True).play(move)


@pytest.mark.parametrize(
    ("hands", "knocker", "house_rules", "points"),
    [
        ((CLUBS_45, SPADES_40, MIXED), 0, {}, [90, 40, 0]),
        ((SPADES_40, CLUBS_45, DIAMONDS_40), 0, {}, [-40, 85, 40]),
        ((SPADES_40, DIAMONDS_40), 0, {}, [80, 40]),
        ((SPADES_40, JOKER_40), 0, {}, [80, 40]),
        ((JOKER_40, SPADES_40), 0, {}, [-40, 80]),
        ((JOKER_40, SPADES_40, CLUBS_45), 0, {}, [-40, 40, 85]),
        ((SPADES_40, "2C 3C 4C 5C 6C", DIAMONDS_40), 1, {}, [40, -20, 60]),
        (("2C 3C 4C 5C 6C", JOKER_40, DIAMONDS_40), 0, {}, [-20, 40, 60]),
        (("2D 3D 4D 5D 6D", NEARLY_51), 0, {"short_flushes": True}, [-20, 59]),
        (("RJ KD QD 6D 2D", NEARLY_51), 0, {"short_flushes": True}, [78, 39]),
        (("2S 3S 6S 7S 10S", NEARLY_51, "RJ KD QD 6D 2D"), 0, {"short_flushes": True}, [-28, 39, 67]),
    ],
)
def test_a_knock(hands, knocker, house_rules, points):
    game = fen(*hands, to_move=knocker, moves="knock", **house_rules)
    assert (game.result.points, game.totals) == (points, points)
    assert {seat for step in game.result.steps for seat in step.settles} == set(range(len(hands)))
    assert game.result.explain()[0].startswith(f"Seat {knocker} knocks with")


@pytest.mark.parametrize(("house_rules", "points"), [({}, [41, 27]), ({"short_flushes": True}, [39, 18])])
def test_an_empty_stock(house_rules, points):
    game = fen(NEARLY_51, "RJ 9D 7D 5C 4C", stock="4S", moves="draw, discard 4S", **house_rules)
    assert game.result.points == points


def test_a_tie_is_played_off():
    game = fen(SPADES_40, DIAMONDS_40, MIXED, totals=[925, 965, 999], moves="knock")
    assert (game.totals, game.winner) == ([1005, 1005, 999], None)
    game.deal([card for pair in zip(DIAMONDS_40.split(), CLUBS_45.split(), strict=True) for card in pair])
    game.play("knock")
    assert (game.totals, game.winner) == ([1090, 965, 999], 0)


def test_a_house_rule_of_another_game_is_an_error():
    with pytest.raises(CardlabError, match="'take_five' is not a house rule of wushiyi-fen"):
        Game("wushiyi-fen", take_five=True)
