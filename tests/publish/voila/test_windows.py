"""The server on a simulated Windows: its event loop policy, its select(), its signals, and no fork."""

import select
import selectors
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from cardlab.publish.voila import loop
from tests.needs import eventually
from tests.notebooks import write_notebook
from tools.harness import running
from tools.visitor import Visitor

# Windows limits how many sockets select() takes, where Linux limits their numbers. So this one is built on poll().
WINDOWS = """
import asyncio, select, selectors, signal
from voila.app import Voila
from cardlab.publish.voila import loop

def limited_select(reading, writing, failing, timeout=None):
    if max(len(reading), len(writing)) > {most}:
        raise ValueError("too many file descriptors in select()")
    poll = select.poll()
    for fd in {{*reading, *writing}}:
        poll.register(fd, select.POLLIN * (fd in reading) | select.POLLOUT * (fd in writing))
    ready = poll.poll(None if timeout is None else timeout * 1000)
    readable = [fd for fd, events in ready if events & ~select.POLLOUT and fd in reading]
    return readable, [fd for fd, events in ready if events & ~select.POLLIN and fd in writing], []

select.select = limited_select
selectors.SelectSelector._select = staticmethod(limited_select)
selectors.DefaultSelector = selectors.SelectSelector
loop.MOST_AT_ONCE = loop.MOST_AT_ONCE * {most} // 512
assert Voila._init_asyncio_patch
Voila._init_asyncio_patch = lambda self: asyncio.set_event_loop(None)  # as its change of policy does on Windows
del signal.SIGHUP
"""
simulated = pytest.mark.skipif(sys.platform != "linux", reason="The simulation is written for Linux.")


def serve_pages(tmp_path, pages, most_sockets, env=None):
    write_notebook(tmp_path / "hand.ipynb", "Hand", "from cardlab_widgets import Hand\nHand().explore()")
    windows = WINDOWS.format(most=most_sockets)
    with running("serve", str(tmp_path), "--max-kernels", str(pages), before=windows, env=env) as server:
        eventually(lambda: "The course is at http://localhost" in server.output, patience=20)
        with ThreadPoolExecutor(4) as crowd:
            visitors = list(crowd.map(lambda _: Visitor(server.url).connect(), range(pages)))
        assert all(visitor.ask({"name": "hello"})["scene"] for visitor in visitors)
        children = psutil.Process(server.process.pid).children()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert not any(child.is_running() for child in children)
        assert server.output.splitlines()[1:] == []


@simulated
def test_it_prints_its_address_serves_more_sockets_than_select_takes_and_stops_at_ctrl_c(tmp_path):
    long = tmp_path / ("t" * 70)  # too long for a socket's path, so kernels start afresh and use TCP, as on Windows
    long.mkdir()
    serve_pages(tmp_path, pages=2, most_sockets=8, env={"TMPDIR": str(long)})


@simulated
@pytest.mark.slow
def test_a_class_needs_more_than_the_512_sockets_of_windows(tmp_path):
    serve_pages(tmp_path, pages=90, most_sockets=512)


def test_the_selector_finds_what_is_ready_in_every_batch(monkeypatch):
    monkeypatch.setattr(loop, "MOST_AT_ONCE", 2)
    with ExitStack() as stack, loop.BatchSelector() as selector:
        pairs = [[stack.enter_context(end) for end in socket.socketpair()] for _ in range(5)]
        for number, (near, _) in enumerate(pairs):
            selector.register(near, selectors.EVENT_READ, number)
        assert selector.select(0) == selector.select(None) == []
        for near, far in (pairs[0], pairs[4]):
            far.send(b"x")
            assert select.select([near], [], [], 60)[0]
        for number in (3, 4):
            selector.modify(pairs[number][0], selectors.EVENT_READ | selectors.EVENT_WRITE, number)
        assert {key.data: events for key, events in selector.select(1)} == {
            0: selectors.EVENT_READ,
            3: selectors.EVENT_WRITE,
            4: selectors.EVENT_READ | selectors.EVENT_WRITE,
        }
