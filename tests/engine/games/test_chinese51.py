import pytest

from cardlab import CardlabError, Game, IllegalMove, hand_value
from cardlab.cards import PACK
from tests.engine.positions import (
    CLUBS_45,
    DIAMONDS_40,
    FIFTY_ONE,
    FULL_LAYOUT,
    MIXED,
    NEARLY_51,
    SPADES_40,
    notations,
    position,
)


def test_hand_value():
    assert [hand_value("chinese-51", hand) for hand in (FIFTY_ONE, SPADES_40, NEARLY_51)] == [51, 40, 0]


def test_deal_goes_round_from_the_starter_who_gets_a_sixth():
    game = Game("chinese-51", players=3, starter=1, deck=PACK)
    assert game.hands == [list(PACK[2:15:3]), list(PACK[0:16:3]), list(PACK[1:15:3])]
    assert (game.stock, game.layout, game.to_move) == (list(PACK[16:]), [], 1)
    assert notations(game) == [f"discard {card}" for card in game.hands[1]]
    game.play("discard AS")
    assert (game.layout, game.to_move) == (["AS"], 2)


def test_draw_then_discard_even_the_card_drawn():
    game = position(NEARLY_51, MIXED, layout="9H 8H 7H 6H", moves="draw")
    assert (game.to_move, game.hands[0][-1], len(game.layout)) == (0, "4S", 4)
    game.play("discard 4S")
    assert (game.layout, game.to_move) == (["9H", "8H", "7H", "6H", "4S"], 1)


def test_a_draw_sweeps_five():
    game = position(NEARLY_51, MIXED, layout=FULL_LAYOUT, moves="draw")
    assert game.layout == []
    game.play("discard 2C")
    assert (game.layout, game.view(1).to_dict()["swept"]) == (["2C"], FULL_LAYOUT.split())


def test_take_puts_cards_down_in_the_order_given():
    game = position(NEARLY_51, MIXED, layout="9H 8H", moves="take 2C AH")
    assert (game.layout, set(game.hands[0])) == (["2C", "AH"], {"KH", "QH", "JH", "9H", "8H"})


def test_swap_goes_into_the_very_place():
    game = position(NEARLY_51, MIXED, layout=FULL_LAYOUT, moves="swap 2C for 7H")
    assert game.layout == ["9H", "8H", "2C", "6H", "5H"]


@pytest.mark.parametrize(
    ("size", "house_rules", "takes", "swaps"),
    [(0, {}, 0, 0), (1, {}, 5, 0), (2, {}, 10, 0), (4, {}, 5, 0), (5, {}, 0, 25), (5, {"take_five": True}, 1, 25)],
)
def test_which_is_allowed_when(size, house_rules, takes, swaps):
    game = position(NEARLY_51, MIXED, layout=FULL_LAYOUT.split()[:size], **house_rules)
    assert [move.kind for move in game.legal_moves()] == ["draw"] + ["take"] * takes + ["swap"] * swaps


@pytest.mark.parametrize(
    ("layout", "before", "move", "reason"),
    [
        ("9H 8H", "", "take 2C", "whole layout.*put down 2"),
        ("9H 8H", "", "take", "Choose 2"),
        ("9H 8H", "", "take 2C 9H", "put down first.*9H"),
        ("9H 8H", "", "take 2C 2C", "2C is named more than once"),
        ("9H 8H", "", "take 2C 2D", "2D is not in your hand"),
        ("9H 8H", "", "swap 2C for 9H", "layout has five.*Put down 2"),
        ("", "", "take 2C", "layout is empty"),
        ("", "", "swap 2C for 9H", "layout is empty"),
        (FULL_LAYOUT, "", f"take {NEARLY_51}", "cannot take a layout of five"),
        (FULL_LAYOUT, "", "swap 2C", "one card for one card"),
        (FULL_LAYOUT, "", "swap 2C for 2D", "2D is not in the layout"),
        (FULL_LAYOUT, "", "swap 9H for 2C", "9H is not in your hand"),
        ("9H", "", "discard 2C", "draw before you discard"),
        ("9H", "", "call", "five cards of one suit"),
        ("9H", "", "declare", "only at the end of a turn"),
        ("9H", "", "challenge", "only after someone calls"),
        ("9H", "", "pass", "cannot skip a turn"),
        ("9H", "", "knock", "no 'knock' in Chinese 51"),
        ("9H", "draw", "draw", "finish your turn"),
        ("9H", "draw", "discard 2C AH", "exactly one"),
        ("9H", "draw", "discard 9H", "not in your hand"),
        ("9H", "draw", "call", "whole turn"),
        ("10H", "take 2C", "call", "Declare it, or pass"),
        ("9H", "take 2C, draw, discard 4S, call", "draw", "Challenge, or pass"),
        ("10H", "take 2C, declare", "draw", "round is over"),
    ],
)
def test_a_refusal_gives_the_rule_and_changes_nothing(layout, before, move, reason):
    game = position(NEARLY_51, MIXED, layout=layout, moves=before)
    record = game.record()
    with pytest.raises(IllegalMove, match=reason):
        game.play(move)
    assert game.record() == record


def test_a_new_flush_waits_a_lap():
    game = position(NEARLY_51, MIXED, layout="9H", moves="take 2C")
    assert game.to_move == 1
    game.play("take 2S")
    assert "call" in notations(game)


def test_a_dealt_flush_can_be_called_at_once_but_not_by_the_starter():
    deck = [card for pair in zip(SPADES_40.split(), DIAMONDS_40.split(), strict=True) for card in pair]
    game = Game("chinese-51", players=2, starter=0, deck=[*deck, "2C"])
    assert "call" not in notations(game)
    game.play("discard 2C")
    assert "call" in notations(game)


@pytest.mark.parametrize(("least", "allowed"), [(40, True), (41, False)])
def test_min_call(least, allowed):
    game = position(SPADES_40, MIXED, min_call=least)
    assert ("call" in notations(game)) is allowed
    if not allowed:
        with pytest.raises(IllegalMove, match=r"need 41 or more.*worth 40"):
            game.play("call")


@pytest.mark.parametrize(
    ("hand", "layout", "moves"),
    [
        (NEARLY_51, "10H", "take 2C, declare"),
        (NEARLY_51, "9H 8H 10H 6H 5H", "swap 2C for 10H, declare"),
        (f"{FIFTY_ONE} 2C", "", "discard 2C, declare"),
        (FIFTY_ONE, "", "call"),
        (FIFTY_ONE, "", "draw, discard 4S, declare"),
        (NEARLY_51, "10H", "take 2C, pass, draw, discard 4S, draw, discard 5S, call"),
    ],
)
def test_51_ends_the_round_unchallenged_for_102(hand, layout, moves):
    game = position(hand, SPADES_40, MIXED, layout=layout, moves=moves)
    assert (game.to_move, game.result.points, game.legal_moves()) == (None, [102, 40, 0], [])


@pytest.mark.parametrize(
    ("hands", "caller", "answers", "house_rules", "points"),
    [
        ((SPADES_40, CLUBS_45, MIXED), 0, "pass, pass", {}, [40, 45, 0]),
        ((SPADES_40, CLUBS_45, MIXED), 0, "challenge, pass", {}, [0, 85, 0]),
        ((SPADES_40, CLUBS_45, MIXED), 0, "pass, challenge", {}, [40, 45, 0]),
        ((CLUBS_45, SPADES_40, DIAMONDS_40), 0, "challenge, challenge", {}, [125, 0, 0]),
        ((SPADES_40, FIFTY_ONE), 0, "challenge", {}, [0, 91]),
        ((SPADES_40, FIFTY_ONE), 0, "pass", {}, [40, 51]),
        ((SPADES_40, DIAMONDS_40), 0, "challenge", {}, [80, 0]),
        ((SPADES_40, DIAMONDS_40), 0, "challenge", {"challenger_wins_ties": True}, [0, 80]),
        # Seat 1 calls, so seat 0 is the last to challenge.
        ((SPADES_40, "2H 3H 4H 5H 6H", DIAMONDS_40), 1, "challenge, challenge", {}, [100, 0, 0]),
        ((SPADES_40, "KH QH JH 7H 3H", DIAMONDS_40), 1, "challenge, challenge", {}, [0, 120, 0]),
        (
            (SPADES_40, "KH QH JH 7H 3H", DIAMONDS_40),
            1,
            "challenge, challenge",
            {"challenger_wins_ties": True},
            [120, 0, 0],
        ),
    ],
)
def test_challenges(hands, caller, answers, house_rules, points):
    assert position(*hands, to_move=caller, moves=f"call, {answers}", **house_rules).result.points == points


def test_a_result_explains_itself_step_by_step():
    result = position(SPADES_40, DIAMONDS_40, CLUBS_45, MIXED, moves="call, challenge, pass, pass").result
    assert result.explain(["Red", "Blue", "Green", "Grey"]) == [
        "Red called, and Blue challenged. So the contest is between Red’s 40 and Blue’s 40.",
        "Red and Blue tie with 40. The caller wins a tie, so Red wins.",
        "Red scores all the hands in the contest: 40 + 40 = 80.",
        "Blue lost the contest and scores 0.",
        "Green passed, and scores their own hand: 45.",
        "Grey has mixed suits and scores 0.",
    ]
    assert str(result.explain()).startswith("Seat 0 called")


@pytest.mark.parametrize(
    ("moves", "points"),
    [("discard 10H", [0, 40]), ("discard 2C, declare", [102, 40]), ("discard 2C, pass", [51, 40])],
)
def test_the_last_card_of_the_stock(moves, points):
    game = position(NEARLY_51, SPADES_40, stock="10H", moves="draw")
    assert game.result is None
    for move in moves.split(", "):
        game.play(move)
    assert game.result.points == points


def test_stall_limit_counts_trades_since_the_last_draw():
    game = position(MIXED, CLUBS_45, layout="9H", stall_limit=2, moves="take 2S, draw, discard 4S, take 3H 4D")
    assert game.result is None
    game.play("take 9C 6C")
    assert (game.result.reason, game.result.points) == ("stalled", [0, 0])


def test_the_stalling_turn_may_still_declare():
    assert position(NEARLY_51, MIXED, layout="10H", stall_limit=1, moves="take 2C, declare").totals == [102, 0]
    assert position(NEARLY_51, MIXED, layout="10H", stall_limit=1, moves="take 2C, pass").totals == [51, 0]


@pytest.mark.parametrize(("totals", "winner"), [([459, 0], None), ([460, 0], 0), ([470, 466], 1), ([470, 465], None)])
def test_the_race(totals, winner):
    assert position(SPADES_40, CLUBS_45, totals=totals, moves="call, pass").winner == winner


def stacked(*hands):
    return [card for lap in zip(*map(str.split, hands), strict=True) for card in lap] + ["2H"]


def test_a_play_off_sheds_players_until_one_is_left():
    hands = (SPADES_40, MIXED, DIAMONDS_40, CLUBS_45)
    game = position(*hands, totals=[470, 505, 470, 465], moves="call, pass, pass, pass")
    game.deal(stacked(SPADES_40, DIAMONDS_40, MIXED))
    assert (game.starter, [len(hand) for hand in game.hands]) == (2, [5, 0, 6, 5])
    for move in ("discard 2H", "call", "pass", "pass"):
        game.play(move)
    assert (game.result.points, game.totals, game.winner) == ([0, 0, 40, 40], [510, 505, 550, 550], None)
    game.deal(stacked(CLUBS_45, SPADES_40))
    assert (game.starter, [len(hand) for hand in game.hands]) == (3, [0, 0, 5, 6])
    for move in ("discard 2H", "call", "pass"):
        game.play(move)
    assert game.winner == 3
    with pytest.raises(IllegalMove, match="game is over"):
        game.play("draw")
    with pytest.raises(CardlabError, match="game is over"):
        game.deal()
