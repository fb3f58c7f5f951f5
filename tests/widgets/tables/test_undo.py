"""Between people who share a screen, Undo must not give away anything hidden."""

import pytest

from cardlab import Game
from cardlab_widgets import Play
from tests.engine.positions import CLUBS_45, MIXED, NEARLY_51, SPADES_40, position
from tests.widgets.tables.test_play import named, seated

SHOW = ("uncover",)


def people(game):
    return seated(game, *["person"] * game.players).send(*SHOW)


def test_a_round_cannot_be_reopened_once_the_hands_were_shown():
    learner = people(position(CLUBS_45, SPADES_40)).do(("move", "call"), SHOW, ("move", "challenge"))
    assert "undo" not in learner.offered()
    assert "undo" not in learner.send("deal").offered()
    learner.do(SHOW).do(("move", "discard", learner.cards("hand")[:1]), ("undo",))
    assert ("undo" in learner.offered(), learner.presenter.game.round) == (False, 2)


def test_against_bots_a_finished_round_can_still_be_tried_again():
    learner = seated(position(CLUBS_45, MIXED), "person", "steady").do(("move", "call"), ("undo",))
    assert learner.presenter.game.to_move == 0


@pytest.mark.parametrize("turn", [[("move", "take", "2C")], [("move", "draw"), ("move", "discard", "2C")]])
def test_a_quiet_51_is_undone_exactly_like_an_ordinary_turn(turn):
    def screens(hand, *quiet):
        cards = {"layout": "10H", "stock": "7C 8C"} if len(turn) == 1 else {"stock": "10H 7C 8C"}
        learner = people(position(hand, MIXED, **cards)).do(*turn, *quiet)
        seen = [learner.scene, learner.send(*SHOW).scene, learner.send("undo").scene]
        return [scene | {"rev": 0} for scene in seen]

    assert screens(NEARLY_51, ("move", "pass")) == screens(NEARLY_51.replace("AH", "4H"))


def test_a_move_stands_once_somebody_has_replied_even_if_the_reply_is_undone():
    learner = people(position(CLUBS_45, SPADES_40, MIXED)).do(("move", "call"), SHOW, ("move", "challenge"), ("undo",))
    assert learner.presenter.game.to_move == 1
    assert "undo" not in learner.offered()
    assert "undo" not in learner.reloaded(Play()).offered()
    assert "undo" in learner.do(SHOW, ("move", "pass")).offered()


def test_a_move_stands_once_a_bot_has_moved():
    game = Game.position("thirty-one", ["KH 9H 4S", "2C 3D 4H", "AD 8C 6S"], layout="2D", stock="2S 3S 5S")
    learner = seated(game, "person", "steady", "person").do(SHOW, ("move", "draw")).send("move", "discard", "2S")
    assert "undo" in learner.offered()
    assert "undo" not in learner.wait().offered()


def test_a_whole_turn_that_showed_nothing_new_can_be_undone():
    game = Game.position("thirty-one", ["KH 9H 4S", "2C 3D 4H"], layout="2D", stock="2S 3S 5S")
    learner = people(game).do(("move", "pickup"), ("move", "discard", "4S"), ("undo",), ("undo",))
    assert (learner.presenter.game.hands, named(learner)) == (game.hands, {"2D"})


def test_a_reload_while_choosing_about_a_51_made_with_the_last_card_shows_no_hands():
    learner = people(position(MIXED, NEARLY_51, stock="10H", to_move=1)).do(("move", "draw"), ("move", "discard", "2C"))
    assert named(learner.reloaded(Play())) == {"2C"}
