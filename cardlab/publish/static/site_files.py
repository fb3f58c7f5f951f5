"""The files of the static site."""

import json
from collections.abc import Mapping
from importlib import resources
from typing import Any
from urllib.parse import unquote

from cardlab.course import INDEX, index_text
from cardlab.course_files import file_to_publish
from cardlab.errors import error
from cardlab.publish.headless.data_files import modules_imported
from cardlab.publish.pages.site import ASSETS, Site, exported_styles
from cardlab.publish.static.embedding import SCRIPT, embedding_script
from cardlab.publish.static.packs import ENDING, packed
from cardlab.publish.static.plan import Plan
from cardlab.publish.static.python_files import asset, browser_python, digest
from cardlab.text.catalogue import section
from cardlab.text.language import ENGLISH
from cardlab.text.translations import file_for_browser

_MOST_OFFLINE = 5_000_000  # bytes of a linked file that is still saved for use offline


def site_files(site: Site, versions: Mapping[str, list[Plan]], pyodide: dict[str, bytes], url: str) -> dict[str, bytes]:
    """What pages need comes before them. `versions` has the pages in each language.

    A site with nothing live is given no `pyodide`, and holds no Python.
    """
    shared, python = dict[str, bytes](), dict[str, Any]()
    built = {"site.js": (ASSETS / "site.js").read_bytes(), "site.css": exported_styles().encode()}
    online = {INDEX: index_text(site.pages).encode(), "preview.png": (ASSETS / "preview.png").read_bytes()}
    if pyodide:
        modules = modules_imported(site.folder, (source for plan in versions[ENGLISH] for source in plan.sources))
        shared, python = browser_python(pyodide, site.pages, modules)
    assets = {name: asset(name, data) for name, data in built.items()}
    shared |= {assets[name]: data for name, data in built.items()}
    if pyodide:
        view = (ASSETS / "embedded.js").read_bytes()
        assets["embedded.js"] = asset("embedded.js", view)
        online |= {assets["embedded.js"]: view, SCRIPT: embedding_script(versions)}
    writers = {code: _PageWriter(site.in_language(code), python, assets, url) for code in versions}
    own = {code: writers[code].files_of(plans) for code, plans in versions.items()}

    read = {name for writer in writers.values() for name in writer.read}
    for name, data in site.files.contents().items():
        (online if len(data) > _MOST_OFFLINE and name not in read else shared)[name] = data
    files = shared | online | {name: data for one in own.values() for name, data in one.items()}
    offline = {"version": digest(*files.values()), "files": list(shared), "languages": {n: list(own[n]) for n in own}}
    files["sw.js"] = f"const SITE = {json.dumps(offline)};\n".encode() + (ASSETS / "sw.js").read_bytes()
    return files


def _engine_data(outputs: list[dict[str, Any]]) -> dict[str, str]:
    """The engine's files that these widgets read. They come with the page, so that no other page loads them."""
    engine = resources.files("cardlab")
    names = (name for output in outputs for name in output.get("data", ()))
    return {f"cardlab/{name}": (engine / name).read_text("utf-8") for name in names}


class _PageWriter:
    """Writes the pages of one language, and the files that only those need."""

    def __init__(self, site: Site, python: dict[str, Any], assets: dict[str, str], url: str) -> None:
        self._site, self._python = site, python
        self._assets = {name: site.root.removeprefix("./") + path for name, path in assets.items()}
        self._top = url.rstrip("/") + "/" if url else site.root.removeprefix("./")
        self._files: dict[str, bytes] = {}
        self.read: set[str] = set()  # the author's files that cells read, by their published names

    def files_of(self, plans: list[Plan]) -> dict[str, bytes]:
        site = self._site
        pages = {} if site.home else {"index.html": site.render_notice("lessons", top=self._top)}
        for plan in plans:
            if (name := unquote(site.address(plan.page).removeprefix("./"))) in pages:
                raise error("export.index_name", file=plan.page.file)
            more = {"lesson": self._lesson(plan), "assets": self._assets, "top": self._top}
            pages[name] = site.render_lesson("exported.html.j2", plan.page, plan.outputs, **more)
        return self._files | {site.subfolder + name: html.encode() for name, html in pages.items()}

    def _publish(self, name: str, data: bytes) -> str:
        self._files[path := asset(name, data)] = data
        return self._site.root + path

    def _lesson(self, plan: Plan) -> dict[str, Any]:
        """As `LessonData` in lesson.ts."""
        site, outputs = self._site, dict(enumerate(plan.outputs, 1))
        files = {name: site.files.address(file_to_publish(site.folder, name)) for name in plan.program.files}
        self.read |= {unquote(address).removeprefix(site.root) for address in files.values()}
        if plan.language != ENGLISH and plan.program.live:
            path, words = file_for_browser(site.folder, plan.language)
            files[path] = self._publish(f"{plan.language}.json", words)
        prepared = {str(cell): _compact(one["prepared"]) for cell, one in outputs.items() if one.get("prepared")}
        replies = self._publish(f"replies{ENDING}", packed(prepared)) if prepared else ""
        static = {key: words for key, words in section("site", plan.language).items() if key.startswith("static.")}
        return {
            "root": site.root,
            "python": self._python,
            "script": self._assets["site.js"],
            "embed": {"view": self._assets.get("embedded.js"), "styles": self._assets["site.css"]},
            "name": plan.page.file,
            "language": plan.language,
            "sources": plan.sources,
            "ready": plan.program.ready,
            "data": _engine_data(plan.outputs),
            "files": files,
            "scenes": {cell: output["scene"] for cell, output in outputs.items() if "scene" in output},
            "prepared": {"cells": list(map(int, prepared)), "address": replies},
            "words": section("view", plan.language) | static,
        }


def _compact(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
