"""A learner's own copy of the lessons, opened in JupyterLab."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from nbformat.sign import NotebookNotary

from cardlab.course import bundled_lessons, read_pages
from cardlab.errors import CardlabError, error
from cardlab.notebooks import read_notebook
from cardlab.publish.network.ports import check_free
from cardlab.publish.translating.copies import notebook_in
from cardlab.text.language import ENGLISH
from cardlab.text.messages import text

_NEWS = "@jupyterlab/apputils-extension:announcements"


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as cause:
        raise error("course.cannot_write", path=folder, cause=cause.strerror) from None


def copy_lessons(folder: Path, language: str = ENGLISH) -> list[Path]:
    """Copy the lessons that `folder` lacks, and return the copies. No file that is there already is touched."""
    copies = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for page in read_pages(bundled_lessons()):
            copy = folder / page.file
            if not copy.exists() and not copy.is_symlink():
                if language == ENGLISH:
                    shutil.copyfile(bundled_lessons() / page.file, copy)
                else:
                    copy.write_text(notebook_in(language, bundled_lessons(), page), "utf-8")
                copies.append(copy)
    except OSError as cause:
        raise error("serving.cannot_copy", path=folder, cause=cause.strerror) from None
    return copies


def stands_alone(folder: Path) -> bool:
    """Whether this is somebody's own course, to which our lessons are not to be added."""
    for path in folder.glob("*.ipynb"):
        with suppress(CardlabError):  # JupyterLab is where a broken notebook gets mended
            if read_notebook(path).get("metadata", {}).get("cardlab", {}).get("alone"):
                return True
    return False


def set_out_lessons(folder: Path, language: str = ENGLISH) -> None:
    if stands_alone(folder):
        return
    copies = copy_lessons(folder, language)
    for copy in copies:
        NotebookNotary().sign(nbformat.read(copy, 4))  # JupyterLab shows stored pictures only in trusted notebooks
    print(text("site.lab", count=len(copies), path=folder), flush=True)


def open_lab(folder: Path, port: int, open_browser: bool, language: str = ENGLISH) -> None:
    from jupyterlab.labapp import LabApp

    check_free("127.0.0.1", port)
    set_out_lessons(folder, language)
    first = min((folder if stands_alone(folder) else bundled_lessons()).glob("[!.]*.ipynb"))
    server = LabApp.initialize_server(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--ServerApp.port={port}",
            "--ServerApp.port_retries=0",
            "--ServerApp.allow_root=True",  # as in a container; it still listens only on loopback, behind a token
            f"--ServerApp.open_browser={open_browser}",
            f"--LabApp.default_url=/lab/tree/{quote(first.name)}",
        ]
    )
    server.web_app.settings["page_config_hook"] = _without_news
    server.start()


def _without_news(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """JupyterLab would ask a newcomer whether they want its news. This leaves the user's own settings as they are."""
    return {**page, "disabledExtensions": [*page.get("disabledExtensions", ()), _NEWS]}
