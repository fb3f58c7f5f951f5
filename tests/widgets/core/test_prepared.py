"""Replies that are worked out at export must be those that the live engine gives."""

import json
from copy import deepcopy

import pytest

from cardlab.course import read_index
from cardlab_widgets import Goal, Hand, Position
from cardlab_widgets.core.prepared import press_key
from tests.learner import NOON, Learner, right_answer
from tests.notebooks import widgets_of

QUICK = ("welcome", "how-to-play", "scoring", "flush-odds")
PAGES = [
    pytest.param(page, id=page.slug, marks=[] if page.slug in QUICK else [pytest.mark.slow])
    for page in read_index()
    if page.role in ("home", "route", "lesson") or page.slug in QUICK
]


def paths(tree):
    """One way to each reply, and every way that joins another."""
    ways = {0: []}
    for place, reply in enumerate(tree):
        for key, reached in reply["next"].items():
            way = [*ways[place], json.loads(key)]
            ways.setdefault(reached, way)
            yield way, tree[reached]["scene"]


def early(way):
    return [
        {"name": name, "value": value, "cards": cards, "clock": [NOON.timestamp() * 1000, 0]}
        for name, value, cards in way
    ]


@pytest.mark.parametrize("page", PAGES)
def test_each_prepared_reply_is_the_live_one_and_the_hand_over_reaches_it(page):
    first = next(widget for widget in widgets_of(page.file) if widget.can_be_prepared)
    ways = list(paths(json.loads(json.dumps(first.prepared_replies()))))
    assert len(ways) > 5
    for way, scene in ways[:: 1 + len(ways) // 40]:
        live = Learner(deepcopy(first), seed=5)
        for event in way:
            live.send(*event)
        assert live.scene == scene | {"rev": len(way) + 1}
        late = Learner(deepcopy(first), seed=6, early=early(way), done=scene["done"])
        assert (late.scene, late.profile) == (live.scene, live.profile)
        assert (late.saved or {}).get("state") == (live.saved or {}).get("state")


@pytest.mark.parametrize(
    "exercise",
    [
        Position("AH KH QH 4C 2C", layout="10H JH").make_move("take", Goal(points=102)),
        Hand("AH KH 9H 5H 2H").predict_value("count"),
    ],
)
def test_the_whole_of_the_right_answer_is_prepared(exercise):
    tree, place = exercise.prepared_replies(), 0
    for name, value, cards in right_answer(exercise.task):
        place = tree[place]["next"][press_key((name, value, tuple(sorted(cards))))]
    assert tree[place]["scene"]["done"]


@pytest.mark.parametrize("events", [7, [None, 3, {}, {"name": "move", "value": "fly"}, {"name": "hello"}]])
def test_early_events_that_make_no_sense_change_nothing(events):
    exercise = Hand("AH KH 9H 5H 2H").predict_value("count")
    assert Learner(deepcopy(exercise), early=events).scene == Learner(exercise).scene
