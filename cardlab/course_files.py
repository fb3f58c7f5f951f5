"""Which of the files beside a course's notebooks may be published."""

import os
from pathlib import Path
from unicodedata import normalize

from cardlab.errors import error


def file_to_publish(folder: Path, name: str) -> Path:
    """The file that a notebook means by this name. Raises CardlabError if there is none that may be published."""
    folder = folder.resolve()
    # An accent has two spellings, and a file that has been on a Mac may have the one that nobody types.
    spellings = [folder / spelling for spelling in (name, normalize("NFC", name), normalize("NFD", name))]
    named = Path(os.path.normpath(next(filter(os.path.exists, spellings), spellings[0])))
    if not named.is_relative_to(folder):
        raise error("files.outside", name=name)
    if not os.path.exists(named):  # noqa: PTH110  (Path.exists raises if the name is too long)
        raise error("files.missing", name=name)
    if not (real := named.resolve()).is_relative_to(folder):
        raise error("files.linked_outside", name=name)
    if any(part.startswith(".") for path in (named, real) for part in path.relative_to(folder).parts):
        raise error("files.hidden", name=name)
    if not real.is_file():
        raise error("files.not_a_file", name=name)
    if not os.access(real, os.R_OK):
        raise error("files.unreadable", name=name)
    return real
