"""Writes a course's PO files, in a pseudo-language or from a function."""

import re

from cardlab.publish.translating.updating import translation_files, write_file

WIDE = {letter: letter + 0xFEE0 for letter in (*range(65, 91), *range(97, 123))}
# What a pseudo-language leaves alone: placeholders, links' targets, tags, code and cards.
KEPT = re.compile(
    r"(\{\w+(?::[^|{}]*)?\}|\{\w+:|\]\([^)]*\)|<[^>]*>|```.*?```|`[^`]*`|[AKQJ][♠♥♣♦]|Joker[★☆])", re.DOTALL
)


def write_translation(directory, language, translate_entry):
    for path, catalog, _ in list(translation_files(directory, language)):
        for entry in (entry for entry in catalog if entry.id):
            entry.string = translate_entry(entry) or entry.string
        write_file(path, catalog)


def widen_entry(entry):
    """Return the entry's English in full-width letters."""
    return "".join(piece if index % 2 else piece.translate(WIDE) for index, piece in enumerate(KEPT.split(entry.id)))
