import re
from xml.etree import ElementTree

import pytest

from cardlab import CardlabError, Game
from cardlab.publish.headless.lesson import Lesson
from cardlab_widgets import Sandbox
from cardlab_widgets.sandbox.links import read_link
from tests.learner import Learner

# Version 1 of the link. It must open, as this same game, in every later release.
LINK = "1*thirty-one*KH-9H-4S.KC-QC-2D*3D-7H*2S-3S*2.5*lives-5.knocker_risk-true*pickup.discard-4S*0"
LINK_AS_VERSION_2 = f"2{LINK[1:]}*me.me*play*shown"
# And so must these, of version 2.
HIDDEN_LINK = "2*thirty-one*KH-9H-4S.KC-QC-2D*3D-7H*2S-3S*2.5*lives-5.knocker_risk-true**0*me.steady*play*hidden"
SET_UP_LINK = "2*wushiyi-fen*AS-KS..RJ.*2D**_2D40-9-0-0***0*me.me.me.expert*edit-fill*shown"


def test_a_position_is_tapped_in_and_played_from():
    learner = Learner(Sandbox()).do(("players", 2), ("game", "thirty-one"), ("clear",))
    learner.do(*(("tap", card) for card in ("AS", "KS", "2C", "9H", "8H", "7H", "QS", "7H")))
    learner.do(("place", "seat-1"), ("tap", "6H"), ("play",), ("move", "pickup"), ("move", "discard", "2C"))
    game = learner.presenter.game
    assert (game.hands[1], game.totals, len(game.stock)) == (["9H", "8H", "6H"], [3, 2], 45)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("cards-seat-1", "AH 3C 4D 5S 6C"), "A♥ is named more than once"),
        (("cards-seat-1", "3C 4D"), "Seat 1 holds 2 cards"),
        (("cards-layout", "QH 1X"), "Layout: '1X' is not a card"),
        (("cards-layout", "RJ"), "not in the pack for Chinese 51"),
        (("cards-layout", "2H 3H 4H 5H 6H 7H"), "at most 5"),
        (("fill", False), "The stock is empty"),
        (("totals", "10 twenty 30"), "Type 3 whole numbers"),
    ],
)
def test_an_impossible_position_gets_the_reason_and_is_kept(change, reason):
    learner = Learner(Sandbox()).do(change, ("play",))
    assert reason in learner.said
    assert reason in learner.reloaded(Sandbox()).send("play").said


def test_rewinding_keeps_the_line_until_another_is_tried_and_holds_the_bots():
    learner = Learner(Sandbox()).do(("play",), ("bot-1", "steady"), ("bot-2", "beginner"), ("move", "take", "4C 2S"))
    end, made = learner.presenter.value, len(learner.scene["log"]) - 1
    assert "busy" not in learner.send("moves", 1).reloaded(Sandbox()).scene
    assert learner.send("moves", made).presenter.value == end
    assert learner.do(("moves", 1), ("play-on",)).presenter.value == end
    learner.do(("moves", 0), ("move", "draw"))
    assert len(learner.scene["panels"][0]["controls"][0]["options"]) == 2


def test_a_link_a_cell_and_a_picture_each_carry_the_position():
    learner = Learner(Sandbox(), query=LINK).send("copy")
    game = learner.presenter.game
    assert (game.hands[0], game.layout, game.totals, game.rules.knocker_risk) == (
        ["KH", "9H", "7H"],
        ["3D", "4S"],
        [2, 5],
        True,
    )
    assert learner.scene["query"] == LINK_AS_VERSION_2
    _, cell, picture = (copy.get("text") for copy in learner.scene["copies"])
    (lesson := Lesson("cell", [cell])).run_next()
    assert lesson.values[0].value == game.record()
    assert learner.send("picture").reply["file"]["text"] == picture
    assert "#cl-7H" in [element.get("href") for element in ElementTree.fromstring(picture).iter()]


def test_a_dealt_game_and_negative_totals_survive_the_link():
    dealt = Game("chinese-51", 5, seed=3, starter=2, min_call=42)
    low = Game.position("wushiyi-fen", ["RJ BJ 2S 3S 4S", "2H 3H 4H 5H 6H"], stock="7H", totals=[-40, 9])
    for game in (dealt, low):
        there = Learner(Sandbox(), query=Learner(Sandbox(game)).send("play").scene["query"]).presenter.game
        assert (there.state, there.rules) == (game.state, game.rules)


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        *((LINK[:length], "missing or damaged") for length in (1, 30, len(LINK) - 1)),
        ("3" + LINK[1:], "newer cardlab"),
        ("2" + LINK[1:], "missing or damaged"),
        (LINK.replace("KC", "KH"), "named more than once"),
        (LINK.replace("discard-4S", "discard-7H"), "must keep it this turn"),
        (LINK.replace("lives-5", "seed-5"), "not a house rule"),
    ],
)
def test_a_bad_link_gets_its_cause_and_the_sandbox_still_works(link, reason):
    learner = Learner(Sandbox(), query=link)
    assert reason in learner.said
    assert "move" in learner.send("play").offered()


def test_a_link_that_was_opened_before_can_lead_back_to_its_own_position():
    learner = Learner(Sandbox(), query=LINK)
    assert "follow" not in learner.offered()
    learner = learner.do(("edit",), ("clear",), ("complete",), ("play",)).reloaded(Sandbox())
    assert learner.send("follow").scene["query"] == LINK_AS_VERSION_2


def test_saved_version_1_link_matches_its_own_position():
    saved = Learner(Sandbox(), query=LINK).saved
    saved["state"]["link"] = LINK
    learner = Learner(Sandbox(), saved=saved)
    assert "follow" not in learner.offered()
    assert "follow" in learner.send("move", "draw").offered()


def test_the_length_of_the_game_can_be_chosen():
    learner = Learner(Sandbox()).do(("target", 150), ("play",))
    assert "rule target 150" in learner.presenter.value


def test_totals_belong_to_their_game_and_are_shown_on_the_table():
    def totals():
        return [seat.get("total") for seat in learner.scene["board"]["seats"]]

    learner = Learner(Sandbox()).do(("totals", "120 40 7"))
    assert totals() == [120, 40, 7]
    learner.do(("game", "wushiyi-fen"), ("play",))
    assert totals() == [0, 0, 0]
    learner.do(("edit",), ("game", "chinese-51"))
    assert totals() == [120, 40, 7]
    assert learner.do(("clear",), ("complete",), ("play",)).presenter.game.totals == [0, 0, 0]
    assert learner.do(("edit",), ("totals", "1 2 3"), ("players", 9)).saved["state"]["editor"]["totals"] == ""


def test_a_link_keeps_hands_hidden_and_keeps_the_bots():
    sender = Learner(Sandbox(), query=LINK).do(("moves", 0), ("bot-1", "steady"), ("face_up", False))
    assert sender.scene["query"] == HIDDEN_LINK
    learner = Learner(Sandbox(), query=HIDDEN_LINK)
    assert (learner.cards("hand"), learner.cards("seat-1")) == (sender.cards("hand"), [None] * 3)
    assert "follow" not in learner.send("face_up", True).offered()  # it is still the link's position
    assert learner.do(("move", "knock")).presenter.game.result  # the bot had its turn
    assert learner.send("follow").scene["query"] == HIDDEN_LINK


def test_a_cell_keeps_hidden_hands_and_bots_or_says_that_it_does_not():
    learner = Learner(Sandbox(), query=HIDDEN_LINK).send("copy")
    (lesson := Lesson("cell", [learner.scene["copies"][1]["text"]])).run_next()
    table = Learner(lesson.values[0])
    assert (table.cards("seat-1"), table.presenter.table.bots[1]) == ([None] * 3, "steady")
    assert "every hand face up and no bots" in learner.send("bot-1", None).scene["copies"][1]["label"]


@pytest.mark.parametrize(
    "changes",
    [
        [],
        [("players", 5), ("clear",), ("tap", "AS"), ("to_move", 4), ("fill", False), ("min_call", 42)],
        [("game", "wushiyi-fen"), ("cards-layout", "q♦, 1X *.-_%41 红"), ("totals", "-40 9 soon")],
    ],
)
def test_a_position_that_is_being_set_up_has_a_link_too(changes):
    sender = Learner(Sandbox()).do(*changes)
    assert re.fullmatch(r"[\w*.-]+", sender.scene["query"], re.ASCII)
    learner = Learner(Sandbox(), query=sender.scene["query"])
    assert learner.scene["board"] == sender.scene["board"]
    assert learner.scene["panels"][:4] == sender.scene["panels"][:4]
    assert "follow" not in learner.offered()


def test_a_set_up_link_keeps_the_bots_of_all_its_seats_through_a_reload():
    learner = Learner(Sandbox(), query=SET_UP_LINK).reloaded(Sandbox())
    assert (learner.scene["query"], learner.cards("seat-0")) == (SET_UP_LINK, ["AS", "KS"])
    assert learner.do(("complete",), ("play",)).presenter.table.bots[3] == "expert"


@pytest.mark.parametrize("link", [HIDDEN_LINK, SET_UP_LINK])
def test_a_version_2_link_that_is_cut_anywhere_or_has_wrong_seats_is_refused(link):
    for bad in [*(link[:n] for n in range(1, len(link))), link.replace("*me.", "*"), link.replace("*me", "*genius")]:
        with pytest.raises(CardlabError, match="missing or damaged"):
            read_link(bad)


def test_a_plain_joker_in_two_places_is_two_cards_and_totals_may_be_full_width():
    changes = ("cards-seat-0", "AH KH 9H 4C joker"), ("cards-layout", "joker"), ("totals", "１０，２０，０")
    sender = Learner(Sandbox()).do(("game", "wushiyi-fen"), *changes)
    game = Learner(Sandbox(), query=sender.scene["query"]).send("play").presenter.game
    assert ({game.hands[0][-1], *game.layout}, game.totals) == ({"RJ", "BJ"}, [10, 20, 0])
    assert sender.send("tap", game.hands[0][-1]).cards("layout") == game.layout
