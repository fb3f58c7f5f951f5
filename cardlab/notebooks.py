"""Reading a notebook's file. A browser's Python imports this too, so a library is imported only when needed."""

import json
import re
from collections.abc import Mapping
from functools import cache
from html import unescape
from pathlib import Path
from typing import Any

from cardlab.errors import error

SEE_PYTHON = "see-python"  # the tag of an aside that a page offers, folded
TRY_PYTHON = "try-python"  # and of one that stays in the notebook
_FORMAT = 4
_METADATA = {"summary": str, "role": str, "section": str, "next": str, "minutes": int | float}


def read_notebook(path: Path) -> dict[str, Any]:
    """A notebook's JSON in today's format, with each cell's source joined into one string."""
    try:
        notebook: dict[str, Any] = json.loads(path.read_bytes())
        if "worksheets" in notebook:
            notebook = _upgraded(notebook)
        about = {**notebook.setdefault("metadata", {}).get("cardlab", {})}
        for cell in notebook["cells"]:
            _tidy(cell)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as cause:
        if isinstance(cause, json.JSONDecodeError):
            raise error("course.not_json", path=path, line=cause.lineno) from None
        raise error("course.not_a_notebook", path=path) from None
    for key, kind in _METADATA.items():
        if key in about and not isinstance(about[key], kind):
            raise error(f"course.metadata_{'text' if kind is str else 'number'}", path=path, key=key)
    return notebook


def _tidy(cell: dict[str, Any]) -> None:
    """Give a cell the shape that its readers rely on. Raises if it is far from that."""
    if cell["cell_type"] not in ("markdown", "code", "raw"):
        raise ValueError(cell["cell_type"])
    cell["source"] = "".join(cell["source"]).encode(errors="replace").decode()  # JSON can hold half a character
    cell["metadata"] = {**cell.get("metadata", {})}
    if "tags" in cell["metadata"]:
        cell["metadata"]["tags"] = [tag.strip() for tag in cell["metadata"]["tags"] or ()]
    if "outputs" in cell:
        cell["outputs"] = [{**output} for output in cell["outputs"] or ()]
    for name, forms in (cell.get("attachments") or {}).items():
        cell["attachments"][name] = {kind: "".join(data) for kind, data in forms.items()}


def _upgraded(notebook: dict[str, Any]) -> dict[str, Any]:
    import nbformat

    try:
        return dict(nbformat.convert(nbformat.reader.reads(json.dumps(notebook)), _FORMAT))
    except (nbformat.ValidationError, AssertionError) as cause:
        raise ValueError from cause


def is_aside(cell: Mapping[str, Any]) -> bool:
    """Whether a cell only shows some Python. It is none of a lesson's steps, and no page runs it."""
    return any(tag in (SEE_PYTHON, TRY_PYTHON) for tag in cell["metadata"].get("tags", ()))


def page_sources(notebook: Mapping[str, Any]) -> list[str]:
    """What a page runs for each code cell. An aside is left blank, so that every cell keeps its number."""
    return ["" if is_aside(cell) else cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]


def language_set_in(notebook: Mapping[str, Any]) -> str:
    """The language that its code chooses with `set_language`, as it is typed there. Most choose none."""
    call = re.search(r"^(?:cardlab\.)?set_language\([\"']([\w-]+)", "\n".join(page_sources(notebook)), re.MULTILINE)
    return call[1] if call else ""


def title_of(notebook: dict[str, Any]) -> str:
    """The words of its first main heading, or else of a smaller one that it opens with. It may have neither."""
    opening = ""
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            html = re.sub(r"<!--.*?-->", "", _reader().render(cell["source"]), flags=re.DOTALL)
            if title := _words(re.search(r"<h1\b[^>]*>(.*?)</h1>", html, re.DOTALL | re.IGNORECASE)):
                return title
            opening = opening or html.strip()
    return _words(re.match(r"<h[23]\b[^>]*>(.*?)</h[23]>", opening, re.DOTALL))


def _words(heading: re.Match[str] | None) -> str:
    html = re.sub(r"<br\b[^>]*>", " ", heading[1]) if heading else ""
    return " ".join(unescape(re.sub(r"<[^>]*>|\[\^\w+\]", "", html)).split())


@cache
def _reader() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    return MarkdownIt().enable("strikethrough").use(dollarmath_plugin, allow_digits=False)
