from copy import deepcopy

import pytest

from cardlab.course import bundled_lessons, read_pages
from cardlab_widgets.exercises.tasks.exercise import Exercise
from tests.learner import Learner, right_answer, wrong_answers
from tests.notebooks import widgets_of

EXERCISES = {
    f"{page.slug}/{value.id}": value
    for page in read_pages(bundled_lessons())
    if "static" in page.hosts
    for value in widgets_of(page.file)
    if isinstance(value, Exercise) and value.task.form != "bet"  # test_bets.py has those
}
every_exercise = pytest.mark.parametrize("name", EXERCISES)


def fresh(name):
    return deepcopy(EXERCISES[name])


@pytest.mark.parametrize(("section", "least"), [("Chinese 51", 49), ("Wushiyi Fen", 20), ("Thirty-One", 20)])
def test_each_game_has_many_of_all_five_kinds_without_counting_the_short_route(section, least):
    slugs = [page.slug for page in read_pages(bundled_lessons()) if page.section == section and page.role == "lesson"]
    main = [exercise for name, exercise in EXERCISES.items() if name.partition("/")[0] in slugs]
    assert len(main) >= least
    assert {e.scene()["label"] for e in main} == {"Make the move", "Plan ahead", "Pick the cards", "Predict", "Choose"}


@every_exercise
def test_it_can_be_solved_and_stays_solved_after_a_reload(name):
    learner = Learner(fresh(name)).do(*right_answer(EXERCISES[name].task))
    assert (learner.tone, learner.scene["done"], learner.presenter.value) == ("right", True, True)
    again = learner.reloaded(fresh(name))
    assert (again.tone, again.scene["board"]) == ("right", learner.scene["board"])


@every_exercise
def test_a_wrong_answer_gets_a_reason_and_another_try(name):
    task = EXERCISES[name].task
    for events in wrong_answers(task):
        learner = Learner(fresh(name)).do(*events)
        assert (learner.tone, learner.scene["done"]) == ("wrong", False)
        assert len(learner.said.split()) >= 4
        if "retry" in learner.offered():
            learner.send("retry")
        learner.do(*(event for event in events if event[0] == "tick-box"))  # untick them
        assert learner.do(*right_answer(task)).scene["done"]


@every_exercise
def test_hint_and_solution_come_on_request_and_earn_nothing(name):
    learner = Learner(fresh(name)).do(("hint",))
    assert learner.said == str(EXERCISES[name].task.hint)
    learner.do(("solution",))
    assert learner.presenter.task.finished
    assert not learner.scene["done"]
    assert learner.do(("retry",), *right_answer(EXERCISES[name].task)).scene["done"]


@pytest.mark.parametrize(
    ("name", "answer"),
    {
        "dealing/second-card": "Fox",
        "dealing/seventh-card": "You",
        "dealing/last-card": "Hare",
        "dealing/stock": "31",
        "dealing/next-starter": "You",
        "layout/four-then": "5",
        "layout/five-then": "1",
        "layout/put-down-first": "Put down 7♥ 2♦ and take the layout",
        "layout/allowed-at-three": "“Draw” and “Take”",
        "layout/allowed-at-five": "“Draw” and “Swap”",
        "scoring/pictures": "40",
        "scoring/nearly": "0",
        "scoring/just-made": "It is Fox’s turn",
        "scoring/called-later": "102",
        "challenges/winner": "87",
        "challenges/best-passed": "You",
        "challenges/tie-with-caller": "96",
        "challenges/tie-of-challengers": "Hare",
        "challenges/house-tie": "96",
        "challenges/ambush": "97",
        "whole-game/too-late": "51",
        "whole-game/not-yet": "Everyone plays on",
        "whole-game/both-over": "Fox wins",
        "whole-game/who-plays-off": "“You” and “Fox”",
        "wushiyi-turns/stock": "24",
        "wushiyi-turns/allowed": "“Draw”, “Take” and “Swap”",
        "wushiyi-jokers/ace-taken": "30",
        "wushiyi-jokers/mixed": "0",
        "wushiyi-knock/wait": "It is Fox’s turn",
        "wushiyi-knock/beaten": "−41",
        "wushiyi-knock/second-best": "44",
        "wushiyi-knock/fewer-jokers": "Fox",
        "wushiyi-knock/dead-heat": "90",
        "wushiyi-knock/first-in-turn": "Owl",
        "wushiyi-game/overreach": "Fox wins",
        "wushiyi-game/short-beats": "70",
        "thirty-one-counting/short-but-high": "10",
        "thirty-one-knock/who-plays": "“You”, “Fox” and “Hare”",
        "thirty-one-knock/tie": "“You” and “Owl”",
        "thirty-one-knock/too-late": "“You” and “Owl”",
        "thirty-one-lives/all-out": "Nobody",
        "thirty-one-lives/move-up": "At the front",
        "thirty-one-lives/half": "30½",
        "thirty-one-lives/risk": "2",
        "family/behind": "−44",
        "family/tie": "0",
    }.items(),
)
def test_exercises_come_out_as_the_prose_around_them_assumes(name, answer):
    assert Learner(fresh(name)).do(("solution",)).said == f"The answer: {answer}."


def test_with_the_stock_empty_the_opponent_punishes_a_knock():
    assert Learner(fresh("thirty-one-turns/pass")).do(("move", "knock")).tone == "wrong"
