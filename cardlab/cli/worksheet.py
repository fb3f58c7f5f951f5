"""`cardlab worksheet` runs the same cell as the course's own download button, so both give the same sheet."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

from cardlab.bots.entrants import read_settings
from cardlab.errors import CardlabError
from cardlab.languages import check_language
from cardlab.notebooks import read_notebook
from cardlab.publish.headless.lesson import Lesson
from cardlab.publish.headless.trial import reason_for
from cardlab.text.messages import say

_IMPORTS = """
from cardlab_widgets import Worksheet
from cardlab_widgets.exercises.drills.own_topic import topic_called
"""
_NOT_RULES = ("topic", "seed", "questions", "rule_set", "self")
_MAGIC = re.compile(r"^[%!].*", re.MULTILINE)


def make_sheet(
    topic: str, kind: str, rules: list[str], source: Path | None, language: str = "en", **how: int | str | None
) -> dict[str, Any]:
    """The file's name and text. An author's `source` is run first, for any topics and games that it defines."""
    options = read_settings(rules)
    if taken := [name for name in options if name in _NOT_RULES]:
        raise _fault("not_a_rule", name=repr(taken[0]))
    cells = _cells_of(source) if source else []
    finding = f"topic_called({topic!r}, globals(), {str(source)!r})" if source else repr(topic)
    making = f"Worksheet(_topic, **{how | options!r}).file({kind!r})"
    sources = [*cells, f"{_IMPORTS}_topic = {finding}", making]
    with _beside(source):
        lesson = Lesson(str(source or "worksheet"), sources, check_language(language))
        # A cell that needs a kernel does no harm, unless the topic turns out to depend on it.
        failures = [(number, failure) for number, _ in enumerate(cells, 1) if (failure := _failure_of_next(lesson))]
        not_found = _failure_of_next(lesson)
        if not (failure := not_found or _failure_of_next(lesson)):
            return dict(lesson.values[-1])
    if failures and (not_found or isinstance(failure, NameError)):
        number, failure = failures[0]
        if not_found and len(cells) > 1:  # the name may be mistyped, and that cell have nothing to do with it
            raise _fault("cell_failed", fault=str(not_found), number=number, reason=reason_for(failure))
    elif source is None or isinstance(failure, CardlabError):
        raise failure
    raise _fault("source_failed", path=source, kind=type(failure).__name__, cause=" ".join(str(failure).split()))


def _fault(key: str, /, **params: object) -> CardlabError:
    return CardlabError(say(f"authors.faults.{key}", **params))


def _cells_of(source: Path) -> list[str]:
    if source.suffix.lower() not in (".py", ".ipynb") or not source.is_file():
        raise _fault("source", path=source)
    if source.suffix.lower() == ".py":
        return [source.read_text("utf-8-sig", errors="replace")]
    return [_MAGIC.sub("", cell["source"]) for cell in read_notebook(source)["cells"] if cell["cell_type"] == "code"]


def _failure_of_next(lesson: Lesson) -> BaseException | None:
    try:
        lesson.run_next()
    except (Exception, SystemExit) as failure:
        return failure
    return None


@contextmanager
def _beside(source: Path | None) -> Iterator[None]:
    """As in Jupyter, the source can read and import the files beside it. A plot opens no window."""
    if source is None:
        yield
        return
    os.environ["MPLBACKEND"] = "agg"
    sys.path.insert(0, folder := str(source.resolve().parent))
    try:
        with chdir(folder):
            yield
    finally:
        sys.path.remove(folder)
