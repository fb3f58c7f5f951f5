"""A lesson as a web page, the same whether Voila serves it or a file host does. Every link in it is relative."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from html import escape
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import jinja2

from cardlab.art import svg
from cardlab.course import INDEX, Page, lessons_beside, neighbours, pages_in, saved_exercises
from cardlab.errors import CardlabError
from cardlab.languages import check_language, translated
from cardlab.notebooks import SEE_PYTHON, is_aside, language_set_in, page_sources, read_notebook
from cardlab.publish.pages.anchors import Anchors
from cardlab.publish.pages.files import PublishedFiles
from cardlab.publish.pages.links import Links
from cardlab.publish.pages.markdown import highlighted
from cardlab.publish.pages.outputs import Bundle, draw_outputs
from cardlab.publish.pages.prose import Prose
from cardlab.publish.pages.theming import page_look, theme_to_serve
from cardlab.publish.pages.translated import translated_notebook
from cardlab.text.catalogue import section
from cardlab.text.language import ENGLISH, speaking
from cardlab.text.messages import text
from cardlab.text.translations import languages_of
from cardlab.theme.styles import themed_picture

TEMPLATE = Path(__file__).parent / "template"
ASSETS = Path(__file__).parent / "assets"
# What a code cell shows: "outputs" in Jupyter's format, and then the "picture" (SVG) and "text" of a widget of ours.
Output = Mapping[str, Any]
# How much of a projector these widgets need. Present divides a page into steps before any widget has a scene.
_ROOM = {"play": "screen", "deal": "most"}
_PAGE_WORDS = ("title", "section", "summary")


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATE), autoescape=True)
    templates.globals["built"] = lambda name: (ASSETS / name).read_text("utf-8")
    templates.globals["card_picture"] = _card_picture
    return templates


@cache
def _card_picture(card: str) -> str:
    use = f'<use href="#cl-{card}" width="100" height="140"/>'
    return "data:image/svg+xml," + quote(svg(use, 100, 140), safe=" /=:,")


def exported_styles() -> str:
    return _templates().get_template("exported.css.j2").render()


def _is_stepped(page: Page, notebook: Mapping[str, Any]) -> bool:
    """A lesson is shown one step at a time. A tool, a rulebook or a page with a single cell to run is not."""
    cells = [source for source in page_sources(notebook) if source.strip()]
    usually = page.role in ("lesson", "route") and len(cells) > 1
    return bool(notebook.get("metadata", {}).get("cardlab", {}).get("steps", usually))


def origin_tag(origin: str) -> str:
    """Tells a page where other people reach its site, so that the links it hands out do not say localhost."""
    return f'<meta name="cardlab-origin" content="{escape(origin)}">' if origin else ""


class _Layout(NamedTuple):
    parts: list[dict[str, Any]]  # one for each cell that is shown
    ending: str | bool  # the anchor of the closing screen, if the page is stepped
    anchors: Anchors
    prose: Prose


@dataclass(frozen=True)
class Site:
    folder: Path
    pages: list[Page]
    ending: str = ""  # of each page's address
    origin: str = ""  # where pupils reach the site, while it is being shared
    files: PublishedFiles = field(default_factory=PublishedFiles)  # those that the pages made so far refer to
    language: str = ENGLISH  # the pages of any other are in a folder of that name
    only: Collection[str] | None = None  # the languages to publish, if not all that the course has

    @property
    def translations(self) -> list[str]:
        return [code for code in languages_of(self.folder) if self.only is None or code in self.only]

    @property
    def root(self) -> str:
        """Leads from a page to the top of the site."""
        return "./" if self.language == ENGLISH else "../"

    @property
    def subfolder(self) -> str:
        """Leads from the top of the site to these pages."""
        return "" if self.language == ENGLISH else f"{self.language}/"

    def in_language(self, language: str) -> Site:
        other = replace(self, language=language)
        return replace(other, files=self.files.seen_from(other.root))

    @property
    def versions(self) -> list[Site]:
        """This site in English, and in each language that it is published in."""
        return [self.in_language(language) for language in (ENGLISH, *self.translations)]

    def language_of(self, page: Page | None) -> str:
        """A notebook that was written in another language says so, with `set_language`."""
        if page and self.language == ENGLISH:
            with suppress(CardlabError), speaking(ENGLISH, self.folder):
                return check_language(language_set_in(read_notebook(self.folder / page.file)) or ENGLISH)
        return self.language

    def speaking(self, page: Page | None = None) -> AbstractContextManager[None]:
        """Meanwhile, words come in this page's language."""
        return speaking(self.language_of(page), self.folder)

    @property
    def home(self) -> Page | None:
        alone = self.pages[0] if len(self.pages) == 1 else None
        return next((page for page in self.pages if page.role == "home"), alone)

    def address(self, page: Page | None) -> str:
        """Where a page is, from any other. None is the list of lessons that stands in for a home page."""
        if page is None or page == self.home:
            return f"./index{self.ending}" if self.ending else "./"
        return f"./{quote(page.slug)}{self.ending}"

    def _context(self, page: Page | None) -> dict[str, Any]:
        def link(other: Page | None) -> dict[str, Any] | None:
            if other is None:
                return None
            about = {"slug": other.slug} | {key: translated(getattr(other, key)) for key in _PAGE_WORDS}
            return {**about, "href": self.address(other), "current": other == page, "is_lesson": other.role == "lesson"}

        before, after = neighbours(self.pages, page) if page else (None, None)
        lessons, place = lessons_beside(self.pages, page) if page else [], translated(page.section) if page else ""
        if page in lessons and len(lessons) > 1:
            key = "site.place_in" if place else "site.place"
            place = text(key, section=place, number=lessons.index(page) + 1, total=len(lessons))
        title = translated(page.title) if page else text("site.lessons")
        return {
            "title": title,
            "summary": (page and translated(page.summary)) or text("site.summary", title=title),
            "place": place,
            "role": page.role if page else "",
            "printable": bool(page and page.role == "reference" and page.slug not in ("class", "together")),
            "home": self.address(None),
            "is_home": page == self.home,
            "alone": len(self.pages) == 1,
            "previous": link(before),
            "next": link(after),
            "all": [link(other) for other in self.pages],
            "addresses": {other.slug: self.address(other) for other in self.pages},
            "origin_tag": origin_tag(self.origin),
            "maths_font": self.files.address(ASSETS / "maths.woff2"),
            "words": section("site"),
            "view_words": section("view"),
            "root": self.root,
            "theme": page_look(theme_to_serve(self.folder), self.files),
            "other_languages": self.other_languages(self.address(page)),
        }

    def other_languages(self, address: str) -> list[dict[str, Any]]:
        """For each, the link to the page that is at this address, and its own words for the switch."""
        others = [other for other in self.versions if other.language != self.language]
        return [
            {"href": self.root + other.subfolder + address.removeprefix("./"), "words": section("site", other.language)}
            for other in others
        ]

    @property
    def links(self) -> Links:
        return Links(self.folder, [(page, self.address(page)) for page in self.pages], self.files, self.address(None))

    def _lay_out(self, page: Page, outputs: Sequence[Output] | None) -> _Layout:
        notebook, links = translated_notebook(self.folder, page, self.language), self.links
        # A served page knows its exercises only from the index or the stored outputs, since nothing has been run.
        known = [page, *(other for other in pages_in(self.folder / INDEX) if other.file == page.file)]
        exercises = {exercise for one in known for exercise in one.exercises}
        if outputs is None and len(known) == 1:
            exercises.update(saved_exercises(notebook))
        theme = theme_to_serve(self.folder)
        parts: list[dict[str, Any]] = []
        numbers: Counter[str] = Counter()
        for cell in notebook["cells"]:
            numbers[kind := cell["cell_type"]] += 1
            tags = cell["metadata"].get("tags", ())
            numbers["linked"] += kind == "code" and not is_aside(cell)  # so that adding an aside moves no #cell-N
            if "notebook-only" in tags or (is_aside(cell) and SEE_PYTHON not in tags):
                continue
            part: dict[str, Any] = {"tags": " ".join(tags) or None, "number": numbers[kind], "folded": is_aside(cell)}
            if kind == "markdown":
                is_untranslated = self.language != ENGLISH and "english" not in cell
                parts.append({**part, "cell": cell, "lang": ENGLISH if is_untranslated else None})
            elif kind == "code" and part["folded"]:
                drawn = draw_outputs(filter(_needs_no_kernel, cell.get("outputs", ())), links)
                parts.append({**part, "python": highlighted(cell["source"], "python"), "drawn": drawn})
            elif kind == "code":
                output = _stored_output(cell) if outputs is None else outputs[numbers[kind] - 1]
                drawn = draw_outputs(output.get("outputs", ()), links)
                slot = _slot(f"cell-{numbers['linked']}", output, exercises)
                if outputs is None and self.language != ENGLISH and "picture" in slot:
                    slot |= _wordless(slot["picture"])
                if slot["widget"]:
                    slot["picture"] = themed_picture(slot["picture"], theme)
                parts.append({**part, **slot, "drawn": drawn})
        _mark_story(parts)
        slots, texts = [part for part in parts if "anchor" in part], [part for part in parts if "cell" in part]
        anchors = Anchors({name: s["anchor"] for s in slots for name in (s["alias"], s["anchor"])})
        ending = _is_stepped(page, notebook) and anchors.claim("end")
        prose = Prose(page.file, {part["number"]: part["cell"] for part in texts}, links, anchors)
        for part in texts:
            part["prose"] = prose.html[part["number"]]
        return _Layout(parts, ending, anchors, prose)

    def render_lesson(self, template: str, page: Page, outputs: Sequence[Output] | None = None, **more: Any) -> str:
        """`outputs` has an entry for each code cell. Without it, the pictures stored in the notebook are used."""
        with self.speaking(page):
            parts, ending, *_ = self._lay_out(page, outputs)
        return self.render(template, page, parts=parts, ending=ending, **more)

    def render(self, template: str, page: Page | None = None, **more: Any) -> str:
        """A page that has no notebook may give its own `title` and `address`."""
        with self.speaking(page):
            context = self._context(page)
            if page is None and "address" in more:
                context |= {"title": more["title"], "other_languages": self.other_languages(more["address"])}
            return _templates().get_template(template).render(page=context, **more)

    def parts_of(self, page: Page) -> list[dict[str, Any]]:
        """One for each cell that is shown, as the template takes them."""
        with self.speaking(page):
            return self._lay_out(page, None).parts

    def faults(self, outputs: Mapping[str, Sequence[Output]], only: Collection[str] = ()) -> list[str]:
        """Each dead link, missing picture and formula that will not typeset. Notebooks go by their file names."""
        layouts = {page.file: self._lay_out(page, outputs.get(page.file)) for page in self.pages}
        lines = []
        for file, (parts, _, _, prose) in layouts.items():
            if only and file not in only:
                continue
            in_text = prose.faults + [
                (link.cell, text("prose.no_anchor", anchor=unquote(link.fragment), file=link.file))
                for link in prose.links_to_anchors
                if layouts[link.file].anchors.find(link.fragment) is None
            ]
            for part in parts:
                if "cell" in part:
                    key, reasons = "prose.fault", [reason for cell, reason in in_text if cell == part["number"]]
                else:
                    key, reasons = "export.fault", part["drawn"].faults
                lines += [text(key, file=file, number=part["number"], reason=reason) for reason in reasons]
        return list(dict.fromkeys(lines))

    def find_file(self, name: str) -> Path | None:
        """The file of this published name. Somebody may ask for it before its page, if the server has restarted."""
        if not self.files.find(name) and not self.files.is_complete:
            self.files.is_complete = True
            page_look(theme_to_serve(self.folder), self.files)
            for version, page in product(self.versions, self.pages):
                with suppress(CardlabError):
                    version._lay_out(page, None)
        return self.files.find(name)

    def render_join(self, **more: Any) -> str:
        return self.render("join.html.j2", **more)

    def render_notice(self, kind: str, **more: Any) -> str:
        """A page that is not a lesson: the list of "lessons", or the answer when one is "missing" or we are "full"."""
        return self.render("notice.html.j2", kind=kind, **more)


def _mark_story(parts: list[dict[str, Any]]) -> None:
    """A story is a code cell's table, with the Markdown cells after it that are tagged as belonging to it."""
    told = [n for n, part in enumerate(parts) if re.search(r"(^| )(passage|if-\w+)( |$)", part["tags"] or "")]
    if told and told[0] and "anchor" in parts[told[0] - 1]:
        parts[told[0] - 1]["opens_story"] = parts[told[-1]]["closes_story"] = True


def _slot(alias: str, output: Output, exercises: set[str]) -> dict[str, Any]:
    """The place of a code cell's output, with what the page's script must know before any widget is drawn."""
    found = re.match(r"<([\w-]+)(?: ([\w-]+/[^/\n]+/([\w-]+)))?\n", output.get("text", ""))
    kind, key, name = found.groups() if found else (None, None, None)
    data = {"widget": kind, "progress": key, "room": _ROOM.get(kind or ""), "task": "" if name in exercises else None}
    if kind == "exercise" and not re.search(r": (\?\?|(10|[2-9AKQJ])[SHCD]|[RB]J)[ \n>]", output["text"]):
        data["room"] = "little"  # it shows no cards
    data["stock"] = "" if output.get("stock") else None
    attributes = {f"data-{attribute}": value for attribute, value in data.items()}
    return {**output, "alias": alias, "anchor": name or alias, "widget": kind, "data": attributes}


def _wordless(picture: str) -> dict[str, str]:
    """A notebook's stored picture is in English. Its cards alone hold a translated widget's place."""
    return {"picture": re.sub(r"<text [^>]*font-size[^>]*>[^<]*</text>", "", picture), "text": text("view.table")}


def _needs_no_kernel(output: Bundle) -> bool:
    """All that is saved of a stock widget is a reference to it, and its repr. One of ours has its picture too."""
    data = output.get("data", {})
    return "application/vnd.jupyter.widget-view+json" not in data or "image/svg+xml" in data


def _stored_output(cell: Mapping[str, Any]) -> Output:
    """Only a widget's picture: anything else that the cell shows will come from the kernel."""
    for output in cell.get("outputs", ()):
        if "image/svg+xml" in (data := output.get("data", {})):
            return {"picture": "".join(data["image/svg+xml"]), "text": "".join(data.get("text/plain", ""))}
    return {}
