"""A stock ipywidget as it stood, for a page that has no kernel: its controls are drawn, but cannot be moved."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from cardlab.text.catalogue import section

# The type of an output that holds a widget's state, with its "kind", "children", "layout" and "outputs" filled in.
STOCK = "application/x-cardlab-stock+json"


def draw_stock(widget: Mapping[str, Any], draw: Callable[[Sequence[Mapping[str, Any]]], str]) -> str:
    """`draw` gives the HTML of some outputs in Jupyter's format."""

    def marked_up(kind: str, content: str) -> str:
        return draw([{"output_type": "display_data", "data": {kind: str(content)}}])

    return _template().render(root=widget, draw=draw, marked_up=marked_up, readout=_readout, words=section("export"))


def _readout(number: float, widget: Mapping[str, Any]) -> str:
    try:
        return format(number, widget.get("readout_format", ""))
    except ValueError, TypeError:  # the format is d3's, which is nearly Python's
        return str(number)


@cache
def _template() -> jinja2.Template:
    source = (Path(__file__).parent / "template/stock.html.j2").read_text("utf-8")
    return jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(source)
