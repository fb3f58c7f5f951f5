import random
from itertools import count

import pytest

from cardlab import CardlabError, Game
from cardlab_widgets import Challenge, Drill, Exam, Hand, Pack, Question, Ticket, Topic, Worksheet
from cardlab_widgets.exercises.drills.syllabus import Syllabus
from cardlab_widgets.exercises.tasks.exercise import Exercise
from tests.learner import Learner, right_answer, wrong_answers

TIES = "House rule: a challenger wins a tie with the caller."


def sums(seed):
    first, second = random.Random(seed).sample(range(10, 50), 2)
    return Question(f"{first} + {second}?").predict_number("x", first + second, {first - second: "Add them."})


SUMS = Topic("Sums, <b>easy</b>", sums)
TIED = Topic("Ties", lambda seed: Challenge([45, 45, 40], [1], seed=seed).predict_points("x"))


def answer(learner, rightly=True):
    task = learner.presenter.task
    return learner.do(*(right_answer(task) if rightly else wrong_answers(task)[0]))


def skills(*topics, **rules):
    return {skill.name for skill in Drill(*topics, **rules).skills}


# House rules


@pytest.mark.parametrize(
    ("topic", "rules", "gone", "added"),
    [
        ("chinese-51", {"rule_set": "fujian"}, "layout_of_five tie_with_caller", "take_five challenger_wins_ties"),
        ("chinese-51", {"rule_set": "fujian", "take_five": False}, "tie_with_caller", "challenger_wins_ties"),
        ("scoring", {"min_call": 43}, "", "min_call"),
        ("odds", {"min_call": 43}, "who_would_call", ""),
        ("family", {"take_five": True}, "family_five", ""),
        ("whole-game", {"target": 150}, "", ""),
        ("whole-game", {"target": 1}, "race playoff", ""),
        ("wushiyi-jokers", {"zero_jokers": True}, "joker_is_highest two_jokers", "zero_jokers"),
        ("wushiyi-game", {"short_flushes": True}, "best_suit_scores zero_jokers", ""),
        ("wushiyi-knock", {"stall_limit": 1}, "even_51_waits", ""),
        ("thirty-one-counting", {"three_of_a_kind": True}, "no_three_of_a_kind", "three_of_a_kind"),
        ("thirty-one-knock", {"knocker_risk": True}, "tie_for_lowest", "knocker_risk"),
        ("thirty-one-lives", {"lives": 1}, "out_of_lives ride_the_bus knocker_risk", ""),
    ],
)
def test_house_rules_leave_out_what_they_make_untrue_and_bring_in_their_own(topic, rules, gone, added):
    standard, ours = skills(topic), skills(topic, **rules)
    assert (standard - ours, ours - standard) == (set(gone.split()), set(added.split()))


@pytest.mark.parametrize(
    "rules",
    [
        {"take_five": True, "challenger_wins_ties": True, "zero_jokers": True, "knocker_risk": True, "target": 200},
        {"min_call": 48, "short_flushes": True, "three_of_a_kind": True, "lives": 5, "stall_limit": 2},
    ],
)
@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 5), marks=pytest.mark.slow)], ids=["one", "more"])
def test_every_question_is_set_under_the_rules_and_states_them(rules, seeds):
    syllabus = Syllabus([], None, rules)
    for name, game, _ in syllabus.subjects([]):
        for seed in seeds:
            task = syllabus.make(seed, 0, name)
            assert task.game is None or task.game.rules == syllabus.house.rules_of(game)
            assert [task.story.count(line) for line in syllabus.house.sentences([game])] in ([1], [1, 1], [1, 1, 1])
            assert Learner(Exercise("x", task)).do(*right_answer(task)).tone == "right"


def test_the_end_of_the_game_is_asked_about_at_the_target_given():
    syllabus = Syllabus(["whole-game"], None, {"target": 150})
    tasks = [syllabus.make(seed, 0, "race") for seed in range(10)]
    assert {task.game.winner is None for task in tasks} == {True, False}
    assert all(140 <= max(task.game.totals) <= 175 and "500" not in str(task.teaches) for task in tasks)


def test_a_wrong_answer_never_sends_anyone_to_a_rule_that_is_not_theirs():
    for seed in range(6):
        learner = Learner(Exam("wushiyi-jokers", zero_jokers=True, questions=3), seed=seed)
        for _ in range(3):
            assert "highest card" not in answer(learner, rightly=False).scene["teaches"]
            learner.send("next")


@pytest.mark.parametrize("widget", [Drill, Exam, Ticket])
def test_the_standard_rules_spelt_out_change_nothing_and_other_rules_set_a_save_aside(widget):
    plain = Learner(widget("challenges"))
    assert Learner(widget("challenges", rule_set="standard", target=500, take_five=False)).reply == plain.reply
    fujian = plain.reloaded(widget("challenges", rule_set="fujian"))
    assert (fujian.reply["set_aside"], TIES in fujian.scene["story"]) == (True, True)
    assert not fujian.reloaded(widget("challenges", take_five=True, challenger_wins_ties=True)).reply["set_aside"]


def test_a_ticket_and_a_worksheet_offer_only_topics_that_the_rules_leave():
    ticket, sheet = Learner(Ticket(min_call=51)), Learner(Worksheet(min_call=51))
    switches = [control["name"] for panel in ticket.scene["panels"] for control in panel["controls"]]
    topics = [option["value"] for option in sheet.scene["panels"][0]["controls"][1]["options"]]
    assert ("topic-layout" in switches, "topic-challenges" in switches) == (True, False)
    assert ("layout" in topics, "challenges" in topics) == (True, False)
    assert Learner(Ticket(min_call=51), query="challenges").tone == "wrong"


def test_paper_states_the_rules_once_on_each_part():
    sheet = Worksheet("challenges", rule_set="fujian")
    files = [sheet.file(kind) for kind in ("questions", "summary", "scores")]
    assert files[0]["name"] == "challenges-1-house-rules.html"
    assert [file["text"].count(TIES) for file in files] == [2 + 1, 4, 1]  # once more, as the tie question's own rule
    assert not any("The caller wins" in file["text"] for file in files)
    assert "anyone has 150" in Worksheet(target=150).file("scores")["text"]


# An author's own topics


def test_a_drill_on_own_topics_is_saved_and_brings_a_miss_back():
    learner = Learner(Drill(SUMS, TIED, "layout"))
    while learner.scene["teaches"] != SUMS.name:
        answer(learner).send("next")
    page = learner.scene["page"]
    learner = answer(learner, rightly=False).reloaded(Drill(SUMS, TIED, "layout"))
    assert learner.said == "Add them."
    for _ in range(3):
        answer(learner).send("next")
    assert (learner.scene["story"][0][:16], learner.scene["page"] != page) == ("Here is an extra", True)
    assert "own-" not in learner.profile["answers"]
    assert learner.reloaded(Drill("layout")).scene["prompt"]


def test_an_exam_names_the_own_topics_that_were_missed():
    learner = Learner(Exam(SUMS, TIED, questions=4))
    for _ in range(4):
        learner = answer(learner, rightly="board" in learner.scene).reloaded(Exam(SUMS, TIED, questions=4)).wait()
        learner.send("next")
    assert (learner.presenter.value, learner.said) == (2, f"Practise again: {SUMS.name}")
    assert learner.reloaded(Exam(TIED, questions=4)).reply["set_aside"]


def test_an_exam_promises_no_lesson_that_its_course_lacks(tmp_path, monkeypatch):
    (tmp_path / "index.json").write_text('{"pages": [{"file": "mine.ipynb", "slug": "mine", "title": "Mine"}]}')
    monkeypatch.chdir(tmp_path)
    learner = answer(Learner(Exam("thirty-one-counting", questions=1)), rightly=False)
    learner.send("next")
    assert learner.said == f"Practise again: {learner.scene['teaches']}"


def test_a_ticket_on_an_own_topic_follows_its_own_link():
    link = Learner(Ticket(SUMS)).scene["query"]
    learner = Learner(Ticket(SUMS), query=link)
    assert (learner.scene["story"], learner.tone) == ([SUMS.name], None)
    learner.send("start")
    for number in range(5):
        answer(learner, rightly=number > 0).send("next")
    assert [column["title"] for column in learner.reloaded(Ticket(SUMS)).scene["verdicts"]] == [SUMS.name]
    assert Learner(Ticket(), query=link).tone == "wrong"


def test_a_worksheet_on_an_own_topic_has_different_questions_or_says_that_it_cannot():
    file = Learner(Worksheet(SUMS, seed=3)).send("questions").reply["file"]
    assert (file["name"], file["text"].count("<article>")) == ("sums-b-easy-b-3.html", 6)
    assert "<h1>Sums, &lt;b&gt;easy&lt;/b&gt;</h1>" in file["text"]
    only = sums(1)
    assert "ran out" in Learner(Worksheet(Topic("One", lambda seed: only))).send("questions").said


def test_an_own_topic_follows_the_house_rules_without_being_told_and_nothing_else_does():
    standard, fujian = Drill(TIED), Drill(TIED, rule_set="fujian")
    assert (standard.task.solution, fujian.task.solution, TIED.make(1).task.solution) == (90, 0, 90)
    assert TIES in fujian.scene()["story"]
    assert TIES in Drill(SUMS, rule_set="fujian").scene()["story"]


def test_a_seed_that_gives_no_question_is_skipped(capfd):
    def sometimes(seed):
        hand = Game("thirty-one", seed=seed).hands[0]
        return None if seed % 3 == 0 else Hand(hand[: 2 + seed % 2], game="thirty-one").predict_value("x")

    broken = []
    learner = Learner(Exam(Topic("Rare", lambda seed: 1 / 0 if broken else sometimes(seed)), questions=8))
    for number in range(8):
        broken += [True] * (number == 6)
        assert answer(learner).tone == "right"
        learner.send("next")
    assert "ZeroDivisionError" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Drill("layout", zero_jokers=True), "not a house rule of Chinese 51"),
        (lambda: Exam("thirty-one", rule_set="fujian"), "not a set of rules for Thirty-One"),
        (lambda: Worksheet(min_call=99), "min_call"),
        (lambda: Ticket("challenges", min_call=51), "None of the questions on 'challenges'"),
        (lambda: Ticket("layout", questions=3), "always has 5"),
        (lambda: Drill(sums), "no topic called"),
        (lambda: Topic("", sums), "some words"),
        (lambda: Topic("T", lambda: 1), "takes a seed"),
        (lambda: Topic("T", sums(1)), "takes a seed"),
        (lambda: Drill(SUMS, Topic(SUMS.name, sums)), "Two topics"),
        (lambda: Drill(Topic("T", lambda seed: Hand("AS"))), "must return an exercise"),
        (lambda: Drill(Topic("T", lambda seed: None)), "returned None each time"),
        (lambda: Drill(Topic("T", lambda seed: Hand("AS AS"))), "no question from 40 seeds"),
        (lambda: Drill(Topic("T", lambda seed: Pack().bet_flush("x"))), "cannot use a bet"),
        (lambda: Drill(Topic("T", lambda seed, calls=count(): sums(next(calls)))), "two different"),  # noqa: B008
        (lambda: Drill(Topic("T", lambda seed: Hand("AS", target=9).pick_hand("x")), target=5), "target=9, but"),
    ],
)
def test_an_authors_mistake_gets_a_clear_error(make, words):
    with pytest.raises(CardlabError, match=words):
        make()
