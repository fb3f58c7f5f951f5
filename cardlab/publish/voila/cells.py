"""A notebook's way through Voila: how it is read, and what becomes of each cell's outputs and errors."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME
from jupyter_server.services.contents.largefilemanager import LargeFileManager

from cardlab.notebooks import page_sources, read_notebook
from cardlab.publish.pages.outputs import draw_outputs
from cardlab.publish.pages.site import Site
from cardlab.text.language import chosen_language
from cardlab.text.messages import text


def runnable(folder: Path, file: str) -> Any:
    """The code cells that a page runs, each with its place. Jupyter's own reader refuses some files that ours takes."""
    code = [
        nbformat.v4.new_code_cell(source, metadata={"place": {"file": file, "number": number}})
        for number, source in enumerate(page_sources(read_notebook(folder / file)), 1)
        if source
    ]
    kernel = {"name": NATIVE_KERNEL_NAME, "display_name": "", "language": "python"}
    return nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernel})


class Notebooks(LargeFileManager):
    def get(self, path: str, *_: Any, **__: Any) -> dict[str, Any]:
        notebook = runnable(Path(self.root_dir), path)
        # Voila hangs up after the last cell, perhaps before the kernel has been sent that cell's Output widgets whole.
        notebook.cells.append(nbformat.v4.new_code_cell("pass"))
        return {"type": "notebook", "content": notebook}


def drawer(site: Site) -> Callable[[Any], str]:
    """The template's filter for a cell that has run."""

    def drawn(cell: Any) -> str:
        version = site.in_language(chosen_language()) if chosen_language() in site.translations else site
        return draw_outputs(cell.outputs, version.links, has_kernel=True).html

    return drawn


def report_error(cell: Any, execute_reply: dict[str, Any], **_: object) -> None:
    """Voila keeps a cell's traceback from the visitor, and would otherwise keep it from the author too."""
    fault = execute_reply["content"]
    kind, cause = fault["ename"], fault["evalue"]
    reason = cause if kind == "CardlabError" else text("export.reasons.failed", kind=kind, cause=cause)
    traceback = fault["traceback"] if len(fault["traceback"]) > 1 else []  # an error of ours is one sentence
    print(text("export.fault", **cell.metadata.place, reason=reason), *traceback, sep="\n", file=sys.stderr)
