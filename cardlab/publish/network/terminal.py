"""What a server prints: nothing in ordinary use, and never a visitor's address."""

import logging

from tornado.iostream import StreamClosedError
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError

# A refused request, or a visitor who has gone. Neither is a fault of the server.
_ORDINARY = (HTTPError, StreamClosedError, WebSocketClosedError, ConnectionError)


def keep_quiet() -> None:
    """Tornado and Jupyter log each request, and warn about each one that they refuse. Keep only the faults."""
    logging.getLogger("tornado.access").setLevel(logging.CRITICAL)
    for name in ("tornado.general", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.ERROR)
        logging.getLogger(name).addFilter(_is_fault)


def _is_fault(record: logging.LogRecord) -> bool:
    """Also takes the request out of Tornado's report of a fault, since that holds the visitor's address."""
    if str(record.msg).startswith("Uncaught exception"):
        record.msg, record.args = "Uncaught exception", ()
    return not (record.exc_info and isinstance(record.exc_info[1], _ORDINARY))
