from functools import cache

import nbformat

from cardlab.course import bundled_lessons
from cardlab.publish.headless.runner import run_notebook


@cache
def widgets_of(file):
    """What the page of one of our lessons shows. Every test shares these, so copy one before changing it."""
    return [value for value in run_notebook(bundled_lessons() / file) if value is not None]


def write_notebook(path, title, *sources):
    cells = [nbformat.v4.new_markdown_cell(f"# {title}"), *map(nbformat.v4.new_code_cell, sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


def write_cells(path, *cells, **metadata):
    """Each text is a Markdown cell, unless it begins with >>>. A cell that is already made goes in as it is."""

    def cell(one):
        if not isinstance(one, str):
            return one
        is_code = one.startswith(">>> ")
        return nbformat.v4.new_code_cell(one[4:]) if is_code else nbformat.v4.new_markdown_cell(one)

    nbformat.write(nbformat.v4.new_notebook(cells=[*map(cell, cells)], metadata={"cardlab": metadata}), path)
