import json
import re

import pytest

from cardlab import CardlabError
from cardlab.chance import Chance
from cardlab_widgets import Challenge, Compare, Deal, Exam, Goal, Knock, Position, Topic, Worksheet, YourRules
from tests.learner import Learner, right_answer, wrong_answers

NAMES = ["Ann", "<b>{Bo}", "小明"]
ANIMALS = re.compile(r"\b(Fox|Owl)\b")
TURN = {"layout": "KD 8D"}
EXERCISES = {
    "points": lambda **n: Challenge([48, 45, 48], [2], **n).predict_points("x", seat=2, values=False),
    "winner": lambda **n: Challenge([48, 45, 48], [1, 2], **n).choose_winner("x"),
    "outcome": lambda **n: Challenge([48, 45, 40], totals=[460, 470, 0], **n).choose_outcome("x"),
    "knock": lambda **n: Knock([41, 46, 0], game="wushiyi-fen", **n).predict_points("x"),
    "losers": lambda **n: Knock([25, 20, 20], game="thirty-one", **n).choose_losers("x"),
    "bus": lambda **n: Knock([25, 20, 22], game="thirty-one", lives=5, **n).predict_lives("x", 1),
    "lap": lambda **n: Position(0, game="thirty-one", to_move=1, **n).after("knock").choose_last_lap("x"),
    "next": lambda **n: Position("AD QD 7D 9S 4C", **TURN, **n).choose_next("x", "take 9S 4C"),
    "reach": lambda **n: Position("AD QD 7D 9S 4C", **TURN, **n).reach("x", Goal(points=40), turns=2),
    "seat": lambda **n: Deal(starter=1, **n).choose_seat("x", 5),
    "dealt": lambda **n: Deal(**n).pick_cards("x", 2),
    "yours": lambda **n: YourRules(Challenge([48, 45, 48], [2], **n)).choose_winner("x"),
    "compare": lambda **n: Compare(
        Challenge([41, 46, 0], [1], **n), Knock([41, 46, 0], game="wushiyi-fen", **n)
    ).predict_points("x", 1),
}


def everything_said(make):
    """Every scene on the way to each wrong answer, the hint, a vote and the right answer."""
    task, scenes = make().task, []
    for events in (*wrong_answers(task), [("hint",), ("solution",)], right_answer(task)):
        learner = Learner(make())
        for event in events:
            scenes.append(learner.send(*event).scene)
            while "busy" in learner.scene:
                scenes.append(learner.send("tick").scene)
    learner = Learner(make())
    learner.post({"name": "present", "value": True})
    return json.dumps([*scenes, learner.send("vote").scene], ensure_ascii=False)


@pytest.mark.parametrize("kind", EXERCISES)
def test_names_take_the_animals_place_everywhere_and_change_no_fingerprint(kind):
    make = EXERCISES[kind]
    said = everything_said(lambda: make(names=NAMES))
    assert not ANIMALS.search(said)
    assert all(name in said for name in NAMES)
    assert "&lt;b&gt;{Bo}" in make(names=NAMES)._repr_svg_() or kind in ("seat", "dealt")  # no hand is dealt yet
    assert make(names=NAMES).task.fingerprint() == make().task.fingerprint()


def test_a_finished_round_names_everyone_unless_the_first_is_you():
    named, mine = (EXERCISES["knock"](names=[first, "Bo", "Cy"]).scene() for first in ("Ann", "You"))
    assert (named["story"][0][:11], named["prompt"]) == ("Ann knocks.", "How many points does Ann score?")
    assert (mine["story"][0][:10], mine["prompt"]) == ("You knock.", "How many points do you score?")


def test_the_learner_who_plays_a_named_seat_is_told_which():
    seats = EXERCISES["next"](names=["Ann", "Owl"]).scene()["board"]["seats"]
    assert [seat["label"] for seat in seats] == ["Ann (you)", "Owl"]


def test_explorers_and_bets_keep_the_names():
    contest, chance = Learner(Challenge([48, 45, 48], [2], names=NAMES).explore("x")), Chance(1)
    for _ in range(20):
        assert not ANIMALS.search(json.dumps(contest.send(*contest.random_event(chance)).scene))
    assert contest.presenter.game.names == NAMES
    deal = Learner(Deal(2, names=["You", "Fox"]).explore("x")).send("players", 4)
    assert [seat["label"] for seat in deal.scene["board"]["seats"]] == ["You", "Fox", "Owl", "Hare"]
    bet = Learner(Position(40, layout="2C", names=NAMES).bet_hidden("x", "suit", 2)).do(("choose", 0), ("simulate", 1))
    assert "小明" in bet.scene["prompt"]
    assert not ANIMALS.search(json.dumps(bet.scene))


def test_names_reach_exams_and_paper():
    topic = Topic("Ties", lambda seed: Challenge([48, 45, 48], [1, 2], seed=seed, names=NAMES).choose_winner("x"))
    exam = Learner(Exam(topic)).send("choose", 1)
    assert "<b>{Bo}" in exam.said
    assert exam.reloaded(Exam(topic)).said == exam.said
    sheet, key = Worksheet(topic, questions=1).file("questions")["text"].split('<ol class="key">')
    assert all("&lt;b&gt;{Bo}" in page and not ANIMALS.search(page) for page in (sheet, key))


@pytest.mark.parametrize("names", [["Ann", "Bo"], "Ann", ["Ann", "Ann", "Bo"], ["Ann", "", "Bo"], ["Ann", "you", "Bo"]])
def test_bad_names_are_refused(names):
    for make in (lambda: Challenge([48, 45, 48], names=names), lambda: Deal(3, names=names)):
        with pytest.raises(CardlabError, match=r"name|called"):
            make()
