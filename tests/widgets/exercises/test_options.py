"""A question offers only the wrong answers that a learner could really believe."""

import pytest

from cardlab_widgets import Challenge, Deal, Hand, Knock, Position
from tests.learner import Learner

FEN, T31 = {"game": "wushiyi-fen"}, {"game": "thirty-one"}
CALL, DECLARE, FOX, ENDS = "I may call right now", "I may declare 51", "It is Fox’s turn", "The round ends"


def labels(exercise):
    return [button["label"] for button in Learner(exercise).scene["actions"] if button.get("role") == "answer"]


@pytest.mark.parametrize(
    ("exercise", "offered"),
    [
        (lambda: Challenge([42, 39, 50, 30], [1]).choose_winner("x"), ["You", "Fox", "Owl"]),
        (lambda: Challenge([44, 44, 0], [1]).choose_winner("x"), ["You", "Fox", "They share it"]),
        (lambda: Knock([44, 38, 0], **FEN).choose_winner("x"), ["You", "Fox"]),
        (lambda: Challenge([44, 38, 41], totals=[452, 430, 395]).choose_outcome("x"), ["You win", "Everyone plays on"]),
        (
            lambda: Challenge([40, 47, 36], totals=[465, 462, 410]).choose_outcome("x"),
            ["You win", "Fox wins", "There is a play-off", "Everyone plays on"],
        ),
        (lambda: Knock([24, 19], **T31).choose_losers("x"), ["You", "Fox"]),
        (lambda: Knock([22, 22], **T31).choose_losers("x"), ["You", "Fox", "Nobody"]),
        (lambda: Position("9C 7C 5C 2C 3D", layout="KC").choose_next("x", "take 3D"), [CALL, FOX]),
        (lambda: Position("AC QC JC 9C 3D", layout="KC").choose_next("x", "take 3D"), [CALL, DECLARE, FOX, ENDS]),
        (lambda: Position("AC QC JC 10C 3D", layout="KS").choose_next("x", "take 3D"), [CALL, DECLARE, FOX, ENDS]),
        (lambda: Position(0, **FEN).choose_allowed("x"), ["Draw", "Knock", "Discard"]),
        (lambda: Deal(5).choose_starter("x"), ["You", "Fox", "Crane"]),
    ],
)
def test_a_question_has_no_filler(exercise, offered):
    assert labels(exercise()) == offered


def test_only_places_near_a_players_own_are_offered_on_the_bus():
    assert len(labels(Knock([15, 27, 24], knocker=1, lives=5, totals=[3, 4, 5], **T31).predict_lives("x"))) == 3


def test_a_wrong_seat_is_put_down_to_the_slip_that_leads_there():
    reasons = {str(choice.label): str(choice.fault) for choice in Deal(5).tasks.seat(2).choices if choice.fault}
    assert list(reasons) == ["You", "Owl", "Crane"]
    assert ["early" in reasons["You"], "too far" in reasons["Owl"], "wrong way" in reasons["Crane"]] == [True] * 3


def test_a_vote_offers_only_named_mistakes():
    number = Challenge([46, 41, 35], [1]).tasks.points(0)
    assert {float(label) for label, right in number.ballot() if not right} <= set(number.mistakes)
    cards = Hand("AH KH 9H 7H 4H 2H QS 3C").tasks.pick()
    assert sorted(str(label) for label, right in cards.ballot() if not right) == ["A♥ K♥ 9♥ 7♥ 2♥", "Q♠ A♥ K♥ 9♥ 7♥"]


@pytest.mark.parametrize(("attempt", "misses", "tone"), [([3], 0, "right"), ([0], 1, "wrong"), ([2], 1, None)])
def test_a_save_numbers_the_options_as_the_release_did_when_it_offered_them_all(attempt, misses, tone):
    """Owl and "They share it" are no longer offered."""
    state = {"task": 309799088, "attempt": attempt, "shown": False, "misses": misses, "helped": False}
    exercise = Challenge([42, 39, 30, 45], [1, 3]).choose_winner("x")
    learner = Learner(exercise, saved={"version": 1, "kind": "exercise", "state": state})
    assert (learner.tone, learner.reply["set_aside"], learner.scene.get("missed", False)) == (tone, False, bool(misses))
    assert [button["label"] for button in learner.scene["actions"]] == ["You", "Fox", "Hare"]
