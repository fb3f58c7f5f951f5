"""Real servers and a real browser, for the tests, the benchmark and the README's screenshot."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import Browser, Playwright

_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Below the ports that the system hands out, or some kernel could be given ours while our server is starting.
_PORTS_EACH = 100
_FIRST_PORT = 10_000 + os.getpid() % 199 * _PORTS_EACH
_ports = cycle(range(_FIRST_PORT, _FIRST_PORT + _PORTS_EACH))


@dataclass
class Server:
    url: str
    process: subprocess.Popen[bytes]
    folder: Path  # its working folder, which also holds Jupyter's own files

    @property
    def output(self) -> str:
        return (self.folder / "output.txt").read_text()

    def stop(self) -> int:
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(30)


def free_port() -> int:
    for port in islice(_ports, _PORTS_EACH):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("No port is free.")


@contextmanager
def running(
    *arguments: str, env: Mapping[str, str] | None = None, port: int | None = None, before: str = ""
) -> Iterator[Server]:
    """`cardlab ARGUMENTS`, on a free port unless one is given. `before` is Python to run first, in the same process."""
    port = port or free_port()
    program = f"{before}\nfrom cardlab.cli import main\nmain()"
    with listening(
        [sys.executable, "-c", program, *arguments, "--port", str(port), "--no-browser"], port, env
    ) as server:
        yield server


@contextmanager
def listening(command: list[str], port: int, env: Mapping[str, str] | None = None) -> Iterator[Server]:
    """Any server, in an empty folder, apart from the user's own Jupyter settings."""
    with tempfile.TemporaryDirectory() as name, (Path(name) / "output.txt").open("wb") as output:
        private = {
            key: f"{name}/{key}" for key in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "CARDLAB_DATA")
        }
        process = subprocess.Popen(
            command,
            cwd=name,
            env={**os.environ, **private, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
        server = Server(f"http://127.0.0.1:{port}", process, Path(name))
        try:
            _wait_for(server, port)
            yield server
        finally:
            server.stop()


def _wait_for(server: Server, port: int) -> None:
    deadline = time.monotonic() + 120
    while server.process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0 and _answers(probe):
                return
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{server.output}")


def _answers(probe: socket.socket) -> bool:
    """A command opens its port for an instant to see that it is free, which is not yet serving."""
    try:
        probe.sendall(b"GET /ready HTTP/1.0\r\n\r\n")
        return bool(probe.recv(1))
    except OSError:
        return False


def find_program(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path="/usr/sbin")


def find_browser() -> str | None:
    """The browser named by CARDLAB_BROWSER, or else a Chromium or Chrome on the PATH."""
    names = [os.environ["CARDLAB_BROWSER"]] if "CARDLAB_BROWSER" in os.environ else _BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright) -> Browser:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return playwright.chromium.launch(executable_path=find_browser(), args=quiet)
