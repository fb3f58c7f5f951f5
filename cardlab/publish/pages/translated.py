"""A notebook in another language. There is one notebook for each lesson, and its prose is translated by cell."""

from pathlib import Path
from typing import Any

from cardlab.course import Page
from cardlab.notebooks import read_notebook
from cardlab.text.language import ENGLISH
from cardlab.text.translations import PAGES, read_part


def translated_notebook(folder: Path, page: Page, language: str) -> dict[str, Any]:
    """A cell that has been translated keeps its first words under "english"."""
    notebook = read_notebook(folder / page.file)
    entries = {} if language == ENGLISH else read_part(folder, language, PAGES + page.slug)["entries"]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown" and (words := entries.get(cell["source"].strip())):
            cell["english"], cell["source"] = cell["source"], words
    return notebook
