"""The server's end of one room's process. They exchange lines of JSON, and worker.py is the other end."""

import asyncio
import json
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any


class RoomProcess:
    """Threads do the waiting, since on Windows our kind of event loop cannot watch a pipe."""

    def __init__(self, on_mail: Callable[[dict[str, Any]], None], on_end: Callable[[], None]) -> None:
        command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._orders: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._write, daemon=True).start()
        Thread(target=self._read, args=(asyncio.get_running_loop(), on_mail, on_end), daemon=True).start()

    def send(self, order: Mapping[str, object]) -> None:
        self._orders.put(json.dumps(order).encode() + b"\n")

    def end(self) -> None:
        self._process.kill()

    def _write(self) -> None:
        assert self._process.stdin is not None
        with suppress(OSError), self._process.stdin as pipe:
            while line := self._orders.get():
                pipe.write(line)
                pipe.flush()

    def _read(
        self, loop: asyncio.AbstractEventLoop, on_mail: Callable[[Any], None], on_end: Callable[[], None]
    ) -> None:
        assert self._process.stdout is not None
        with suppress(RuntimeError), self._process.stdout as pipe:  # the loop has closed
            for line in pipe:
                if line.endswith(b"\n"):  # or else it was killed in mid-line
                    loop.call_soon_threadsafe(on_mail, json.loads(line))
            loop.call_soon_threadsafe(on_end)
        self._orders.put(b"")
        self._process.wait()
