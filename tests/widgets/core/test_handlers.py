import pytest

from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.scene import Event


class Counter(HandlesEvents):
    def __init__(self, *parts):
        self.calls, self._parts = [], parts

    def parts(self):
        return self._parts

    @on("reset", "clear")
    @on("add-none")
    def _reset(self):
        self.calls.append("reset")

    @on("add-*")
    def _add(self, event):
        self.calls.append(("add", event.suffix, event.number))

    @on("add-twice-*")
    def _add_twice(self, event):
        self.calls.append(("twice", event.suffix))


@pytest.mark.parametrize(
    ("event", "call"),
    [
        (Event("reset"), "reset"),
        (Event("clear"), "reset"),
        (Event("add-none"), "reset"),
        (Event("add-2", 7), ("add", "2", 7)),
        (Event("add-2", "seven"), ("add", "2", 0)),
        (Event("add-twice-3"), ("twice", "3")),
    ],
)
def test_an_event_goes_to_the_handler_that_names_it_most_closely(event, call):
    counter = Counter()
    assert (counter.act(event), counter.calls) == (True, [call])


def test_an_event_goes_to_the_first_part_that_handles_it_and_no_further():
    class Whole(HandlesEvents):
        def parts(self):
            return [HandlesEvents(), outer, later]

    inner, later = Counter(), Counter()
    outer = Counter(inner)
    assert (Whole().act(Event("reset")), Whole().act(Event("add"))) == (True, False)
    assert (outer.calls, inner.calls, later.calls) == (["reset"], [], [])


def test_a_subclass_may_override_a_handler_or_take_over_an_event():
    class Other(Counter):
        def _reset(self, event):
            self.calls.append(f"overridden {event.name}")

        @on("clear")
        def _clear(self):
            self.calls.append("taken over")

    other, plain = Other(), Counter()
    for name in ("reset", "clear"):
        other.act(Event(name))
        plain.act(Event(name))
    assert (other.calls, plain.calls) == (["overridden reset", "taken over"], ["reset", "reset"])


def test_a_slip_in_a_declaration_is_an_error_at_once():
    with pytest.raises(TypeError, match="names of the events"):
        on(lambda self: None)
    with pytest.raises(TypeError, match=r"two handlers for .*undo"):
        type("Twice", (HandlesEvents,), {"a": on("undo")(lambda self: None), "b": on("undo")(lambda self: None)})


def test_a_button_that_nothing_handles_is_an_error_and_not_a_dead_button(capfd):
    class Forgetful(Presenter):
        kind = "forgetful"

        def draw(self):
            return {"tools": [{"name": "undo", "label": "Undo"}]}

    with pytest.raises(LookupError, match="Forgetful has no handler for the event 'undo'"):
        Forgetful(None).handle({"name": "undo", "rev": 0})
    assert Forgetful(None).answer({"name": "undo", "rev": 0})["scene"]["feedback"]["tone"] == "wrong"
    assert "no handler" in capfd.readouterr().err
