"""A notebook in another language, as a file to open in Jupyter."""

import json
from contextlib import chdir
from pathlib import Path

from cardlab.course import Page
from cardlab.notebooks import is_aside, page_sources
from cardlab.publish.headless.lesson import Lesson, is_widget
from cardlab.publish.pages.translated import translated_notebook


def notebook_in(language: str, folder: Path, page: Page) -> str:
    """Its first code cell chooses the language, and its widgets' stored pictures are drawn again."""
    notebook = translated_notebook(folder, page, language)
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    if "static" in page.hosts:
        with chdir(folder):
            lesson = Lesson(page.file, page_sources(notebook), language)
            for number, cell in enumerate(code, 1):
                if is_widget(widget := lesson.widget(number)) and cell["outputs"]:
                    cell["outputs"][0]["data"] = {"image/svg+xml": widget._repr_svg_(), "text/plain": repr(widget)}
    for cell in [cell for cell in code if not is_aside(cell)][:1]:
        cell["source"] = f'from cardlab import set_language\n\nset_language("{language}")\n\n{cell["source"]}'
    for cell in notebook["cells"]:
        cell.pop("english", None)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
