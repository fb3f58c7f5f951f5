"""What the server answers to a request for a page."""

import asyncio
import mimetypes
import re
import sys
from contextlib import aclosing, suppress
from typing import Any
from unicodedata import normalize
from urllib.parse import quote, unquote

import tornado.web
from tornado.iostream import StreamClosedError
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.tornado.handler import TornadoVoilaHandler

from cardlab.course import Page
from cardlab.notebooks import page_sources, read_notebook
from cardlab.publish.pages.site import Site
from cardlab.publish.voila import kernels
from cardlab.text.messages import text

RETRY_AFTER = 20  # seconds
_SHOW_BROKEN = '<script>dispatchEvent(new Event("cardlab-failed"))</script>'  # for served.ts


def _top(handler: tornado.web.RequestHandler) -> str:
    """The address of the site, in full, as a preview of a link needs it."""
    scheme = "https" if handler.request.headers.get("X-Forwarded-Proto") == "https" else "http"
    return f"{scheme}://{handler.request.host}{handler.settings['base_url']}"


class LessonHandler(TornadoVoilaHandler):  # type: ignore[misc]
    def initialize(self, site: Site, page: Page, **kwargs: Any) -> None:
        super().initialize(notebook_path=page.file, **kwargs)
        self.site, self.page = site, page
        self._kernel: str | None = None  # known once it has started
        self._time_limit: asyncio.Timeout | None = None  # while the page's cells are being run

    async def get(self) -> None:
        """Voila sends nothing until a kernel has started. We send the lesson and its pictures first."""
        live = any(page_sources(read_notebook(self.site.folder / self.page.file)))
        self.set_header("Cache-Control", "no-store")
        if live and not await self.kernel_manager.find_room():
            self.set_status(503)
            self.set_header("Retry-After", RETRY_AFTER)
            self.write(self.site.render_notice("full", top=_top(self), retry=RETRY_AFTER))
            return
        # Reading the token sets its cookie. Without that, a closing tab may not shut its kernel down (voila#1458).
        self.xsrf_token  # noqa: B018
        self.set_header("X-Accel-Buffering", "no")  # or nginx would hold the pictures back
        about = {"live": live, "prefix": self.base_url, "top": _top(self)}
        self.write(self.site.render_lesson("served.html.j2", self.page, **about))
        if live:
            self.kernel_manager.arriving += 1
            try:
                with self.site.speaking(self.page):  # which its kernel will be told
                    await self._send_outputs()
            finally:
                self.kernel_manager.arriving -= 1

    async def _send_outputs(self) -> None:
        if not await self._flushed():
            return
        self.request.arguments.clear()  # they are for the view, and Voila would take some for its own
        try:
            self.write(await self._run_cells())
        except TimeoutError:
            seconds = kernels.TO_RUN if self._kernel else kernels.TO_START
            self._report(text("export.never_finished", file=self.page.file, seconds=seconds))
        except tornado.web.HTTPError as refusal:  # Jupyter could not read the notebook
            self._report(f"{self.page.file}: {refusal}")
        else:
            self.kernel_manager.expect(self._kernel)
            if await self._flushed():
                return
        if self._kernel:
            self.kernel_manager.dismiss(self._kernel)

    async def _run_cells(self) -> str:
        """Voila's part of the page. Raises TimeoutError if that takes too long, or if the visitor leaves."""
        parts = []
        try:
            async with asyncio.timeout(kernels.TO_START) as self._time_limit, aclosing(self.get_generator()) as page:
                async for html in page:
                    parts.append(html)
                    if not self._kernel and (found := re.search(r'"kernelId": "([\w-]+)"', html)):
                        self._kernel = found[1]
                        self._allow(0 if self._has_left() else kernels.TO_RUN)
        finally:
            self._time_limit = None
        return "".join(parts)

    def _report(self, fault: str) -> None:
        if not self._has_left():
            print(fault, file=sys.stderr)
            self.write(_SHOW_BROKEN)

    def _allow(self, seconds: float) -> None:
        if self._time_limit and not self._time_limit.expired():
            self._time_limit.reschedule(asyncio.get_running_loop().time() + seconds)

    def on_connection_close(self) -> None:
        """A cell that never ends must not keep a place after its visitor has gone."""
        super().on_connection_close()
        if self._kernel:
            self._allow(0)

    def _has_left(self) -> bool:
        return bool(self.request.connection.stream.closed())

    async def _flushed(self) -> bool:
        """Send what has been written, and say whether the visitor is still there."""
        with suppress(StreamClosedError):
            await self.flush()
        return not self._has_left()


class GoodbyeHandler(VoilaShutdownKernelHandler):  # type: ignore[misc]
    async def post(self, kernel_id: str) -> None:
        """Voila asks the kernel to leave and waits, and all that time the visitor's next page would find no place."""
        self.kernel_manager.dismiss(kernel_id)
        self.set_status(204)


class FileHandler(tornado.web.StaticFileHandler):
    """An author's file that a page refers to. No part of the request is ever used as a path."""

    def initialize(self, site: Site) -> None:  # type: ignore[override]
        super().initialize(str(site.folder))
        self.site = site

    def parse_url_path(self, url_path: str) -> str:
        if not (path := self.site.find_file(url_path)):
            raise tornado.web.HTTPError(404)
        self.root = str(path.parent)
        return path.name

    def compute_etag(self) -> None:
        """Its name changes with its contents."""

    def get_content_type(self) -> str:
        return mimetypes.guess_type(self.request.path)[0] or "application/octet-stream"

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "max-age=31536000")
        self.set_header("X-Content-Type-Options", "nosniff")


class NoticeHandler(tornado.web.RequestHandler):
    """A page with a list of the lessons: the home of a course that has none, and the answer to a wrong address."""

    def initialize(self, site: Site, kind: str) -> None:
        self.site, self.kind = site, kind

    def get(self) -> None:
        # A browser escapes fewer signs in a typed address than we do in a page's route.
        name = normalize("NFC", unquote(self.request.path.rpartition("/")[2]))
        page = next((page for page in self.site.pages if name in (page.slug, page.file)), None)
        if page and quote(name) != self.request.path.rpartition("/")[2]:
            self.redirect(self.site.address(page) + f"?{self.request.query}" * bool(self.request.query))
            return
        self.set_status(404 if self.kind == "missing" else 200)
        base = self.settings["base_url"] + self.site.subfolder
        self.finish(self.site.render_notice(self.kind, top=_top(self), base=base))
