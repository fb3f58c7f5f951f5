"""Each way that a round can end, with all that the engine says of it, and the edges of the rules.

In endings.toml a step is its rule, the seats that it is about (starred if it settles them), and its sentence.
"""

import tomllib
from pathlib import Path

import pytest

from cardlab import CardlabError, IllegalMove
from cardlab.cards import read_cards
from cardlab.chance import Chance
from cardlab.result import Finish, Worth
from cardlab.rules.register import make_rules
from cardlab.text.messages import Voice
from tests.engine.positions import CLUBS_45, DIAMONDS_40, FIFTY_ONE, FULL_LAYOUT, MIXED, SPADES_40, position

HEARTS_45, DIAMONDS_45, LOW = "KH QH JH 9H 6H", "KD QD JD 9D 6D", "2D 3C 4H"
WUSHIYI, THIRTY_ONE = {"game": "wushiyi-fen", "stock": "4S 5S"}, {"game": "thirty-one", "stock": "4S 5S"}
KNOCK_ROUND = "knock, draw, discard 4S"
ENDINGS = {
    "declared": lambda: position(FIFTY_ONE, CLUBS_45, moves="call"),
    "unchallenged": lambda: position(SPADES_40, CLUBS_45, MIXED, moves="call, pass, pass"),
    "three-way tie": lambda: position(
        SPADES_40, CLUBS_45, HEARTS_45, DIAMONDS_45, moves="call, challenge, challenge, challenge"
    ),
    "house tie": lambda: position(SPADES_40, DIAMONDS_40, moves="call, challenge", challenger_wins_ties=True),
    "challenger with 51": lambda: position(SPADES_40, FIFTY_ONE, moves="call, challenge"),
    "stalled": lambda: position(SPADES_40, FIFTY_ONE, layout="9S", moves="take 3S", stock="4S", stall_limit=1),
    "stock out": lambda: position(SPADES_40, CLUBS_45, stock="2H", moves="draw, discard 2H"),
    "unbeaten": lambda: position(CLUBS_45, SPADES_40, "KH JH 9H 5H RJ", moves="knock", **WUSHIYI),
    "two beat it": lambda: position(SPADES_40, "AH KH QH JH 9H", CLUBS_45, DIAMONDS_40, moves="knock", **WUSHIYI),
    "fewer jokers": lambda: position("KH JH 9H 5H RJ", CLUBS_45, moves="knock", **WUSHIYI),
    "shared best": lambda: position(CLUBS_45, SPADES_40, HEARTS_45, to_move=1, moves="knock", **WUSHIYI),
    "best on jokers": lambda: position(SPADES_40, CLUBS_45, "KH JH 9H 5H RJ", moves="knock", **WUSHIYI),
    "short tie": lambda: position("KS QS 9S 7S 3S", "AH KH QH JH 2C", moves="knock", short_flushes=True, **WUSHIYI),
    "best suits": lambda: position(MIXED, CLUBS_45, layout="9S", moves="take 2S", stall_limit=1, **WUSHIYI),
    "short suits": lambda: position(
        MIXED, CLUBS_45, game="wushiyi-fen", stock="9H", moves="draw, discard 9H", short_flushes=True
    ),
    "dealt 31": lambda: position("AH KH QH", LOW, **THIRTY_ONE),
    "made 31": lambda: position("AH KH 2C", LOW, layout="QH", moves="pickup, discard 2C", totals=[2, 1], **THIRTY_ONE),
    "lowest": lambda: position("AH KH 2C", LOW, moves=KNOCK_ROUND, **THIRTY_ONE),
    "all out": lambda: position("2H 3S 4C", LOW, moves=KNOCK_ROUND, lives=1, **THIRTY_ONE),
    "knocker spared": lambda: position("2H 3S 4C", LOW, moves=KNOCK_ROUND, knocker_risk=True, **THIRTY_ONE),
    "knocker pays": lambda: position(LOW, "AH KH 2C", moves=KNOCK_ROUND, knocker_risk=True, **THIRTY_ONE),
    "last life": lambda: position(LOW, "AH KH 2C", moves=KNOCK_ROUND, knocker_risk=True, totals=[1, 2], **THIRTY_ONE),
    "no draws": lambda: position("AH KH 2C", LOW, layout="9H", moves="pickup, discard 2C", stall_limit=1, **THIRTY_ONE),
}
TOLD = tomllib.loads((Path(__file__).parents[2] / "data/endings.toml").read_text("utf-8"))


def transcript(game):
    result, voice = game.result, Voice("ABCD")
    lines = [f"{game.view(0).phase}, {result.reason}: {result.values} score {result.points}"]
    lines += [event.describe().text(voice) for event in game.view(0).history[-2:]]
    for step in result.steps:
        seats = "".join(voice.name(seat) + "*" * (seat in step.settles) for seat in step.seats)
        lines.append(f"{step.message.rule} [{seats}] {step.message.text(voice)}")
    return [*lines, game.rules.explain_standing(game.standing).text(voice)]


@pytest.mark.parametrize("name", ENDINGS)
def test_an_ending_is_told_in_full(name):
    assert transcript(ENDINGS[name]()) == TOLD[name]


@pytest.mark.parametrize(
    ("name", "options", "hand", "cause", "words", "counts"),
    [
        ("chinese-51", {}, "2S KS AS 9S 4S", "out", "11 + 10 + 9 + 4 + 2 = 36", [2, 10, 11, 9, 4]),
        ("chinese-51", {}, "2S KH AS 9S 4S", "out", "not all one suit", []),
        (
            "wushiyi-fen",
            {},
            "AH 2H 3H 4H RJ",
            "out",
            "for KH. The five cards make a flush, so add them up: 11 + 4 + 3 + 2 + 10 = 30",
            [11, 2, 3, 4, 10],
        ),
        ("wushiyi-fen", {}, "AH KH 3C 4D 2S", "out", "not all one suit", []),
        ("wushiyi-fen", {}, "AH RJ 3C 4D 2S", "empty-stock", "for KH. The best suit is worth 21: 11 + 10", []),
        ("wushiyi-fen", {"short_flushes": True}, "AH KH 3C 4D 2S", "out", "not have three cards", []),
        (
            "wushiyi-fen",
            {"short_flushes": True},
            "AH KH RJ 4D 2S",
            "out",
            "11 + 10 + 10. Subtract the other cards (2 + 4)",
            [11, 10, 10, -4, -2],
        ),
        ("thirty-one", {}, "2S 3S KH", "out", "one card, worth 10", [10]),
        ("thirty-one", {}, "9S 3S KH", "out", "9 + 3 = 12", [9, 3]),
        ("thirty-one", {"three_of_a_kind": True}, "7S 7H 7C", "out", "three of a kind", [0, 0, 0]),
    ],
)
def test_a_hand_is_counted_aloud(name, options, hand, cause, words, counts):
    rules = make_rules(name, options)
    assert words in str(rules.explain_worth(read_cards(hand), cause))
    assert list(rules.counting(read_cards(hand)).values()) == counts


def test_a_sweep_takes_one_card_from_the_stock_and_starts_the_count_of_trades_again():
    game = position(SPADES_40, CLUBS_45, layout=FULL_LAYOUT, moves="swap 3S for 9H, draw", stall_limit=2)
    swap, draw = game.view(1).history
    assert (swap.seat, swap.gained, draw.seat, draw.gained) == (0, ("9H",), 1, ("4S",))
    assert (draw.swept, game.stock) == (("3S", "8H", "7H", "6H", "5H"), ["5S", "8S", "9S"])
    assert [event.gained for event in game.view(0).history] == [("9H",), ()]
    assert (game.view(1).history[0].gained, game.view(0).history[1].swept) == (("9H",), draw.swept)
    game.play("discard 4S")
    game.play("take 7S")
    assert game.to_move == 1


def test_thirty_one_moves_one_card_at_a_time_and_a_draw_starts_the_count_again():
    moves = "pickup, discard 2C, draw"
    game = position("AH KH 2C", LOW, layout="7D 8D 9H", moves=moves, stall_limit=2, **THIRTY_ONE)
    told = [(event.seat, event.gained) for event in game.view(1).history]
    assert (told, game.view(1).phase) == ([(0, ("9H",)), (0, ()), (1, ("4S",))], "discard")
    assert (game.layout, game.stock, len(game.hands[1])) == (["7D", "8D", "2C"], ["5S"], 4)
    for move in ("discard 4S", "pickup", "discard 9H"):
        game.play(move)
    assert game.to_move == 1


def test_a_call_may_be_exactly_the_least_allowed():
    assert position(SPADES_40, CLUBS_45, min_call=40, moves="call").view(0).caller == 0


def test_a_layout_of_four_is_refused_for_the_count_and_not_for_its_size():
    with pytest.raises(IllegalMove, match="put down 4 from your hand, not 1"):
        position(SPADES_40, CLUBS_45, layout="2H 3H 4H 5H", moves="take 3S")


def test_a_position_can_be_a_play_off_whose_turns_skip_whoever_is_out():
    game = position("", SPADES_40, CLUBS_45, totals=[400, 500, 500], to_move=2, moves="draw, discard 4S")
    assert (game.standing.playoff, game.to_move) == (True, 1)
    for totals, hands in (([499] * 2, 3), ([500, 400], 3), ([500, 500], 2)):
        with pytest.raises(CardlabError, match="holds 0 cards"):
            position("", SPADES_40, CLUBS_45, totals=[400, *totals], to_move=hands % 2)


def test_a_play_off_is_won_even_by_a_total_that_has_fallen_under_the_target():
    rules = make_rules("wushiyi-fen", {})
    tied = rules.standing_after(rules.opening_standing(3), [1000, 990, 1000])
    assert "Seat 0 and Seat 2 tie for the top total, 1000" in str(rules.explain_standing(tied))
    won = rules.standing_after(tied, [-45, 0, -40])
    assert str(rules.explain_standing(won)) == "Seat 2 wins the play-off with 960, and so wins the game."


@pytest.mark.parametrize(("name", "option"), [("chinese-51", "target"), ("thirty-one", "lives")])
def test_the_shortest_game_is_allowed_and_no_shorter(name, option):
    assert make_rules(name, {option: 1}).options()[option] == 1
    with pytest.raises(CardlabError, match=f"^{option} must"):
        make_rules(name, {option: 0})


def test_turns_wrap_round_past_seats_that_are_out():
    game = position("AH KH 2C", LOW, "5H 6H 7S", "", totals=[1, 1, 1, 0], to_move=2, moves="knock", **THIRTY_ONE)
    assert game.to_move == 0
    assert Finish("out", dict.fromkeys(range(4), Worth(0)), (0,) * 4).after(1) == [2, 3, 0]


def test_the_log_tells_swaps_sweeps_and_secrets():
    moves = "swap 2C for 10H, pass, draw"
    game = position("AH KH QH JH 2C", CLUBS_45, layout="10H 8H 7H 6H 5H", moves=moves)
    assert [event.describe().text(Voice("AB")) for event in game.rounds[0].events] == [
        "A swaps 2C for 10H.",
        "A keeps the 51 secret.",
        "B draws 4S. That sweeps the layout away.",
    ]


def test_the_starter_is_told_that_the_first_turn_is_a_discard():
    with pytest.raises(IllegalMove, match="starter only discards"):
        position(f"{SPADES_40} 2H", CLUBS_45, moves="draw")


def test_an_outright_win_is_not_called_a_play_off():
    game = position(FIFTY_ONE, CLUBS_45, totals=[400, 0], moves="call")
    assert str(game.rules.explain_standing(game.standing)) == "Seat 0 wins the game with 502, the highest total."


def test_jokers_stand_for_nothing_where_they_are_worth_nothing():
    hand = read_cards("AH KH 2H 3H RJ")
    assert [make_rules("wushiyi-fen", {"zero_jokers": zero}).stand_ins(hand) for zero in (False, True)] == [("QH",), ()]


def test_what_a_real_table_may_report():
    def finish(*values, ender=None):
        return Finish("out", {seat: Worth(value, None) for seat, value in enumerate(values)}, (3,) * len(values), ender)

    assert make_rules("chinese-51", {"min_call": 42}).finish_objection(finish(42, 0, ender=0)) is None
    assert make_rules("thirty-one", {}).finish_objection(finish(20, 31, ender=0)) is None
    assert make_rules("thirty-one", {}).score(finish(31, 31, 5)).rules[0] == "dealt-31"
    rules, tie = make_rules("wushiyi-fen", {"short_flushes": True}), finish(39, 39, ender=0)
    assert list(rules.readings(tie, 0)) == ["full_0", "full_1", "full_2"]
    assert rules.readings(tie, 1)["short_2"].worths[1] == Worth(39, 2, short=True)
    assert rules.readings(finish(39, 39), 1) == {}


@pytest.mark.parametrize("cause", ["out", "empty-stock"])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("chinese-51", {}),
        ("wushiyi-fen", {}),
        ("wushiyi-fen", {"short_flushes": True}),
        ("thirty-one", {"three_of_a_kind": True}),
    ],
)
def test_the_values_that_a_table_may_report_are_those_of_real_hands(name, options, cause):
    rules, chance = make_rules(name, options), Chance(name)
    listed = {worth.value for worth, _ in rules.scoring_sets(cause)}
    pools = [rules.pack, rules.pack[:17] + rules.pack[52:], rules.pack[:13] + rules.pack[52:]]
    dealt = {rules.worth(tuple(chance.sample(pool, rules.hand_size)), cause).value for pool in pools * 500}
    assert dealt <= listed
    assert max(listed) == rules.value(rules.pack[: rules.hand_size])
    assert len(listed - dealt) <= 6
