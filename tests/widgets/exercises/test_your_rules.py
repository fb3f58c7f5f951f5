from copy import deepcopy

import pytest

from cardlab import CardlabError
from cardlab.chance import Chance
from cardlab_widgets import Allowed, Challenge, Goal, Hand, Position, WhoseRules, YourRules
from cardlab_widgets.core.profile import PROFILE, merge_part
from cardlab_widgets.drawing.rule_sets import ChosenRules
from cardlab_widgets.exercises.tasks.exercise import Exercise
from tests.learner import Learner, right_answer
from tests.notebooks import widgets_of

ROUTE = {widget.id: widget for widget in widgets_of("10-quick-start.ipynb") if isinstance(widget, Exercise)}


def chose(name):
    return {ChosenRules.name: ChosenRules({"chinese-51": name}).to_text()}


def on_route(id, name="standard"):
    return Learner(deepcopy(ROUTE[id]), profile=chose(name))


def solve(learner):
    return learner.do(*right_answer(learner.presenter.task))


def story(learner):
    return " ".join(learner.scene.get("story", ()))


def test_a_choice_reaches_a_table_that_is_already_on_the_page():
    browser = {}
    chooser, tie = Learner(WhoseRules(), profile=browser), Learner(deepcopy(ROUTE["tie"]), profile=browser)
    assert (chooser.presenter.value, chooser.scene["done"], browser) == ("standard", False, {})
    assert "the caller wins" in tie.scene["prompt"]
    chooser.send("rule-set", "fujian")
    assert tie.scene["follows_profile"]
    assert "the challenger wins" in tie.greet().scene["prompt"]
    tie.send("rule-set", "standard")
    assert [button["pressed"] for button in chooser.greet().scene["actions"]] == [True, False]


@pytest.mark.parametrize(("name", "winner"), [("standard", "You"), ("fujian", "Fox")])
def test_a_tie_is_judged_by_the_chosen_set(name, winner):
    assert winner in on_route("tie", name).do(("solution",)).said


@pytest.mark.parametrize(
    ("name", "rule", "tone"), [("standard", "may not take", "wrong"), ("fujian", "may take", "right")]
)
def test_a_full_layout_is_taught_and_judged_by_the_chosen_set(name, rule, tone):
    learner = on_route("full", name)
    assert rule in learner.scene["prompt"]
    assert learner.do(("move", "take", "AH QH 9H 6H 2D")).tone == tone
    assert on_route("full", name).do(("move", "draw"), ("move", "discard", "2D")).tone == "right"


@pytest.mark.parametrize(
    ("name", "answer"), [("standard", "“Draw” and “Swap”"), ("fujian", "“Draw”, “Take” and “Swap”")]
)
def test_the_moves_that_are_allowed_follow_the_chosen_set(name, answer):
    question = YourRules(Position("AH 9H 7C 6S 2D", layout="KH 5C 8D JS 3H")).choose_allowed("allowed")
    assert answer in Learner(question, profile=chose(name)).do(("solution",)).said


def test_a_lesson_with_its_own_rules_says_so_where_the_chosen_set_differs():
    def told(name, values):
        return story(Learner(Challenge(values, challengers=[1]).choose_winner("w"), profile=chose(name)))

    assert "the challenger wins" in told("fujian", [45, 45])
    assert "does not use" not in told("standard", [45, 45]) + told("fujian", [45, 44]) + story(
        on_route("tie", "fujian")
    )


@pytest.mark.parametrize("id", ROUTE)
def test_every_step_names_the_set_and_keeps_its_answer_through_a_change_and_back(id):
    learner = on_route(id, "fujian")
    learner = learner.do(("move", "take", "AH QH 9H 6H 2D")) if id == "full" else solve(learner)
    assert (learner.tone, learner.scene["rule_sets"]["title"]) == ("right", "Fujian rules")
    assert "House rule" not in story(learner)
    solved = learner.said, learner.scene["board"]["seats" if id != "count" else "rows"]
    learner = learner.send("rule-set", "standard").reloaded(deepcopy(ROUTE[id]))
    assert (learner.scene["done"], learner.scene["rule_sets"]["title"]) == (True, "Standard rules")
    if id in ("tie", "full"):  # the old answer is wrong here, so it is neither praised nor blamed
        assert (learner.tone, "under Fujian rules still counts" in story(learner)) == (None, True)
        assert "changed" not in story(learner)
        solve(learner)
    assert learner.tone == "right"
    learner.send("rule-set", "fujian").wait()
    assert (learner.said, learner.scene["board"]["seats" if id != "count" else "rows"]) == solved


def test_a_move_that_the_other_set_forbids_waits_for_its_own():
    five = "AC JC 9C 5C 4H"
    assert on_route("swap").send("move", "take", five).cards("layout") == ["2D", "KC", "8S", "6H", "3S"]
    learner = on_route("swap", "fujian").send("move", "take", five)
    assert (learner.send("rule-set", "standard").tone, sorted(learner.cards("hand"))) == (None, sorted(five.split()))
    assert sorted(learner.send("rule-set", "fujian").cards("layout")) == sorted(five.split())


def test_a_save_from_before_there_were_sets_opens_for_someone_who_chose_fujian():
    before = solve(Learner(Position("AC JC 9C 5C 4H", layout="2D KC 8S 6H 3S").make_move("swap", Goal(flush=True))))
    before.profile |= chose("fujian")
    after = before.reloaded(deepcopy(ROUTE["swap"]))
    assert (after.reply["set_aside"], after.tone, after.scene["rule_sets"]["title"]) == (False, "right", "Fujian rules")


def test_a_set_chosen_in_present_is_followed_after_it():
    learner = solve(on_route("tie"))
    learner.post({"name": "present", "value": True})
    learner.send("rule-set", "fujian").post({"name": "present", "value": False})
    assert learner.scene["rule_sets"]["title"] == "Fujian rules"
    assert learner.send("rule-set", "standard").tone == "right"


@pytest.mark.parametrize("id", ["swap", "full", "tie"])
def test_random_clicking_among_the_sets_always_reloads(id):
    learner, chance = on_route(id), Chance(id)
    for _ in range(60):
        again = learner.send(*learner.random_event(chance)).reloaded(deepcopy(ROUTE[id]))
        assert (again.reply["set_aside"], again.scene["done"]) == (False, learner.scene["done"])
        assert again.presenter.task.status == learner.presenter.task.status


@pytest.mark.parametrize("stored", ["[", '{"version":2,"state":{}}', chose("atlantis")[ChosenRules.name]])
def test_a_choice_that_cannot_be_used_means_the_standard_rules(stored):
    learner = Learner(deepcopy(ROUTE["tie"]), profile={ChosenRules.name: stored})
    assert learner.scene["rule_sets"]["title"] == "Standard rules"


def test_a_progress_file_brings_a_choice_but_does_not_overrule_one():
    fujian, name = chose("fujian")[ChosenRules.name], ChosenRules.name
    assert merge_part(name, ChosenRules().to_text(), fujian) == {PROFILE + name: fujian}
    assert merge_part(name, chose("standard")[name], fujian) == {}


def test_is_this_allowed_follows_the_choice_unless_its_cell_says_otherwise():
    def may_take_five(widget):
        verdicts = Learner(widget, profile=chose("fujian")).send("layout", 5).presenter.value
        return next(allowed for title, allowed in verdicts.items() if title.startswith("Take"))

    assert (may_take_five(Allowed()), may_take_five(Allowed(take_five=False))) == (True, False)


@pytest.mark.parametrize(
    ("cell", "fault"),
    [
        (lambda: YourRules("AS"), "takes a Position"),
        (lambda: YourRules(Hand("AS KS 2S", game="thirty-one")), "no named sets"),
        (lambda: WhoseRules("thirty-one"), "no named sets"),
        (lambda: YourRules(Challenge([40, 40], take_five=True)), "Leave out take_five"),
        (lambda: YourRules(Challenge([40, 40]), about="min_call"), "take_five and challenger_wins_ties"),
        (lambda: YourRules(Challenge([40, 40])).predict_value("v"), "needs a Hand"),
        (lambda: YourRules(Hand("AS")).choose_winner("w"), "not a Hand"),
    ],
)
def test_an_authors_slip_is_explained(cell, fault):
    with pytest.raises(CardlabError, match=fault):
        cell()
