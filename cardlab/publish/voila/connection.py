"""The websocket between a page and its kernel, which carries widgets' messages and nothing else."""

import json
import sys
from typing import Any

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from tornado.web import HTTPError

MOST_BYTES = 4_000_000  # room for a record of 1 MB, however it is encoded on the way
_ASKED = ("comm_msg", "comm_info_request", "kernel_info_request")


def _is_allowed(channel: object, kind: object, content: Any) -> bool:
    """Voila would also let a visitor make widgets of any class, close them, and shut the kernel down."""
    if kind == "comm_open":
        return channel == "shell" and content["target_name"] == "jupyter.widget.control"
    return channel == "shell" and kind in _ASKED and isinstance(content, dict)


class Connection(ZMQChannelsWebsocketConnection):
    _is_open = False

    async def prepare(self) -> None:
        """This waits for the kernel. If the visitor left meanwhile, Jupyter would carry on and print a traceback."""
        await super().prepare()
        if self.websocket_handler.request.connection.stream.closed():  # type: ignore[union-attr]
            if self.kernel_info_channel:
                self.kernel_info_channel.close()
            raise HTTPError(410)

    def connect(self) -> Any:
        """Without TCP_NODELAY, each click waits about 40 ms for a delayed acknowledgement."""
        self.websocket_handler.set_nodelay(True)
        self._is_open = True
        return super().connect()

    def disconnect(self) -> Any:
        """Jupyter also subtracts a connection that never opened. A kernel left with -1 would be kept for ever."""
        if self._is_open:
            self._is_open = False
            super().disconnect()

    def handle_incoming_message(self, incoming_msg: Any) -> None:
        """Drop what is oversized, malformed or not allowed. Jupyter would close the connection over some of it."""
        try:
            if len(incoming_msg) <= MOST_BYTES and _is_allowed(*self._read(incoming_msg)):
                super().handle_incoming_message(incoming_msg)
        except ValueError, LookupError, TypeError, AttributeError, RecursionError:
            self.log.debug("Dropped a malformed message.", exc_info=True)

    def _read(self, message: Any) -> tuple[object, object, Any]:
        if not self.subprotocol:
            parts = json.loads(message)
            return parts["channel"], parts["header"]["msg_type"], parts["content"]
        if int.from_bytes(message[:8], "little") > 64:  # Jupyter would loop over as many parts as this claims
            raise ValueError(message[:8])
        channel, (header, _, _, content, *_) = deserialize_msg_from_ws_v1(message)
        return channel, json.loads(header)["msg_type"], json.loads(content)

    def _limit_rate(self, channel: str, msg: Any, msg_list: Any) -> bool:
        """Whether to hold a message back. Tracebacks and warnings quote source, so they are for the terminal.

        Jupyter's `allow_tracebacks=False` would do half of this, but it raises at the first error and jams the stream.
        """
        kind = self.get_part("header", msg["header"], msg_list)["msg_type"]
        content = self.get_part("content", msg["content"], msg_list) if kind in ("error", "stream") else {}
        if kind == "error":
            print(*content["traceback"], sep="\n", file=sys.stderr)
        private = kind in ("error", "execute_input") or content.get("name") == "stderr"
        return private or bool(super()._limit_rate(channel, msg, msg_list))
