"""What the browser's Python lacks."""

import sys
from collections.abc import Collection
from typing import Any

from cardlab.publish.headless.lesson import LEFT_OUT

LIBRARIES = ("fsrs", "typing_extensions")  # pure Python, and shipped with cardlab; fsrs needs the other
# Pyodide has none of these, though the Python that exports may. `profiling` is new in 3.15.
_ABSENT = tuple(
    "curses ensurepip grp idlelib msvcrt profiling pwd readline resource syslog tkinter turtle turtledemo venv"  # noqa: SIM905
    " winreg winsound".split()
)
_PRESENT = {*sys.stdlib_module_names, "cardlab", "cardlab_widgets", *LIBRARIES} - {*LEFT_OUT, *_ABSENT}
# These modules can be imported there, but fail when they are put to use. The values are keys of `export.lacks`.
UNUSABLE = {"threading": "threads", "concurrent": "threads", "subprocess": "programs", "socket": "network"}
_EVENTS = {
    "_thread.start_joinable_thread": "threads",
    "_thread.start_new_thread": "threads",
    "subprocess.Popen": "programs",
    "os.system": "programs",
    "os.fork": "programs",
    "os.posix_spawn": "programs",
    "socket.getaddrinfo": "network",
    "socket.connect": "network",
    "socket.bind": "network",
    "urllib.Request": "network",
}


def has_package(name: str, authors_own: Collection[str]) -> bool:
    return name in _PRESENT or name in authors_own


def imitate() -> list[str]:
    """From now on, this process refuses what a browser cannot do. The list is of the refusals so far."""
    refused: list[str] = []

    def refuse(event: str, _arguments: tuple[Any, ...]) -> None:
        if event in _EVENTS:
            refused.append(_EVENTS[event])
            raise RuntimeError(_EVENTS[event])

    sys.addaudithook(refuse)
    return refused
