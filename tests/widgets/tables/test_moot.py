"""Against bots, the table does not stop for a choice that cannot matter."""

import json

import pytest

from cardlab import Game
from cardlab.games.chinese51 import Chinese51
from cardlab_widgets import Play, Table
from tests.engine.positions import CLUBS_45, DIAMONDS_40, MIXED, SPADES_40, position
from tests.learner import Learner
from tests.widgets.tables.test_play import named, seated

PASSED = "We passed for you. Your suits are mixed"


def test_a_mixed_hand_passes_by_itself_and_is_told_why_even_after_a_reload():
    learner = seated(position(MIXED, CLUBS_45, to_move=1), "person", "hasty").send("tick")
    assert "has called" in learner.scene["prompt"]
    assert not {"move", "hint"} & {*learner.offered()}
    assert learner.wait().presenter.game.totals == [0, 45]
    assert PASSED in learner.said
    assert PASSED in learner.reloaded(Play()).said
    assert "feedback" not in learner.send("deal").scene


def test_the_pass_shows_no_hand_while_another_bot_has_yet_to_answer():
    learner = seated(position(MIXED, DIAMONDS_40, CLUBS_45, to_move=2), "person", "steady", "hasty")
    learner.send("tick").send("tick")
    assert (learner.presenter.game.to_move, PASSED in learner.said) == (1, True)
    assert named(learner) <= {*MIXED.split(), *learner.presenter.game.layout}


def test_a_flush_is_asked():
    learner = seated(position(SPADES_40, CLUBS_45, to_move=1), "person", "hasty").wait()
    assert learner.presenter.game.to_move == 0


def test_between_people_it_is_asked_since_skipping_would_show_that_the_hand_is_mixed():
    def cover(hand):
        learner = seated(position(CLUBS_45, hand, moves="call"), "person", "person")
        assert "busy" not in learner.send("uncover").scene
        return json.dumps(learner.reloaded(Play()).scene)

    assert cover(MIXED) == cover(SPADES_40)


def test_undo_goes_back_past_it_to_a_real_choice():
    game = position(MIXED, CLUBS_45, layout="9D", stock="2H 4H 5H")
    learner = seated(game, "person", "hasty").send("move", "draw")
    before = learner.presenter.value
    assert learner.do(("move", "discard", "2H")).presenter.game.result
    assert learner.do(("undo",)).presenter.value == before


def test_an_only_move_is_made_and_cannot_be_undone():
    learner = seated(Game("wushiyi-fen", seed=1, starter=0), "person", "steady").wait()
    assert (len(learner.cards("hand")), "only move was to draw" in learner.said) == (6, True)
    assert "undo" not in learner.offered()


@pytest.mark.parametrize("face_up", [False, True])
def test_a_table_that_a_lesson_sets_at_that_choice_asks_it(face_up):
    def table():
        return Table(position(MIXED, CLUBS_45, to_move=1, moves="call"), face_up=face_up, id="asks")

    learner = Learner(table()).do(("move", "challenge"), ("undo",))
    assert learner.reloaded(table()).wait().presenter.game.to_move == 0


def test_a_variant_that_scores_otherwise_does_not_inherit_the_pass():
    class Bluffing(Chinese51):
        def round_points(self, finish):
            return [10 * (seat in finish.challengers) for seat in range(len(finish.values))]

    state = position(MIXED, CLUBS_45, to_move=1, moves="call").state
    assert Chinese51().moot_move(state)
    assert Bluffing().moot_move(state) is None
