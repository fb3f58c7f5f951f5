"""The pages /class and /together, and the other routes that rooms need."""

import re
from itertools import groupby
from typing import Any

from tornado.web import HTTPError, RequestHandler

from cardlab.course import Page
from cardlab.languages import translated
from cardlab.notebooks import read_notebook
from cardlab.publish.network.files import Files
from cardlab.publish.pages.prose import parse
from cardlab.publish.pages.site import ASSETS, Site
from cardlab.publish.rooms.hub import KINDS, Hub
from cardlab.publish.rooms.socket import RoomSocket
from cardlab.publish.rooms.steps import is_plan, steps_of
from cardlab.spellings.text import excerpt
from cardlab.text.catalogue import section

_LONGEST_LABEL = 110


def room_routes(hub: Hub, prefix: str) -> list[Any]:
    """A course's own page keeps its address, unless it is only there to stand in for the room."""
    site, top = hub.site, re.escape(prefix)
    routes: list[Any] = [
        (f"{top}rooms/socket", RoomSocket, {"hub": hub}),
        (rf"{top}rooms/(rooms\.js|rooms\.css|site\.css)", Files, {"path": ASSETS}),
    ]
    for kind in KINDS:
        page = next((page for page in site.pages if page.slug == kind), None)
        if page is None or read_notebook(site.folder / page.file)["metadata"].get("cardlab", {}).get("room"):
            for version in site.versions:
                routes.append((top + version.subfolder + kind, RoomPage, {"site": version, "kind": kind}))
    return routes


class RoomPage(RequestHandler):
    def initialize(self, site: Site, kind: str) -> None:
        self._site, self._kind = site, kind

    def get(self) -> None:
        site = self._site
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")  # its address may hold a room's code
        with site.speaking():
            if slug := self.get_argument("steps-of", ""):
                self.write({"steps": self._steps_to_pick(slug)})
                return
            offers = self._offers() if self._kind == "class" and not self.get_argument("room", "") else {}
            words = {key.removeprefix("page."): words for key, words in section("rooms").items()}
            data = {"kind": self._kind, "root": site.root, "language": site.language, "words": section("view") | words}
            self.write(
                site.render("room.html.j2", title=words[self._kind], address=f"./{self._kind}", room=data, **offers)
            )

    def _offers(self) -> dict[str, Any]:
        site, topics = self._site, section("drills")
        lessons = [page for page in site.pages if page.role in ("lesson", "route") or page is site.home]
        return {
            "plans": [_about(page) for page in site.pages if is_plan(site, page)],
            "sections": [
                (translated(title), [_about(page) | {"topic": topics.get(f"topics.{page.slug}")} for page in pages])
                for title, pages in groupby(
                    (page for page in lessons if page.role != "home"), lambda page: page.section
                )
            ],
        }

    def _steps_to_pick(self, slug: str) -> list[tuple[str, str]]:
        """Each one's address, and the start of its words."""
        if not (page := next((page for page in self._site.pages if page.slug == slug), None)):
            raise HTTPError(404)
        steps = [(step.names[0], parse(step.prose).get_text(" ").split()) for step in steps_of(self._site, page)]
        return [(f"{slug}#{anchor}", excerpt(" ".join(words), _LONGEST_LABEL)) for anchor, words in steps]


def _about(page: Page) -> dict[str, Any]:
    return {"slug": page.slug, "title": translated(page.title)}
