from dataclasses import replace

import pytest

from cardlab import CardlabError, Game
from cardlab.bots import make_bot
from cardlab.cards import read_cards
from cardlab.referee.judging import MoreNeeded, Report, judge, tally
from cardlab.rules.register import make_rules
from cardlab.spellings.numbers import read_number
from cardlab.text.messages import numeral
from tests.variants import OWN_GAMES

C, W, T = "chinese-51", "wushiyi-fen", "thirty-one"


def report(hands, ender=0, challengers=(), answers=None):
    entered = {seat: read_cards(h) if isinstance(h, str) and " " in h else str(h) for seat, h in enumerate(hands)}
    return Report(entered, ender, frozenset(challengers), answers or {})


def points(game, hands, *how, rules=None, **more):
    rules = make_rules(game, rules or {})
    return judge(rules, rules.opening_standing(len(hands)), report(hands, *how, **more)).points


@pytest.mark.usefixtures("own_games")
@pytest.mark.parametrize(
    ("name", "options"),
    [
        (C, {}),
        (C, {"challenger_wins_ties": True}),
        (W, {}),
        (W, {"zero_jokers": True}),
        (W, {"short_flushes": True}),
        (T, {}),
        (T, {"three_of_a_kind": True, "knocker_risk": True}),
        *((name, {}) for name in OWN_GAMES),
        ("four-cards", {"short_flushes": True}),
        ("forty-one", {"three_of_a_kind": True}),
    ],
)
def test_any_round_that_was_really_played_is_accepted_and_scored_alike_from_cards_or_values(name, options):
    for seed in range(12 if name in OWN_GAMES else 40):
        players = 2 + seed % (make_rules(name, {}).most_players - 1)
        game, bot = (
            Game(name, players, seed=seed, **options),
            make_bot(("steady", "beginner", "random")[seed % 3], seed),
        )
        while game.to_move is not None:
            game.play(bot.choose(game.view(game.to_move)))
        state, rules, before = game.state, game.rules, game.rounds[0].standing
        answers = {}
        for hands in (state.hands, [numeral(value) for value in game.result.values]):
            while True:
                try:
                    told = Report(dict(enumerate(hands)), state.ender, frozenset(state.challengers), answers)
                    assert judge(rules, before, told).points == game.result.points
                    break
                except MoreNeeded as more:
                    worth = rules.worth(state.hands[more.seat], "out")
                    truth = (
                        "undeclared"
                        if "call" in rules.kinds
                        else f"{'short' if worth.short else 'full'}_{worth.jokers}"
                    )
                    answers = answers | {more.seat: more.answers[more.answers.index(truth)]}


def test_the_published_examples():
    assert points(C, [49, 47, 50, 50], 0, [2, 3]) == [0, 47, 0, 149]
    assert points(C, [48, 45, 48, 49], 0, [2]) == [96, 45, 0, 49]


def test_the_last_challenger_is_counted_from_the_caller():
    assert points(C, [47, 40, 47], 1, [0, 2]) == [134, 0, 0]


def test_a_51_with_no_caller_must_say_whether_it_was_declared():
    with pytest.raises(MoreNeeded, match="Seat 1 holds 51"):
        points(C, [30, 51], None)
    assert points(C, [30, 51], None, answers={1: "declared"}) == [30, 102]
    assert points(C, [30, 51], None, answers={1: "undeclared"}) == [30, 51]


def test_jokers_are_asked_about_only_where_they_matter_and_are_in_doubt():
    assert points(W, [44, 44, 48]) == [-44, 44, 92]
    with pytest.raises(MoreNeeded, match="What does Seat 0 hold"):
        points(W, [44, 44, 30])
    assert points(W, [44, 44], answers={0: "full_1", 1: "full_0"}) == [-44, 88]
    assert points(W, [44, 44], answers={0: "full_2"}) == [-44, 88]  # that leaves the other no joker
    assert points(W, [21, 21]) == [42, 21]  # no flush with a joker is so low


def test_against_a_31_the_other_hands_need_not_be_given():
    assert points(T, ["", 31, ""], None) == [-1, 0, -1]


@pytest.mark.parametrize(
    ("game", "hands", "ender", "challengers", "rules", "reason"),
    [
        (C, [0, 30], 0, [], {}, "could not call with mixed suits"),
        (C, [41, 30], 0, [], {"min_call": 42}, "needs 42 or more"),
        (C, [51, 30], 0, [1], {}, "Nobody can challenge"),
        (C, [40, 30], None, [1], {}, "Nobody called"),
        (C, [52, 30], 0, [], {}, "worth 0, or from 20 to 51"),
        (C, [40, 19], 0, [], {}, "Seat 1’s hand cannot be worth 19"),
        (C, [40, "forty"], 0, [], {}, "not a number"),
        (C, [40, ""], 0, [], {}, "Seat 1’s hand is missing"),
        (C, [40, "AS KS"], 0, [], {}, "You chose 2 cards"),
        (C, ["AS KS QS JS 2S", "AS 2H 3H 4H 5H"], 0, [], {}, "AS is named more than once"),
        (C, [50, 50, 50, 50, 50], 0, [], {}, "One pack"),
        (C, [51, "AS AH AC AD 2C"], 0, [], {}, "One pack"),
        (W, ["AS KS QS JS 2H", 30], 0, [], {"short_flushes": True}, "could not knock"),
        (W, [12, 30], 0, [], {"short_flushes": True}, "No such hand is worth 12"),
        (W, [0, 30], None, [], {}, "from 5 to 51"),
        (W, [51] * 5, 0, [], {}, "One pack"),
        (T, [31, 20], 0, [], {}, "could not knock with 31"),
        (T, [20, 31, 31], 0, [], {}, "only if they were dealt it"),
        (T, [20, "30½"], 0, [], {}, "cannot be worth 30½"),
        (T, [31] * 5, None, [], {}, "One pack"),
        (T, [2, 2], 0, [], {}, "One pack"),
        (T, [30] * 9, 0, [], {}, "One pack"),
    ],
)
def test_an_impossible_round_is_refused_with_the_reason(game, hands, ender, challengers, rules, reason):
    with pytest.raises(CardlabError, match=reason):
        points(game, hands, ender, challengers, rules=rules)


def test_a_correction_keeps_the_rounds_that_it_upsets():
    rules = make_rules(T, {"lives": 1})
    first, second = report([10, 20, 25]), report(["", 20, 25], 1)
    assert [line.status for line in tally(rules, 3, [first, second, second])] == ["counts", "counts", "surplus"]
    lines = list(tally(rules, 3, [report([20, 10, 25]), second, second]))
    assert [line.status for line in lines] == ["counts", "faulty", "waiting"]
    assert lines[-1].after.totals == (1, 0, 1)


@pytest.mark.parametrize(
    ("typed", "number"),
    {" 40 ": 40, "４０": 40, "−41": -41, "+7": 7, "30½": 30.5, "30,5": 30.5, "30.0": 30, "3e1": None, "": None}.items(),
)
def test_numbers_as_people_type_them(typed, number):
    assert read_number(typed) == number


@pytest.mark.parametrize(
    ("first", "reason"), [([25, 24, 10, 10], "Seat 2 played in it"), (None, "Seat 3 did not play")]
)
def test_a_later_round_is_never_quietly_rescored_for_other_players(first, reason):
    second = replace(report([25, 31, 12]), playing=(0, 1, 2))
    lines = list(tally(make_rules(T, {"lives": 1}), 4, [report(first) if first else Report(void=True), second]))
    assert reason in str(lines[1].fault)
