import ipywidgets
import pytest
from traitlets import TraitError

from cardlab import CardlabError, Game
from cardlab_widgets import Deal, Table
from cardlab_widgets.core.adapter import Widget


@pytest.fixture
def table():
    widget = Widget(Table(Game("chinese-51", seed=1, starter=0), bots=None))
    widget.sent = []
    widget.send = widget.sent.append
    return widget


def discard(widget):
    event = {
        "rev": widget._presenter.scene()["rev"],
        "name": "move",
        "value": "discard",
        "cards": widget.game.hands[0][:1],
    }
    widget._handle_custom_msg(event, [])


def test_it_is_an_ipywidget_with_an_observable_value(table):
    seen = []
    table.observe(lambda change: seen.append(change.new), "value")
    assert ipywidgets.VBox([table]).children == (table,)
    discard(table)
    assert seen == [table.game.record()]
    with pytest.raises(TraitError):
        table.value = "anything"


def test_python_can_change_or_replace_the_game(table):
    table.game.play(table.game.legal_moves()[0])
    table.refresh()
    assert len(table.sent[-1]["scene"]["board"]["layout"]["cards"]) == 1
    table.game = Game("chinese-51", 5)
    assert len(table.sent[-1]["scene"]["board"]["seats"]) == 5
    with pytest.raises(CardlabError, match="Only a Table"):
        Widget(Deal().explore()).game = table.game


def test_the_browser_cannot_write_traits(table):
    table.set_state({"_esm": "changed", "_opening": {}})
    assert table._esm != "changed"
    assert table._opening


def test_a_crash_is_shown_and_logged_and_the_widget_lives_on(table, monkeypatch, capfd):
    with monkeypatch.context() as patch:
        patch.setattr(Table, "act", lambda *_: 1 / 0)
        discard(table)
    assert "went wrong" in table.sent[-1]["scene"]["feedback"]["lines"][0]
    assert "ZeroDivisionError" in capfd.readouterr().err
    discard(table)
    assert len(table.game.layout) == 1
