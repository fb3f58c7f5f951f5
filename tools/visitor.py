"""A visitor to a Voila page who speaks its protocol directly, with no browser: for tests, and for a crowd."""

import gzip
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Thread
from typing import Any
from urllib.request import Request, urlopen
from uuid import uuid4
from weakref import ref

import websocket
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1, serialize_msg_to_ws_v1

_PROTOCOL = "v1.kernel.websocket.jupyter.org"  # what browsers use
_PATIENCE = 90
_PONG_EVERY = 1  # seconds


def fetch(url: str) -> bytes:
    """As it comes over the wire, which may be gzipped."""
    with urlopen(Request(url, headers={"Accept-Encoding": "gzip"}), timeout=_PATIENCE) as response:
        body: bytes = response.read()
        return body


def _keep_alive(socket: ref[websocket.WebSocket]) -> None:
    """A browser answers pings at any time, but this socket does so only while it is read. So it sends pongs unasked."""
    with suppress(OSError, websocket.WebSocketException):
        while (open_socket := socket()) and open_socket.connected:
            open_socket.pong()
            del open_socket  # so that a visitor who is dropped still closes the socket
            time.sleep(_PONG_EVERY)


class Visitor:
    def __init__(self, url: str) -> None:
        body = fetch(url)
        self.page = (gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body).decode()
        (self.kernel,) = set(re.findall(r'"kernelId": "([\w-]+)"', self.page))
        self.widgets: list[str] = re.findall(r'"model_id": "(\w+)"', self.page)
        origin, prefix = "/".join(url.split("/")[:3]), re.findall(r'"baseUrl": "([^"]+)"', self.page)[0]
        self.kernel_url = f"{origin}{prefix}api/kernels/{self.kernel}"
        self._goodbye_url = f"{origin}{prefix}voila/api/shutdown/{self.kernel}"
        self.heard: list[dict[str, Any]] = []
        self._session = uuid4().hex

    def connect(self, binary: bool = True, *, asleep: bool = False) -> Visitor:
        """One who is `asleep` is like a phone in a pocket: the server hears nothing from them between requests."""
        address = f"ws{self.kernel_url.removeprefix('http')}/channels?session_id={self._session}"
        protocols = [_PROTOCOL] if binary else None
        self.socket = websocket.create_connection(address, _PATIENCE, subprotocols=protocols, skip_utf8_validation=True)
        self._binary = binary
        if not asleep:
            Thread(target=_keep_alive, args=[ref(self.socket)], daemon=True).start()
        return self

    def say_goodbye(self) -> None:
        """As a browser does on leaving the page."""
        token = uuid4().hex
        request = Request(self._goodbye_url, b"", {"Cookie": f"_xsrf={token}", "X-XSRFToken": token})
        urlopen(request, timeout=_PATIENCE).close()

    def press_next(self, url: str) -> Visitor:
        """Leave for another page. The goodbye races the request, and the socket closes only once that is answered."""
        with ThreadPoolExecutor(1) as beacon:
            goodbye = beacon.submit(self.say_goodbye)
            try:
                return Visitor(url)
            finally:
                self.socket.shutdown()  # type: ignore[no-untyped-call]
                goodbye.result()

    def send(self, kind: str, content: object, channel: str = "shell") -> None:
        header = {"msg_id": uuid4().hex, "msg_type": kind, "session": self._session, "username": "", "version": "5.3"}
        metadata = {"version": "1.0.0", "cardlab_no_status": kind == "comm_msg"}
        message = {"header": header, "parent_header": {}, "metadata": metadata, "content": content}
        if self._binary:
            parts = [json.dumps(part).encode() for part in message.values()]
            self.socket.send_binary(serialize_msg_to_ws_v1(parts, channel))
        else:
            self.socket.send(json.dumps(message | {"channel": channel}))

    def _await(self, comm: str, method: str) -> dict[str, Any]:
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            kind, frame = self.socket.recv_data(control_frame=True)  # or else pings would keep it waiting for ever
            if kind in (websocket.ABNF.OPCODE_PING, websocket.ABNF.OPCODE_PONG):
                continue
            if self._binary:
                header, _, _, content, *_ = deserialize_msg_from_ws_v1(frame)[1]
                self.heard.append({"header": json.loads(header), "content": json.loads(content)})
            else:
                self.heard.append(json.loads(frame))
            heard = self.heard[-1]["content"]
            if heard.get("comm_id") == comm and heard.get("data", {}).get("method") == method:
                data: dict[str, Any] = heard["data"]
                return data
        raise TimeoutError(f"The kernel did not send {method!r}.")

    def states(self) -> dict[str, Any]:
        """Every widget's synced traits, as a page asks for them when it loads."""
        comm = uuid4().hex
        self.send("comm_open", {"comm_id": comm, "target_name": "jupyter.widget.control", "data": {}})
        self.send("comm_msg", {"comm_id": comm, "data": {"method": "request_states"}})
        return {model: about["state"] for model, about in self._await(comm, "update_states")["states"].items()}

    def ask(self, event: object, widget: int = 0) -> dict[str, Any]:
        """Send an event to one of the page's widgets, and return its reply."""
        self.send("comm_msg", {"comm_id": self.widgets[widget], "data": {"method": "custom", "content": event}})
        reply: dict[str, Any] = self._await(self.widgets[widget], "custom")["content"]
        return reply
