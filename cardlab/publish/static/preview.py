"""Serving an export from this machine, as a file host would."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Any

from tornado.web import Application, HTTPError

from cardlab.publish.network.files import Files
from cardlab.publish.network.join import JOIN, Invitation, JoinHandler
from cardlab.publish.network.ports import announce
from cardlab.publish.network.terminal import keep_quiet
from cardlab.publish.pages.site import origin_tag


class _SiteFiles(Files):
    async def get(self, path: str, include_body: bool = True) -> None:
        """While the site is shared, each page is told the address at which pupils reach it."""
        origin, name = self.settings["origin"], self.parse_url_path(path)
        if not (origin and name.endswith(".html")):
            return await super().get(path, include_body)
        self.path = name
        self.absolute_path = self.validate_absolute_path(self.root, self.get_absolute_path(self.root, name))
        assert self.absolute_path is not None  # only a folder's address gives None
        page = Path(self.absolute_path).read_bytes()
        self.set_header("Cache-Control", "no-store")
        return self.write(page.replace(b"</title>", b"</title>" + origin_tag(origin).encode(), 1))

    def compute_etag(self) -> str | None:
        """A page that holds the address must not be mistaken for the file, which a browser may have kept."""
        return None if self.settings["origin"] and self.path.endswith(".html") else super().compute_etag()

    def parse_url_path(self, url_path: str) -> str:
        """The folder may also hold a .git, which is not part of the site."""
        if any(part.startswith(".") for part in url_path.replace("\\", "/").split("/")):
            raise HTTPError(404)
        return super().parse_url_path(url_path or "index.html")

    def set_extra_headers(self, path: str) -> None:
        lasting = path.startswith(("assets", "pyodide-"))
        self.set_header("Cache-Control", "max-age=31536000" if lasting else "no-cache")
        self.set_header("Access-Control-Allow-Origin", "*")  # so that a page on another port can hold its widgets


def preview_site(out: Path, host: str, port: int, open_browser: bool, invitation: Invitation | None = None) -> None:
    """Serve until interrupted."""

    async def serve() -> None:
        routes: list[Any] = [(f"/{JOIN}", JoinHandler, {"invitation": invitation})] if invitation else []
        routes.append(("/(.*)", _SiteFiles, {"path": out.resolve()}))
        origin = invitation.origin if invitation else ""
        Application(routes, origin=origin, compress_response=True).listen(port, host)
        announce(host, port, "/" + JOIN * bool(invitation), open_browser)
        await asyncio.Event().wait()

    keep_quiet()
    with suppress(KeyboardInterrupt):
        asyncio.run(serve())
