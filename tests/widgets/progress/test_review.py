"""The review: what it asks, when it asks again, and what a wrong clock or a long absence does to it."""

import json
from datetime import UTC, datetime, timedelta, timezone

import pytest

from cardlab.course import read_index
from cardlab_widgets import DailyReview, Hand
from cardlab_widgets.core.profile import PROFILE, merge_part
from cardlab_widgets.drawing.rule_sets import ChosenRules
from cardlab_widgets.exercises.drills.series import make_task
from cardlab_widgets.exercises.drills.skills import REVIEW_ONLY, is_known
from cardlab_widgets.exercises.drills.topics import rule_skills
from cardlab_widgets.exercises.learning.answers import FirstAnswers
from cardlab_widgets.exercises.learning.clues import skill_title
from cardlab_widgets.exercises.tasks.exercise import Exercise
from cardlab_widgets.progress.merging import Merge
from tests.learner import NOON, Learner, right_answer, wrong_answers

EVERY_RULE = [skill.name for skill in rule_skills()]


def later(days):
    return NOON + timedelta(days=days)


def answered(now=NOON, **grades):
    answers = FirstAnswers()
    for skill, grade in grades.items():
        answers.add(skill, grade, now)
    return {"answers": answers.to_text()}


def visit(profile, now=NOON, **hello):
    return Learner(DailyReview(), profile=profile, now=now, **hello)


def levels(learner):
    """Each rule that the map shows as met."""
    shown = {(rule["title"], link["slug"]): rule for link in learner.scene["links"] for rule in link.get("rules", ())}
    found = {skill.name: shown.get((str(skill_title(skill.name)), skill.lesson)) for skill in rule_skills()}
    return {name: rule["level"] for name, rule in found.items() if rule and rule["level"] != "new"}


def is_due(learner):
    return "to practise" in learner.scene["prompt"]


def sit(learner, missing=()):
    """Do a whole review, and give the skills that it asked about."""
    asked = []
    learner.send("start")
    while task := learner.presenter.task:
        learner.do(*([("solution",)] if task.skill in missing else right_answer(task)), ("next",))
        asked.append(task.skill)
    return asked


def test_a_newcomer_is_sent_to_the_route():
    learner = visit({})
    assert (learner.offered(), [link["slug"] for link in learner.scene["links"]]) == ([], ["quick-start"])
    assert learner.profile == {}


def test_a_miss_in_a_lesson_is_reviewed_on_other_cards():
    lesson = Learner(Hand("AD KD QD JD 10H").predict_value("nearly")).send("answer", "51")
    assert levels(visit(lesson.profile)) == {"mixed_hand": "missed"}
    hands = [visit(lesson.profile, seed=seed).send("start").cards("hand") for seed in (1, 2)]
    assert len({*map(tuple, hands), tuple(lesson.cards("hand"))}) == 3


def test_a_rule_that_is_remembered_comes_back_less_and_less_often():
    profile, days = answered(sweep="right"), []
    for day in range(80):
        if is_due(learner := visit(profile, later(day))):
            days += [day] * len(sit(learner))
    assert days == [2, 13, 59]
    assert levels(learner) == {"sweep": "strong"}


def test_a_miss_returns_once_in_the_sitting_and_then_tomorrow():
    learner = visit(answered(sweep="wrong", race="wrong"))
    asked = sit(learner, missing=["sweep"])
    assert (sorted(asked[:2]), asked[2:]) == (["race", "sweep"], ["sweep"])
    assert ("1 of 2" in learner.said, "tomorrow" in learner.said, is_due(learner)) == (True, True, False)
    assert (learner.scene["links"][0]["slug"], learner.scene["links"][0]["anchor"]) == ("layout", "sweep")
    assert "sweep" in sit(visit(learner.profile, later(1)))


def test_days_are_the_learners_own():
    evening = datetime(2027, 3, 1, 23, 50, tzinfo=timezone(timedelta(hours=8)))
    sit(learner := visit(answered(evening, sweep="wrong"), evening), missing=["sweep"])
    assert [is_due(visit(learner.profile, evening + timedelta(minutes=m))) for m in (5, 15)] == [False, True]


def test_years_away_leave_one_short_review_with_the_misses_first():
    profile = answered(**dict.fromkeys(EVERY_RULE, "right") | {"race": "wrong"})
    learner = visit(profile, later(2000))
    assert learner.scene["prompt"].startswith("5 rules")
    first = sit(learner)
    assert (len(first), "race" in first, is_due(visit(profile, later(2000)))) == (5, True, False)
    assert set(first).isdisjoint(sit(learner))  # practising anyway


@pytest.mark.parametrize("year", [1970, 2001, 2026, 2099, 8999])
def test_a_wrong_clock_breaks_nothing_and_leaves_nothing_stuck(year):
    profile, wrong = answered(sweep="right", race="wrong"), datetime(year, 1, 1, tzinfo=UTC)
    assert "race" in sit(visit(profile, wrong))
    assert set(sit(learner := visit(profile, later(30)))) == {"sweep", "race"}
    assert set(levels(learner).values()) <= {"known", "strong"}
    assert [is_due(visit(profile, later(day))) for day in (30, 400)] == [False, True]


def test_a_reload_keeps_the_question_and_counts_no_answer_twice():
    learner = visit(answered(later(-9), mixed_hand="right", card_values="right")).send("start").send("answer", "999")
    before, again = dict(learner.profile), learner.reloaded(DailyReview())
    assert (again.cards("hand"), again.said) == (learner.cards("hand"), learner.said)
    assert again.do(*right_answer(again.presenter.task)).profile == before


def test_yesterdays_unfinished_sitting_is_not_waiting():
    learner = visit(answered(sweep="wrong", race="wrong")).send("start")
    learner.now = later(1)
    assert learner.reloaded(DailyReview()).scene["prompt"].startswith("2 rules")


def test_what_the_release_saved_is_where_the_review_begins():
    def save(kind, **state):
        return json.dumps({"version": 1, "kind": kind, "state": state})

    stored = {
        "cardlab:saved:cardlab/scoring/nearly": save("exercise", misses=2, shown=False),
        "cardlab:saved:cardlab/whole-game/exam@7": save(
            "exam", paper=["race", "passing", "playoff"], marks=[True, False]
        ),
        "cardlab:saved:cardlab/dealing/stock": save("exercise", misses=0, shown=False),
        "cardlab:saved:cardlab/layout/drill": save("drill", task=7),
        "cardlab:saved:cardlab/layout/draw": "{",
        "cardlab:saved:cardlab/layout/swap": None,
    }
    learner = visit({}, progress=["cardlab/layout/sweep", "cardlab/layout/gone"], stored=stored)
    assert levels(learner) == {"sweep": "fading", "race": "fading", "mixed_hand": "missed", "passing": "missed"}
    sit(learner)
    assert set(levels(learner).values()) == {"known"}


def test_two_devices_answers_are_added_together_once():
    here, there = answered(sweep="wrong", race="right"), answered(later(3), sweep="right", passing="wrong")
    merged = merge_part("answers", here["answers"], there["answers"])[PROFILE + "answers"]
    assert levels(visit({"answers": merged}, later(3))) == {"sweep": "known", "race": "fading", "passing": "missed"}
    assert merge_part("answers", merged, there["answers"]) == merge_part("answers", merged, here["answers"]) == {}


def test_two_sittings_leave_no_spare_copy():
    name = "cardlab:saved:cardlab/review/review"
    here, there = (json.dumps(visit(answered(sweep="wrong"), seed=seed).send("start").saved) for seed in (1, 2))
    assert Merge({name: here}, set(), {name: there}).changes == {}


@pytest.mark.parametrize(
    "stored", ["{", '{"version":2,"state":{}}', '{"version":1,"state":{"skills":{"x":[],"race":[]}}}']
)
def test_answers_that_cannot_be_used_are_no_answers(stored):
    assert visit({"answers": stored}).offered() == []


def test_it_never_asks_for_the_opposite_of_the_learners_own_rules():
    profile = answered(tie_with_caller="wrong", layout_of_five="wrong", take_five="wrong")
    profile["rule-sets"] = ChosenRules({"chinese-51": "fujian"}).to_text()
    assert sit(visit(profile)) == ["take_five"]


def test_it_can_ask_about_all_that_the_lessons_teach():
    taught = {skill for page in read_index() for skill in page.skills.values()}
    assert len(taught) > 60
    assert [skill for skill in taught if not is_known(skill)] == []


@pytest.mark.parametrize("skill", REVIEW_ONLY)
def test_a_question_made_for_the_review_has_a_right_answer_and_a_reason_for_a_wrong_one(skill):
    for seed in range(3):
        learner = Learner(Exercise("x", task := make_task(seed, 0, skill)))
        assert learner.do(*wrong_answers(task)[0]).tone == "wrong"
        assert Learner(Exercise("x", task := make_task(seed, 0, skill))).do(*right_answer(task)).tone == "right"
