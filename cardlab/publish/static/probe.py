"""The part of an export that runs inside a notebook's kernel, and notes what the cells' outputs do not say."""

import inspect
import json
from pathlib import Path
from traceback import walk_stack, walk_tb
from typing import Any

from ipywidgets import widget_serialization

from cardlab import course
from cardlab.publish.headless.lesson import index_entry
from cardlab.publish.headless.likeness import SteadyChance, likeness
from cardlab.publish.headless.trial import reason_for

WIDGET = "application/vnd.jupyter.widget-view+json"


class Probe:
    def __init__(self, shell: Any, cells: list[int], index: str, authors_own: list[str]) -> None:
        """`cells` are the numbers of those that are about to run, and `index` is the course that a trial sees."""
        self._shell, self._cells, self._authors_own, self._chance = shell, iter(cells), authors_own, SteadyChance()
        self._cell = self._depth = 0  # a magic such as %%capture runs a cell inside a cell
        self._failures: dict[int, tuple[int, str]] = {}
        self._displays: list[tuple[int, str, int]] = []
        pages, pages_in = [course.Page(**page) for page in json.loads(index)["pages"]], course.pages_in
        course.pages_in = lambda index: pages if index == Path(course.INDEX) else pages_in(index)
        shell.events.register("pre_run_cell", self._begin)
        shell.events.register("post_run_cell", self._end)
        shell.display_pub.register_hook(self._note_display)
        shell.meta[__name__] = self

    def _begin(self, _info: object) -> None:
        self._depth += 1
        if self._depth == 1:
            self._cell = next(self._cells)
            self._chance.begin(self._cell)

    def _end(self, result: Any) -> None:
        self._depth -= 1
        if not self._depth and (fault := result and (result.error_before_exec or result.error_in_exec)):
            lines = [line for frame, line in walk_tb(fault.__traceback__) if frame.f_globals is self._shell.user_ns]
            self._failures[self._cell] = lines[0] if lines else 0, reason_for(fault)

    def _note_display(self, message: dict[str, Any]) -> dict[str, Any]:
        if view := message["content"].get("data", {}).get(WIDGET):
            lines = [n for frame, n in walk_stack(inspect.currentframe()) if frame.f_globals is self._shell.user_ns]
            if len(lines) == 1:  # and not from inside a function
                self._displays.append((self._cell, view["model_id"], lines[0]))
        return message

    def report(self, ids: list[str]) -> str:
        """In JSON. `ids` are those of the card widgets."""
        widgets = {id: widget_serialization["from_json"](f"IPY_MODEL_{id}", None) for id in ids}
        about = {
            id: {
                "data": {"text/plain": repr(widget), "image/svg+xml": widget._presenter._repr_svg_()},
                "entry": index_entry(widget),
                "is_observed": any(widget._trait_notifiers.get("value", {}).values()),
                **likeness(widget, self._authors_own)._asdict(),
            }
            for id, widget in widgets.items()
            if not isinstance(widget, str)  # which it is, if it has been closed
        }
        return json.dumps({"widgets": about, "failures": list(self._failures.items()), "displays": self._displays})
