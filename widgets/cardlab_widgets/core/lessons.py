"""Which course and lesson a new widget belongs to.

In a kernel this is kept by the shell, because each cell may run in a context of its own. Elsewhere it is kept by the
current context, so one process can run several lessons at once: see `contextvars`.
"""

import re
import sys
from contextvars import ContextVar
from typing import Any, NamedTuple
from unicodedata import normalize

from cardlab.errors import error


class LessonAddress(NamedTuple):
    course: str = "cardlab"
    lesson: str = "notebook"


_address: ContextVar[LessonAddress] = ContextVar("cardlab_lesson")


def lesson(name: str, course: str = "cardlab") -> None:
    """Say which lesson the widgets that follow belong to. Progress is kept by course, lesson and id."""
    if not isinstance(name, str) or not re.fullmatch(r"[^/\n]+", name):  # a file can have any other name
        raise error("course.lesson_name", value=repr(name))
    address = LessonAddress(check_id("course", course), normalize("NFC", name))
    if shell := kernel_shell():
        shell.meta[_address.name] = address
    else:
        _address.set(address)


def current_lesson() -> LessonAddress:
    shell = kernel_shell()
    return (shell.meta.get(_address.name) if shell else _address.get(None)) or LessonAddress()


def kernel_shell() -> Any:
    """IPython's shell if this code is running in a kernel, and otherwise None."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return shell if hasattr(shell, "kernel") else None


def check_id(name: str, value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", value):
        raise error("author.id", name=name, value=repr(value))
    return value
