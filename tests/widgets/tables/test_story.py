from copy import deepcopy

import pytest

from cardlab import CardlabError
from cardlab.course import bundled_lessons
from cardlab.notebooks import read_notebook
from cardlab_widgets import Passage, Position, Story
from tests.learner import Learner
from tests.notebooks import widgets_of

FILE = "17-how-to-play.ipynb"


@pytest.fixture
def reader():
    return Learner(deepcopy(widgets_of(FILE)[0]))


def test_the_explainer_has_a_passage_for_each_of_its_parts(reader):
    cells = read_notebook(bundled_lessons() / FILE)["cells"]
    assert reader.scene["passage"] == [0, sum("passage" in cell["metadata"].get("tags", ()) for cell in cells)]


@pytest.mark.parametrize(("answer", "points"), [("challenge", [83, 0, 0]), ("pass", [43, 40, 0])])
def test_the_explainers_round_comes_out_as_its_words_say(reader, answer, points):
    reader.do(("passage", 10))
    assert reader.cards("seat-1") == [None] * 5
    reader.do(("move", answer))
    assert (reader.presenter.game.result.points, reader.scene["decided"]) == (points, answer)
    assert {"6S", "4S"} < set(reader.cards("seat-1"))
    assert reader.do(("again",)).offered() == ["move", "move", "back"]


def test_the_readers_move_waits_for_them_and_is_made_if_they_read_on(reader):
    before = reader.do(("passage", 4)).cards("hand")
    tapped = Learner(deepcopy(reader.presenter)).do(("make",), ("next",))
    assert "QH" not in before
    assert reader.do(("passage", 5)).scene["board"] == tapped.scene["board"]


def test_a_passage_that_cannot_be_played_is_named():
    game = Position("AH KH QH JH 2C", layout="10H").game
    with pytest.raises(CardlabError, match=r"Passage 2: .*9S"):
        Story(game, Passage("One"), Passage("Two", "take 9S"))
    with pytest.raises(CardlabError, match="one Passage after another"):
        Story(game, "draw")
