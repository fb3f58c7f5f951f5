"""Which language is spoken where no reader is named, and which course's translations are at hand.

Both belong to the current context, so one process can draw pages and run lessons in several languages at once.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

ENGLISH = "en"
VARIABLE = "CARDLAB_LANGUAGE"  # tells a kernel the language of its page


@dataclass
class _Setting:
    language: str = ""
    course: Path | None = None


# The default is shared on purpose: each of a notebook's cells may run in a context of its own.
_setting: ContextVar[_Setting] = ContextVar("cardlab_language", default=_Setting())  # noqa: B039


def chosen_language() -> str:
    return _setting.get().language or os.environ.get(VARIABLE) or ENGLISH


def course_folder() -> Path:
    """A notebook's kernel starts in its course's folder."""
    return _setting.get().course or Path.cwd()


def choose_language(language: str) -> None:
    _setting.get().language = language


@contextmanager
def speaking(language: str, course: Path | None = None) -> Iterator[None]:
    with _setting.set(_Setting(language, course or _setting.get().course)):
        yield


def start_speaking(language: str, course: Path | None = None) -> None:
    """The same, for as long as the current context lasts."""
    _setting.set(_Setting(language, course or _setting.get().course))
