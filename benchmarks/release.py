"""The release that speed is measured against, unpacked from git's history so that it runs beside today's code.

with unpacked() as release, running("serve", env=environment(release)) as server:
    ...
"""

import compileall
import io
import os
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

RELEASE = "d6dc3fe"
TODAY = Path(__file__).parents[1]


@contextmanager
def unpacked() -> Iterator[Path]:
    """A temporary folder with the release's files, compiled as an installation's would be."""
    archive = subprocess.run(["git", "archive", "--format=zip", RELEASE], cwd=TODAY, capture_output=True)
    if archive.returncode:
        raise SystemExit(f"This benchmark needs commit {RELEASE}. In a shallow clone, run `git fetch --unshallow`.")
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
        for package in ("cardlab", "widgets/cardlab_widgets"):
            compileall.compile_dir(Path(folder, package), quiet=1)
        yield Path(folder)


def environment(tree: Path) -> dict[str, str]:
    """The variables with which Python imports cardlab from this tree, and not from the installed one."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(tree), str(tree / "widgets")]), "PYTHONSAFEPATH": "1"}
