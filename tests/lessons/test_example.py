"""The notebook that teaches Schwimmen, the example of somebody's own game."""

import re
import sys
from pathlib import Path

import pytest

from cardlab.notebooks import read_notebook
from cardlab.publish.headless.runner import run_notebook
from tests.learner import Learner, right_answer, wrong_answers

NOTEBOOK = Path(__file__).parents[2] / "examples/schwimmen.ipynb"


@pytest.fixture
def widgets(monkeypatch):
    monkeypatch.syspath_prepend(NOTEBOOK.parent)
    monkeypatch.delitem(sys.modules, "schwimmen", raising=False)  # so that importing it registers the game again
    return run_notebook(NOTEBOOK)


def test_each_exercise_can_be_failed_with_a_reason_and_then_solved(widgets):
    *exercises, play = widgets
    assert (len(exercises), play.kind) == (7, "play")
    for exercise in exercises:
        for events in wrong_answers(exercise.task):
            learner = Learner(exercise).do(*events)
            assert (learner.tone, learner.scene["done"]) == ("wrong", False), exercise.id
            assert len(learner.said.split()) > 4
            exercise.task.reset()
        learner = Learner(exercise).do(*right_answer(exercise.task))
        assert (learner.tone, learner.scene["done"]) == ("right", True), exercise.id


def test_its_stored_pictures_are_fresh_and_its_prose_is_short(widgets):
    cells = read_notebook(NOTEBOOK)["cells"]
    stored = ["".join(cell["outputs"][0]["data"]["image/svg+xml"]) for cell in cells if cell["cell_type"] == "code"]
    assert stored == [widget._repr_svg_() for widget in widgets]
    assert max(len(re.findall(r"[\w’]+", cell["source"])) for cell in cells if cell["cell_type"] == "markdown") <= 80
