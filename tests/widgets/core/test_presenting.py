import pytest

from cardlab_widgets import Challenge, Deal, Drill, Goal, Hand, Pack, Position
from cardlab_widgets.exercises.drills.series import make_task
from cardlab_widgets.exercises.drills.skills import SKILLS
from tests.learner import Learner, right_answer


def presenting(widget):
    return Learner(widget).send("present", True)


def test_any_hand_can_be_hidden_or_shown_and_only_while_presenting():
    learner = presenting(Position(44, "2S 3S 4S 5H 6H", layout="7H").make_move("x", Goal(play="call")))
    learner.do(("face-up-seat-1", True), ("face-up-hand", False))
    assert (learner.cards("hand"), learner.cards("seat-1")) == ([None] * 5, ["4S", "3S", "2S", "6H", "5H"])
    assert "note" not in learner.scene["board"]["seats"][0]
    assert "44" not in str(learner.scene["actions"])
    learner.send("present", False)
    assert (None in learner.cards("hand"), learner.cards("seat-1")) == (False, [None] * 5)
    with pytest.raises(AssertionError, match="not on offer"):
        learner.send("face-up-seat-1", True)


def test_in_mid_deal_a_hand_shows_only_what_it_has_been_dealt():
    learner = presenting(Deal(2).explore()).do(("step", 4), ("face-up-seat-1", True))
    assert sorted(learner.cards("seat-1")) == sorted(learner.presenter.game.hands[1][:2])


def test_the_answer_is_held_back_during_a_vote_and_then_stands_beside_it():
    learner = presenting(Challenge([48, 45, 48], [2]).predict_points("x")).send("vote")
    assert [tally["label"] for tally in learner.scene["vote"]] == ["0", "48", "96", "141"]
    learner.do(("vote-1", 12), ("vote-2", 17))
    assert not {"number", "steps"} & learner.scene.keys()
    assert not (any("right" in tally for tally in learner.scene["vote"]))
    tallies = learner.do(("solution",)).scene["vote"]
    assert [(tally["count"], tally["right"]) for tally in tallies] == [(0, False), (12, False), (17, True), (0, False)]


def test_a_vote_on_a_move_takes_the_pointer_away():
    learner = presenting(Position("AD QD 7D 9S 4C", layout="KD 8D").make_move("x", Goal(flush=True), guide=True))
    assert "point" not in str(learner.send("vote").scene["board"])
    assert [tally["label"] for tally in learner.do(("solution",)).scene["vote"] if tally["right"]] == ["Take"]


def test_an_exercise_that_the_teacher_has_solved_is_presented_unsolved():
    learner = Learner(Hand("AS KS QS JS 2S").predict_value("x")).send("answer", "43").send("present", True)
    assert ("number" in learner.scene, learner.scene["done"]) == (True, True)


def test_a_drills_next_task_starts_without_the_last_vote():
    assert "vote" not in presenting(Drill("scoring")).do(("vote",), ("solution",), ("next",)).scene


@pytest.mark.parametrize("rule", SKILLS)
def test_every_kind_of_task_has_a_ballot_with_a_right_answer_among_others(rule):
    for seed in range(4):
        ballot = make_task(seed, 0, rule).ballot()
        assert len({label for label, _ in ballot}) == len(ballot) > 1
        assert any(right for _, right in ballot)


def counts(learner):
    return [tally["count"] for tally in learner.scene.get("vote", [])]


def reloaded_while_presenting(learner, widget):
    again = learner.reloaded(widget)
    again.take(again.presenter.handle({"name": "present", "value": True, "resuming": True}))
    return again


@pytest.mark.parametrize(
    ("make", "before"),
    [
        (lambda: Challenge([48, 45, 48], [2]).predict_points("x"), []),
        (lambda: Position("AD QD 7D 9S 4C", layout="KD 8D").make_move("x", Goal(flush=True)), []),
        (lambda: Pack().bet_longest("x"), []),
        (lambda: Drill("scoring"), [("solution",), ("next",)]),
    ],
)
def test_a_counted_vote_survives_a_reload_and_leaving_present(make, before):
    learner = presenting(make()).do(*before, ("vote",), ("vote-0", 12), ("vote-1", 7), ("solution",))
    counted = learner.scene["vote"]
    assert reloaded_while_presenting(learner, make()).scene["vote"] == counted
    assert "vote" not in learner.send("present", False).scene
    for again in (learner.reloaded(make()), learner):
        assert counts(again.send("present", True))[:2] == [12, 7]
        assert "right" not in again.scene["vote"][0]
    learner.do(("no-vote",), ("present", False))
    assert ("presented" in learner.saved, counts(learner.send("present", True))) == (False, [])


def test_what_the_class_did_stays_if_the_teacher_had_not_begun():
    learner = presenting(Hand("AS KS QS JS 2S").predict_value("x")).send("answer", "43")
    learner = reloaded_while_presenting(learner, Hand("AS KS QS JS 2S").predict_value("x")).send("present", False)
    assert (learner.tone, learner.saved["state"]["attempt"], "untouched" in learner.saved) == ("right", 43, False)


def test_a_hidden_hand_stays_hidden_after_a_reload():
    learner = presenting(Hand("AS KS QS JS 2S").predict_value("x")).send("face-up-hand", False)
    assert reloaded_while_presenting(learner, Hand("AS KS QS JS 2S").predict_value("x")).cards("hand") == [None] * 5


@pytest.mark.parametrize("junk", ["x", {"vote": 1}, {"vote": [["gone", 3]], "face_up": {}, "state": {}}])
def test_a_damaged_vote_costs_nothing_else(junk):
    learner = Learner(Drill("scoring")).do(("solution",), ("next",))
    own, learner.saved["presented"] = learner.saved["state"], junk
    again = reloaded_while_presenting(learner, Drill("scoring"))
    assert (counts(again), again.send("hint").saved["state"]) == ([], own)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Drill("scoring"),
        lambda: Pack().bet_longest("x"),
        lambda: Hand("AS KS QS JS 2S").predict_value("x"),
        lambda: Position("AD QD 7D 9S 4C", layout="KD 8D").make_move("x", Goal(flush=True)),
    ],
)
def test_presenting_leaves_the_teachers_own_work_as_it_was(make):
    learner = Learner(make())
    learner.do(*right_answer(learner.presenter.task))
    own, state = learner.scene, learner.saved["state"]
    assert learner.do(("present", True), ("solution",)).saved["state"] == state
    assert learner.send("present", False).scene | {"rev": 0} == own | {"rev": 0}
