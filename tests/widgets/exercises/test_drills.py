import json
from copy import deepcopy

import pytest

from cardlab import CardlabError
from cardlab.course import read_index
from cardlab.rules.register import GAMES
from cardlab.text.catalogue import section
from cardlab_widgets import Drill, Exam, Ticket
from cardlab_widgets.exercises.drills.series import make_task
from cardlab_widgets.exercises.drills.skills import SKILLS, lesson_of
from cardlab_widgets.exercises.learning import missed_skills
from cardlab_widgets.exercises.tasks.exercise import Exercise
from cardlab_widgets.exercises.tasks.move_task import MoveTask
from tests.learner import Learner, right_answer, wrong_answers

# The fingerprints of the first questions that the first release set for Drill("layout") under ?seed=11.
SEED_11 = [157864578, 2537789400, 2335508844, 2382771275, 393199126, 1504173043, 346317933]


def answer(learner, rightly=True):
    task = learner.presenter.task
    return learner.do(*(right_answer(task) if rightly else wrong_answers(task)[0]))


def rule_on_show(learner):
    return learner.saved["state"]["queue"][0]


@pytest.mark.parametrize("rule", SKILLS)
@pytest.mark.slow
def test_each_rule_makes_varied_tasks_that_can_be_solved_and_failed(rule):
    tasks = [make_task(seed, 0, rule) for seed in range(25)]
    for task in tasks:
        assert Learner(Exercise("x", deepcopy(task))).do(*right_answer(task)).tone == "right"
        assert Learner(Exercise("x", deepcopy(task))).do(*wrong_answers(task)[0]).tone == "wrong"
    assert len({repr([task.story, task.prompt, task.essence()]) for task in tasks}) >= 8
    assert rule in section("drills")
    assert SKILLS[rule].lesson in [page.slug for page in read_index()]


@pytest.mark.parametrize(
    ("rule", "step"),
    [
        ("tie_with_caller", "tie_caller"),
        ("tie_of_challengers", "tie_last"),
        ("challenger_51", "only_51"),
        ("declared_51", "fifty_one"),
        ("passing", "passed"),
        ("empty_stock", "empty-stock"),
        ("undeclared_51", "own_51"),
        ("knock_doubles", "unbeaten"),
        ("knock_beaten", "beaten"),
        ("only_best_collects", "best"),
        ("best_suit_scores", "empty-stock"),
        ("race_to_1000", "collects"),
        ("tie_for_lowest", "tied"),
        ("late_31", "made"),
    ],
)
def test_the_rare_rule_really_decides_every_task_made_for_it(rule, step):
    for seed in range(40):
        assert f"steps.{step}" in [s.message.key for s in make_task(seed, 0, rule).game.result.steps]


def test_a_drill_gives_every_rule_its_turn_and_counts_the_streak():
    learner, met = Learner(Drill("challenges")), []
    for _ in range(10):
        met.append(rule_on_show(learner))
        answer(learner).send("next")
    assert sorted(met) == sorted([name for name, rule in SKILLS.items() if rule.lesson == "challenges"] * 2)
    assert learner.scene["label"] == "Drill · 10 in a row · best 10"
    assert answer(learner, rightly=False).scene["label"] == "Drill · 0 in a row · best 10"


def test_a_missed_rule_comes_back_soon():
    learner = Learner(Drill())
    missed = rule_on_show(learner)
    learner.do(("solution",), ("next",))
    for _ in range(2):
        answer(learner).send("next")
    assert rule_on_show(learner) == missed


def test_the_first_scene_is_fixed_and_the_view_brings_fresh_cards():
    assert repr(Drill("scoring")) == repr(Drill("scoring"))
    assert len({repr(Learner(Drill("scoring"), seed=seed).presenter) for seed in range(5)}) == 5


def test_an_exam_counts_first_answers_and_sends_each_miss_to_its_lesson():
    learner, revisit = Learner(Exam("chinese-51")), set()
    lessons = [SKILLS[rule].lesson for rule in learner.saved["state"]["paper"]]
    assert sorted(lessons) == sorted(["dealing", "layout", "scoring", "challenges", "whole-game"] * 2)
    for number in range(10):
        assert not {"hint", "solution"} & set(learner.offered())
        answer(learner, rightly=number % 4 != 0)
        learner = learner.reloaded(Exam("chinese-51")).wait()
        assert (learner.offered(), learner.tone) == (["next"], "right" if number % 4 else "wrong")
        links = [link["slug"] for link in learner.scene.get("links", [])]
        assert len(links) == (number % 4 == 0)
        revisit.update(links)
        learner.send("next")
    assert (learner.scene["prompt"], learner.scene["done"]) == ("You got 7 of 10 right on the first try.", True)
    assert {link["slug"] for link in learner.scene["links"]} == revisit
    assert learner.reloaded(Exam("chinese-51")).scene["prompt"] == learner.scene["prompt"]
    assert learner.send("again").scene["label"] == "Exam · question 1 of 10"


@pytest.mark.parametrize("game", ["wushiyi-fen", "thirty-one"])
def test_a_games_exam_covers_all_its_lessons_and_no_others(game):
    paper = Learner(Exam(game)).saved["state"]["paper"]
    assert {SKILLS[rule].lesson for rule in paper} == {rule.lesson for rule in SKILLS.values() if rule.game == game}


@pytest.mark.parametrize("topics", [(), ("family",), ("scoring", "thirty-one")])
def test_a_mixed_drill_says_which_game_each_task_is_from(topics):
    learner, titles = Learner(Drill(*topics)), set()
    for _ in range(25):
        titles.add(learner.scene["prompt"].partition(": ")[0])
        answer(learner).send("next")
    assert {"Chinese 51", "Thirty-One"} <= titles <= {"Chinese 51", "Wushiyi Fen", "Thirty-One"}


def on_show(learner):
    return learner.saved["state"]["task"]["task"]


def series(learner, length, wrong=()):
    met = []
    for number in range(length):
        met.append(on_show(learner))
        (learner.do(("solution",)) if number in wrong else answer(learner)).send("next")
    return met


def test_a_linked_seed_gives_the_released_cards_whatever_is_answered():
    for wrong in ((), (0,), (1, 2, 4)):
        assert series(Learner(Drill("layout"), seed=11, linked=True), 7, wrong) == SEED_11


def test_a_teacher_who_reveals_every_answer_stays_on_the_pupils_cards():
    teacher, met = Learner(Drill("layout"), seed=11).send("present", True), []
    for _ in SEED_11:
        met.append(teacher.presenter.task.fingerprint())
        teacher.do(("solution",), ("next",))
    assert met == SEED_11


def test_a_missed_rule_comes_back_as_an_extra_that_leaves_the_series_alone():
    met = series(Learner(Drill("layout"), seed=11), 8, wrong=[0])
    assert met[:3] + met[4:] == SEED_11


def test_under_a_linked_seed_the_missed_rule_is_offered_until_it_is_answered_rightly():
    learner = Learner(Drill("layout"), seed=11, linked=True)
    missed = rule_on_show(learner)
    answer(learner.do(("solution",), ("next",))).send("extra")
    extra, learner = on_show(learner), Learner(Drill("layout"), saved=learner.saved, linked=True)
    assert (rule_on_show(learner), on_show(learner), extra in SEED_11) == (missed, extra, False)
    assert answer(learner).offered() == ["next"]
    assert on_show(learner.send("next")) == SEED_11[2]


def asked(widget, rule, seed=0):
    """A drill, an exam or a ticket whose first question is on this rule."""
    saved = Learner(widget(), seed=seed).saved
    state = saved["state"]
    state["queue" if "queue" in state else "paper"][0] = rule
    state |= {"started": True, "streak": 3, "best": 3}
    return Learner(widget(), saved=saved)


def unfinished_events(learner):
    task, hand, layout = learner.presenter.task, learner.cards("hand"), learner.cards("layout")
    if "number" in learner.scene:
        return [("answer", typed) for typed in ("", " ", "−", "½", "4o")]
    if not isinstance(task, MoveTask):
        return [("check",)] * ("check" in learner.offered())
    kinds = [button["value"] for button in learner.scene["actions"]]
    events = [("move", kind) for kind in kinds if kind in ("take", "swap", "discard")]
    if "swap" in kinds:
        events += [("move", "swap", cards) for cards in (hand[:1], hand[:2], layout[:1])]
        events += [("move", "take", cards) for cards in (hand[: len(layout) - 1], layout[:1])]
    return events


@pytest.mark.parametrize("rule", [name for name, rule in SKILLS.items() if rule.game and rule.lesson != "welcome"])
def test_an_unfinished_move_is_never_an_answer(rule):
    for widget, seed in ((Drill, 0), (Exam, 1), (lambda: Ticket("layout"), 2)):
        learner = asked(widget, rule, seed)
        if rule == "stock_or_upcard":
            learner.send("move", "draw")
        before = learner.saved["state"]
        for event in unfinished_events(learner):
            assert (learner.send(*event).tone, learner.saved["state"]) == ("info", before)


def test_one_card_for_two_jokers_is_not_an_answer():
    learners = (asked(Exam, "two_jokers", seed) for seed in range(30))
    learner = next(learner for learner in learners if "check" in learner.offered())
    assert learner.send("check", None, learner.presenter.task.solution[:1]).saved["state"]["marks"] == []


def test_a_finished_move_that_is_not_allowed_is_an_answer():
    learner = asked(Exam, "take_to_flush")
    assert learner.send("move", "take", learner.cards("hand")).saved["state"]["marks"] == [False]


@pytest.mark.parametrize(
    ("rule", "slip", "lesson", "named"),
    [
        ("challenger_51", "player who passed", "challenges", "A player who passes scores"),
        ("challenger_51", "counts as 51", "challenges", "A challenger’s 51"),
        ("undeclared_51", "ace", "scoring", "An ace is 11"),
        ("stock_size", "sixth card", "dealing", "The starter gets a sixth"),
        ("layout_of_five", "Call? No", "scoring", "A call needs five"),
        ("opening_draw", "Discard? No", "wushiyi-turns", "The layout starts empty"),
        ("opening_draw", "Knock? No", "wushiyi-knock", "A knock needs five"),
        ("no_three_of_a_kind", "Each is worth 10", "thirty-one-counting", "or jack is 10"),
        ("playoff", "Normal play stops", "whole-game", "When anyone reaches 500"),
        ("late_31", "not protect you", "thirty-one-knock", "With a 31"),
    ],
)
def test_revisit_names_the_rule_that_the_answer_broke(rule, slip, lesson, named):
    links = set()
    for seed in range(8):
        for events in wrong_answers(make_task(seed, 0, rule)):
            learner = asked(Exam, rule, seed).do(*events)
            if slip in learner.scene["feedback"]["lines"][0]:
                (link,) = learner.reloaded(Exam()).scene["links"]
                links.add((link["slug"], named in link["detail"]))
        if links:
            break
    assert links == {(lesson, True)}


def test_every_reason_and_rule_that_revisit_knows_exists():
    slugs = [page.slug for page in read_index()]
    for game, rules in missed_skills._REASONS.items():
        own = GAMES[game].own_words() if game else {}
        for rule, keys in rules.items():
            assert (rule in section("drills"), lesson_of(rule) in slugs) == (True, True)
            for key in keys.split():
                file, _, rest = key.partition(".")
                found = key in section("mistakes") | section("questions") | own
                assert found or f"questions.{key}" in own or f"mistakes.{key}" in own or rest in section(file), key


def test_a_seed_mixes_topics_as_the_first_release_did():
    assert Learner(Exam("layout", "family", "outs", questions=4), seed=3).saved["state"]["paper"] == [
        "family_deal",
        "put_down_first",
        "unseen_cards",
        "sweep",
    ]


@pytest.mark.parametrize("skill", ["card_values", "best_five", "take_whole", "take_to_flush", "family_deal"])
def test_an_exam_saves_the_wrong_answer_and_says_the_reason_again(skill):
    learner = asked(Exam, skill)
    refused = [[("move", "take", learner.cards("hand"))]] * (skill == "take_to_flush")
    for events in wrong_answers(learner.presenter.task)[:3] + refused:
        learner = asked(Exam, skill).do(*events)
        reason = learner.scene["feedback"]["lines"][0]
        assert reason not in json.dumps(learner.saved, ensure_ascii=False)
        again = learner.reloaded(Exam())
        assert (again.scene["feedback"]["lines"][0], again.saved["state"]["wrong"]) == (
            reason,
            learner.saved["state"]["wrong"],
        )


def test_a_reason_that_was_saved_as_a_sentence_is_shown_until_the_next_question():
    saved = answer(asked(Exam, "card_values"), rightly=False).saved
    del saved["state"]["wrong"]
    saved["state"]["reason"] = "As it was {said} then."
    learner = Learner(Exam(), saved=saved)
    assert (learner.scene["feedback"]["lines"][0], learner.saved) == ("As it was {said} then.", saved)
    assert learner.send("next").saved["state"]["reason"] == ""


def test_the_reason_for_a_question_that_has_changed_is_not_made_up():
    saved = answer(asked(Exam, "card_values"), rightly=False).saved
    saved["state"]["paper"][0] = "mixed_hand"
    assert Learner(Exam(), saved=saved).scene["feedback"]["lines"] == ["The answer: 0."]


@pytest.mark.parametrize("widget", [Drill, Exam, Ticket])
def test_a_game_without_drills_says_so(own_games, widget):
    with pytest.raises(CardlabError, match="Schwimmen has no drills"):
        widget("schwimmen")
