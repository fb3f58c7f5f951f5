"""Checking an address before a server is started on it, and saying where it is afterwards."""

import errno
import webbrowser
from threading import Thread

from tornado.netutil import bind_sockets

from cardlab.errors import error
from cardlab.text.messages import text


def check_free(host: str, port: int) -> None:
    try:
        for listener in bind_sockets(port, host):
            listener.close()
    except (OSError, UnicodeError) as cause:
        if getattr(cause, "errno", None) == errno.EADDRINUSE:
            raise error("serving.port_in_use", port=port) from None
        raise error("serving.cannot_listen", host=host, port=port, cause=getattr(cause, "strerror", cause)) from None


def announce(host: str, port: int, path: str, open_browser: bool) -> None:
    name = "localhost" if host in ("127.0.0.1", "0.0.0.0", "::", "") else f"[{host}]" if ":" in host else host
    address = f"http://{name}:{port}{path}"
    print(text("site.serving", address=address), flush=True)
    if open_browser:
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()
