"""A course's theme, as its pages use it."""

import sys
from pathlib import Path
from typing import Any

from cardlab.errors import CardlabError
from cardlab.languages import translated
from cardlab.publish.pages.files import PublishedFiles
from cardlab.theme import read_theme
from cardlab.theme.files import back_address, check_files, font_path, logo_address, preview_path
from cardlab.theme.settings import Theme
from cardlab.theme.styles import font_faces, page_css

OUR_NAME = "cardlab"


def checked_theme(folder: Path) -> Theme:
    """Raises CardlabError if anything is wrong with the theme or with a file that it names."""
    check_files(theme := read_theme(folder))
    return theme


def theme_to_serve(folder: Path) -> Theme:
    """It is read for each page, so that a change shows at once. A slip made while serving is told in the terminal."""
    try:
        return checked_theme(folder)
    except CardlabError as fault:
        print(fault, file=sys.stderr)
        return Theme()


def published_fonts(theme: Theme, files: PublishedFiles) -> str:
    return font_faces(theme, lambda theme, name: files.address(font_path(theme, name)))


def page_look(theme: Theme, files: PublishedFiles) -> dict[str, Any]:
    """What the templates know as `page.theme`. The theme's fonts and preview picture are published by this."""
    return {
        "name": translated(theme.name) or OUR_NAME,
        "is_named": bool(theme.name),
        "logo": logo_address(theme),
        "card_back": back_address(theme),
        "preview": theme.preview and files.address(preview_path(theme)).lstrip("./"),  # from the site's root
        "header": theme.header,
        "footer": translated(theme.footer),
        "links": [(translated(label), address) for label, address in theme.footer_links],
        "fonts": published_fonts(theme, files),
        "css": page_css(theme),
    }
