"""The one place that knows about Jupyter: a presenter as an ipywidget."""

import os
from abc import ABCMeta
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import anywidget
import traitlets

from cardlab import Game
from cardlab.text.catalogue import section
from cardlab.text.language import VARIABLE
from cardlab.theme import current_theme
from cardlab.theme.settings import Theme
from cardlab.theme.styles import notebook_css, themed_picture
from cardlab_widgets.core.scene import Reply, Scene

_STATIC = Path(__file__).parents[1] / "static"
# A page from `cardlab serve` has the view already. Elsewhere anywidget sends a copy with every widget, of 100 KB.
_IN_PAGE = "CARDLAB_VIEW_IN_PAGE" in os.environ


class Carried(Protocol):
    """What the adapter needs from a presenter."""

    game: Game | None
    language: str

    @property
    def value(self) -> object: ...
    def scene(self) -> Scene: ...
    def refresh(self) -> None: ...
    def reply(self) -> Reply: ...
    def handle(self, message: object) -> Reply: ...
    def apologise(self) -> Reply: ...
    def _repr_svg_(self) -> str: ...


class Widget(anywidget.AnyWidget):
    """Carries events to a presenter and scenes back. `value` can be observed, and `game` is the presenter's."""

    _esm = "export default globalThis.cardlabView;\n" if _IN_PAGE else (_STATIC / "widget.js").read_text("utf-8")
    _css = "" if _IN_PAGE else (_STATIC / "widget.css").read_text("utf-8")

    # A message sent before display is lost, so the first scene travels in a trait.
    _opening = traitlets.Dict().tag(sync=True)
    value = traitlets.Any(read_only=True)

    def __init__(self, presenter: Carried) -> None:
        self._presenter = presenter
        opening: dict[str, object] = {"scene": presenter.scene()}
        if not (_IN_PAGE and presenter.language == os.environ.get(VARIABLE)):  # or else the page has these words
            opening["words"] = section("view", presenter.language)
        if not _IN_PAGE and (theme := current_theme()) != Theme():  # a served page has its theme already
            opening["theme"] = notebook_css(theme)
        super().__init__(_opening=opening)
        self.set_trait("value", presenter.value)
        self.on_msg(self._receive)

    @property
    def game(self) -> Game | None:
        return self._presenter.game

    @game.setter
    def game(self, game: Game) -> None:
        self._presenter.game = game
        self.refresh()

    def refresh(self) -> None:
        """Draw again, after the game was changed from Python."""
        self._presenter.refresh()
        self._publish(self._presenter.reply())

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        try:
            self._publish(self._presenter.handle(message))
        except Exception:  # from the presenter, or from something that observes `value`
            self.send(self._presenter.apologise())

    def _publish(self, reply: Reply) -> None:
        self.send(reply)
        self.set_trait("value", self._presenter.value)

    def set_state(self, sync_data: object) -> None:
        """Ignore traits written by the browser, which ipywidgets allows even when they are read-only."""

    def __getattr__(self, name: str) -> Any:
        """The presenter's other public attributes can be read here too."""
        if name.startswith("_"):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self._presenter, name)

    def __repr__(self) -> str:
        return repr(self._presenter)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        if _IN_PAGE:  # the page draws it at once from its first scene, and needs no picture
            return {**data, "text/plain": repr(self)}, metadata | {"cardlab": self._opening}
        picture = themed_picture(self._presenter._repr_svg_(), current_theme())
        return {**data, "text/plain": repr(self), "image/svg+xml": picture}, metadata


def as_widget(presenter: Carried) -> Widget:
    return _widget_class(type(presenter))(presenter)


@cache
def _widget_class(presenter_class: ABCMeta) -> type[Widget]:
    """A Widget class with the presenter's name and help, registered so that `isinstance(Table(...), Table)` holds.

    It does not inherit from the presenter, whose attributes could clash with an ipywidget's `layout`, `log` or `keys`.
    """
    namespace = {"__doc__": presenter_class.__doc__, "__module__": __name__}
    return presenter_class.register(type(presenter_class.__name__, (Widget,), namespace))
