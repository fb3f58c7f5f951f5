import pytest

from cardlab import CardlabError, Game
from cardlab_widgets import Play, Showdown, Table
from tests.engine.positions import CLUBS_45, FULL_LAYOUT, MIXED, NEARLY_51, SPADES_40, position
from tests.learner import Learner


def test_chosen_cards_and_a_button_make_the_move_in_either_order():
    for cards in ("2C 7H", "7H 2C"):
        learner = Learner(Table(position(NEARLY_51, MIXED, layout=FULL_LAYOUT))).send("move", "swap", cards)
        assert learner.cards("layout") == ["9H", "8H", "2C", "6H", "5H"]
        assert learner.scene["log"][-1] == "You swap 2♣ for 7♥."


def test_an_illegal_move_can_be_tried_and_gets_the_engines_reason():
    learner = Learner(Table(position(NEARLY_51, MIXED, layout="9H 8H"))).send("move", "swap", "2C 9H")
    assert (learner.tone, learner.cards("layout")) == ("wrong", ["9H", "8H"])
    assert "swap only when the layout has five" in learner.said
    assert learner.send("move", "draw").tone is None


def test_bots_move_one_step_for_each_tick_and_the_person_cannot_move_for_them():
    table = Table(position(SPADES_40, CLUBS_45, to_move=1), bots="beginner")
    learner = Learner(table)
    assert learner.scene["busy"] >= 700
    assert "move" not in learner.offered()
    assert learner.send("tick").scene["prompt"] == "Fox has called. Do you challenge?"


def test_a_bot_settles_its_51_without_a_pause():
    learner = Learner(Table(position(MIXED, NEARLY_51, layout="10H", to_move=1))).send("tick")
    assert learner.presenter.game.totals == [0, 102]


def test_undo_returns_to_the_persons_last_decision():
    learner = Learner(Table(Game("chinese-51", 3, seed=4, starter=1))).wait()
    assert "undo" not in learner.offered()
    drawn = learner.do(("move", "draw")).presenter.value
    learner.do(("move", "discard", learner.cards("hand")[:1]), ("undo",))
    assert learner.presenter.value == drawn


def test_without_bots_the_person_plays_every_seat():
    learner = Learner(Table(position(MIXED, NEARLY_51, layout="10H", to_move=1), bots=None))
    learner.send("move", "take", "2C")
    assert [seat["turn"] for seat in learner.scene["board"]["seats"]] == [False, True]
    assert learner.send("move", "declare").presenter.game.totals == [0, 102]


def test_sitting_elsewhere():
    learner = Learner(Table(position(MIXED, CLUBS_45, SPADES_40, to_move=1), seat=1))
    assert [seat["label"] for seat in learner.scene["board"]["seats"]] == ["You", "Owl", "Fox"]
    assert learner.cards("hand") == CLUBS_45.split()


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: Table("chinese-51"),
        lambda: Table(Game("chinese-51"), seat=2),
        lambda: Play(players=6),
        lambda: Play(people=4),
        lambda: Play(bots=None),
        lambda: Play(bots="genius"),
        lambda: Play(lives=3),
    ],
)
def test_bad_arguments(attempt):
    with pytest.raises(CardlabError):
        attempt()


def test_showdown_hides_the_hands_then_tells_what_the_other_answer_would_have_scored():
    for seed in range(15):
        challenging, passing = (Learner(Showdown(), seed=seed) for _ in range(2))
        assert set(challenging.cards("seat-3")) == {None}
        challenging.do(("move", "challenge"))
        passing.do(("move", "pass"))
        assert challenging.said == f"If you had passed, you would have scored {passing.presenter.game.totals[0]}."
        assert passing.said == f"If you had challenged, you would have scored {challenging.presenter.game.totals[0]}."
        assert passing.do(("again",), ("move", "call")).presenter.game.result


def test_playing_every_seat_a_51_made_with_the_last_card_can_be_declared():
    learner = Learner(Table(position(MIXED, NEARLY_51, stock="10H", to_move=1), bots=None))
    learner.do(("move", "draw"), ("move", "discard", "2C"))
    assert learner.scene["steps"] == []
    assert learner.send("move", "declare").presenter.game.totals == [0, 102]
