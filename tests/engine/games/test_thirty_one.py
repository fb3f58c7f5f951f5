from itertools import combinations

import pytest

from cardlab import CardlabError, Game, IllegalMove, hand_value
from cardlab.cards import PACK, read_cards
from cardlab.games import ThirtyOne
from tests.engine.positions import notations, position

LOW, ALSO_LOW, FAIR, NEARLY_31 = "5H 3H 2H", "5D 3D 2D", "KC 9C 2S", "AH KH 2C"
LAST_TURN = "draw, discard 4S"


def scat(*hands, layout="7C", **more):
    return position(*hands, game="thirty-one", layout=layout, **more)


@pytest.mark.parametrize(
    ("hand", "house_rules", "value"),
    [
        ("AS KS JS", {}, 31),
        ("5H 3H 2H", {}, 10),
        ("8C 9C JD", {}, 17),
        ("AS 9H 9D", {}, 11),
        ("7S 7H 7D", {}, 7),
        ("7S 7H 7D", {"three_of_a_kind": True}, 30.5),
        ("KS QH JD", {"three_of_a_kind": True}, 10),
    ],
)
def test_values(hand, house_rules, value):
    worth = hand_value("thirty-one", hand, **house_rules)
    assert (worth, type(worth)) == (value, type(value))
    assert str(int(value)) in str(ThirtyOne(**house_rules).explain_value(read_cards(hand)))


def test_three_cards_worth_31():
    values = [ThirtyOne().value(hand) for hand in combinations(PACK, 3)]
    assert (values.count(31), len(values)) == (24, 22_100)


def test_three_each_and_one_turned_up():
    game = Game("thirty-one", players=2, starter=1, deck="2S 3S 4S 5S 6S 7S 8S 9S")
    assert (game.hands, game.layout, game.stock[0]) == ([["3S", "5S", "7S"], ["2S", "4S", "6S"]], ["8S"], "9S")
    assert (game.totals, notations(game)) == ([3, 3], ["draw", "pickup", "knock"])


def test_only_the_top_discard_is_picked_up():
    game = scat(LOW, FAIR, layout="7C 8C", moves="pickup")
    assert notations(game) == ["discard 5H", "discard 3H", "discard 2H"]
    game.play("discard 2H")
    assert game.layout == ["7C", "2H"]


@pytest.mark.parametrize(
    ("stock", "before", "move", "reason"),
    [
        ("4S", "pickup", "discard 7C", "just picked up 7C"),
        ("4S", "draw", "knock", "finish your turn"),
        ("4S", "draw", "discard KC", "not in your hand"),
        ("4S", "", "discard 5H", "before you discard"),
        ("4S", "", "pass", "only when the stock is empty"),
        ("4S", "knock", "knock", "knocked already"),
        ("", "", "draw", "stock is empty"),
        ("4S", "", "take 5H", "no 'take' in Thirty-One"),
    ],
)
def test_refusals(stock, before, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        scat(LOW, FAIR, stock=stock, moves=before).play(move)


def test_a_knock_gives_every_other_player_one_more_turn():
    game = scat(FAIR, LOW, NEARLY_31, to_move=1, moves=f"knock, {LAST_TURN}")
    assert (game.to_move, notations(game)) == (0, ["draw", "pickup"])
    for move in ("draw", "discard 5S"):
        game.play(move)
    assert (game.result.points, game.totals) == ([0, -1, 0], [3, 2, 3])


@pytest.mark.parametrize(
    ("hands", "lives", "house_rules", "points"),
    [
        ((FAIR, LOW), [3, 3], {}, [0, -1]),
        ((LOW, ALSO_LOW), [3, 3], {}, [-1, -1]),
        ((LOW, ALSO_LOW), [1, 2], {}, [-1, -1]),
        ((LOW, ALSO_LOW), [1, 1], {}, [0, 0]),
        ((LOW, ALSO_LOW), [1, 1], {"knocker_risk": True}, [0, -1]),
        ((LOW, FAIR), [3, 3], {"knocker_risk": True}, [-2, 0]),
        ((LOW, FAIR), [1, 3], {"knocker_risk": True}, [-1, 0]),
        (("2H 2D 2C", "KC QC JC"), [3, 3], {"three_of_a_kind": True}, [0, -1]),
    ],
)
@pytest.mark.parametrize(("stock", "last_turn"), [("4S", LAST_TURN), ("", "pass")])
def test_a_showdown_after_a_knock(hands, lives, house_rules, points, stock, last_turn):
    game = scat(*hands, totals=lives, stock=stock, moves=f"knock, {last_turn}", **house_rules)
    assert game.result.points == points
    assert "lowest" in str(game.result.explain())


def test_31_ends_the_round_at_once_even_after_a_knock_and_costs_the_knocker_only_one():
    game = scat(LOW, NEARLY_31, FAIR, layout="QH", knocker_risk=True, moves="knock, pickup")
    assert game.result is None
    game.play("discard 2C")
    assert game.result.points == [-1, 0, -1]


def test_all_who_are_dealt_31_are_safe():
    game = Game("thirty-one", players=3, starter=0, deck="AS AH 2C KS KH 3C QS QH 4C")
    assert (game.to_move, game.totals) == (None, [3, 3, 2])
    assert game.result.explain()[0] == "Seat 0 and Seat 1 were dealt 31, so the round ends at once."


def test_play_goes_on_with_an_empty_stock_until_a_pass():
    game = scat(LOW, FAIR, stock="4S", moves=LAST_TURN)
    assert notations(game) == ["pass", "pickup", "knock"]
    game.play("pass")
    assert game.result.points == [-1, 0]


def test_stall_limit_counts_pickups():
    game = scat(LOW, FAIR, stall_limit=2, moves="pickup, discard 2H, pickup")
    assert game.result is None
    game.play("discard 2S")
    assert (game.result.reason, game.result.points) == ("stalled", [-1, 0])


def test_a_player_with_no_lives_is_passed_over_and_the_last_one_in_wins():
    game = scat(FAIR, LOW, NEARLY_31, totals=[1, 1, 1], stock="", moves="pass")
    game.deal("AS 2H KS 3H QS 4H")
    assert (game.starter, game.hands[1], game.result.points, game.winner) == (2, [], [-1, 0, 0], 2)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Game("thirty-one", players=10), "2 to 9 players"),
        (lambda: Game("thirty-one", target=100), "'target' is not a house rule"),
        (lambda: Game("thirty-one", lives=0), "lives must be"),
        (lambda: scat(LOW, "KC 9C"), "Seat 1 has 3 lives and 2 cards"),
        (lambda: scat(LOW, FAIR, totals=[3, 0]), "Seat 1 has 0 lives and 3 cards"),
        (lambda: scat(LOW, "", totals=[3, 0]), "At least two"),
        (lambda: scat("", LOW, FAIR, totals=[0, 1, 1]), "turn of one of them"),
    ],
)
def test_bad_input(attempt, cause):
    with pytest.raises(CardlabError, match=cause):
        attempt()
