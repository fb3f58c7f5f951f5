"""Sharing the course on a classroom's network: its address, and a QR code for the terminal and the projector."""

import io
import re
import sys
from dataclasses import dataclass

import segno
from tornado.web import RequestHandler

from cardlab.course import Page
from cardlab.errors import error
from cardlab.languages import translated
from cardlab.publish.pages.site import Site
from cardlab.text.messages import text

JOIN = "join"


@dataclass(frozen=True)
class Invitation:
    site: Site
    origin: str  # as the pupils' devices reach it
    slug: str
    seed: int

    def page(self, slug: str) -> Page | None:
        return next((page for page in self.site.pages if page.slug == slug), None)

    def link(self, slug: str, seed: int) -> str:
        return f"{self.origin}/{self.site.subfolder}{self.site.address(self.page(slug)).removeprefix('./')}?seed={seed}"

    def tell(self, others: list[str]) -> None:
        link = self.link(self.slug, self.seed)
        lines = [_text_code(link), text("site.join.address", link=link)]
        lines += [text("site.join.others", others=others)] * bool(others)
        print(*lines, text("site.join.open"), text("site.join.projector"), sep="\n", flush=True)


def invite(site: Site, address: str, port: int, slug: str, seed: int) -> Invitation:
    invitation = Invitation(site, f"http://{address}:{port}", slug, seed)
    if slug and not invitation.page(slug):
        raise error("serving.no_page", name=repr(slug), known=[page.slug for page in site.pages])
    return invitation


def _text_code(link: str) -> str:
    """Half-height blocks, where the terminal has them."""
    compact = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(link, micro=False).terminal(out := io.StringIO(), border=2, compact=compact)
    return out.getvalue()


class JoinHandler(RequestHandler):
    def initialize(self, invitation: Invitation, has_rooms: bool = False) -> None:
        self.invitation, self.has_rooms = invitation, has_rooms

    def get(self) -> None:
        with self.invitation.site.speaking():
            self._draw()

    def _draw(self) -> None:
        invitation, typed = self.invitation, self.get_argument("seed", "")
        slug = self.get_argument("lesson", invitation.slug)
        seed = int(typed) if re.fullmatch(r"[0-9]{1,15}", typed) else invitation.seed
        link, page = invitation.link(slug, seed), invitation.page(slug) or invitation.site.home
        code = segno.make(link, micro=False).svg_inline(omitsize=True, light="white", title=text("site.join.code"))
        title = translated(page.title) if page else text("site.lessons")
        self.finish(
            invitation.site.render_join(
                address=f"./{JOIN}", code=code, link=link, title=title, slug=slug, seed=seed, has_rooms=self.has_rooms
            )
        )
