"""Where sentences are kept: TOML files in English, and their translations, in a folder for each language.

The first part of a key is a file's name, so `table.undo` is the entry `undo` in `en/table.toml`. A game keeps its own
sentences in one file in its own folder, under whole keys.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from cardlab.text.language import ENGLISH, chosen_language, course_folder
from cardlab.text.translations import OWN_WORDS, translate_entries

FOLDER = Path(__file__).parent / ENGLISH


def flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested tables as one, with dotted keys."""
    flat: dict[str, Any] = {}
    for key, entry in table.items():
        flat |= flatten(entry, f"{prefix}{key}.") if isinstance(entry, Mapping) else {f"{prefix}{key}": entry}
    return flat


@cache
def read_entries(path: Path) -> dict[str, Any]:
    """A file's entries, or none if there is no such file."""
    return flatten(tomllib.loads(path.read_text("utf-8"))) if path.is_file() else {}


def section(file: str, language: str = "") -> dict[str, str]:
    """One file's entries, by default in the chosen language. English stands in for any that the language lacks."""
    language = language or chosen_language()
    return _english(file) if language == ENGLISH else _translated(file, language, course_folder())


@cache
def _english(file: str) -> dict[str, str]:
    return read_entries(FOLDER / f"{file}.toml")


@cache
def _translated(file: str, language: str, _course: Path) -> dict[str, str]:
    entries = translate_entries(_english(file), language, OWN_WORDS + file, f"{file}.")
    return entries | {"language": language} if file in ("site", "view") else entries


def shared_entry(key: str, language: str = "") -> str:
    file, _, name = key.partition(".")
    return section(file, language)[name]
