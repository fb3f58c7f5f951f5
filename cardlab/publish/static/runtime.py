"""Pyodide, the Python that runs in the browser: fetched with npm, checked, and kept for next time."""

import shutil
import subprocess
import tarfile
import tempfile
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from cardlab.errors import CardlabError, error
from cardlab.text.messages import text

VERSION = "314.0.8"
PACKAGE = f"pyodide@{VERSION}"
_DIGESTS = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}


def runtime_files(given: Path | None = None) -> dict[str, bytes]:
    """The runtime's files by name, from a tarball or folder if one is given, else from the cache, else from npm."""
    if given:
        return _read(given)
    cached = user_cache_path("cardlab") / f"pyodide-{VERSION}.tgz"
    with suppress(CardlabError):
        return _read(cached)
    with tempfile.TemporaryDirectory() as folder:
        files = _read(tarball := _fetch(Path(folder)))
        with suppress(OSError):  # a cache that cannot be written only costs another download
            cached.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(tarball, cached)
    return files


def _fetch(folder: Path) -> Path:
    if not (npm := shutil.which("npm")):
        raise error("export.no_npm", package=PACKAGE)
    print(text("export.fetching", package=PACKAGE), flush=True)
    run = subprocess.run([npm, "pack", PACKAGE, "--loglevel=error"], cwd=folder, capture_output=True, text=True)
    if not (tarball := next(folder.glob("*.tgz"), None)):
        raise error(
            "export.npm_failed", package=PACKAGE, cause=(run.stderr.strip().splitlines() or [str(run.returncode)])[0]
        )
    return tarball


def _read(source: Path) -> dict[str, bytes]:
    try:
        if source.is_dir():
            root = next((inner for inner in (source / "package", source / "pyodide") if inner.is_dir()), source)
            files = {name: (root / name).read_bytes() for name in _DIGESTS if (root / name).is_file()}
        else:
            with tarfile.open(source) as archive:
                wanted = (member for member in archive if Path(member.name).name in _DIGESTS and member.isfile())
                files = {
                    Path(member.name).name: data.read() for member in wanted if (data := archive.extractfile(member))
                }
    except OSError, EOFError, tarfile.TarError, zlib.error:
        raise error("export.unreadable_runtime", path=source, package=PACKAGE) from None
    for name, digest in _DIGESTS.items():
        if name not in files or sha256(files[name]).hexdigest() != digest:
            key = "export.wrong_runtime" if name in files else "export.partial_runtime"
            raise error(key, path=source, name=name, package=PACKAGE)
    return {name: files[name] for name in _DIGESTS}
