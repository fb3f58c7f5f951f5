"""Compiling modules at export, so that a reader's browser need not compile them on every visit.

Bytecode suits only one version of Python, so it is made by Pyodide itself, under Node. Each module is compiled once,
and kept for later exports.
"""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from cardlab.publish.static.runtime import VERSION

_COMPILER = Path(__file__).with_name("compile.mjs")
_PATIENCE = 300  # seconds


def remembered(work: Callable[[bytes], bytes], data: bytes) -> bytes:
    """The result of some slow work, such as compressing, which is kept for later exports."""
    path = _cache() / sha256(work.__module__.encode() + data).hexdigest()
    if path.is_file():
        return path.read_bytes()
    _keep(path, result := work(data))
    return result


def _cache() -> Path:
    return user_cache_path("cardlab") / f"bytecode-{VERSION}"


def compiled(
    files: Mapping[str, bytes], pyodide: Mapping[str, bytes], without_docstrings: Collection[str] = ()
) -> dict[str, bytes]:
    """The same files, with a .pyc in place of each .py. Where Node is missing or fails, the source stays."""
    cache, recipe = _cache(), _COMPILER.read_bytes()
    jobs = {path: (path, path not in without_docstrings) for path in files if path.endswith(".py")}
    digests = {path: sha256(recipe + ascii(job).encode() + files[path]).hexdigest() for path, job in jobs.items()}
    bytecode = {path: (cache / digest).read_bytes() for path, digest in digests.items() if (cache / digest).is_file()}
    if missing := [job for path, job in jobs.items() if path not in bytecode]:
        for path, data in _compile(missing, files, pyodide).items():
            bytecode[path] = data
            _keep(cache / digests[path], data)
    return {path + "c" * (path in bytecode): bytecode.get(path, data) for path, data in files.items()}


def _compile(
    jobs: list[tuple[str, bool]], files: Mapping[str, bytes], pyodide: Mapping[str, bytes]
) -> dict[str, bytes]:
    """A job is a file's path, and whether to keep its docstrings."""
    if not (node := shutil.which("node")):
        return {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, data in pyodide.items():
            (folder / file).write_bytes(data)
        shutil.copyfile(_COMPILER, folder / _COMPILER.name)
        orders = json.dumps([[path, keeps, files[path].decode()] for path, keeps in jobs]).encode()
        try:
            subprocess.run(
                [node, _COMPILER.name], input=orders, cwd=folder, capture_output=True, timeout=_PATIENCE, check=True
            )
        except OSError, subprocess.SubprocessError:
            return {}
        return {path: (folder / f"{number}.pyc").read_bytes() for number, (path, _) in enumerate(jobs)}


def _keep(path: Path, data: bytes) -> None:
    """Whole or not at all, since another export may be reading. A cache that cannot be written only costs time."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as part:
            part.write(data)
        Path(part.name).replace(path)
