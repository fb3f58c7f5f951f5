from copy import deepcopy

import pytest

from cardlab.course import bundled_lessons, read_pages
from tests.learner import LONG_RUN, Learner
from tests.notebooks import widgets_of

BETS = {
    f"{page.slug}/{value.id}": value
    for page in read_pages(bundled_lessons())
    if page.section == "Playing well" and page.role == "lesson"
    for value in widgets_of(page.file)
    if value.kind == "exercise"
}
# What the prose around each bet assumes.
ANSWERS = {
    "flush-odds/five-cards": "1 in 505",
    "flush-odds/dealt-51": "1 in 649,740",
    "flush-odds/commonest-value": "answer: 36",
    "flush-odds/jokers": "1 in 263",
    "flush-odds/six-cards": "1 in 98.",
    "flush-odds/longest-suit": "answer: 2 cards",
    "flush-odds/good-flush": "13.7%",
    "flush-odds/jokers-good-flush": "26.0%",
    "flush-odds/dealt-31": "1 in 921",
    "outs/one-draw": "20.0%",
    "outs/seen-cards": "14.0%",
    "outs/three-draws": "49.7%",
    "outs/two-short": "11.9%",
    "outs/take-one": "answer: Put down 4♦ 2♣",
    "outs/swap": "answer: Swap 2♣ for 3♠",
    "outs/raise-low": "32.7%",
    "outs/raise-high": "8.8%",
    "outs/thirty-one": "22.9%",
    "outs/take-costs": "answer: Draw",
    "call-or-wait/early": "answer: Call",
    "call-or-wait/improve": "answer: Put down",
    "call-or-wait/their-suit": "answer: Spades",
    "call-or-wait/their-flush": "answer: A flush",
    "call-or-wait/challenge-45": "answer: Pass",
    "call-or-wait/challenge-47": "answer: Challenge",
    "call-or-wait/watched": "answer: Pass",
    "call-or-wait/late": "answer: Call",
    "call-or-wait/wushiyi-knock": "answer: Draw",
    "call-or-wait/knock-early": "answer: Knock",
    "call-or-wait/knock-low": "answer: Draw",
    "tournament/all-four": "too close to tell between Owl and Crane",
    "tournament/challengers": "answer: Mole",
    "tournament/wushiyi": "answer: Crane",
    "tournament/thirty-one": "answer: Crane",
    "tournament/hare-fox": "answer: Fox",
    "tournament/fox-owl": "answer: Owl",
    "tournament/owl-crane": "answer: Crane",
    "tournament/crane-hare": "answer: Hare",
}


def test_there_are_thirty_or_more_and_each_has_its_answer_here():
    assert len(BETS) >= 30
    assert set(ANSWERS) == set(BETS)


@pytest.mark.parametrize("name", BETS)
@pytest.mark.slow
def test_a_bet_is_simulated_then_settled_and_the_simulation_agrees_with_any_count(name):
    learner = Learner(deepcopy(BETS[name]))
    assert learner.offered() == ["choose"] * len(learner.scene["actions"]) + ["hint", "solution"]
    learner.do(("choose", 1), ("simulate", 1), ("simulate", 100))
    assert not learner.scene["done"]
    learner.do(LONG_RUN)
    if "count" in learner.offered():
        for bar in learner.send("count").scene["chart"]["bars"]:
            assert abs(bar["value"] - bar["exact"]) < 4 * (bar["exact"] * (1 - bar["exact"]) / 10_101) ** 0.5 + 1e-4
    assert learner.scene["done"]
    assert ANSWERS[name] in learner.said
    assert any(right for _, right in learner.presenter.task.ballot())
    again = learner.reloaded(deepcopy(BETS[name]))
    assert (again.said, again.scene["chart"]) == (learner.said, learner.scene["chart"])


def test_a_batch_of_deals_shows_its_first_hand():
    def after(*batches):
        return Learner(deepcopy(BETS["flush-odds/five-cards"])).do(("choose", 1), *(("simulate", n) for n in batches))

    assert not any(after().cards("hand"))
    assert all(after(100).cards("hand"))
    assert after(100).cards("hand") == after(1).cards("hand") != after(1, 100).cards("hand")
    assert after(1, 100).cards("hand") == after(1, 1).cards("hand")
