"""What a task says that it teaches, and what its first answer leaves in the learner's profile."""

import pytest

from cardlab.course import read_index
from cardlab_widgets import Challenge, Drill, Exam, Goal, Hand, Position
from cardlab_widgets.exercises.learning.answers import FirstAnswers
from cardlab_widgets.exercises.learning.clues import skill_title
from tests.learner import Learner, right_answer, wrong_answers
from tests.notebooks import widgets_of


def grades(learner):
    skills = FirstAnswers.from_text(learner.profile.get("answers", "")) or FirstAnswers()
    return {skill: [grade for _, grade in answers] for skill, answers in skills.skills.items()}


def mixed():
    return Hand("AD KD QD JD 10H").predict_value("nearly")


@pytest.mark.parametrize(
    ("values", "challengers", "rules", "skill"),
    [
        ([46, 41, 35], [1], {}, "winner_takes_all"),
        ([46, 41, 35], [1], {"challenger_wins_ties": True}, "winner_takes_all"),
        ([46, 46, 35], [1], {}, "tie_with_caller"),
        ([46, 46, 35], [1], {"challenger_wins_ties": True}, "challenger_wins_ties"),
        ([46, 41, 35], [], {}, "own_hand"),
    ],
)
def test_the_cards_decide_what_an_exercise_teaches(values, challengers, rules, skill):
    exercise = Challenge(values, challengers, **rules).predict_points("points")
    assert exercise.scene()["teaches"] == str(skill_title(skill))


def test_every_exercise_of_the_course_says_what_it_teaches():
    pages = [page for page in read_index() if page.exercises and page.section != "Playing well"]
    exercises = [widget for page in pages for widget in widgets_of(page.file) if widget.kind == "exercise"]
    exercises = [exercise for exercise in exercises if exercise.task.form != "bet"]
    assert len(exercises) > 100
    assert [exercise.id for exercise in exercises if not exercise.task.skill] == []


@pytest.mark.parametrize(
    ("events", "grade"),
    [
        ([("answer", "0"), ("retry",), ("answer", "7")], "right"),
        ([("hint",), ("answer", "0")], "helped"),
        ([("answer", "seven"), ("answer", "0")], "right"),
        ([("answer", "51"), ("answer", "0"), ("retry",), ("answer", "0")], "wrong"),
        ([("solution",), ("retry",), ("answer", "0")], "wrong"),
    ],
)
def test_only_the_first_try_counts_even_after_a_reload(events, grade):
    learner = Learner(mixed())
    for event in events:
        learner = learner.do(event).reloaded(mixed())
    assert grades(learner) == {"mixed_hand": [grade]}
    assert learner.scene.get("missed", False) is (grade == "wrong")


def test_a_wrong_answer_is_put_down_to_the_rule_that_it_broke():
    exercise = Position("AH 9H 7C 6S 2D", layout="KH 5C").choose_allowed("some", "take 2D", "take 2D 6S", "draw")
    assert grades(Learner(exercise).do(("tick-box", 1), ("check",))) == {"always_draw": ["wrong"]}


def test_following_the_pointer_counts_as_help():
    exercise = Position("AD QD 7D 9S 4C", layout="KD 8D").make_move("take", Goal(flush=True), guide=True)
    assert grades(Learner(exercise).do(*right_answer(exercise.task))) == {"take_to_flush": ["helped"]}


def test_what_a_class_answers_is_not_the_teachers():
    learner = Learner(mixed())
    learner.post({"name": "present", "value": True})
    assert grades(learner.send("answer", "51")) == {}


@pytest.mark.parametrize("series", [Drill, Exam])
def test_a_drill_or_an_exam_names_what_was_missed(series):
    learner = Learner(series("challenges"))
    first = learner.presenter.task.skill
    learner.do(*right_answer(learner.presenter.task), ("next",))
    assert ("missed" in learner.scene, grades(learner)) == (False, {first: ["right"]})
    second = learner.presenter.task.skill
    learner = learner.do(*wrong_answers(learner.presenter.task)[-1]).reloaded(series("challenges"))
    assert (learner.scene["missed"], learner.scene["teaches"]) == (True, str(skill_title(second)))
    assert grades(learner)[second] == ["wrong"]
