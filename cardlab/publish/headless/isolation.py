"""What the browser's Python is given, and a trial of each lesson with that and nothing more."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import files as installed_files
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from cardlab.course import INDEX, Page, index_text
from cardlab.notebooks import page_sources, read_notebook
from cardlab.publish.headless.browser import LIBRARIES
from cardlab.text.language import ENGLISH

PATIENCE = 120  # seconds for one notebook
_MOST_AT_ONCE = 8
_SHIPPED = (".py", ".toml", ".svg", "paper.css")
_NOT_SHIPPED = ("publish/", "cli/", "lessons/", "rooms/")
_HOSTING = ("publish/__init__.py", *(f"publish/headless/{name}.py" for name in ("__init__", "lesson", "later_modules")))
# -I -S leave out site-packages, which a browser does not have either.
_TRIAL = "import os, sys; sys.path[:0] = [os.getcwd()]; from cardlab.publish.headless.trial import main; main()"


class Order(NamedTuple):
    """A program to try. Its parts are whole cells, or single statements."""

    name: str
    sources: list[str]
    cells: list[int]  # the code cell that each part is from
    draws: bool = True  # or else its widgets are only to be compared with some that have been drawn already
    seems_all_live: bool = False  # if each part does show a widget, there will be nothing to compare them with
    simulates: bool = True  # in one process, as a browser does; or else a simulation is left to a kernel's many
    prepares: bool = False  # the replies to the first clicks on the page
    language: str = ENGLISH


class Trial(NamedTuple):
    # For each part: its "outputs" and any "widget"; or, if it failed, its "lack". None if Python never got to the end.
    parts: list[dict[str, Any]] | None
    files: list[str]  # the author's files that it read


def python_files(pages: list[Page]) -> dict[str, bytes]:
    """The engine, the presenters and their libraries, and the index."""
    files = {}
    for package in ("cardlab", "cardlab_widgets"):
        spec = find_spec(package)
        assert spec is not None
        assert spec.origin is not None
        root = Path(spec.origin).parent
        for path in sorted(root.rglob("*")):
            name = path.relative_to(root).as_posix()
            if name.endswith(_SHIPPED) and (name in _HOSTING or not name.startswith(_NOT_SHIPPED)):
                files[f"{package}/{name}"] = path.read_bytes()
    return files | _library_files() | {INDEX: index_text(pages).encode()}


def _library_files() -> dict[str, bytes]:
    """The source of each library, and its licence."""
    files: dict[str, bytes] = {}
    for library in LIBRARIES:
        spec = find_spec(library)
        assert spec is not None
        assert spec.origin is not None
        origin = Path(spec.origin)
        if spec.submodule_search_locations:
            files |= {f"{library}/{path.name}": path.read_bytes() for path in sorted(origin.parent.glob("*.py"))}
        else:
            files[origin.name] = origin.read_bytes()
        for path in installed_files(library) or ():
            if path.name.startswith("LICENSE") and Path(path.locate()).is_file():
                files[f"licences/{library}.txt"] = path.read_binary()
    return files


def code_cells(path: Path) -> list[str]:
    return page_sources(read_notebook(path))


class Stage:
    """An empty folder, to be filled with what a browser is given. Programs are tried there, each in its own process."""

    def __init__(self, root: Path, folder: Path, course: list[Page], modules: Mapping[str, bytes]) -> None:
        """`modules` are the author's own, from `folder`."""
        self.course, self._folder, self._root = course, folder.resolve(), root.resolve()
        self.authors_own = sorted({name.partition("/")[0].removesuffix(".py") for name in modules})
        self._numbers = count()
        headless = {
            f"cardlab/publish/headless/{one.name}": one.read_bytes() for one in Path(__file__).parent.glob("*.py")
        }
        for file, data in {**modules, **python_files(course), **headless}.items():
            (path := self._root / "python" / file).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)

    def try_all(self, orders: Sequence[Order]) -> list[Trial]:
        if not orders:
            return []
        index = index_text(self.course)
        prepared = [self._prepare(order, index) for order in orders]
        cores = min(os.process_cpu_count() or 1, _MOST_AT_ONCE, len(orders))
        # Where Python can fork, a batch of programs shares one import of cardlab. Elsewhere each is a batch.
        batches = cores if hasattr(os, "fork") else len(orders)
        with ThreadPoolExecutor(cores) as pool:
            list(pool.map(self._try, (prepared[first::batches] for first in range(batches))))
        return [_read_report(Path(order["scratch"] + ".json")) for order in prepared]

    def _prepare(self, order: Order, index: str) -> dict[str, Any]:
        """Each has a working folder of its own, so that none finds a file that another has written."""
        (scratch := self._root / f"trial-{next(self._numbers)}").mkdir()
        (scratch / INDEX).write_text(index, "utf-8")
        return order._asdict() | {"scratch": str(scratch), "folder": str(self._folder), "authors_own": self.authors_own}

    def _try(self, orders: list[dict[str, Any]]) -> None:
        command, patience = [sys.executable, "-I", "-S", "-c", _TRIAL], PATIENCE * len(orders)
        batch = json.dumps({"orders": orders, "patience": PATIENCE}).encode()
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(command, input=batch, cwd=self._root / "python", capture_output=True, timeout=patience)


def _read_report(path: Path) -> Trial:
    try:
        return Trial(**json.loads(path.read_text("utf-8")))
    except FileNotFoundError, ValueError:
        return Trial(None, [])
