"""The files of an export that make up its Python: Pyodide, the standard library, and our code with the author's."""

import io
import lzma
import zipfile
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from cardlab.course import Page
from cardlab.publish.headless.isolation import python_files
from cardlab.publish.headless.later_modules import LISTING
from cardlab.publish.pages.site import ASSETS
from cardlab.publish.static import runtime
from cardlab.publish.static.bytecode import compiled, remembered
from cardlab.publish.static.packs import ENDING, joined, packed
from cardlab.publish.static.standard_library import module_name, split_library
from cardlab.text.messages import text

_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


def digest(*contents: bytes) -> str:
    return sha256(b"".join(contents)).hexdigest()[:12]


def asset(name: str, data: bytes) -> str:
    """Its name changes with its contents, so no cache can mix two exports."""
    return f"assets/{digest(data)}-{name}"


def _empty_zip() -> bytes:
    zipfile.ZipFile(out := io.BytesIO(), "w").close()
    return out.getvalue()


def browser_python(
    pyodide: Mapping[str, bytes], pages: list[Page], modules: Mapping[str, bytes]
) -> tuple[dict[str, bytes], dict[str, Any]]:
    """The files, and what a page must know to start them, as `Files` in python.ts. `modules` are the author's."""
    home = f"pyodide-{runtime.VERSION}-2/"  # the last number changes if what we put in this folder does
    # Many hosts, stock nginx among them, do not know that .mjs is a script, and a browser then refuses to run it.
    files = {home + name.replace(".mjs", ".js"): pyodide[name] for name in _RUNTIME}
    files[home + "python_stdlib.zip"] = _empty_zip()  # Pyodide insists on fetching one
    first, rest = split_library(pyodide)
    listing = " ".join(module_name(path) for path in rest if path.endswith(".py"))
    ours = python_files(pages) | {LISTING: listing.encode()}
    code = compiled(ours, pyodide, without_docstrings=ours) | dict(modules)
    parts = {
        "worker": ("worker.js", (ASSETS / "worker.js").read_bytes()),
        "library": (f"library{ENDING}", packed(first)),
        "code": (f"python{ENDING}", packed(code)),
    }
    about: dict[str, Any] = {key: asset(name, data) for key, (name, data) in parts.items()}
    files |= {about[key]: data for key, (_, data) in parts.items()}
    about |= {"runtime": home, "sizes": {name: len(data) for name, data in files.items()}}
    later = remembered(lzma.compress, joined(rest))
    about["rest"] = asset(f"rest{ENDING}", later)
    files[about["rest"]] = later
    files[home + "NOTICE.txt"] = text("export.notice", version=runtime.VERSION).encode()
    return files, about
