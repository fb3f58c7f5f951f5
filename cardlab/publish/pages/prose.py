"""A notebook's Markdown cells as the text of one page, with whatever is wrong in them."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

from bs4 import BeautifulSoup, Comment, Tag

from cardlab.publish.pages.anchors import Anchors, name_as_in_english
from cardlab.publish.pages.chips import with_chips
from cardlab.publish.pages.links import Links
from cardlab.publish.pages.markdown import markdown_html
from cardlab.publish.pages.maths import Formula, typeset
from cardlab.text.messages import text

# JupyterLab drops these from a Markdown cell too. They would act on the whole page, or fetch from elsewhere.
_DROPPED = "script, style, link, meta, base, title, picture > source, svg image:not([href^='data:'])"
_FETCHES = re.compile(r"(?<![/\w])url\((?!['\"]?(#|data:))|image-set\(|^\s*javascript:", re.IGNORECASE)
_INLINE = {"a", "b", "i", "u", "em", "strong", "span", "font", "code", "sup", "sub", "small", "img", "br", "math"}


class LinkToAnchor(NamedTuple):
    cell: int
    file: str  # the notebook that should have the anchor
    fragment: str


def parse(html: str) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore"):  # that a short text looks like a file's name, and the like
        # Word writes <![if …]>. Python's parser may refuse that, where a browser takes it for a comment.
        return BeautifulSoup(re.sub(r"<!\[(?!CDATA\[)[^>]*>?", "", html), "html.parser")


def typeset_in(soups: Mapping[int, BeautifulSoup]) -> Iterator[tuple[int, str]]:
    """Typeset the formulas that `markdown_html` has marked. Yields each fault with its cell."""
    marks = [(cell, mark) for cell, soup in soups.items() for mark in soup.select("math[data-tex]")]
    formulas = [Formula(str(mark["data-tex"]), mark.has_attr("display")) for _, mark in marks]
    for (cell, mark), formula, (html, fault) in zip(marks, formulas, typeset(formulas), strict=True):
        mark.replace_with(parse(html))
        if fault:
            words = " ".join(formula.tex.split())
            yield cell, text("prose.maths", tex=words if len(words) <= 60 else words[:60] + "…", reason=fault)


def let_scroll(soup: BeautifulSoup) -> None:
    """A table that is wider than a phone scrolls by itself. Otherwise it would widen the page."""
    for table in soup.find_all("table"):
        if not table.find_parent("table"):
            table.wrap(soup.new_tag("div", attrs={"class": "site-wide", "tabindex": "0"}))


class Prose:
    """Cells are known by their numbers among the notebook's Markdown cells."""

    def __init__(self, file: str, cells: Mapping[int, Mapping[str, Any]], links: Links, anchors: Anchors) -> None:
        self.faults: list[tuple[int, str]] = []
        self.links_to_anchors: list[LinkToAnchor] = []  # only the whole site can tell which of these are dead
        soups = {number: parse(markdown_html(cell["source"])) for number, cell in cells.items()}
        for number, soup in soups.items():
            _disarm(soup)
            if english := cells[number].get("english"):
                name_as_in_english(soup, parse(markdown_html(english)))
            self.faults += [(number, fault) for fault in links.mend(soup, cells[number].get("attachments") or {})]
            let_scroll(soup)
            _into_blocks(soup)
        _move_lone_anchors(list(soups.values()))
        anchors.name_places(soups.values())
        self.faults += anchors.join_footnotes(soups)
        self.faults += typeset_in(soups)
        for number, soup in soups.items():
            for equation in soup.select("math [id]"):
                equation["id"] = anchors.claim(str(equation["id"]))
            self._aim_links(file, number, soup, anchors)
            _draw_cards(soup)
        self.html = {number: soup.decode() for number, soup in soups.items()}

    def _aim_links(self, file: str, number: int, soup: BeautifulSoup, anchors: Anchors) -> None:
        for link in soup.select("a[href^='#'], a[data-page]"):
            target = str(link.attrs.pop("data-page", file))
            address, _, fragment = str(link["href"]).partition("#")
            self.links_to_anchors.append(LinkToAnchor(number, target, fragment))
            if target == file and (anchor := anchors.find(fragment)):
                link["href"] = f"{address}#{anchor}"


def _draw_cards(soup: BeautifulSoup) -> None:
    for words in soup.find_all(string=re.compile("[♠♥♣♦]")):
        if not words.find_parent(["code", "pre", "math", "svg", "textarea", "option"]):
            words.replace_with(parse(with_chips(escape(str(words)))))


def _disarm(soup: BeautifulSoup) -> None:
    for unwanted in [*soup.select(_DROPPED), *soup.find_all(string=lambda words: isinstance(words, Comment))]:
        unwanted.extract()
    for wrapper in soup.find_all(["html", "head", "body", "main", "form"]):
        wrapper.unwrap()
    for tag in soup.find_all(True):
        tag.attrs = {
            name: value
            for name, value in tag.attrs.items()
            if not name.startswith(("on", "srcset", "srcdoc", "background", "ping", "data-page"))
            and (name in ("data-tex", "alt", "title") or not _FETCHES.search(str(value)))
        }


def _into_blocks(soup: BeautifulSoup) -> None:
    """A page is cut into steps between blocks, so loose words get a paragraph."""
    paragraph = None
    for part in list(soup.children):
        if isinstance(part, Tag) and part.name not in _INLINE:
            paragraph = None
        elif paragraph:
            paragraph.append(part)
        elif str(part).strip():
            paragraph = part.wrap(soup.new_tag("p"))


def _move_lone_anchors(soups: Sequence[BeautifulSoup]) -> None:
    """An empty <a id="…"> above a heading stands for that heading, so it must be on the same step."""
    blocks = [block for soup in soups for block in soup.find_all(True, recursive=False)]
    for block, following in zip(blocks, blocks[1:], strict=False):  # noqa: RUF007
        is_empty = not block.get_text().strip() and all(tag.name in ("a", "span") for tag in block.find_all(True))
        names = [tag for tag in (block, *block.find_all(True)) if tag.get("id") or tag.get("name")]
        if is_empty and names and block.name in ("p", "div") and re.fullmatch(r"h\d|p|div", following.name):
            for tag in names:
                following.insert(0, Tag(name="a", attrs={"id": str(tag.get("id") or tag["name"])}))
            block.extract()
