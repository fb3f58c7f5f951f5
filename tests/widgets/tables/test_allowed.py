from itertools import product

import pytest

from cardlab import register_game
from cardlab.games import ThirtyOne
from cardlab.rules.register import GAMES
from cardlab_widgets import Allowed
from tests.learner import Learner
from tests.variants import OWN_GAMES


@pytest.mark.parametrize(
    ("game", "facts", "allowed"),
    [
        ("chinese-51", {"layout": 5}, ["Draw from the stock", "Swap one card"]),
        (
            "chinese-51",
            {"layout": 5, "take_five": True},
            ["Draw from the stock", "Take the whole layout", "Swap one card"],
        ),
        ("chinese-51", {"layout": 0, "hand": "flush"}, ["Draw from the stock", "Call"]),
        ("chinese-51", {"layout": 0, "min_call": 42, "hand": "low"}, ["Draw from the stock"]),
        ("chinese-51", {"moment": "done", "hand": "flush"}, []),
        ("chinese-51", {"moment": "done", "hand": "best"}, ["Declare 51"]),
        ("chinese-51", {"moment": "called"}, ["Challenge", "Pass"]),
        ("wushiyi-fen", {"moment": "done", "hand": "best"}, []),
        ("wushiyi-fen", {"layout": 1, "hand": "flush"}, ["Draw from the stock", "Take the whole layout", "Knock"]),
        ("thirty-one", {"moment": "picked_up"}, ["Discard another card"]),
        ("thirty-one", {"moment": "drawn"}, ["Discard the card just drawn", "Discard another card"]),
        ("thirty-one", {"knocked": True, "stock": False}, ["Pick up the top discard", "Skip the turn"]),
    ],
)
def test_verdicts(game, facts, allowed):
    verdicts = Learner(Allowed(game)).do(*facts.items()).presenter.value
    assert [move for move, verdict in verdicts.items() if verdict] == allowed


@pytest.mark.usefixtures("own_games")
@pytest.mark.parametrize("game", [*GAMES, *OWN_GAMES])
def test_every_moment_has_reasons_that_name_no_card_of_our_example(game):
    learner = Learner(Allowed(game))
    controls = learner.scene["panels"][0]["controls"]
    for options in product(*(control["options"] for control in controls)):
        learner = Learner(Allowed(game)).do(
            *reversed([(c["name"], o["value"]) for c, o in zip(controls, options, strict=True)])
        )
        assert learner.scene["verdicts"]
        for verdict in learner.scene["verdicts"]:
            assert len(verdict["lines"][0].split()) >= 4
            assert not any(card in verdict["lines"][0] for card in GAMES[game].pack)


def reasons(learner):
    return {verdict["title"]: verdict["lines"][0] for verdict in learner.scene["verdicts"]}


@pytest.mark.usefixtures("own_games")
def test_a_game_of_somebody_elses_gets_its_own_moves_and_no_words_of_ours():
    learner = Learner(Allowed("schwimmen"))
    assert learner.presenter.value == {
        "Take the whole layout": True,
        "Take the layout, and put one of its cards back at once": False,
        "Swap one card": True,
        "Knock": True,
        "Skip the turn": True,
    }
    assert reasons(learner)["Skip the turn"] == "That ends the turn."
    assert "knocked already" in reasons(learner.send("knocked", True))["Knock"]


@pytest.mark.usefixtures("own_games")
def test_a_variant_is_asked_about_with_its_own_hand_size_and_values():
    learner = Learner(Allowed("low-aces")).do(("moment", "done"), ("hand", "best"))
    assert reasons(learner)["Declare 49"] == "It ends the round at once, and scores 98."
    assert reasons(learner.send("hand", "flush"))["Declare 49"] == "You can declare only with K Q J 10 9 of one suit."
    learner = Learner(Allowed("four-cards")).do(("hand", "flush"), ("layout", 5))
    assert learner.scene["panels"][0]["controls"][1]["label"] == "Their four cards"
    assert [move for move, yes in learner.presenter.value.items() if yes] == [
        "Draw from the stock",
        "Swap one card",
        "Knock",
    ]


def test_the_hand_is_asked_about_where_a_variant_makes_it_matter():
    @register_game
    class Cautious(ThirtyOne):
        name = "cautious"

        def legal_moves(self, state):
            return [move for move in super().legal_moves(state) if move.kind != "knock" or self.value(state.hand) > 25]

    learner = Learner(Allowed("cautious"))
    assert (learner.presenter.value["Knock"], learner.send("hand", "flush").presenter.value["Knock"]) == (False, True)


def test_a_call_can_be_answered_only_if_a_hand_under_51_may_call():
    assert Learner(Allowed(min_call=50)).send("moment", "called").presenter.value["Challenge"]
    assert Learner(Allowed(min_call=51)).send("moment", "called").said == "That cannot happen in this game."
