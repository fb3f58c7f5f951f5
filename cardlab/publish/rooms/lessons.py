"""A course as a live class uses it. Each lesson's cells are run once, with no kernel, and pupils get copies."""

import re
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any
from unicodedata import normalize
from urllib.parse import parse_qs, unquote

from cardlab.course import Page, read_pages
from cardlab.decks import MOST_STEPS, TICKET, DeckStep
from cardlab.errors import CardlabError
from cardlab.notebooks import page_sources, read_notebook
from cardlab.publish.headless.lesson import Lesson, is_widget
from cardlab.publish.headless.trial import reason_for
from cardlab.publish.pages.outputs import draw_outputs
from cardlab.publish.pages.site import Site
from cardlab.publish.rooms.steps import PageStep, PlanRow, is_plan, rows_of_plan, steps_of
from cardlab.spellings.text import excerpt
from cardlab.text.language import ENGLISH, chosen_language
from cardlab.text.messages import OwnWords, Text, say, text

_MAGIC = re.compile(r"^[%!].*", re.MULTILINE)
_ADDRESS = re.compile(r"(?:[^?#]*/)?([^/?#]*?)(?:\.html)?(?:\?([^#]*))?(?:#(.*))?")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)、])\s*")


def _fault(key: str, /, **params: object) -> CardlabError:
    return CardlabError(say(f"live.faults.{key}", **params))


def _suits_a_class(value: object) -> bool:
    """Not a widget that is about what one browser has stored."""
    return is_widget(value) and not {"watch", "sees_storage"} & value.scene().keys()  # type: ignore[attr-defined]


class CourseLessons:
    def __init__(self, folder: Path, files: list[str]) -> None:
        self._site = Site(folder, [page for page in read_pages(folder) if page.file in files])
        self._pages = {page.slug: page for page in self._site.pages}
        self._run, self._steps, self._rows = cache(self._run_page), cache(self._read_steps), cache(self._read_rows)

    def _run_page(self, slug: str) -> tuple[dict[int, Any], CardlabError | None]:
        """Its widgets by their cells, and the first failure. A cell that needs a kernel does no harm by itself."""
        page, failure = self._pages[slug], None
        sources = [_MAGIC.sub("", source) for source in page_sources(read_notebook(self._site.folder / page.file))]
        lesson = Lesson(page.file, sources)
        for number in range(1, len(sources) + 1):
            try:
                lesson.run_next()
            except (Exception, SystemExit) as fault:
                failure = failure or _fault("failed", file=page.file, number=number, reason=reason_for(fault))
        if failure:
            print(failure, file=sys.stderr)
        return {cell: value for cell, value in enumerate(lesson.values, 1) if _suits_a_class(value)}, failure

    def _in(self, language: str) -> Site:
        return self._site.in_language(language if language in self._site.translations else ENGLISH)

    def _read_steps(self, slug: str, language: str) -> dict[str, PageStep]:
        """By their anchors. Any other cell's stored output, such as a chart, joins the words of the next."""
        site, page, (widgets, _) = self._in(language), self._pages[slug], self._run(slug)
        cells = [cell for cell in read_notebook(site.folder / page.file)["cells"] if cell["cell_type"] == "code"]
        steps, before = {}, ""
        for step in steps_of(site, page):
            if widget := widgets.get(step.cell):
                steps[widget.id or step.names[1]], before = step._replace(prose=before + step.prose), ""
            else:
                before += step.prose + draw_outputs(cells[step.cell - 1].get("outputs", ()), site.links).html
        return steps

    def _read_rows(self, slug: str, language: str) -> list[PlanRow]:
        return rows_of_plan(self._in(language), self._pages[slug])

    # Making a deck

    def deck(self, listed: str) -> list[DeckStep]:
        lines = [line for line in (_BULLET.sub("", line).strip() for line in listed.splitlines()) if line]
        steps = [step for line in lines[: MOST_STEPS + 1] for step in self._steps_named(line, may_be_plan=True)]
        if not steps:
            raise _fault("empty")
        if len(steps) > MOST_STEPS:
            raise _fault("long", most=MOST_STEPS, count=max(len(steps), len(lines)))
        return steps

    def _steps_named(self, line: str, may_be_plan: bool) -> list[DeckStep]:
        """A line is a page's address or a link to it. Without an anchor, it means all of the page's steps."""
        found = _ADDRESS.fullmatch(normalize("NFKC", line))
        name, query, anchor = (unquote(part or "").strip() for part in (found.groups() if found else ("", "", "")))
        if name == TICKET and "topics=" in query:
            if not (topics := [topic for topic in "".join(parse_qs(query).get("topics", ())).split(",") if topic]):
                raise _fault("no_topics")
            return [DeckStep(topics=topics)]
        page = self._page_called(name, line)
        if may_be_plan and not anchor and is_plan(self._site, page):
            return self._planned(page)
        steps, (_, failure) = self._steps(page.slug, ENGLISH), self._run(page.slug)
        named = [one for one, step in steps.items() if not anchor or anchor.lower() in (one, *step.names)]
        if not named:
            raise failure or _fault(
                "no_step" if steps else "no_steps", page=page.slug, anchor=anchor, known=list(steps)
            )
        return [DeckStep(page.slug, one) for one in named]

    def _page_called(self, name: str, line: str) -> Page:
        for page in self._pages.values():
            if name.casefold() in (page.slug.casefold(), page.file.casefold(), page.title.casefold()):
                return page
        if name in ("", "index") and self._site.home:
            return self._site.home
        raise _fault("no_page", line=excerpt(line, 60))

    def _planned(self, page: Page) -> list[DeckStep]:
        steps = []
        for number, row in enumerate(self._rows(page.slug, ENGLISH)):
            linked = [step for link in row.links for step in self._steps_named(link, may_be_plan=False)]
            steps += [replace(step, plan=page.slug, row=number) for step in linked or [DeckStep()]]
        return steps

    # One step

    def _step(self, step: DeckStep, language: str) -> PageStep | None:
        """None too if the lesson has lost that step since the class was opened."""
        return self._steps(step.page, language).get(step.anchor) if step.page in self._pages else None

    def _row(self, step: DeckStep) -> PlanRow | None:
        rows = self._rows(step.plan, chosen_language()) if step.plan in self._pages else []
        return rows[step.row] if step.row < len(rows) else None

    def widget(self, step: DeckStep) -> Any:
        found = self._step(step, ENGLISH)
        return found and self._run(step.page)[0][found.cell]

    def title(self, step: DeckStep) -> Text:
        page = self._pages.get(step.page or step.plan)
        return say("live.ticket") if step.topics else OwnWords(page.title if page else "")

    def prose(self, step: DeckStep) -> str:
        if found := self._step(step, chosen_language()):
            return found.prose
        row = self._row(step)
        return f"<h2>{row.words}</h2>" if row and not row.links else ""

    def advice(self, step: DeckStep) -> str:
        row = self._row(step)
        return text("live.advice", minutes=row.minutes, advice=row.advice) if row else ""
