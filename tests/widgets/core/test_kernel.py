"""What a writer sees in a notebook. Each check is a cell, run by a real kernel."""

from pathlib import Path

import pytest
from jupyter_client.manager import start_new_kernel

SET_UP = """
import inspect, pydoc, ipywidgets, cardlab_widgets
from cardlab import Game
from cardlab_widgets import *
from cardlab_widgets.core.presenter import Presenter

game = Game("chinese-51", seed=1, starter=0)
public = [getattr(cardlab_widgets, name) for name in cardlab_widgets.__all__]
classes = [each for each in public if inspect.isclass(each) and issubclass(each, Presenter)]
"""


@pytest.fixture(scope="module")
def run():
    manager, client = start_new_kernel(cwd=Path(__file__).parents[3] / "lessons")

    def run_cell(source):
        reply = client.execute_interactive(source, timeout=120, output_hook=lambda _: None)["content"]
        assert reply["status"] == "ok", "\n".join(reply["traceback"])

    try:
        run_cell(SET_UP)
        yield run_cell
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_every_widget_is_an_ipywidget_and_an_instance_of_its_class(run):
    run("""
assert len(classes) > 12
story = {cardlab_widgets.Story: [game, cardlab_widgets.Passage("The deal")]}
for each in classes:
    widget = each(*({Table: [game], Replay: [game.record()], Allowed: ["chinese-51"]} | story).get(each, []))
    assert isinstance(widget, each) and isinstance(widget, ipywidgets.DOMWidget), each
    assert [other for other in classes if isinstance(widget, other) != issubclass(each, other)] == []
    assert (type(widget).__name__, widget.kind) == (each.__name__, each.kind)
    assert inspect.getdoc(type(widget)) == inspect.getdoc(each)
    assert ipywidgets.VBox([widget]).children == (widget,)
assert isinstance(Deal().explore(), Presenter) and not isinstance(Deal().explore(), Table)
""")


def test_help_shows_each_widgets_own_parameters(run):
    run("""
for each in classes:
    signature = inspect.signature(each)
    assert list(signature.parameters) == list(inspect.signature(each.__init__).parameters)[1:], each
    heading = pydoc.render_doc(each, renderer=pydoc.plaintext).partition("Method resolution order")[0]
    assert "kwargs" not in heading and all(name in heading for name in signature.parameters), each
assert "players" in inspect.signature(Play).parameters
""")


def test_a_writers_own_subclass_is_a_widget_whose_value_can_be_observed(run):
    run("""
class Mine(Table):
    def pass_turn(self):
        self.game.play(self.game.legal_moves()[0])

table, seen = Mine(Game("chinese-51", seed=1), bots=None), []
table.observe(lambda change: seen.append(change.new), "value")
table.pass_turn()
table.refresh()
assert isinstance(table, Mine) and isinstance(table, Table) and seen == [table.game.record()]
assert not hasattr(table, "no_such_thing")
""")


@pytest.mark.parametrize("before", ["", "import asyncio; await asyncio.sleep(0)\n"])
def test_the_lesson_holds_for_the_cells_that_follow(run, before):
    name = f"lesson-{len(before)}"
    run(f"{before}lesson({name!r}, course='ours')")
    run(f"{before}assert Drill().scene()['key'] == 'ours/{name}/drill'")
