"""One room's process. A long search or a faulty lesson here holds up no other room. It ends when the server does."""

import gc
import json
import os
import signal
import sys
import time
from importlib import import_module
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from cardlab.text.messages import reworded
from cardlab.theme import current_theme

_NEWS_WITHIN = 0.1  # seconds. While events keep coming, the other pages are drawn no more often than this.


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """A lesson may print, or ask for input. That must not touch what we and the server say."""
    orders, mail = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return orders, mail


def _listen(orders: IO[bytes], inbox: SimpleQueue[dict[str, Any]]) -> None:
    for line in orders:
        inbox.put(json.loads(line))
    os._exit(0)


def _open_desk(start: dict[str, Any]) -> Any:
    os.chdir(start["folder"])
    sys.path.append(start["folder"])  # a notebook may import a module that lies beside it
    lessons = None
    if start["kind"] == "class":
        from cardlab.publish.rooms.lessons import CourseLessons

        lessons = CourseLessons(Path(start["folder"]), start["files"])
    elif hasattr(os, "nice"):
        os.nice(5)  # so that a bot's search gives way to a class's answers
    return import_module("cardlab_widgets.rooms.desk").Desk(start["kind"], start["parts"], lessons)


def _obey(desk: Any, order: dict[str, Any]) -> None:
    if "welcome" in order:
        desk.enter(order["page"], order["message"], order["welcome"], order["is_opening"])
    elif "message" in order:
        desk.hear(order["page"], order["message"])
    else:
        desk.leave(order["page"])


def _serve(desk: Any, inbox: SimpleQueue[dict[str, Any]], out: IO[bytes]) -> None:
    def post(**more: object) -> None:
        mail = desk.take_mail() | more
        if any(mail.values()):
            out.write(json.dumps(mail).encode() + b"\n")
            out.flush()

    room, shown = desk.room, 0.0
    while True:
        due = room.due(now := time.monotonic())
        try:
            order = inbox.get(timeout=0 if room.stale else None if due is None else max(0, due - now))
            _obey(desk, order)
            post(done=[order["page"]])
        except Empty:
            pass
        if due is not None and due <= (now := time.monotonic()):
            room.advance(now)
        if inbox.empty() or now > shown + _NEWS_WITHIN:
            desk.show_changes()
            shown = time.monotonic()
        post()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    orders, mail = _take_pipes()
    inbox: SimpleQueue[dict[str, Any]] = SimpleQueue()
    Thread(target=_listen, args=(orders, inbox), daemon=True).start()
    gc.disable()  # nothing that start-up makes is garbage
    desk = _open_desk(inbox.get())
    gc.freeze()
    gc.enable()
    with reworded(current_theme().bots_by_entry):
        _serve(desk, inbox, mail)


if __name__ == "__main__":
    main()
