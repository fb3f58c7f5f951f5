"""Reading theme.toml. Every fault in it is reported at once, each with its key."""

import io
import json
import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from cardlab.course_files import file_to_publish
from cardlab.errors import CardlabError
from cardlab.names import check_name
from cardlab.spellings.text import excerpt, plain
from cardlab.text.messages import reworded, say, text
from cardlab.text.stock_names import BOTS
from cardlab.theme.colours import COLOURS
from cardlab.theme.settings import FILE, HEADER_PARTS, SCHEMES, VERSION, Theme, is_font_file

MOST_BYTES = 20_000
_LONGEST_NAME, _LONGEST_FOOTER, _MOST_LINKS, _ROUNDEST = 60, 500, 8, 24
_FONTS = ("text", "text_bold", "text_italic", "headings")
_TABLES: dict[str, Collection[str]] = {"light": COLOURS, "dark": COLOURS, "fonts": _FONTS, "bots": BOTS, "links": ()}
_KEYS = ("version", "name", "logo", "preview", "card_back", "footer", "header", "scheme", "corners", *_TABLES)
# What people would guess that a key is called, where the spelling is no help.
_MEANT = {
    "title": "name",
    "icon": "logo",
    "image": "preview",
    "radius": "corners",
    "colours": "light",
    "colors": "light",
    "background": "page",
    "foreground": "text",
    "primary": "accent",
    "felt": "table",
    "body": "text",
}


def fault(key: str, /, **params: object) -> CardlabError:
    return CardlabError(say(f"theme.faults.{key}", **params))


class Faults:
    """Gathers what is wrong with a theme."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        self._lines: list[str] = []

    @contextmanager
    def under(self, key: str) -> Iterator[None]:
        try:
            yield
        except CardlabError as cause:
            self._lines.append(text("theme.fault", path=self._path, key=key, cause=cause.message))

    def raise_any(self) -> None:
        if self._lines:
            raise fault("all", lines="\n".join(self._lines))


def read_file(folder: Path) -> Theme:
    with file_to_publish(folder, FILE).open("rb") as file:
        return _read(folder, folder.resolve(), file.read(MOST_BYTES + 1))


@lru_cache(maxsize=16)
def _read(folder: Path, real_folder: Path, data: bytes) -> Theme:
    """Every widget asks for its theme, so the same bytes are read only once."""
    given, faults = _parse(data, folder / FILE), Faults(folder)
    with faults.under("version"):
        _check_version(given.get("version", VERSION))
    faults.raise_any()  # a later version has keys of its own, which are no faults
    flat = _flatten(given, faults)

    def read[T](key: str, reader: Callable[[Any], T], otherwise: T) -> T:
        with faults.under(key):
            return reader(flat[key]) if key in flat else otherwise
        return otherwise

    def table[T](name: str, reader: Callable[[Any], T]) -> dict[str, T]:
        values = {key: read(f"{name}.{key}", reader, None) for key in _TABLES[name]}
        return {key: value for key, value in values.items() if value}

    words = {
        "name": read("name", lambda value: _line(value, _LONGEST_NAME), ""),
        "footer": read("footer", lambda value: _line(value, _LONGEST_FOOTER), ""),
    }
    links, bots = read("links", _links, dict[str, str]()), table("bots", lambda value: check_name(_text(value)))
    words |= {f"links.{number}": label for number, label in enumerate(links, 1)}
    words |= {f"bots.{bot}": name for bot, name in bots.items()}
    theme = Theme(
        folder=real_folder,
        words={key: said for key, said in words.items() if said},
        links=tuple(links.values()),
        header=read("header", _header, HEADER_PARTS),
        logo=read("logo", _file_name, ""),
        preview=read("preview", _file_name, ""),
        card_back=read("card_back", _card_back, ""),
        scheme=read("scheme", lambda value: _one_of(value, SCHEMES), "auto"),
        light=table("light", _colour),
        dark=table("dark", _colour),
        fonts=table("fonts", _fonts),
        corners=read("corners", _corners, None),
    )
    _check_bots_differ(bots, faults)
    _check_font_styles(theme, faults)
    faults.raise_any()
    return theme


def _parse(data: bytes, path: Path) -> dict[str, Any]:
    if len(data) > MOST_BYTES:
        raise fault("long_file", path=path, most=MOST_BYTES // 1000)
    try:
        source = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeError:
        raise fault("encoding", path=path) from None
    try:
        return tomllib.loads(source)
    except (ValueError, RecursionError) as cause:
        lines, place = source.rstrip().split("\n"), re.search(r"at line (\d+)", str(cause))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        line = lines[number - 1].strip(" \t")
        hint = say(f"theme.hints.{_likely_slip(line, str(cause))}")
        raise fault("syntax", path=path, number=number, line=excerpt(line, 60), hint=hint) from None


def _likely_slip(line: str, complaint: str) -> str:
    if re.search("twice|overwrite", complaint):
        return "repeated"
    if re.search("=\\s*\\[?\\s*[“”„‘’«「]|[“”’»」]\\s*]?$", line):
        return "curly"
    if plain(bare := re.sub(r'"[^"]*"', "", line)) != bare:
        return "typeset"
    return "backslash" if "\\" in line else "form"


def _flatten(given: dict[str, Any], faults: Faults) -> dict[str, Any]:
    """The known keys, with a table's as "light.page". The keys of [links] are labels, so that table stays whole."""
    flat: dict[str, Any] = {}
    for name, value in given.items():
        with faults.under(name):
            if name not in _KEYS:
                raise _unknown(name, _KEYS)
            if name in _TABLES and not isinstance(value, dict):
                raise fault("table", name=name)
            if not _TABLES.get(name):
                flat[name] = value
                continue
            for key, item in value.items():
                with faults.under(f"{name}.{key}"):
                    if key not in _TABLES[name]:
                        raise _unknown(key, _TABLES[name])
                    flat[f"{name}.{key}"] = item
    return flat


def _unknown(key: str, known: Collection[str]) -> CardlabError:
    if key in _KEYS and key not in _TABLES:
        return fault("below_table")
    if known is _KEYS and (tables := [f"[{name}]" for name, keys in _TABLES.items() if key in keys]):
        return fault("needs_table", tables=tables)
    from difflib import get_close_matches  # which a browser's Python would have to fetch

    if near := get_close_matches(_MEANT.get(key.lower(), key.lower()), list(known), 1, 0.7):
        return fault("misspelt", near=near[0])
    return fault("unknown", known=list(known))


def _shown(value: object) -> str:
    """Much as it was written in the file."""
    written = json.dumps(value, ensure_ascii=False, default=str)
    return written if len(written) <= 60 else f"{written[:60]}…"


def _check_version(value: object) -> None:
    if type(value) is not int or value < 1:
        raise fault("version", value=_shown(value), version=VERSION)
    if value > VERSION:
        raise fault("newer", value=value, version=VERSION)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise fault("text", value=_shown(value))
    return unicodedata.normalize("NFC", value).strip()


def _line(value: object, longest: int) -> str:
    line = re.sub(r"[ \t\n]+", " ", _text(value))
    if len(line) > longest:
        raise fault("long", most=longest, count=len(line))
    if re.search("[\0-\x1f\x7f-\x9f\u202a-\u202e\ufffd-\uffff]", line):
        raise fault("unprintable", value=ascii(line[:60]))
    return line


def _one_of(value: object, choices: Sequence[str]) -> str:
    if (choice := _text(value).lower()) not in choices:
        raise fault("choice", value=_shown(value), choices=list(map(_shown, choices)))
    return choice


def _header(value: object) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise fault("header", value=_shown(value), parts=_shown(HEADER_PARTS))
    return tuple(_one_of(part, HEADER_PARTS) for part in value)


def _corners(value: object) -> int:
    if type(value) is not int or not 0 <= value <= _ROUNDEST:
        raise fault("corners", value=_shown(value), most=_ROUNDEST)
    return value


def _colour(value: object) -> str:
    found = isinstance(value, str) and re.fullmatch("#([0-9a-f]{3}|[0-9a-f]{6})", plain(value).strip().lower())
    if not found:
        raise fault("colour", value=_shown(value))
    return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1])


def _file_name(value: object) -> str:
    if re.match(r"(https?:)?//|data:", name := _line(value, 250).replace("\\", "/"), re.IGNORECASE):
        raise fault("not_local", value=_shown(value))
    return name


def _card_back(value: object) -> str:
    return _colour(value) if _text(value).startswith("#") else _file_name(value)


def _fonts(value: object) -> tuple[str, ...]:
    """A list, or families with commas between them as in CSS."""
    fonts = value if isinstance(value, list) else [value] if is_font_file(_text(value)) else _text(value).split(",")
    return tuple(filter(None, (_file_name(font).strip("\"'") for font in fonts)))


def _links(table: dict[str, object]) -> dict[str, str]:
    if len(table) > _MOST_LINKS:
        raise fault("many_links", most=_MOST_LINKS)
    links = {_line(label, _LONGEST_NAME): _line(address, 2000) for label, address in table.items()}
    for label, address in links.items():
        if not (label and re.fullmatch(r"(https?://|mailto:)\S+", address, re.IGNORECASE)):
            raise fault("link", label=_shown(label), value=_shown(address))
    return links


def _check_bots_differ(bots: dict[str, str], faults: Faults) -> None:
    """Any two may meet at a table, where a name must say who is meant."""
    with reworded({}):
        ours = [text("words.you"), *(text(entry) for bot, entry in BOTS.items() if bot not in bots)]
    taken = {name.casefold() for name in ours}
    for bot, name in bots.items():
        with faults.under(f"bots.{bot}"):
            if name.casefold() in taken:
                raise fault("name_taken", name=name)
            taken.add(name.casefold())


def _check_font_styles(theme: Theme, faults: Faults) -> None:
    for key in ("text_bold", "text_italic"):
        with faults.under(f"fonts.{key}"):
            fonts = theme.fonts.get(key)
            if fonts and not (all(map(is_font_file, fonts)) and any(map(is_font_file, theme.fonts.get("text", ())))):
                raise fault("font_style")
