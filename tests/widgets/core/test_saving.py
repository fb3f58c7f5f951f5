import json
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import pytest

from cardlab import Card, Game, Move
from cardlab.rules.base import Rules
from cardlab.text.messages import say
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.saving import Between, Count, always, decode, encode
from tests.learner import Learner


@dataclass
class Span:
    low: Count = always(0)
    seen: list[int] = always([])
    high: int = 9
    derived: str = field(default="", init=False)

    def __post_init__(self):
        if self.low > self.high:
            raise ValueError("back to front")


@pytest.mark.parametrize(
    ("kind", "value", "data"),
    [
        (float, 30.5, 30.5),
        (float, 30, 30),
        (int | None, None, None),
        (Literal["a", 1], 1, 1),
        (tuple[Card, ...], (Card("AS"), Card("RJ")), ["AS", "RJ"]),
        (tuple[str, bool], ("a", True), ["a", True]),
        (set[int], {8, 1}, [1, 8]),
        (dict[Count, Move], {2: Move("take", "AS")}, {"2": "take AS"}),
        (list[int] | Span, Span(), {"low": 0, "seen": []}),
        (Span, Span(1, [2], 3), {"low": 1, "seen": [2], "high": 3}),
        (Any, {"a": [1]}, {"a": [1]}),
    ],
)
def test_a_value_is_written_and_read_back(kind, value, data):
    assert json.loads(json.dumps(encode(value))) == data
    assert decode(kind, data) == value


def test_so_are_a_game_and_its_rules():
    game = Game("thirty-one", 3, seed=1, lives=5)
    assert decode(Game, encode(game)).record() == game.record()
    assert decode(Rules, encode(game.rules)).options() == game.rules.options()


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        (int, True),
        (int, 1.0),
        (bool, 1),
        (float, float("nan")),
        pytest.param(float, 10**400, id="too-big-for-a-float"),
        (Count, -1),
        (Annotated[str, Between(0, 2)], "abc"),
        (Annotated[list[int], Between(1)], []),
        (Literal[1], True),
        (int | None, "1"),
        (list[str], "abc"),
        (tuple[int, int], [1]),
        (dict[int, int], {"x": 1}),
        (dict[str, int], []),
        (Card, "AS KS"),
        (Move, "dance"),
        (Game, "no record"),
        (Rules, {"game": "snap", "options": {}}),
        (Rules, {"game": "thirty-one", "options": {"name": 1}}),
        (Span, []),
        (Span, {"seen": []}),
        (Span, {"low": 10, "seen": []}),
    ],
)
def test_what_does_not_fit_is_a_value_error(kind, data):
    with pytest.raises(ValueError):  # noqa: PT011
        decode(kind, data)


def test_nothing_is_shared_and_nothing_derived_is_saved():
    span = Span()
    span.derived, saved = "x", encode(span)
    span.seen.append(1)
    assert saved == encode(Span()) == {"low": 0, "seen": []}


def test_a_message_cannot_be_saved():
    with pytest.raises(TypeError, match="Save the facts"):
        encode([say("table.stop")])


class Divider(Presenter):
    kind = "divider"

    def __init__(self):
        super().__init__("x")
        self.state = Span(low=1)
        self.resume()

    def resume(self):
        self.low = self.state.low

    def draw(self):
        return {"prompt": str(8 // self.low)}


@pytest.mark.parametrize(("low", "prompt", "set_aside"), [(4, "2", False), (-1, "8", True), (0, "8", True)])
def test_a_save_that_cannot_be_read_or_drawn_changes_nothing(low, prompt, set_aside):
    learner = Learner(Divider(), saved={"version": 1, "kind": "divider", "state": {"low": low, "seen": []}})
    assert (learner.scene["prompt"], learner.reply["set_aside"]) == (prompt, set_aside)
    assert learner.saved["state"]["low"] == (1 if set_aside else low)
