"""Finds out which of the author's files a lesson reads, so that those, and only those, go to the browser with it."""

import ast
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardlab.course_files import file_to_publish
from cardlab.errors import CardlabError, error


class DataFiles:
    """A trial runs in a scratch folder. Each file is copied there from the course's folder as a cell reaches for it.

    So a computed name is found as easily as a typed one, and no cell can change the author's own copy.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._scratch = folder.resolve(), Path.cwd().resolve()
        self.read: list[str] = []  # by their paths in the folder
        self._copied: set[str] = set()
        self._listed: set[str] = set()  # these are empty until they are needed
        self._is_busy = False

    def watch(self) -> None:
        """It cannot be undone, so call it only in a process that ends with the lesson."""
        stat = os.stat

        def watched_stat(path: Any, *more: Any, **options: Any) -> os.stat_result:
            self._on_event("os.stat", (path,))  # Python has no event for asking whether a file exists
            return stat(path, *more, **options)

        sys.addaudithook(self._on_event)
        os.stat = watched_stat

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self._is_busy or event not in ("open", "os.stat", "os.listdir", "os.scandir", "os.chdir", "sqlite3.connect"):
            return
        if isinstance(path := arguments[0] or ".", int):
            return
        self._is_busy = True
        try:
            name = os.path.relpath(os.fsdecode(path), self._scratch).replace(os.sep, "/")
            if event in ("open", "sqlite3.connect"):
                self._open(name, os.fsdecode(path), arguments[2] if event == "open" else 0)
            else:
                self._look_at(name, lists=event in ("os.listdir", "os.scandir"))
        except ValueError as fault:  # on Windows, a path on another drive has no relative name
            if isinstance(fault, CardlabError):
                raise
        finally:
            self._is_busy = False

    def _open(self, name: str, given: str, flags: int) -> None:
        if name.startswith("../") and Path(given).is_absolute():
            if Path(given).is_file() and not flags & os.O_CREAT and not _is_pythons_own(given):
                raise error("files.full_path", name=given)
            return
        self._look_at(os.path.dirname(name))  # noqa: PTH120
        if flags & os.O_TRUNC:  # from now on it is the lesson's own
            self._copied.discard(name)
            self._listed.discard(name)
            return
        is_there = name not in self._listed and (self._scratch / name).exists() and not name.startswith("../")
        if not is_there and os.path.lexists(self._folder / name):
            self._copy(name)
        if name in self._copied and name not in self.read:
            self.read.append(name)

    def _look_at(self, name: str, lists: bool = False) -> None:
        real = (self._folder / name).resolve()
        if not real.is_relative_to(self._folder) or any(part[0] == "." for part in Path(name).parts):
            return
        if real.is_dir():
            (self._scratch / name).mkdir(parents=True, exist_ok=True)
            for entry in real.glob("[!.]*") if lists else ():
                self._list((Path(name) / entry.name).as_posix())
        elif name in self._listed or not (self._scratch / name).exists():
            with suppress(CardlabError):
                self._copy(name)

    def _list(self, name: str) -> None:
        if (self._folder / name).is_dir():
            self._look_at(name)
        elif not (self._scratch / name).exists():
            (self._scratch / name).touch()
            self._listed.add(name)

    def _copy(self, name: str) -> None:
        source = file_to_publish(self._folder, name)
        (self._scratch / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, self._scratch / name)
        self._listed.discard(name)
        self._copied.add(name)


def _is_pythons_own(path: str) -> bool:
    """Whether a browser has it too: the standard library, our packages, and a file that `tempfile` has made."""
    is_temporary = os.path.relpath(path, tempfile.gettempdir()).startswith(tempfile.gettempprefix())
    return is_temporary or any(Path(path).is_relative_to(place) for place in (sys.base_prefix, *sys.path) if place)


def modules_imported(folder: Path, sources: Iterable[str]) -> dict[str, bytes]:
    """The modules beside the notebooks that these cells import, and those that they import in turn, by file name."""
    found: dict[str, bytes] = {}
    waiting: list[str | bytes] = [*sources]
    while waiting:
        for module in _names_imported(waiting.pop()):
            for name in _files_of(folder, module):
                with suppress(CardlabError):  # the cell that imports it will then fail, and be reported
                    if name not in found:
                        found[name] = file_to_publish(folder, name).read_bytes()
                        waiting.append(found[name])
    return dict(sorted(found.items()))


def _files_of(folder: Path, module: str) -> list[str]:
    package = folder / module
    is_package = (package / "__init__.py").is_file() and not module.startswith("cardlab")
    return [path.relative_to(folder).as_posix() for path in package.rglob("*.py")] if is_package else [f"{module}.py"]


def _names_imported(source: str | bytes) -> Iterator[str]:
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.Import(names):
                    yield from (name.name.partition(".")[0] for name in names)
                case ast.ImportFrom(str(module), _, 0):
                    yield module.partition(".")[0]
                case ast.Call(
                    ast.Attribute(attr="import_module") | ast.Name("import_module" | "__import__"),
                    [ast.Constant(str(module)), *_],
                ) if module.partition(".")[0].isidentifier():
                    yield module.partition(".")[0]
