"""Running a notebook in this Python, with no kernel, and building the course's index that way."""

from collections.abc import Mapping
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardlab.course import Page, read_pages
from cardlab.errors import error
from cardlab.publish.headless.isolation import code_cells
from cardlab.publish.headless.lesson import Lesson, index_entry, is_widget


def run_notebook(path: Path) -> list[Any]:
    """Run the code cells in order in a fresh namespace, and return each one's last expression, or None."""
    lesson = Lesson(path.name, code_cells(path))
    with chdir(path.parent):
        for _ in lesson.sources:
            lesson.run_next()
    return lesson.values


def with_exercises(page: Page, widgets: Mapping[int, Mapping[str, Any]]) -> Page:
    """The page with the ids that earn progress, from the `index_entry` of each code cell's widget."""
    first_cells: dict[str, int] = {}
    for number, widget in widgets.items():
        id, lesson = widget["id"], widget["lesson"]
        if id and lesson != page.slug:
            raise error("course.wrong_lesson", file=page.file, number=number, slug=page.slug)
        if id and first_cells.setdefault(id, number) != number:
            raise error("course.repeated_id", file=page.file, number=number, id=id, first=first_cells[id])
    counted = {widget["id"]: widget["skill"] for widget in widgets.values() if widget["id"] and widget["counts"]}
    return replace(page, exercises=list(counted), skills={id: skill for id, skill in counted.items() if skill})


def build_index(folder: Path) -> list[Page]:
    pages = []
    for page in read_pages(folder):
        values = run_notebook(folder / page.file) if "static" in page.hosts else []
        widgets = {n: index_entry(w) for n, w in enumerate(values, 1) if is_widget(w)}
        pages.append(with_exercises(page, widgets))
    return pages
