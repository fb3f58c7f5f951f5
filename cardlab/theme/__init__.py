"""A course's own name and look, from the theme.toml beside its notebooks. docs/themes.md describes the file."""

from pathlib import Path

from cardlab.text.language import course_folder
from cardlab.theme.settings import FILE, Theme


def read_theme(folder: Path) -> Theme:
    """The folder's theme, or our own look if it has none. Raises CardlabError, naming every fault in the file.

    The pictures and fonts that it names are opened only when they are needed, or by `files.check_files`.
    """
    if not ((folder / FILE).exists() or (folder / FILE).is_symlink()):
        return Theme()
    from cardlab.theme.reading import read_file

    return read_file(folder)


def current_theme() -> Theme:
    """The theme of the lesson that is running."""
    return read_theme(course_folder())
