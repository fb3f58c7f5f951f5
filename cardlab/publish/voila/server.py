"""Voila, set up to serve one course to strangers."""

import asyncio
import logging
import os
import re
import signal
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import quote

import jinja2
import zmq
from tornado.ioloop import PeriodicCallback
from tornado.web import OutputTransform, RedirectHandler
from traitlets.config import Config
from voila.app import Voila

from cardlab.errors import error
from cardlab.publish.network.files import Files
from cardlab.publish.network.framing import framing_policy
from cardlab.publish.network.join import JOIN, Invitation, JoinHandler
from cardlab.publish.network.ports import announce, check_free
from cardlab.publish.network.terminal import keep_quiet
from cardlab.publish.pages.files import FOLDER
from cardlab.publish.pages.site import ASSETS, TEMPLATE, Site
from cardlab.publish.pages.theming import checked_theme
from cardlab.publish.rooms.hub import Hub
from cardlab.publish.rooms.limits import MOST_SOCKETS
from cardlab.publish.rooms.pages import room_routes
from cardlab.publish.rooms.store import Store, rooms_file
from cardlab.publish.voila import cells, kernels
from cardlab.publish.voila.client import CLIENT
from cardlab.publish.voila.connection import Connection
from cardlab.publish.voila.handlers import FileHandler, GoodbyeHandler, LessonHandler, NoticeHandler
from cardlab.publish.voila.loop import new_loop

# Voila's routes that a page needs. The rest list, render or download whatever is in the folder.
_KEPT_ROUTES = ("api/kernels/", "voila/api/themes/")
_FILE_ROUTES = ("voila/static/", "voila/labextensions/")
# All that JupyterHub puts in a user's address. No part may be only dots, since a browser would remove it.
_PREFIX = re.compile(r"/?((?!\.\.?(/|$))([A-Za-z0-9_.@~-]|%[0-9A-Fa-f]{2})++/?)*")
_FILES_PER_KERNEL = 32  # sockets, mostly
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has all four


class _CourseServer(Voila):  # type: ignore[misc]
    site: Site
    most_kernels: int
    invitation: Invitation | None
    framing: type[OutputTransform]
    hub: Hub | None

    def setup_template_dirs(self) -> None:
        """Voila looks for templates only in Jupyter's data folders, and ours is inside the package."""
        super().setup_template_dirs()
        self.template_paths.insert(0, str(TEMPLATE))

    def init_settings(self) -> dict[str, Any]:
        """Compression is ignored in `tornado_settings`, which Voila applies after the application is made."""
        settings = super().init_settings()
        self.kernel_manager.most = self.most_kernels
        self.kernel_manager.context.set(zmq.MAX_SOCKETS, 1024 + self.most_kernels * _FILES_PER_KERNEL)
        PeriodicCallback(self.kernel_manager.sweep, 1000).start()
        if self.hub:
            PeriodicCallback(self.hub.sweep, 10_000).start()
        pings = {"ws_ping_interval": kernels.PING_EVERY * 1000, "ws_ping_timeout": kernels.PING_EVERY * 3000}
        # Jupyter's own error page cannot be drawn under Voila, so each refusal would end in a traceback.
        error_page = jinja2.DictLoader({"error.html": "{{ status_code }} {{ status_message }}"})
        settings["jinja2_env"] = jinja2.Environment(loader=error_page, autoescape=True)
        settings["contents_manager"] = cells.Notebooks(parent=self)
        return {**settings, **pings, "compress_response": True}

    def init_handlers(self) -> list[Any]:
        site, prefix, routes = self.site, self.server_url, []
        for pattern, handler, *arguments in super().init_handlers():
            if pattern.removeprefix(prefix).startswith(_KEPT_ROUTES):
                routes.append((pattern, handler, *arguments))
            elif pattern.removeprefix(prefix).startswith(_FILE_ROUTES):
                # Otherwise every visitor costs a quarter of a second of compressing the same scripts.
                routes.append((pattern, type(handler.__name__, (Files, handler), {}), *arguments))
        routes += room_routes(self.hub, prefix) if self.hub else []
        for version in site.versions:
            routes += self._lesson_routes(version)
            if self.invitation:
                joining = {"invitation": replace(self.invitation, site=version), "has_rooms": bool(self.hub)}
                routes.insert(0, (prefix + version.subfolder + JOIN, JoinHandler, joining))
        return [
            *routes,
            (re.escape(prefix) + "voila/api/shutdown/(.*)", GoodbyeHandler),
            (re.escape(prefix) + r"(preview\.png)", Files, {"path": ASSETS}),
            (re.escape(prefix) + f"({FOLDER}/.+)", FileHandler, {"site": site}),
            (f"(?:{re.escape(prefix[:-1])}|/)", RedirectHandler, {"url": prefix, "permanent": False}),
            *(
                (re.escape(prefix + other.subfolder) + ".*", NoticeHandler, {"site": other, "kind": "missing"})
                for other in site.versions[1:]
            ),
            ("/.*", NoticeHandler, {"site": site, "kind": "missing"}),
        ]

    def _lesson_routes(self, site: Site) -> list[Any]:
        """The pages of one language."""
        prefix, routes = self.server_url + site.subfolder, list[Any]()
        shared = {"template_paths": self.template_paths, "config": self.config, "site": site}
        for page in site.pages:
            address = site.address(page).removeprefix("./")
            arguments = [{**shared, "voila_configuration": self.voila_configuration, "page": page}]
            routes.append((re.escape(prefix + address), LessonHandler, *arguments))
            # Relative, because some proxies add their prefix to any other redirect.
            for alias, folder in ((page.file, "./"), (page.slug, "./"), (f"{page.slug}/", "../")):
                redirect = {"url": folder + address, "permanent": False}
                routes.append((re.escape(prefix + quote(alias)), RedirectHandler, redirect))
        if site.subfolder:
            routes.append((re.escape(prefix[:-1]), RedirectHandler, {"url": f"./{site.subfolder}", "permanent": False}))
        return [*routes, (re.escape(prefix), NoticeHandler, {"site": site, "kind": "lessons"})]

    def listen(self) -> None:
        self.app.add_transform(self.framing)
        super().listen()

    def stop(self) -> None:
        """Voila waits for each kernel to leave politely, and a second Ctrl-C meanwhile would strand the rest."""
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        logging.disable()  # pages that are still loading will fail now, which is no fault
        self.ioloop.run_sync(self.kernel_manager.dismiss_all)
        super().stop()


def serve_course(
    site: Site,
    host: str,
    port: int,
    prefix: str,
    most_kernels: int,
    open_browser: bool,
    invitation: Invitation | None = None,
    prefix_stripped: bool = False,
    framers: Sequence[str] = (),
    rooms: bool = True,
) -> None:
    """Serve until interrupted. With `prefix_stripped`, pages link to the prefix, but requests arrive without it.

    `framers` are the other sites that may show these pages in a frame.
    """
    checked_theme(site.folder)
    framing = framing_policy(framers)
    if not _PREFIX.fullmatch(prefix):
        raise error("serving.prefix", value=repr(prefix))
    prefix = f"/{prefix.strip('/')}/".replace("//", "/")
    check_free(host, port)
    hub = Hub(site, Store(rooms_file(port))) if rooms else None
    _allow_open_files(256 + MOST_SOCKETS * rooms + most_kernels * _FILES_PER_KERNEL)
    with kernels.kernel_command() as command:
        server = _CourseServer(config=_configure(site, host, port, prefix, command))
        server.site, server.most_kernels, server.invitation = site, most_kernels, invitation
        server.framing, server.hub = framing, hub
        server.server_url = "/" if prefix_stripped else prefix
        server.initialize([])
        # Not sooner: on Windows, Voila has just replaced the event loop policy, which forgets any loop that was set.
        asyncio.set_event_loop(loop := new_loop())
        for name in _STOP_SIGNALS:  # between callbacks, so that no kernel is left half started
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(loop.stop))
        keep_quiet()
        first_page = prefix + JOIN * bool(invitation)
        loop.call_soon(announce, host, port, first_page, open_browser)  # runs once the port is open
        server.start()


def _configure(site: Site, host: str, port: int, prefix: str, kernel_command: list[str]) -> Config:
    config = Config()
    config.OurPython = Config(command=kernel_command)
    config.Voila = Config(
        ip=host,
        port=port,
        port_retries=0,
        base_url=prefix,
        open_browser=False,
        root_dir=str(site.folder.resolve()),
        config_file_paths=[],
        log_level=logging.ERROR,
        kernel_websocket_connection_class=Connection,
    )
    config.VoilaConfiguration = Config(
        kernel_spec_manager_class=kernels.OurPython,
        multi_kernel_manager_class=kernels.Kernels,
        attempt_fix_notebook=False,
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_denylist=["jupyterlab_pygments"],
    )
    # By default a cell's output is dropped if it comes 4 s after the cell's reply, as it can when the server is busy.
    config.VoilaExecutor = Config(on_cell_error=cells.report_error, allow_errors=True, iopub_timeout=60)
    config.VoilaExporter = Config(filters={"drawn": cells.drawer(site)})
    config.AsyncKernelManager = Config(client_class=CLIENT)
    # Sockets in a private folder, where TCP ports would be open to the machine's other users. Their paths are limited
    # to about 100 bytes, of which Voila's names take 65, so macOS's long temporary folder rules them out.
    if os.name == "posix" and len(os.fsencode(tempfile.gettempdir())) <= 35:
        config.KernelManager.transport = "ipc"
    return config


def _allow_open_files(needed: int) -> None:
    """The usual limit of 1,024, or 256 on macOS, is too few for a class."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < needed:
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed if most < 0 else min(needed, most), most))
