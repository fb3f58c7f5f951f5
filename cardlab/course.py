"""A folder of lessons as a course: its pages in order, and the generated index that lists their exercises."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any
from unicodedata import normalize

from cardlab.errors import CardlabError, error
from cardlab.notebooks import is_aside, read_notebook, title_of
from cardlab.text.messages import OwnWords

INDEX = "index.json"
INDEX_VERSION = 1


@dataclass(frozen=True)
class Page:
    """One notebook. All but its exercises and skills come from its name, first heading and `cardlab` metadata."""

    file: str
    slug: str
    title: str
    summary: str = ""
    minutes: int = 0
    # Or "home"; "extra", which is not counted; or, outside the order of pages, a short "route" or a "reference".
    role: str = "lesson"
    section: str = ""  # the heading that it is listed under
    next: str = ""  # the slug that follows, where it is not simply the next file
    hosts: list[str] = field(default_factory=list)
    exercises: list[str] = field(default_factory=list)
    skills: dict[str, str] = field(default_factory=dict)  # what each exercise practises, if the review can ask about it


def bundled_lessons() -> Path:
    """Our own lessons: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "lessons"


def read_pages(folder: Path) -> list[Page]:
    """The notebooks of a folder, in order of their names. Nothing is run, so no exercises are listed."""
    if not folder.is_dir():
        raise error("course.no_folder", path=folder)
    pages = [_read_page(path) for path in sorted(folder.glob("[!.]*.ipynb"))]
    if not pages:
        raise error("course.no_notebooks", path=folder)
    taken: dict[str, Page] = {}
    for page in pages:
        if taken.setdefault(page.slug, page) is not page:
            raise error("course.same_address", first=taken[page.slug].file, second=page.file, slug=page.slug)
    return pages


def notebooks_at(path: Path) -> tuple[Path, list[Page]]:
    """A folder and its pages, or one notebook's folder and that page."""
    return (path.parent, [_read_page(path)]) if path.is_file() else (path, read_pages(path))


def find_lessons(given: Path | None) -> tuple[Path, list[Page]]:
    """A folder and the pages in it that are meant: by a folder, by one notebook, or by the address of one of ours."""
    if given is None or given.exists():
        return notebooks_at(given or bundled_lessons())
    ours = read_pages(bundled_lessons())
    if not (named := [page for page in ours if page.slug == str(given)]):
        raise error("course.no_lessons", path=given, known=[page.slug for page in ours])
    return bundled_lessons(), named


def _read_page(path: Path) -> Page:
    notebook = read_notebook(path)
    about = notebook["metadata"].get("cardlab", {})
    slug = normalize("NFC", re.sub(r"^\d+[-_ ]+(?=.)", "", path.stem))
    return Page(
        file=path.name,
        slug=slug,
        title=title_of(notebook) or slug,
        hosts=["lab", "voila"] if about.get("needs_kernel") else ["lab", "voila", "static"],
        **{key: about[key] for key in ("summary", "minutes", "role", "section", "next") if key in about},
    )


def lessons_beside(pages: list[Page], page: Page) -> list[Page]:
    """The lessons of this page's section."""
    return [other for other in pages if other.role == "lesson" and other.section == page.section]


def neighbours(pages: list[Page], page: Page) -> tuple[Page | None, Page | None]:
    """The pages before and after this one. A route leaves from the home page and names where it ends."""
    if page.role == "reference":
        return None, next((other for other in pages if other.slug == page.next), None)
    order = [other for other in pages if other.role not in ("route", "reference") or other == page]
    place = order.index(page)
    named = next((other for other in pages if other.slug == page.next), None)
    return order[place - 1] if place else None, named or next(iter(order[place + 1 :]), None)


def index_text(pages: list[Page]) -> str:
    index = {"version": INDEX_VERSION, "pages": [asdict(page) for page in pages]}
    return json.dumps(index, indent=1, ensure_ascii=False) + "\n"


def pages_in(index: Path) -> list[Page]:
    """What an index file lists; or nothing, if there is none or it is somebody else's index.json."""
    try:
        return [Page(**page) for page in json.loads(index.read_text("utf-8"))["pages"]]
    except OSError, ValueError, KeyError, TypeError:
        return []


def read_index() -> list[Page]:
    """The course in the working folder, where a notebook's kernel starts, or else our own lessons."""
    pages = pages_in(Path(INDEX)) or _unindexed(Path()) or pages_in(bundled_lessons() / INDEX)
    return [
        replace(page, title=OwnWords(page.title), summary=OwnWords(page.summary), section=OwnWords(page.section))
        for page in pages
    ]


def saved_exercises(notebook: Mapping[str, Any]) -> list[str]:
    """The ids of the exercises in a notebook's stored outputs."""
    outputs = [cell.get("outputs") for cell in notebook["cells"] if not is_aside(cell)]
    saved = json.dumps(outputs, indent=0, ensure_ascii=False)
    return re.findall(r'"<(?:exercise|exam|first-game|play|showdown) [\w-]+/[^/\n]+/([\w-]+)', saved)


def _unindexed(folder: Path) -> list[Page]:
    """A folder of somebody's own has no index, so its exercises are read from the outputs saved in its notebooks."""
    pages = []
    ours = {page.file: page.skills for page in pages_in(bundled_lessons() / INDEX)}  # no output names a skill
    for path in sorted(folder.glob("[!.]*.ipynb")):
        with suppress(CardlabError, OSError):
            ids = saved_exercises(read_notebook(path))
            skills = {id: skill for id, skill in ours.get(path.name, {}).items() if id in ids}
            pages.append(replace(_read_page(path), exercises=ids, skills=skills))
    return pages
