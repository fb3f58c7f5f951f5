"""What a seed gives must not depend on wording. The expected values were written down with the first release."""

import json
from pathlib import Path

import pytest

from cardlab_widgets.classroom.paper.choosing import different_tasks
from cardlab_widgets.exercises.drills.syllabus import Syllabus
from tests.learner import Learner
from tests.released.surface import cards_on_show, evaluate

RELEASED = json.loads((Path(__file__).parents[2] / "data/seeded-v1.json").read_text("utf-8"))


def single_trials(cell):
    """The cards of a bet's first three trials."""
    learner = Learner(evaluate(cell)).send("choose", 1)
    return [" / ".join(cards_on_show(learner.send("simulate", 1).scene)) for _ in range(3)]


def sheet(name):
    """Each question's skill and cards. A repeat is found by comparing words, and is then made again."""
    topic, seed, count = name.split("/")
    tasks = different_tasks(Syllabus([topic], None, {}), topic, int(seed), int(count))
    return [" / ".join([task.skill, *cards_on_show(task.draw())]) for task in tasks]


@pytest.mark.parametrize("cell", RELEASED["bets"])
def test_a_bet_has_the_same_trials_however_its_question_is_worded(cell):
    assert single_trials(cell) == RELEASED["bets"][cell]


@pytest.mark.parametrize("name", RELEASED["sheets"])
def test_a_sheet_number_gives_the_same_questions_however_they_are_worded(name):
    assert sheet(name) == RELEASED["sheets"][name]
