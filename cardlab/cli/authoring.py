"""For somebody writing lessons or handing out paper: a new notebook, a check of a folder, and a sheet to print."""

import re
from collections.abc import Mapping
from pathlib import Path
from unicodedata import normalize

from cardlab.cli.lab import make_folder, set_out_lessons
from cardlab.course import notebooks_at, read_pages
from cardlab.errors import error
from cardlab.notebooks import read_notebook
from cardlab.publish.pages.site import TEMPLATE, Site
from cardlab.publish.pages.theming import checked_theme
from cardlab.publish.static.plan import faults_in, plan_pages
from cardlab.text.messages import text
from cardlab.theme.advice import warnings

_OWN_LESSONS = range(70, 80)  # they come after our lessons, and before the pages for the table


def new_lesson(name: str, folder: Path, alone: bool = False) -> Path:
    """Put the template beside a copy of our lessons or, if `alone`, in a course that is to have none of them."""
    name = normalize("NFC", name)
    if not re.fullmatch(r"[^\W_]\w*([- ]\w+)*", name):
        raise error("course.new_name", value=repr(name))
    if alone:
        make_folder(folder)
    else:
        set_out_lessons(folder)
    pages = read_pages(folder) if any(folder.glob("[!.]*.ipynb")) else []
    for page in pages:
        if page.slug.casefold() == name.casefold():
            raise error("course.taken", name=name, path=folder / page.file)
    used = {page.file.partition("-")[0] for page in pages}
    path = folder / f"{next((n for n in _OWN_LESSONS if str(n) not in used), _OWN_LESSONS[-1])}-{name}.ipynb"
    template = (TEMPLATE / "lesson.ipynb").read_text("utf-8").replace("my-lesson", name)
    if alone:
        template = template.replace('"cardlab": {', '"cardlab": {\n   "alone": true,')
    _write(path, template.replace("My lesson", (name[0].upper() + name[1:]).replace("-", " ")))
    return path


def check_lessons(given: Path) -> str:
    """Run a notebook, or a folder of them, as an export does. Returns notes and a summary, or raises the faults."""
    folder, pages = notebooks_at(given)
    theme = checked_theme(folder)
    plans = plan_pages(folder, pages, asides_too=True)
    others = [page for page in read_pages(folder) if page not in pages]  # a link may lead to these
    if faults := faults_in(Site(folder, [plan.page for plan in plans] + others), plans):
        raise error("export.faults", faults="\n".join(faults))
    summary = text("export.checked", notebooks=len(plans), exercises=sum(len(plan.page.exercises) for plan in plans))
    sources = {page.file: _written_in(folder / page.file) for page in pages}
    return "\n".join([*warnings(folder, theme, sources), *(note for plan in plans for note in plan.notes), summary])


def _written_in(notebook: Path) -> str:
    return "\n".join(cell["source"] for cell in read_notebook(notebook)["cells"])


def write_worksheet(sheet: Mapping[str, str], out: Path | None) -> Path:
    path = out or Path(sheet["name"])
    if path.suffix.lower() not in (".html", ".htm"):
        raise error("course.not_html", path=path)
    _write(path, sheet["text"], replaces='<meta name="generator" content="cardlab">')
    return path


def _write(path: Path, content: str, replaces: str | None = None) -> None:
    """Write the file. An existing one is overwritten only if it contains the text `replaces`."""
    try:
        if path.exists() and (not replaces or replaces.encode() not in path.read_bytes()):
            raise error("course.exists", path=path)
        path.write_text(content, "utf-8", newline="\n")
    except OSError as cause:
        raise error("course.cannot_write", path=path, cause=cause.strerror) from None
