"""An author's course from a release, with its theme and translation, still passes the commands that read it."""

import shutil
import sys

import pytest
from babel.messages.pofile import read_po

from cardlab.publish.translating.english import our_parts
from tests.needs import run_command
from tests.released.surface import parametrize_releases

CARDLAB = (sys.executable, "-m", "cardlab")


def read_translations(course):
    """Return every translation in the course's PO files, obsolete ones too, by context and English text."""
    translations = {}
    for path in course.rglob("*.po"):
        with path.open("rb") as file:
            catalog = read_po(file)
        translations |= {(entry.context, entry.id): entry.string for entry in (*catalog, *catalog.obsolete.values())}
    return {key: text for key, text in translations.items() if key[1]}


@parametrize_releases("course")
def test_catalogue_keys_are_not_renamed(release):
    """A sentence may be reworded or deleted. One that moves to a new key would lose its translations."""
    released = {(context, english) for context, english in read_translations(release / "course") if context}
    current = {(entry.context, entry.words) for entries in our_parts().values() for entry in entries}
    removed_keys_by_english = {english: context for context, english in released - current}
    assert released & current
    assert [
        removed_keys_by_english[english] for _, english in current - released if english in removed_keys_by_english
    ] == []


@pytest.mark.slow
@parametrize_releases("course")
def test_translate_keeps_every_translation(release, tmp_path):
    course = shutil.copytree(release / "course", tmp_path / "course")
    run_command(*CARDLAB, "translate", "de", course)
    assert set(read_translations(release / "course").values()) <= set(read_translations(course).values())


@pytest.mark.slow
@parametrize_releases("course")
def test_check_accepts_the_course(release, tmp_path):
    run_command(*CARDLAB, "check", shutil.copytree(release / "course", tmp_path / "course"))
