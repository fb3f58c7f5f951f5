"""Hands asked for by value are called impossible only if they are."""

import json
import random
import re
from functools import cache
from itertools import combinations, permutations, product

import pytest

from cardlab import CardlabError, hand_value
from cardlab.bots import make_bot
from cardlab.course import bundled_lessons
from cardlab.referee.feasibility import OutOfPatience, choose_sets, fit_one_pack, ways_to_hold
from cardlab.result import Worth
from cardlab.rules.register import make_rules
from cardlab_widgets import Challenge, Knock
from cardlab_widgets.tables.showdown import _ending
from tests.learner import Learner

POINTS = [11, 10, 10, 10, 10, 9, 8, 7, 6, 5, 4, 3, 2]


@cache
def flushes(value, jokers):
    """Every set of places in one suit that makes this flush."""
    return [
        set(held)
        for held in combinations(range(13), 5 - jokers)
        if sum(POINTS[place] for place in [*held, *sorted(set(range(13)) - set(held))[:jokers]]) == value
    ]


@cache
def one_suit_holds(hands):
    """Whether a suit can make all these flushes, each a value and a number of jokers. By brute force."""
    size = sum(5 - jokers for _, jokers in hands)
    return size <= 13 and any(len(set().union(*sets)) == size for sets in product(*(flushes(*hand) for hand in hands)))


@cache
def suits_hold(hands, suits=4):
    if not hands or not suits:
        return not hands
    first, *rest = hands
    return any(
        one_suit_holds((first, *(rest[place] for place in group)))
        and suits_hold(tuple(hand for place, hand in enumerate(rest) if place not in group), suits - 1)
        for size in range(3)
        for group in combinations(range(len(rest)), size)
    )


def possible(values, jokers=0):
    holders = {
        tuple(sorted(seats[:count])) for seats in permutations([*range(len(values))] * 2, 2) for count in range(3)
    }
    return any(
        suits_hold(tuple(sorted((value, seats.count(seat)) for seat, value in enumerate(values))))
        for seats in sorted(holders, key=len)
        if len(seats) <= jokers
    )


def tables(count):
    rng = random.Random(5)
    return [[rng.randint(least, least + 6) for _ in range(rng.randint(5, 8))] for least in [23, 38, 41, 43, 45] * count]


@pytest.mark.parametrize("seed", range(6))
def test_eight_flushes_of_41(seed):
    hands = Knock([41] * 8, game="wushiyi-fen", seed=seed).game.hands
    assert [hand_value("wushiyi-fen", hand) for hand in hands] == [41] * 8


def test_the_dealer_agrees_with_a_search_by_brute_force():
    outcomes = set()
    for values in tables(6):
        try:
            dealt = Knock(values, game="wushiyi-fen").game.result.values
        except CardlabError:
            dealt = None
        assert dealt == (values if possible(values) else None)
        outcomes.add(dealt is None)
    assert outcomes == {True, False}


@pytest.mark.slow
def test_the_referee_agrees_with_a_search_by_brute_force():
    rules, outcomes = make_rules("wushiyi-fen", {}), set()
    for values in [*tables(6), *([value] * 8 for value in range(41, 52))]:
        ways = [ways_to_hold(rules, "out", Worth(value, None)) for value in values]
        try:
            fits = choose_sets(ways) is not None
        except OutOfPatience:
            assert fit_one_pack(ways)  # the players get the benefit of the doubt
            continue
        assert fits == fit_one_pack(ways) == possible(values, jokers=2), values
        outcomes.add(fits)
    assert outcomes == {True, False}


@pytest.mark.parametrize("values", [[30] * 4 + [20] * 5, [26] * 8, [28, 27, 27, 26, 26, 25, 25, 24], [8] * 9])
def test_a_crowded_table_of_thirty_one(values):
    for seed in range(3):
        assert Knock(values, game="thirty-one", seed=seed).game.result.values == values


def test_an_explorer_deals_the_others_afresh_to_make_room():
    hands = ["♠AKQ72", "♥AKQ72", "♣AKQ72", "♦AKQ72", "♠J9865"]
    learner = Learner(Challenge(hands).explore("x")).send("hand-4", 45)
    assert learner.presenter.value == [40, 40, 40, 40, 45]


def test_the_bots_of_the_challenges_lesson_do_as_it_says():
    cells = json.loads((bundled_lessons() / "14-challenges.ipynb").read_text("utf-8"))["cells"]
    prose = " ".join("".join(cell["source"]) for cell in cells)
    said = [int(re.search(rf"never {move} with less than (\d+)", prose)[1]) for move in ("call", "challenge")]
    calls, challenges, bot = [], [], make_bot("steady")
    for number in range(120):
        game = _ending(7, number)
        for _ in range(300):
            if game.to_move is None:
                break
            game.play(bot.choose(game.view(game.to_move)))
        calls += [game.result.values[seat] for seat in [game.state.ender] if seat]
        challenges += [game.result.values[seat] for seat in game.state.challengers if seat]
    assert [min(calls), min(challenges)] == said
