"""One kernel for each open page: how they start, how many there may be, and when one is given up."""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError
from traitlets import List, Unicode

from cardlab.text.language import VARIABLE, chosen_language

# In seconds.
TO_CONNECT = 60  # for a page that has been sent; a crawler never connects
TO_RECONNECT = 10  # for a page whose connection has closed
TO_START = 90  # for a kernel to answer; Voila gives up after 60, but does not tell us
TO_RUN = 600  # for all of a page's cells
TO_FIND_ROOM = 5  # for a newcomer to a full server, whose goodbye to their last page may still be on its way
IDLE = 600  # after this long untouched, a page gives up its kernel if a newcomer needs one
PING_EVERY = 20  # a connection that misses three pings is closed


@contextmanager
def kernel_command() -> Iterator[list[str]]:
    """The command that starts a kernel. On Linux it uses the fork server. Elsewhere forking is unsafe or missing."""
    python = [sys.executable, "-P", "-m"]
    if sys.platform != "linux" or len(tempfile.gettempdir()) > 70:  # a socket's path is limited to about 100 bytes
        yield [*python, f"{__package__}.kernel"]
        return
    with tempfile.TemporaryDirectory() as private:
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(address := f"{private}/forks")
            listener.listen(socket.SOMAXCONN)
            command, shared = [*python, f"{__package__}.fork_server", str(listener.fileno())], [listener.fileno()]
            fork_server = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=shared, start_new_session=True)
        with fork_server:
            yield [sys.executable, "-I", "-S", str(Path(__file__).with_name("kernel_proxy.py")), address]


class OurPython(KernelSpecManager):
    """A user's own "python3" kernel may be another environment, with no cardlab in it."""

    command = List(Unicode()).tag(config=True)

    def find_kernel_specs(self) -> dict[str, str]:
        return {NATIVE_KERNEL_NAME: ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(argv=[*self.command, "{connection_file}"], language="python")


class Kernels(AsyncMappingKernelManager):
    """Jupyter's own culling goes by idleness alone: it either kills pages that are open or keeps closed ones long."""

    most = 1
    arriving = 0  # pages that are still being sent

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._deadlines: dict[str, float] = {}  # for each page that has been sent: by when it must be connected
        self._dropped: set[str] = set()  # pages that were connected, and are not now
        self._leaving: dict[str, asyncio.Task[None]] = {}

    async def start_kernel(self, **kwargs: Any) -> str:  # type: ignore[override]
        """Each is told the language of its page."""
        kwargs["env"] = {**kwargs.get("env", os.environ), VARIABLE: chosen_language()}
        return await super().start_kernel(**kwargs)

    async def find_room(self) -> bool:
        """Whether one more page may have a kernel. If so, add it to `arriving` before awaiting anything else."""
        deadline = time.monotonic() + TO_FIND_ROOM
        while not self._make_room():
            if time.monotonic() >= deadline:
                return False
            await asyncio.sleep(0.1)
        return True

    def _make_room(self) -> bool:
        """When every place is taken, a page that has lost its connection gives way, or else one long untouched."""
        self._deadlines = {kernel: deadline for kernel, deadline in self._deadlines.items() if kernel in self}
        self._dropped &= self._deadlines.keys()
        if self.arriving + len(self._deadlines) < self.most:
            return True
        spare = self._dropped or [kernel for kernel in self._deadlines if self._idleness(kernel) >= IDLE]
        if spare:
            self.dismiss(max(spare, key=self._idleness))
        return bool(spare)

    def _idleness(self, kernel_id: str) -> float:
        last: datetime = self.get_kernel(kernel_id).last_activity  # type: ignore[attr-defined]
        return (datetime.now(UTC) - last).total_seconds()

    def expect(self, kernel_id: str) -> None:
        self._deadlines[kernel_id] = time.monotonic() + TO_CONNECT

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)
        self._dropped.discard(kernel_id)

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)
        if kernel_id in self._deadlines and not self._kernel_connections.get(kernel_id):
            self._deadlines[kernel_id] = time.monotonic() + TO_RECONNECT
            self._dropped.add(kernel_id)

    def start_buffering(self, kernel_id: str, session_key: str, channels: dict[str, Any]) -> None:
        """Jupyter keeps a closed page's sockets in case it returns. If its kernel is leaving, they would leak."""
        if kernel_id in self._leaving:
            for stream in channels.values():
                stream.close()
        else:
            super().start_buffering(kernel_id, session_key, channels)

    def sweep(self) -> None:
        for kernel_id in self.list_kernel_ids():
            if kernel_id not in self._deadlines:
                if not self.arriving and self._idleness(kernel_id) > TO_CONNECT:  # its page failed on the way
                    self.dismiss(kernel_id)
            elif not self._kernel_connections.get(kernel_id) and time.monotonic() > self._deadlines[kernel_id]:
                self.dismiss(kernel_id)

    def dismiss(self, kernel_id: str) -> None:
        """Free the kernel's place at once, and end it. It may have gone already."""
        self._deadlines.pop(kernel_id, None)
        self._dropped.discard(kernel_id)
        if kernel_id in self and kernel_id not in self._leaving:
            self._leaving[kernel_id] = asyncio.ensure_future(self._end(kernel_id))

    async def dismiss_all(self) -> None:
        self.most = 0
        for kernel_id in self.list_kernel_ids():
            self.dismiss(kernel_id)
        await asyncio.gather(*self._leaving.values())

    async def _end(self, kernel_id: str) -> None:
        try:
            with suppress(HTTPError, KeyError):  # Jupyter removed it first
                kernel = self.get_kernel(kernel_id)
                kernel.stop_restarter()
                if kernel.provisioner:  # Jupyter would interrupt it first, and one that is starting prints a traceback
                    await kernel.provisioner.kill()
                await self.shutdown_kernel(kernel_id, now=True)
        finally:
            del self._leaving[kernel_id]
