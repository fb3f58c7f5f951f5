"""A lesson's cells, run without a kernel. The static site does so in its worker, and the export in a trial.

It knows a widget by its methods.
"""

import ast
import io
import json
from contextlib import redirect_stdout
from contextvars import Context
from importlib import import_module
from pathlib import Path
from typing import Any

from cardlab.text.language import start_speaking

# The parts of the standard library that the site does without, to keep it small. Few could work in a browser.
LEFT_OUT = tuple(
    "_pydatetime _pydecimal _pyio _pyrepl bdb dbm doctest ftplib http imaplib mailbox multiprocessing optparse pdb"  # noqa: SIM905
    " pickletools poplib pydoc pydoc_data smtplib unittest wsgiref xml xmlrpc".split()
)


class Lesson:
    """Its cells run in a context of their own, so what `lesson(...)` says in them holds for no other Lesson."""

    def __init__(
        self, name: str, sources: list[str], language: str = "en", data: dict[str, str] | None = None, ready: int = 0
    ) -> None:
        """`data` is the text of each file that only this lesson's widgets read, by its path in the working folder.

        No widget answers until the first `ready` cells have run, because one of those changes an earlier widget.
        """
        for path, content in (data or {}).items():
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_text(content, "utf-8")
        self.name, self.sources, self.language, self._ready = name, sources, language, ready
        self.values: list[Any] = []  # each cell's last expression, or None
        self._namespace: dict[str, Any] = {"__name__": "__main__"}
        self._context = Context()
        self._context.run(start_speaking, language, Path.cwd())

    def run_next(self) -> str:
        """Run one more cell, and return what it printed."""
        return self._context.run(self._run_next)

    def _run_next(self) -> str:
        source, name = self.sources[len(self.values)], f"{self.name}, code cell {len(self.values) + 1}"
        self.values.append(None)  # a cell that fails is not run again
        module = ast.parse(source, name)
        last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
        with redirect_stdout(io.StringIO()) as printed:
            exec(compile(module, name, "exec"), self._namespace)
            value: Any = eval(compile(ast.Expression(last.value), name, "eval"), self._namespace) if last else None  # type: ignore[attr-defined]
        self.values[-1] = None if source.rstrip().endswith(";") else value
        return printed.getvalue()

    def widget(self, cell: int) -> Any:
        """The one in this code cell, counting from 1. Cells are run as they are needed."""
        while len(self.values) < max(cell, self._ready):
            self.run_next()
        return self.values[cell - 1]

    def answer(self, cell: int, message: str) -> str:
        """That widget's reply. Both are in JSON."""
        return json.dumps(self._context.run(self.widget(cell).answer, json.loads(message)))


def import_widgets() -> None:
    """All of them, now, in a process whose forks will share the work."""
    widgets = import_module("cardlab_widgets")
    for name in widgets.__all__:
        getattr(widgets, name)


def index_entry(widget: Any) -> dict[str, Any]:
    """What the course's index needs to know about a widget."""
    return {"id": widget.id, "lesson": widget.lesson, "counts": widget.counts, "skill": getattr(widget, "skill", "")}


def is_widget(value: object) -> bool:
    return all(hasattr(type(value), method) for method in ("answer", "scene", "_repr_svg_"))
