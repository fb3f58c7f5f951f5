"""Putting a site into a folder, whole or not at all, without touching a file that we did not put there.

Files wait in a stage, a hidden folder inside the site, as new-0, new-1 and so on. The files that they replace are
copied there as old-0, old-1 and so on. The manifest is the last of each. An export that is killed leaves its stage
behind, and the next export reads from it which files are ours.
"""

import json
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from cardlab.errors import error

MANIFEST = ".cardlab-site.json"
MANIFEST_VERSION = 1
_STAGE = ".cardlab-"
_UNREADABLE = (OSError, KeyError, TypeError, json.JSONDecodeError, UnicodeError)


def our_files(out: Path) -> set[str]:
    """The files of earlier exports in `out`, finished or not. Raises CardlabError if it holds something else."""
    try:
        if not out.exists():
            return set()
        stages = _stages_in(out)
        names = {name for stage in stages for name in _listed_in_stage(stage, out)}
        if (out / MANIFEST).exists() or (not names and set(out.iterdir()) - set(stages)):
            names |= _listed_in(out / MANIFEST, out)
        return names
    except _UNREADABLE:
        raise error("export.not_ours", path=out) from None


def _listed_in(manifest: Path, out: Path) -> set[str]:
    listed = json.loads(manifest.read_text("utf-8"))
    if listed["version"] != MANIFEST_VERSION:
        raise error("export.newer_site", path=out)
    return {name for name in listed["files"] if (out / name).resolve().is_relative_to(out.resolve())} | {MANIFEST}


def _stages_in(out: Path) -> list[Path]:
    folders = (path for path in out.glob(f"{_STAGE}*") if path.is_dir())
    return [path for path in folders if all(re.fullmatch(r"(new|old)-[0-9]+", file.name) for file in path.iterdir())]


def _listed_in_stage(stage: Path, out: Path) -> set[str]:
    names: set[str] = set()
    for kind in ("new", "old"):
        last = max(stage.glob(f"{kind}-*"), key=lambda path: int(path.name.partition("-")[2]), default=None)
        # It is some other file if the export was killed before it staged its manifest. Then it had moved nothing.
        with suppress(*_UNREADABLE):
            names |= _listed_in(last, out) if last else set()
    return names


def write_site(out: Path, files: Mapping[str, bytes]) -> None:
    """Files are moved in one by one, in order, so that `out` may be a folder that is being served."""
    earlier, existed = our_files(out), out.exists()
    files = {**files, MANIFEST: json.dumps({"version": MANIFEST_VERSION, "files": sorted(files)}, indent=1).encode()}
    for name in files.keys() - earlier:
        if (out / name).exists():
            raise error("export.in_the_way", path=out / name)
    # Not from tempfile: on Windows, files moved out of its private folders stay private, and a web server is refused.
    stage = out / (_STAGE + token_hex(4))
    try:
        stage.mkdir(parents=True)
        _replace(out, files, stage)
    except BaseException as failure:
        shutil.rmtree(stage if existed else out, ignore_errors=True)
        if isinstance(failure, OSError):
            raise error("export.cannot_write", path=out, cause=failure.strerror) from None
        raise
    for name in earlier - files.keys():
        with suppress(OSError):
            _remove(out / name)
    for finished in _stages_in(out):
        shutil.rmtree(finished, ignore_errors=True)


def _remove(file: Path) -> None:
    file.unlink(missing_ok=True)
    with suppress(OSError):
        file.parent.rmdir()  # only if it is now empty


def _replace(out: Path, files: Mapping[str, bytes], stage: Path) -> None:
    replaced = {name for name in files if (out / name).exists()}
    for number, (name, data) in enumerate(files.items()):
        (stage / f"new-{number}").write_bytes(data)
        if name in replaced:
            shutil.copy2(out / name, stage / f"old-{number}")
    try:
        for number, name in enumerate(files):
            (out / name).parent.mkdir(exist_ok=True)
            (stage / f"new-{number}").replace(out / name)
    except BaseException:
        for number, name in enumerate(files):
            if name in replaced:
                (stage / f"old-{number}").replace(out / name)
            else:
                _remove(out / name)
        raise
