"""In a browser, fetches the rest of the standard library when some code first imports a part of it."""

import json
import lzma
import sys
from collections.abc import Callable, Sequence
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from pathlib import Path

LISTING = "cardlab/later-modules.txt"  # their names


def unpacked(pack: bytes) -> dict[str, bytes]:
    """The files in a pack, as `static/packs.py` joins them. This one is in xz, which is a quarter smaller than gzip."""
    stream = BytesIO(lzma.decompress(pack))
    return {path: stream.read(length) for path, length in json.loads(stream.readline())}


class LaterModules:
    """The last of `sys.meta_path`, so it is asked only for what nothing else has found."""

    def __init__(self, library: str, fetch: Callable[[], bytes]) -> None:
        """`fetch` gives their pack, which belongs in the folder `library`."""
        self._library, self._fetch, self._names = Path(library), fetch, set(Path(LISTING).read_text("utf-8").split())
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        for file, data in unpacked(self._fetch()).items():
            (self._library / file).parent.mkdir(parents=True, exist_ok=True)
            (self._library / file).write_bytes(data)
        self._names.clear()
        invalidate_caches()
        return PathFinder.find_spec(name, path)
