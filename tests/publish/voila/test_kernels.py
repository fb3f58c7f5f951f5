"""The life of the real server's kernels."""

import json
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import pytest
from websocket import WebSocketBadStatusException, WebSocketTimeoutException, create_connection

from cardlab.course import bundled_lessons
from tests.needs import eventually, status
from tests.notebooks import write_notebook
from tools.harness import running
from tools.visitor import Visitor

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="They look for the kernels under the fork server.")


def impatient(**seconds):
    return f"from cardlab.publish.voila import kernels; vars(kernels).update({seconds})"


def alive(processes):
    living = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            living += [process] * (process.status() != psutil.STATUS_ZOMBIE)
    return living


def family_of(server):
    return alive(psutil.Process(server.process.pid).children(recursive=True))


def kernels_of(server):
    """Those forked by the fork server, which is the one child of the server that has children."""
    children = psutil.Process(server.process.pid).children()
    return [process for process in family_of(server) if process not in children]


# Lets each test set the time limits of the server that they share.
ADJUSTABLE = """
import json, pathlib, signal
from cardlab.publish.voila import kernels
usual = {name: value for name, value in vars(kernels).items() if name.isupper()}
def adjust(*_):
    limits = pathlib.Path("limits.json")
    vars(kernels).update(usual | json.loads(limits.read_text()))
    limits.unlink()
signal.signal(signal.SIGUSR1, adjust)
"""


def set_limits(server, **seconds):
    (server.folder / "limits.json").write_text(json.dumps(seconds))
    server.process.send_signal(signal.SIGUSR1)
    eventually(lambda: not (server.folder / "limits.json").exists())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    for slug in ("play", "layout", "thirty-one-aloud"):
        shutil.copy(next(bundled_lessons().glob(f"??-{slug}.ipynb")), folder)
    write_notebook(folder / "endless.ipynb", "Endless", "import time; open('begun', 'w'); time.sleep(999)", "1", "2")
    return folder


@pytest.fixture(scope="module")
def two_places(folder):
    with running("serve", str(folder), "--max-kernels", "2", before=ADJUSTABLE) as server:
        yield server


@pytest.fixture
def server(two_places):
    """A server with two places, both free. Whatever the test does, it must print nothing."""
    set_limits(two_places)
    two_places.printed = len(two_places.output)
    yield two_places
    set_limits(two_places)
    eventually(lambda: not kernels_of(two_places), patience=40)  # sooner than one would be swept
    assert two_places.output[two_places.printed :] == ""


@pytest.fixture
def visit(server):
    """Opens Play, or goes there from a page that is open. Each page says goodbye when the test ends."""
    visitors = []

    def visit(leaving=None):
        visitors.append(visitor := (leaving.press_next if leaving else Visitor)(f"{server.url}/play"))
        return visitor

    yield visit
    for visitor in visitors:
        visitor.say_goodbye()


@pytest.mark.slow  # it waits for three time limits
def test_closed_vanished_and_never_opened_pages_lose_their_kernels_and_a_live_one_does_not():
    with running("serve", before=impatient(TO_CONNECT=5, TO_RECONNECT=2, PING_EVERY=1)) as server:
        closed, vanished = (Visitor(f"{server.url}/play").connect(asleep=True) for _ in range(2))
        crawler, live = Visitor(f"{server.url}/play"), Visitor(f"{server.url}/play").connect()
        closed.socket.close()
        eventually(lambda: {status(v.kernel_url) for v in (closed, vanished, crawler)} == {404})
        eventually(lambda: len(kernels_of(server)) == 1)
        assert live.ask({})["scene"]  # after a silence that was the end of `vanished`
        assert len(server.output.splitlines()) == 1


def test_beyond_the_limit_visitors_are_asked_to_wait_but_pages_without_code_are_still_served(server, visit):
    set_limits(server, TO_FIND_ROOM=0, TO_RECONNECT=999)
    first, second = (visit().connect() for _ in range(2))
    with pytest.raises(HTTPError, match="503") as refusal:
        urlopen(f"{server.url}/layout")
    assert refusal.value.headers["Retry-After"]
    assert b"Every seat is taken" in refusal.value.read()
    assert status(f"{server.url}/thirty-one-aloud") == 200
    assert len(kernels_of(server)) == 2
    first.socket.close()  # with no goodbye, but a newcomer need not wait for it to come back
    eventually(lambda: status(f"{server.url}/layout") == 200)
    assert second.ask({})["scene"]["kind"] == "play"


def test_a_page_that_has_connected_again_keeps_its_place(server, visit):
    set_limits(server, TO_FIND_ROOM=0)
    woken, _ = visit().connect(), visit()
    woken.ask({})
    woken.socket.close()
    woken.connect().ask({})
    assert status(f"{server.url}/layout") == 503


def test_a_crowd_that_arrives_at_once_cannot_exceed_the_limit(server, visit):
    def arrive(_):
        try:
            return bool(visit().kernel)
        except HTTPError:
            return False

    set_limits(server, TO_FIND_ROOM=0.5)
    with ThreadPoolExecutor(6) as crowd:
        assert sum(crowd.map(arrive, range(6))) == len(kernels_of(server)) == 2


def test_when_a_full_room_presses_next_together_nobody_is_refused(server, visit):
    """benchmarks/crowd.py does this with thirty."""
    room = [visit().connect() for _ in range(2)]
    with ThreadPoolExecutor(2) as crowd:
        for _ in range(2):
            room = [visitor.connect() for visitor in crowd.map(visit, room)]
    assert [visitor.ask({})["scene"]["kind"] for visitor in room] == ["play", "play"]
    eventually(lambda: len(kernels_of(server)) == 2)


def test_a_goodbye_that_comes_after_the_next_request_still_makes_room(server, visit):
    set_limits(server, TO_FIND_ROOM=60)
    leaving, _ = visit(), visit()
    with closing(HTTPConnection(server.url.removeprefix("http://"), timeout=60)) as next_page:
        next_page.request("GET", "/layout")
        assert status(f"{server.url}/thirty-one-aloud") == 200  # so the first request has been read
        leaving.say_goodbye()
        assert next_page.getresponse().status == 200


def test_when_it_is_full_the_page_left_alone_longest_makes_way(server, visit):
    set_limits(server, IDLE=0)
    first, second = (visit().connect() for _ in range(2))
    second.ask({})
    first.ask({})
    visit()
    eventually(lambda: (status(first.kernel_url), status(second.kernel_url)) == (200, 404))


def test_a_visitor_who_leaves_while_the_page_is_loading_leaves_no_kernel(server):
    with urlopen(f"{server.url}/layout"):
        eventually(lambda: kernels_of(server))
    eventually(lambda: not kernels_of(server), patience=40)  # sooner than it would be swept


def test_a_cell_that_never_ends_loses_its_kernel_and_its_sockets_when_the_visitor_leaves(server, folder):
    process = psutil.Process(server.process.pid)
    before = process.num_fds()
    (folder / "begun").unlink(missing_ok=True)
    with urlopen(f"{server.url}/endless"):
        eventually((folder / "begun").exists)
    eventually(lambda: not kernels_of(server) and process.num_fds() <= before + 5, patience=40)


def test_a_cell_that_never_ends_is_given_up_and_reported_if_the_visitor_stays(server):
    set_limits(server, TO_RUN=0.5)
    with urlopen(f"{server.url}/endless", timeout=60) as response:
        assert response.read().endswith(b'new Event("cardlab-failed"))</script>')
    assert server.output[server.printed :].startswith("endless.ipynb: a cell stopped Python, or ran for over")
    server.printed = len(server.output)


def test_a_page_that_is_left_while_it_connects_loses_its_kernel(server, visit):
    set_limits(server, TO_RECONNECT=0)
    visitor = visit()
    (kernel,) = kernels_of(server)
    kernel.suspend()  # so that the connection is still waiting for it when the visitor leaves
    with pytest.raises(WebSocketTimeoutException):
        create_connection(f"ws{visitor.kernel_url.removeprefix('http')}/channels?session_id=1", timeout=0.5)
    assert status(visitor.kernel_url) == 200
    kernel.resume()
    visitor.connect().ask({})
    visitor.socket.close()
    eventually(lambda: status(visitor.kernel_url) == 404, patience=40)


def test_pages_that_have_gone_leave_no_sockets_open(server, visit):
    process = psutil.Process(server.process.pid)
    before = process.num_fds() + 5  # the first page of all opens a few that are shared
    for _ in range(3):
        visitor = visit().connect()
        visitor.ask({})
        visitor.say_goodbye()
        visitor.socket.shutdown()
    eventually(lambda: process.num_fds() <= before, patience=20)


def test_a_phone_that_wakes_after_its_kernel_has_gone_is_refused_quietly(server, visit):
    """The same requests reach a server that has been restarted."""
    phone = visit().connect()
    phone.send("kernel_info_request", {})
    phone.socket.shutdown()
    phone.say_goodbye()
    eventually(lambda: status(phone.kernel_url) == 404)
    with pytest.raises(WebSocketBadStatusException, match="404"):
        phone.connect()
    phone.say_goodbye()
    for missing in ("voila/static/gone.js", "voila/labextensions/gone.js", "voila/api/themes/gone.css", "favicon.ico"):
        assert status(f"{server.url}/{missing}") in (403, 404)


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_leaves_no_process_even_one_that_is_starting(how):
    with running("serve") as server:
        visitor = Visitor(f"{server.url}/play").connect()
        with urlopen(f"{server.url}/layout"):
            eventually(lambda: len(kernels_of(server)) == 2)
            family = family_of(server)
            server.process.send_signal(getattr(signal, how))
            assert server.process.wait(60) == (-9 if how == "SIGKILL" else 0)
        eventually(lambda: not alive(family), patience=10)
        assert len(server.output.splitlines()) == 1
        visitor.socket.close()


def test_a_kernel_is_light_and_a_class_of_them_has_enough_files(tmp_path):
    probe = (
        "import sys\nprint([sys.modules.get(n) for n in ('debugpy', 'jedi')], get_ipython().history_manager.enabled)"
    )
    write_notebook(tmp_path / "probe.ipynb", "Probe", probe)
    low = "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (256, r.getrlimit(r.RLIMIT_NOFILE)[1]))"
    with running("serve", str(tmp_path), before=low) as server:
        assert "[None, None] False" in Visitor(server.url).page
        eventually(lambda: kernels_of(server))
        kernels_of(server)[0].parent().kill()  # without the fork server, kernels start the ordinary way
        assert "[None, None] False" in Visitor(server.url).page
        assert psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE)[0] > 1024
