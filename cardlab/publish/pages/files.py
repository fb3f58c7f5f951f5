"""The author's files that pages refer to, and the addresses at which they are published."""

import re
from copy import copy
from functools import lru_cache
from hashlib import file_digest
from pathlib import Path
from urllib.parse import quote

FOLDER = "files"
PICTURES = {
    ".apng": "image/apng",
    ".avif": "image/avif",
    ".bmp": "image/bmp",
    ".gif": "image/gif",
    ".ico": "image/x-icon",
    ".jfif": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}
# A browser shows these without running anything in them. A link to any other file downloads it.
SHOWN = {*PICTURES, ".pdf", ".mp3", ".m4a", ".ogg", ".wav", ".mp4", ".mov", ".webm"} - {".svg"}
_HARMLESS = {*SHOWN, ".txt", ".csv", ".tsv", ".json", ".zip", ".docx", ".xlsx", ".pptx", ".vtt", ".woff2"}


@lru_cache(maxsize=1024)
def _digest(path: Path, _version: tuple[int, int]) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()[:12]


def published_name(path: Path) -> str:
    """It changes with the file's contents, so that no cache can keep an old copy, and nobody can guess it.

    A host goes by a file's endings, and would run page.html or shape.svg as part of the site, with its readers' saved
    work in reach. So only a harmless ending is kept.
    """
    status, ending = path.stat(), path.suffix.lower()
    stem, ending = (path.stem, ending) if ending in _HARMLESS else (path.name, ".download")
    stem = re.sub(r"\W+", "-", stem)[:60]
    return f"{FOLDER}/{_digest(path, (status.st_mtime_ns, status.st_size))}-{stem}{ending}"


class PublishedFiles:
    """A file is published once a page has asked for its address."""

    def __init__(self) -> None:
        self._paths: dict[str, Path] = {}
        self._root = "./"
        self.is_complete = False  # whether every page has asked

    def seen_from(self, root: str) -> PublishedFiles:
        """The same files, for pages from which `root` leads to the top of the site."""
        other = copy(self)
        other._root = root
        return other

    def address(self, path: Path) -> str:
        self._paths[name := published_name(path)] = path.resolve()
        return self._root + quote(name)

    def find(self, name: str) -> Path | None:
        """The file of this published name, unless it has changed or gone since."""
        path = self._paths.get(name)
        return path if path and path.is_file() and published_name(path) == name else None

    def contents(self) -> dict[str, bytes]:
        return {name: path.read_bytes() for name, path in sorted(self._paths.items())}
