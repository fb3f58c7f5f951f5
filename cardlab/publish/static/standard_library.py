"""Python's standard library, in two parts: what every page needs, and the rest, which few pages ever fetch."""

import io
import zipfile
from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path

from cardlab.publish.headless.lesson import LEFT_OUT
from cardlab.publish.static.bytecode import compiled

# What Pyodide imports as it starts, and what our own code imports. A test says when something is missing.
_AT_START = """
__future__ _collections_abc _colorize _compat_pickle _opcode_metadata _py_warnings _pyodide _pyodide.* _sitebuiltins
_weakrefset abc annotationlib ast base64 bisect codecs codeop collections compression compression._common*
contextlib contextvars copy copyreg csv dataclasses datetime decimal dis encodings encodings.aliases encodings.ascii
encodings.cp437 encodings.latin_1 encodings.utf_* enum fnmatch fractions functools genericpath glob heapq html
html.entities importlib importlib._abc importlib.abc importlib.machinery importlib.util inspect io ipaddress json
json.decoder json.encoder json.scanner keyword linecache locale lzma ntpath numbers opcode operator os pathlib
pathlib._os pickle posixpath pyodide pyodide._state pyodide.code pyodide.ffi random re re.* reprlib selectors signal
site stat statistics string struct subprocess textwrap threading token tokenize tomllib tomllib.* traceback types
typing urllib urllib.parse warnings weakref
""".split()  # noqa: SIM905


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def split_library(pyodide: Mapping[str, bytes]) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The files that Python starts with, compiled; and the others, as source."""
    with zipfile.ZipFile(io.BytesIO(pyodide["python_stdlib.zip"])) as archive:
        paths = [path for path in archive.namelist() if module_name(path).partition(".")[0] not in LEFT_OUT]
        files = {path: archive.read(path) for path in paths if not path.endswith("/")}
    first = {path: data for path, data in files.items() if _is_needed_at_start(module_name(path))}
    rest = {path: data for path, data in files.items() if path not in first}
    first["sitecustomize.py"] = Path(__file__).with_name("sitecustomize.py").read_bytes()
    # Pyodide reads its own docstrings.
    return compiled(first, pyodide, [path for path in first if "pyodide" not in path]), rest


def _is_needed_at_start(module: str) -> bool:
    return any(fnmatchcase(module, pattern) for pattern in _AT_START)
