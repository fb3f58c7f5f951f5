"""Rebuild the index of lessons. Then run each lesson and example, and store outputs that never vary.

Usage: python -m tools.refresh_lessons [NOTEBOOK ...]
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from cardlab.course import INDEX, bundled_lessons, index_text
from cardlab.publish.headless.runner import build_index

# JupyterLab shows a stored reference to a widget as "model not found", in place of the picture.
LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"
EXAMPLES = Path(__file__).parents[1] / "examples"


def main() -> None:
    folder = bundled_lessons()
    pages = build_index(folder)
    (folder / INDEX).write_text(index_text(pages), "utf-8", newline="\n")
    every_notebook = [*(folder / page.file for page in pages), *sorted(EXAMPLES.rglob("*.ipynb"))]
    for path in [Path(name) for name in sys.argv[1:]] or every_notebook:
        notebook = nbformat.read(path, 4)
        client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
        client.execute(cwd=path.parent)
        notebook.metadata.pop("widgets", None)  # nbclient cannot run an Output widget without storing these
        notebook.metadata.language_info = {"name": "python"}
        for cell in notebook.cells:
            if "nbval-ignore-output" in cell.metadata.get("tags", ()):
                cell.outputs = []  # stock controls, of which only a long repr would be stored
            for output in cell.get("outputs", ()):
                output.get("data", {}).pop(LIVE_WIDGET, None)
        path.write_text(nbformat.writes(notebook) + "\n", "utf-8", newline="\n")
        print(path.name)


if __name__ == "__main__":
    main()
