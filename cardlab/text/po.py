"""PO files, as translators' tools read and write them, and CLDR's plural rules. Both are Babel's work.

A browser's Python never imports this.
"""

import io
import json
import re
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.catalog import Message as Entry
from babel.messages.pofile import PoFileError, read_po

from cardlab.text.entries import Plurals, entry_key

MOST_BYTES = 5_000_000
_FORMS = ("zero", "one", "two", "few", "many", "other")
_SPECS = {"", "words", "Words", "Capital", "within", "or", "commas", "sentences", "dots", "figure", "+"}


class UnreadableTranslation(ValueError):
    """Its arguments are the file, the cause as a key of `translating.unreadable`, and a line's number."""


def locale_of(language: str) -> Locale:
    return Locale.parse(language, sep="-")


@cache
def plural_table(language: str) -> Plurals:
    rule = locale_of(language).plural_form
    forms = [form for form in _FORMS if form in rule.tags or form == "other"]
    return Plurals(forms, [forms.index(rule(number)) for number in range(200)])


def read_catalog(path: Path) -> Catalog:
    if path.stat().st_size > MOST_BYTES:
        raise UnreadableTranslation(path, "large", 0)
    data = path.read_bytes()
    try:
        return read_po(io.StringIO(data.decode(json.detect_encoding(data)), None), abort_invalid=True)
    except UnicodeError:
        raise UnreadableTranslation(path, "encoding", 0) from None
    except PoFileError as fault:
        raise UnreadableTranslation(path, "line", fault.lineno + 1) from None
    except ValueError, LookupError:
        raise UnreadableTranslation(path, "header", 0) from None


def usable_entries(path: Path) -> dict[str, str]:
    """Those that are translated, up to date and sound. A file that cannot be read has none: `translate` says why."""
    return _usable_entries(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=512)
def _usable_entries(path: Path, _version: int) -> dict[str, str]:
    try:
        entries = [entry for entry in read_catalog(path) if entry.id and entry.string and not entry.fuzzy]
    except UnreadableTranslation, OSError:
        return {}
    return {key_of(entry): str(entry.string) for entry in entries if not wrong_placeholders(entry)}


def key_of(entry: Entry) -> str:
    return entry_key(entry.context or "", str(entry.id))


def wrong_placeholders(entry: Entry) -> list[str]:
    """Those that a translation has made up, misspelt or left out. Only an entry with a context has any."""
    if not entry.context:
        return []
    try:
        ours, theirs = _fields(str(entry.id)), _fields(str(entry.string))
    except ValueError:
        return re.findall("[{}]", str(entry.string))[:1]
    names = {name for name, _ in ours}
    unknown = {_written(name, spec) for name, spec in theirs if name not in names or not _is_known(spec)}
    shown = {name for name, spec in theirs if _shows_value(spec)}
    return sorted(unknown | {_written(name, "") for name, spec in ours if _shows_value(spec) and name not in shown})


def _fields(entry: str) -> list[tuple[str, str]]:
    """A field with a conversion, such as {name!r}, keeps that as part of its name."""
    parsed = Formatter().parse(entry)
    return [(name + f"!{how}" * bool(how), spec or "") for _, name, spec, how in parsed if name is not None]


def _is_known(spec: str) -> bool:
    return spec in _SPECS or ("|" in spec and "{" not in spec)


def _shows_value(spec: str) -> bool:
    return "|" not in spec or "*" in spec


def _written(name: str, spec: str) -> str:
    return f"{{{name}:{spec}}}" if spec else f"{{{name}}}"
