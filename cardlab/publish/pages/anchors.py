"""The places on a page that a link can name: exercises, headings, footnotes and the author's own anchors."""

import re
from collections.abc import Iterable, Mapping
from itertools import count
from unicodedata import normalize
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag

from cardlab.text.messages import text

_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]


def _plain(words: str) -> str:
    """As site/stepping.ts spells it, for links that arrive from elsewhere."""
    return "-".join(re.findall(r"\w+", normalize("NFC", words).lower()))


class Anchors:
    def __init__(self, cells: Mapping[str, str]) -> None:
        """`cells` has the id of each code cell's place, by each name for it. They have the first claim on an id."""
        self._taken = {"main", *cells.values()}  # Voila has an element called "main"
        self._ids = {"": "", "top": "top", **cells}  # by each name that a link may use

    def claim(self, name: str) -> str:
        """This name as an id, or else it with the first number that is free."""
        anchor = next(one for n in count(1) if (one := name if n == 1 else f"{name}-{n}") not in self._taken)
        self._taken.add(anchor)
        self._ids.setdefault(anchor, anchor)
        return anchor

    def find(self, fragment: str) -> str | None:
        """The id that a link means by what follows its #."""
        names = (fragment, unquote(fragment), _plain(unquote(fragment)) or fragment)
        return next((self._ids[name] for name in names if name in self._ids), None)

    def name_places(self, soups: Iterable[BeautifulSoup]) -> None:
        """Give every heading an id, and let links name it as Jupyter or GitHub would."""
        tags = [tag for soup in soups for tag in soup.find_all(True)]
        for tag in tags:
            name = str(tag.get("id") or (tag.name == "a" and tag.get("name")) or "")
            if name and not tag.find_parent("svg"):
                tag["id"] = anchor = self.claim(name)
                self._ids.setdefault(name, anchor)
        seen: list[str] = []
        for heading in (tag for tag in tags if tag.name in _HEADINGS):
            words = str(heading.attrs.pop("data-english", None) or _words(heading))
            anchor = str(heading.get("id") or self.claim(_plain(words) or "heading"))
            heading["id"] = anchor
            github = re.sub(r"[^\w -]", "", words.strip().lower()).replace(" ", "-")
            for name in (words.replace(" ", "-"), _plain(words), github):
                self._ids.setdefault(name, anchor)
            if github in seen:
                self._ids.setdefault(f"{github}-{seen.count(github)}", anchor)
            seen.append(github)

    def join_footnotes(self, soups: Mapping[int, BeautifulSoup]) -> list[tuple[int, str]]:
        """Number the marks, and link each to its note and back. Returns the faults, each with its cell."""
        notes = {str(note["data-note"]): note for soup in soups.values() for note in soup.select("div[data-note]")}
        numbers: dict[str, int] = {}
        faults = []
        for cell, soup in soups.items():
            for mark in soup.select("sup[data-note]"):
                label = str(mark.attrs.pop("data-note"))
                if label not in notes:
                    mark.replace_with(f"[^{label}]")
                    faults += [(cell, text("prose.no_footnote", label=label))] * label.isalnum()
                    continue
                is_first, number = label not in numbers, numbers.setdefault(label, len(numbers) + 1)
                here = self.claim(f"from-note-{number}")
                if is_first:
                    notes[label]["id"] = self.claim(f"note-{number}")
                    notes[label].insert(0, _link(soup, here, number, "prose.from_footnote"))
                    _bring_near(notes[label], mark)
                mark["id"] = here
                mark.append(_link(soup, str(notes[label]["id"]), number, "prose.to_footnote"))
        return faults


def _bring_near(note: Tag, mark: Tag) -> None:
    """Put a note under the block that has its mark, and so on the same step. Notes that have a heading stay there."""
    before = next((tag for tag in note.find_previous_siblings(True) if not tag.has_attr("data-note")), None)
    block = [mark, *mark.parents][-2]
    if block is note or (before and before.name in _HEADINGS and before is not block):
        return
    note.extract()
    while (after := block.find_next_sibling(True)) and after.has_attr("data-note") and after.has_attr("id"):
        block = after
    block.insert_after(note)


def _words(heading: Tag) -> str:
    """A heading's words, and its formulas while they are still TeX."""
    pieces = [one for one in heading.descendants if not isinstance(one, Tag) or one.has_attr("data-tex")]
    return "".join(f"${one['data-tex']}$" if isinstance(one, Tag) else str(one) for one in pieces)


def name_as_in_english(translated: BeautifulSoup, english: BeautifulSoup) -> None:
    """A heading is to have the same id in every language, so that one link serves for all."""
    for heading, original in zip(translated.find_all(_HEADINGS), english.find_all(_HEADINGS), strict=False):
        heading["data-english"] = _words(original)


def _link(soup: BeautifulSoup, anchor: str, number: int, key: str) -> Tag:
    link = soup.new_tag("a", attrs={"href": f"#{anchor}", "aria-label": text(key, number=number)})
    link.string = str(number)
    return link
