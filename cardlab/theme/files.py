"""The pictures and fonts that a theme names. A file's kind is told by what is in it."""

import re
from base64 import b64encode
from pathlib import Path

from cardlab.art import plain_back
from cardlab.course_files import file_to_publish
from cardlab.theme.reading import Faults, fault
from cardlab.theme.settings import Theme, is_font_file

_PNG, _JPEG = {"image/png": rb"\x89PNG"}, {"image/jpeg": rb"\xff\xd8\xff"}
_SVG = {"image/svg+xml": rb"(\xef\xbb\xbf)?\s*<.*?xmlns\s*=\s*.http://www.w3.org/2000/svg"}
_PICTURES = _PNG | _JPEG | _SVG | {"image/webp": rb"RIFF....WEBP", "image/gif": rb"GIF8"}
_FONTS = {"font/woff2": rb"wOF2", "font/woff": rb"wOFF", "font/ttf": rb"\x00\x01\x00\x00|true", "font/otf": rb"OTTO"}
# For each use of a file: the kinds that will do, by how they begin, and its greatest size in KB.
_USES = {"picture": (_PICTURES, 100), "preview": (_PNG | _JPEG, 5000), "font": (_FONTS, 20_000)}
_MOST_INSIDE = 500_000  # bytes of a font that may be copied into a widget or a sheet of paper


def _open(theme: Theme, name: str, use: str) -> tuple[Path, str]:
    """The file and its media type."""
    path, (kinds, most) = file_to_publish(theme.folder, name), _USES[use]
    if (size := -(-path.stat().st_size // 1000)) > most:
        raise fault("large", name=name, size=size, most=most)
    with path.open("rb") as file:
        start = file.read(4000)
    for kind, opening in kinds.items():
        if re.match(opening, start, re.DOTALL):
            return path, kind
    raise fault(f"not_a_{use}", name=name)


def _data_address(data: bytes, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def _picture(theme: Theme, name: str) -> str:
    """It is only ever shown as an image, in which an SVG's scripts do not run."""
    path, kind = _open(theme, name, "picture")
    return _data_address(path.read_bytes(), kind)


def logo_address(theme: Theme) -> str:
    return theme.logo and _picture(theme, theme.logo)


def back_address(theme: Theme) -> str:
    if theme.card_back.startswith("#"):
        return _data_address(plain_back(theme.card_back).encode(), "image/svg+xml")
    return theme.card_back and _picture(theme, theme.card_back)


def preview_path(theme: Theme) -> Path:
    return _open(theme, theme.preview, "preview")[0]


def font_path(theme: Theme, name: str) -> Path:
    return _open(theme, name, "font")[0]


def font_address(theme: Theme, name: str) -> str:
    """The font itself, for where there is no site to fetch it from. Empty if it is too large for that."""
    path, kind = _open(theme, name, "font")
    return _data_address(path.read_bytes(), kind) if path.stat().st_size <= _MOST_INSIDE else ""


def check_files(theme: Theme) -> None:
    """Raises CardlabError, naming each file that is missing, may not be published, or will not do."""
    back = "" if theme.card_back.startswith("#") else theme.card_back
    named = [("logo", theme.logo, "picture"), ("card_back", back, "picture"), ("preview", theme.preview, "preview")]
    for key, fonts in theme.fonts.items():
        named += [(f"fonts.{key}", font, "font") for font in fonts if is_font_file(font)]
    faults = Faults(theme.folder)
    for key, name, use in named:
        if name:
            with faults.under(key):
                _open(theme, name, use)
    faults.raise_any()
