"""Bets on games that are not ours."""

from collections import Counter
from itertools import combinations

import pytest

from cardlab import CardlabError, register_game
from cardlab.cards import PACK, SUITS
from cardlab.chance import Chance
from cardlab.games import Chinese51, WushiyiFen
from cardlab.rules.register import GAMES, make_rules
from cardlab_widgets import Match, Pack, Position
from tests.learner import Learner
from tests.variants import OWN_GAMES

SMALL_PACK = tuple(card for card in PACK if card.rank in ("A", "K", "9", "8", "7", "2"))


class Small(Chinese51):
    name, pack, hand_size, card_points = "small", SMALL_PACK, 4, {"A": 1}


class SmallWithJokers(WushiyiFen):
    name, pack, hand_size = "small-jokers", (*SMALL_PACK, *WushiyiFen().jokers), 3


class PairsCount(Small):
    name = "pairs-count"

    def value(self, hand):
        return super().value(hand) or 5 * (len({card.rank for card in hand}) < len(hand))


@pytest.fixture
def small_games(own_games):
    games = [register_game(game) for game in (Small, SmallWithJokers, PairsCount)]
    yield
    for game in games:
        del GAMES[game.name]


def shares(scores):
    counts = Counter(scores)
    return [counts[score] / counts.total() for score in sorted(counts)]


def longest(hand):
    return max(sum(card.suit in (suit, "") for card in hand) for suit in SUITS)


@pytest.mark.parametrize("game", ["schwimmen", "small", "small-jokers", "pairs-count"])
def test_exact_chances_are_those_of_listing_every_hand(small_games, game):
    rules, pack = make_rules(game, {}), Pack(game)
    hands = list(combinations(rules.pack, rules.hand_size))
    flushes = [hand for hand in hands if longest(hand) == rules.hand_size]
    assert pack.bet_flush("x").task.experiment.exact == [len(flushes) / len(hands)]
    more = combinations(rules.pack, rules.hand_size + 1)
    assert pack.bet_longest("x", cards=rules.hand_size + 1).task.experiment.exact == shares(map(longest, more))
    for least in (15, 25, rules.best_value):
        assert pack.bet_value("x", least).task.experiment.exact == shares(rules.value(h) >= least for h in hands)[1:]
    dealt = flushes if game.startswith("small") else hands
    assert pack.bet_commonest("x").task.experiment.exact == shares(map(rules.value, dealt))


@pytest.mark.parametrize("game", OWN_GAMES)
def test_pack_bets_can_be_clicked_through_and_their_trials_agree_with_the_count(own_games, game):
    pack, chance = Pack(game), Chance(game)
    for bet in (pack.bet_flush("x"), pack.bet_longest("x"), pack.bet_value("x", 25), pack.bet_commonest("x")):
        learner = Learner(bet).do(("choose", 0), ("simulate", 1), ("simulate", 10_000), ("count",))
        assert all(abs(bar["value"] - bar["exact"]) < 0.02 for bar in learner.scene["chart"]["bars"])
        for _ in range(25):
            learner.send(*learner.random_event(chance))


def test_the_words_follow_the_game(own_games):
    assert Pack("schwimmen").bet_flush("x").scene()["prompt"].startswith("Deal 3 cards from a pack of 32.")
    assert Learner(Pack("low-aces").bet_commonest("x")).send("hint").said.endswith("worth more than 6.")
    chart = Learner(Pack("schwimmen").bet_commonest("x")).do(("solution",)).scene["chart"]
    assert [bar["label"] for bar in chart["bars"][-3:]] == ["30", "30½", "31"]


def test_hands_that_are_too_many_to_list_are_refused():
    with pytest.raises(CardlabError, match="too many different hands"):
        Pack("wushiyi-fen", short_flushes=True).bet_value("x", 30)


@pytest.mark.parametrize("game", OWN_GAMES)
def test_bets_that_play_a_round_out_are_refused_without_a_rollout(own_games, game):
    position = Position(0, game=game)
    moves = [str(move) for move in position.game.legal_moves()]
    bets = [lambda: Match({"A": 0, "B": 20}, game=game), lambda: position.bet_hidden("x", "suit")]
    for bet in bets + [lambda: position.bet_move("x", *moves[:2])] * (len(moves) > 1):
        with pytest.raises(CardlabError, match="play a round out are not offered"):
            bet()


@pytest.mark.parametrize(
    ("game", "hand", "layout", "working"),
    [
        ("four-cards", "AH JH 8H 3C", "9S", "12 of the 49"),  # ten hearts and two jokers
        ("low-aces", "AH KH QH JH 10H", "9S", "8 of the 46"),  # any other heart beats the ace
        ("forty-one", "AH KH QH 8H", "9S", "3 of the 47"),
    ],
)
def test_outs_follow_the_games_values_and_hand_size(own_games, game, hand, layout, working):
    learner = Learner(Position(hand, game=game, layout=layout).bet_outs("x")).do(("solution",))
    assert learner.scene["steps"][-1].startswith(working)
