"""A process that does a kernel's imports once, and forks a kernel for each `kernel_proxy.py` that connects."""

import gc
import json
import os
import select
import signal
import socket
import sys
import traceback
from importlib import import_module
from threading import Thread
from typing import NoReturn

from cardlab.publish.headless.lesson import import_widgets
from cardlab.publish.voila import kernel
from cardlab.rules.register import GAMES
from cardlab.strategy.rollout import find_rollout
from cardlab.text import catalogue
from cardlab.text.language import ENGLISH


def main(listening: int) -> None:
    kernel.load()
    import_module("anywidget")
    import_widgets()
    _fill_caches()
    gc.freeze()  # so that collections in the kernels leave these pages of memory shared
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(fileno=listening) as listener:
        # Our standard input closes when the server ends, however it does.
        while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
            with listener.accept()[0] as line:
                if not os.fork():
                    listener.close()
                    _become_kernel(line)


def _fill_caches() -> None:
    """With the English sentences and the bots' tables, which nearly every page would otherwise make for itself."""
    for path in catalogue.FOLDER.glob("*.toml"):
        catalogue.section(path.stem, ENGLISH)
    for game in GAMES.values():
        game.own_words()
        find_rollout(game())


def _become_kernel(line: socket.socket) -> NoReturn:
    def follow_proxy() -> None:
        line.recv(1)
        os.killpg(0, signal.SIGKILL)

    try:
        os.setsid()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        order = json.loads(line.makefile().readline())
        os.chdir(order["folder"])
        os.environ.update(order["environment"])
        Thread(target=follow_proxy, daemon=True).start()
        # Told of a parent that is not its own, a kernel leaves. Told of none, it prints a banner. It ignores number 1.
        kernel.run(order["connection_file"], "--IPKernelApp.parent_handle=1")
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
