"""Reading a page as steps for a class, and a plan's table as a deck."""

from typing import NamedTuple

from bs4 import BeautifulSoup

from cardlab.course import Page
from cardlab.notebooks import read_notebook
from cardlab.publish.pages.prose import parse
from cardlab.publish.pages.site import Site

DECK = "deck"  # the tag of a cell that holds a table of steps


class PageStep(NamedTuple):
    """A code cell, with what is shown between the one before and it."""

    cell: int
    names: tuple[str, str]  # its anchor, and its #cell-N
    prose: str


class PlanRow(NamedTuple):
    minutes: str
    links: list[str]  # such as "layout#sweep"
    words: str  # in HTML; the class is shown these if there are no links
    advice: str


def _without_links(soup: BeautifulSoup) -> str:
    """A link would lead a pupil out of the class."""
    for tag in soup.select("h1, .anchor-link"):
        tag.decompose()
    for link in soup.select("a"):
        link.unwrap()
    return soup.decode()


def steps_of(site: Site, page: Page) -> list[PageStep]:
    steps, prose = [], ""
    for part in site.parts_of(page):
        if "anchor" in part:
            steps.append(PageStep(part["number"], (part["anchor"], part["alias"]), _without_links(parse(prose))))
            prose = ""
        elif "prose" in part and not part["folded"] and page.role != "reference":
            prose += part["prose"]
    return steps


def rows_of_plan(site: Site, page: Page) -> list[PlanRow]:
    """Those of a table with three columns: the minutes, what is on the screen, and what the teacher does."""
    rows = []
    for part in site.parts_of(page):
        if "prose" in part and DECK in (part["tags"] or "").split():
            for cells in (row.select("td") for row in parse(part["prose"]).select("tbody tr")):
                if len(cells) == 3:
                    links = [str(link["href"]) for link in cells[1].select("a[href]")]
                    links = [page.slug + link if link.startswith("#") else link for link in links]
                    rows.append(PlanRow(cells[0].get_text(), links, cells[1].decode_contents(), cells[2].get_text()))
    return rows


def is_plan(site: Site, page: Page) -> bool:
    return any(DECK in cell["metadata"].get("tags", ()) for cell in read_notebook(site.folder / page.file)["cells"])
