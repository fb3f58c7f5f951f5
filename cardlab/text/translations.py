"""Finding the translation of an English text.

Translations come in parts, each a PO file. A part is looked for in the course's own `translations` folder, and then
among ours. An entry is found by its English, so one whose English has changed is not used. A browser cannot read PO,
and is given all that widgets need of a language as one JSON file.
"""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from cardlab.text.entries import Plurals, Translated, entry_key
from cardlab.text.language import ENGLISH, course_folder

FOLDER = "translations"
OWN_WORDS = "cardlab/"  # begins the name of each part that translates a file of the catalogue
COURSE = "course"  # the part with the titles of pages, and whatever their code cells say
PAGES = "pages/"  # begins the name of each part with a notebook's prose
CODE = re.compile(r"[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?")  # as in zh, pt-BR or sr-Latn
_HERE = Path(__file__).parent
_OUR_COURSES = (_HERE.parent / "lessons", _HERE.parents[1] / "lessons")  # once installed, and in a checkout


def our_file(language: str, part: str) -> Path:
    if part.startswith(OWN_WORDS):
        return _HERE / language / f"{part.removeprefix(OWN_WORDS)}.po"
    return own_file(next(filter(Path.is_dir, _OUR_COURSES), _HERE), language, part)


def own_file(course: Path, language: str, part: str) -> Path:
    return course / FOLDER / language / f"{part}.po"


def file_for_browser(course: Path, language: str) -> tuple[str, bytes]:
    """Its path from the folder that holds our package, and its contents."""
    folders = (_HERE / language, course / FOLDER / language / OWN_WORDS)
    files = {file.relative_to(folder).with_suffix("") for folder in folders for file in folder.rglob("*.po")}
    names = [COURSE, *(OWN_WORDS + file.as_posix() for file in sorted(files))]
    parts = {name: read_part(course, language, name) for name in names}
    return f"cardlab/text/{language}.json", json.dumps(parts, ensure_ascii=False, separators=(",", ":")).encode()


@cache
def _parts_in_browser(language: str) -> dict[str, dict[str, Any]]:
    return dict(json.loads((_HERE / f"{language}.json").read_bytes()))


def languages_of(course: Path) -> list[str]:
    """Those that a course has translations in."""
    folders = (course / FOLDER).glob("*/")
    return sorted(one.name for one in folders if CODE.fullmatch(one.name) and any(one.rglob("*.po")))


def known_languages() -> list[str]:
    """Those that widgets and explanations can be in."""
    ours = [one.stem for one in _HERE.iterdir() if one.suffix in ("", ".json") and CODE.fullmatch(one.stem)]
    return sorted({ENGLISH, *ours, *languages_of(course_folder())})


def read_part(course: Path, language: str, part: str) -> dict[str, Any]:
    """A part's usable "entries", by `entry_key`, and its language's "plurals"."""
    if (_HERE / f"{language}.json").is_file():
        return _parts_in_browser(language).get(part, {"entries": {}})
    files = [file for file in (our_file(language, part), own_file(course, language, part)) if file.is_file()]
    if not files:
        return {"entries": {}}
    from cardlab.text import po

    entries = {key: words for file in files for key, words in po.usable_entries(file).items()}
    return {"entries": entries, "plurals": po.plural_table(language)}


@cache
def _part(course: Path, language: str, part: str) -> Mapping[str, Translated]:
    found = read_part(course, language, part)
    entries = {key: Translated(words) for key, words in found["entries"].items()}
    for entry in entries.values():
        entry.plurals = Plurals(*found["plurals"])
    return entries


def translations(language: str, part: str) -> Mapping[str, Translated]:
    return {} if language == ENGLISH else _part(course_folder(), language, part)


def translate_entries(entries: Mapping[str, str], language: str, part: str, prefix: str = "") -> dict[str, str]:
    """Entries of a catalogue, whose keys follow `prefix` in the part. English stands in for any that it lacks."""
    found = translations(language, part)
    return {key: found.get(entry_key(prefix + key, english), english) for key, english in entries.items()}
