"""Starting a translation, bringing it up to date, and reporting on it."""

import io
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from babel import UnknownLocaleError
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from cardlab.course import bundled_lessons, read_pages
from cardlab.errors import CardlabError, error
from cardlab.publish.translating.english import English, course_parts, our_parts
from cardlab.publish.translating.faults import faults_of
from cardlab.spellings.text import excerpt
from cardlab.text import po
from cardlab.text.entries import entry_key
from cardlab.text.language import ENGLISH
from cardlab.text.messages import say, text
from cardlab.text.translations import CODE, PAGES, our_file, own_file

_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)  # so that a file changes only when its entries do
_FLAGS_GUESSED = {"python-format", "python-brace-format"}  # by Babel. Our placeholders are neither.


class TranslationFile(NamedTuple):
    path: Path
    catalog: Catalog  # with today's English
    is_prose: bool


def _check_code(typed: str) -> str:
    language = typed.strip().replace("_", "-")
    try:
        if CODE.fullmatch(language) and language != ENGLISH and po.locale_of(language):
            return language
    except UnknownLocaleError, ValueError:
        pass
    raise CardlabError(say("translating.code", value=repr(typed)))


def _read(path: Path, language: str) -> Catalog:
    if not path.exists():
        return Catalog(
            po.locale_of(language),
            header_comment=text("translating.header"),
            project="cardlab",
            version="1",
            msgid_bugs_address="none",
            creation_date=_NO_DATE,
            revision_date=_NO_DATE,
            last_translator="none",
            language_team="none",
            fuzzy=False,
        )
    try:
        return po.read_catalog(path)
    except po.UnreadableTranslation as fault:
        raise CardlabError(say(f"translating.unreadable.{fault.args[1]}", path=path, line=fault.args[2])) from None


def _merged(path: Path, language: str, entries: list[English]) -> Catalog:
    """An entry whose English has changed keeps its old translation, marked fuzzy. One that has gone is kept aside."""
    template = Catalog()
    for context, words, place in entries:
        template.add(words, context=context or None, locations=[(place, 0)] if place else [])
    catalog = _read(path, language)
    catalog.update(template, update_creation_date=False)
    for entry in catalog:
        entry.flags -= _FLAGS_GUESSED
    return catalog


def translation_files(folder: Path, typed: str) -> Iterator[TranslationFile]:
    """Somebody else's course needs only what we have not translated ourselves."""
    language, is_ours = _check_code(typed), folder.resolve() == bundled_lessons().resolve()
    parts: Mapping[str, list[English]] = our_parts() | course_parts(folder, read_pages(folder))
    for part, entries in parts.items():
        path = our_file(language, part) if is_ours else own_file(folder, language, part)
        if not is_ours and our_file(language, part).exists():
            done = po.usable_entries(our_file(language, part)).keys() - (
                po.usable_entries(path) if path.exists() else {}
            )
            entries = [entry for entry in entries if entry_key(entry.context, entry.words) not in done]
        if entries:
            yield TranslationFile(path, _merged(path, language, entries), part.startswith(PAGES))


def write_file(path: Path, catalog: Catalog) -> None:
    write_po(out := io.BytesIO(), catalog, width=0, include_previous=True, include_lineno=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(out.getvalue())
    except OSError as cause:
        raise error("course.cannot_write", path=path, cause=cause.strerror) from None


def update(folder: Path, language: str) -> str:
    files = list(translation_files(folder, language))  # all are read before any is written
    for path, catalog, _ in files:
        write_file(path, catalog)
    left = sum(not entry.string or entry.fuzzy for file in files for entry in file.catalog if entry.id)
    return text("translating.updated", files=len(files), left=left, path=own_file(folder, language, "course").parent)


def check(folder: Path, language: str) -> str:
    """Changes nothing. Raises CardlabError, with a line for each entry that needs work."""
    lines, count = [], 0
    for path, catalog, is_prose in translation_files(folder, language):
        entries = [entry for entry in catalog if entry.id]
        count += len(entries)
        if missing := [entry for entry in entries if not entry.string]:
            first = missing[0].context or excerpt(str(missing[0].id), 50)
            lines.append(text("translating.missing", path=path, count=len(missing), first=first))
        for entry in (entry for entry in entries if entry.string):
            name = entry.context or excerpt(str(entry.id), 50)
            faults = faults_of(entry, _check_code(language), is_prose)
            lines += [text("translating.fault", path=path, entry=name, fault=fault) for fault in faults]
    if lines:
        raise error("export.faults", faults="\n".join(lines))
    return text("translating.sound", count=count)
