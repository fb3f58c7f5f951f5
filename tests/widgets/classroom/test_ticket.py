from cardlab.text.messages import text
from cardlab_widgets import Ticket
from cardlab_widgets.exercises.drills.skills import SKILLS
from tests.learner import Learner, right_answer, wrong_answers

WEEK = 7 * 24 * 3600


def pupil(seed):
    return Learner(Ticket(), seed=seed, query="layout,thirty-one-counting").send("start")


def test_the_teacher_chooses_topics_and_gets_a_link_to_them():
    learner = Learner(Ticket())
    assert "start" not in learner.offered()
    learner.do(("topic-layout", True), ("topic-family", True), ("topic-scoring", True), ("topic-family", False))
    assert learner.scene["query"] == "layout,scoring"
    assert "no topic called 'poker'" in Learner(Ticket(), query="poker").said


def test_every_pupil_gets_the_same_rules_on_other_cards_whatever_seed_the_link_has():
    pupils = [pupil(seed) for seed in range(6)]
    (paper,) = {tuple(learner.saved["state"]["paper"]) for learner in pupils}
    assert (len(paper), {SKILLS[rule].lesson for rule in paper}) == (5, {"layout", "thirty-one-counting"})
    assert len({repr(learner.presenter) for learner in pupils}) == 6
    assert "seed" not in pupils[0].scene


def test_only_first_attempts_count_and_the_result_names_the_missed_rules():
    learner = pupil(1)
    for number in range(5):
        assert not {"hint", "solution", "retry"} & set(learner.offered())
        task = learner.presenter.task
        learner = learner.do(*(wrong_answers(task)[0] if number == 1 else right_answer(task))).reloaded(Ticket()).wait()
        assert learner.offered() == ["next"]
        learner.send("next")
    scene, missed = learner.reloaded(Ticket()).scene, learner.presenter.missed[0]
    assert (scene["prompt"], scene["marks"]) == ("4 of 5", [True, False, True, True, True])
    assert [verdict["title"] for verdict in scene["verdicts"]] == [text(f"drills.{missed}")]
    learner.saved["state"]["finished_at"] -= WEEK
    assert learner.reloaded(Ticket()).scene["age"] - scene["age"] >= WEEK
    learner.do(("again",), ("start",))
    for _ in range(5):
        learner.do(*right_answer(learner.presenter.task), ("next",))
    assert learner.scene["label"] == "Exit ticket · number 2 on this device"
