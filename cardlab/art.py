"""The card art. cards.svg is the one sprite: the views bundle it whole, and pictures take what they need from it."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path
from unicodedata import east_asian_width

_WIDTH, _MARGIN, _LABEL, _CARD_WIDTH, _CARD_HEIGHT, _GAP, _PER_LINE = 360, 16, 76, 38, 53, 4, 6
_BACK_COLOUR = "#8f2630"  # in the sprite
Rows = Sequence[tuple[str, Sequence[str | None]]]  # each a label, and cards; None is one face down


@cache
def _sprite() -> dict[str, str]:
    """The sprite's definitions by id. Each stands on a line of its own."""
    lines = Path(__file__).with_name("cards.svg").read_text("utf-8").splitlines()
    return {found[1]: line for line in lines if (found := re.match(r'<\w+ id="([^"]+)"', line))}


def definitions(markup: str) -> str:
    """Those of the sprite's definitions that `markup` uses, directly or through one another."""
    needed: set[str] = set()
    waiting = [markup]
    while waiting:
        found = set(re.findall(r'href="#([^"]+)"', waiting.pop())) - needed
        needed |= found
        waiting += [_sprite()[name] for name in found]
    return "".join(line for name, line in _sprite().items() if name in needed)


def svg(body: str, width: int, height: int) -> str:
    size = f'viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><defs>{definitions(body)}</defs>{body}</svg>'


def _use(card: str | None, x: int, y: int, width: int = _CARD_WIDTH, height: int = _CARD_HEIGHT) -> str:
    return f'<use href="#cl-{card or "back"}" x="{x}" y="{y}" width="{width}" height="{height}"/>'


def cards_picture(cards: Sequence[str]) -> str | None:
    """Cards on their own, thirteen to a line; or None if there are none to draw."""
    body = "".join(_use(card, 54 * (n % 13), 74 * (n // 13), 50, 70) for n, card in enumerate(cards))
    return svg(body, 54 * min(len(cards), 13), 74 * -(-len(cards) // 13)) if cards else None


def _wrapped(words: str, per_line: int) -> list[str]:
    """Chinese characters are about twice as wide as letters. A line may break between two, but not before a stop."""
    if not any(east_asian_width(letter) in "WF" for letter in words):
        return textwrap.wrap(words, per_line)
    lines = [""]
    for piece in re.findall(r"[“（]*(?:[!-~♠♥♣♦]+|.)[。，、；：？！”）]*", words):
        if sum(1 + (east_asian_width(letter) in "WF") for letter in lines[-1] + piece) > per_line:
            lines.append("")
        lines[-1] += piece
    return [line.strip() for line in lines if line.strip()]


def table_picture(heading: str, remarks: Sequence[str], rows: Rows) -> str:
    """Some words, and cards in labelled rows, as a self-contained SVG."""
    parts, y = [], _MARGIN
    for words, size, per_line, weight in [(heading, 16, 34, 700), *((line, 13, 46, 400) for line in remarks)]:
        for line in _wrapped(words, per_line):
            y += size + 5
            parts.append(f'<text x="{_MARGIN}" y="{y}" font-size="{size}" font-weight="{weight}">{escape(line)}</text>')
        y += 4
    y += 12
    for label, cards in rows:
        for number, line in enumerate(_wrapped(label, 11)[:3]):
            parts.append(f'<text x="{_MARGIN}" y="{y + 22 + 14 * number}" font-size="12">{escape(line)}</text>')
        for place, card in enumerate(cards):
            down, across = divmod(place, _PER_LINE)
            parts.append(_use(card, _MARGIN + _LABEL + across * (_CARD_WIDTH + _GAP), y + down * (_CARD_HEIGHT + _GAP)))
        y += -(-len(cards) // _PER_LINE) * (_CARD_HEIGHT + _GAP) + _GAP
    height = y + _MARGIN - _GAP
    felt = f'<rect width="{_WIDTH}" height="{height}" rx="14" fill="#175c48"/>'
    return svg(f'{felt}<g fill="#fff" font-family="system-ui,sans-serif">{"".join(parts)}</g>', _WIDTH, height)


def plain_back(colour: str) -> str:
    """Our card back, in another colour."""
    return svg(_use(None, 0, 0, 100, 140), 100, 140).replace(_BACK_COLOUR, colour)


def restyled(picture: str, felt: str, font: str, back: str) -> str:
    """A `table_picture` with another colour of felt, font-family, or address of a card back. Empty means no change.

    It works on the finished picture, because a page may have only the one that is stored in its notebook.
    """
    image = f'<image href="{escape(back)}" width="100" height="140" preserveAspectRatio="xMidYMid slice"'
    rounded = '<clipPath id="cl-corners"><rect width="100" height="140" rx="10"/></clipPath>'
    changes = {
        r'(?<=rx="14" fill=")#\w{6}(?="/><g fill="#fff")': felt,
        r'(?<="/><g fill="#fff" font-family=")[^"]*': escape(font),
        r'(?<=<symbol id="cl-back" viewBox="0 0 100 140">).*?(?=</symbol>)': back
        and f'{rounded}{image} clip-path="url(#cl-corners)"/>',
    }
    for pattern, new in changes.items():
        if new and (found := re.search(pattern, picture)):
            picture = picture[: found.start()] + new + picture[found.end() :]
    return picture
