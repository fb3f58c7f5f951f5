"""The real server, over plain HTTP. These fail if Voila changes something that our subclasses lean on."""

import asyncio
import gzip
import json
import re
import time
from itertools import takewhile
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import nbformat
import pytest
import zmq
import zmq.asyncio
from jupyter_client.session import Session

from cardlab.course import bundled_lessons, read_pages
from cardlab.publish.headless.isolation import code_cells
from cardlab.publish.pages.files import published_name
from cardlab.publish.voila.client import ShellChannel
from cardlab.publish.voila.loop import new_loop
from tests.needs import status
from tests.notebooks import write_notebook
from tools.harness import running
from tools.visitor import Visitor

LONG_OUTPUT = "import ipywidgets\nout = ipywidgets.Output()\nwith out: print('7' * {size})\nout"
WAITS = """
import os, time
for _ in range(2400):
    if os.path.exists("go"):
        break
    time.sleep(0.05)
"""


@pytest.fixture(scope="module")
def course():
    with running("serve") as server:
        yield server


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Somebody's own lessons, and a "python3" kernel of theirs that does not work."""
    folder = tmp_path_factory.mktemp("own")
    write_notebook(folder / "2 other.ipynb", "Other", "import beside; print(beside.ANSWER)")
    (folder / "beside.py").write_text("ANSWER = 3 * 17")
    write_notebook(folder / "1 my lesson.ipynb", "Q &amp; `<A>`", "secret_name / 0", "print(6 * 7)")
    write_notebook(folder / "long.ipynb", "Long", *[LONG_OUTPUT.format(size=size) for size in (300_000, 3_000_000)])
    notebook = nbformat.read(bundled_lessons() / "12-layout.ipynb", 4)
    notebook.cells.insert(1, nbformat.v4.new_code_cell(WAITS))
    nbformat.write(notebook, folder / "layout.ipynb")
    kernel = folder / "jupyter/kernels/python3"
    kernel.mkdir(parents=True)
    (kernel / "kernel.json").write_text(json.dumps({"argv": ["false"], "display_name": "x", "language": "python"}))
    return folder


@pytest.fixture(scope="module")
def own(folder):
    with running("serve", str(folder), env={"JUPYTER_PATH": str(folder / "jupyter")}) as server:
        yield server


def fetch(url, **headers):
    with urlopen(Request(url, headers=headers), timeout=60) as response:
        return response, response.read()


def test_a_page_has_its_prose_pictures_and_navigation_but_no_code(course):
    response, body = fetch(f"{course.url}/12-layout.ipynb?template=nope")
    page = body.decode()
    assert response.url.startswith(f"{course.url}/layout")
    assert re.findall(r'rel="(prev|next)" href="([^"]+)"', page) == [("prev", "./dealing"), ("next", "./scoring")]
    assert page.index("site-still") < page.index("kernelId")
    assert "Taking the layout" in page
    assert not re.search("make_move|import |Run All", page)
    assert "_xsrf" in " ".join(response.headers.get_all("Set-Cookie"))


def test_scripts_are_compressed(course):
    response, body = fetch(f"{course.url}/voila/static/voila.js", **{"Accept-Encoding": "gzip"})
    assert response.headers["Content-Encoding"] == "gzip"
    assert len(gzip.decompress(body)) > len(body)


@pytest.mark.parametrize(
    "path",
    [
        "nowhere",
        "index.json",
        "voila/files/12-layout.ipynb",
        "voila/api/contents/",
        "voila/tree",
        "voila/render/12-layout.ipynb",
    ],
)
def test_any_other_address_gets_the_list_of_lessons(course, path):
    with pytest.raises(HTTPError, match="404") as refusal:
        fetch(f"{course.url}/{path}")
    assert b'href="./dealing"' in refusal.value.read()


def test_another_folder_of_lessons_gets_a_home_page_and_runs_in_our_python(own):
    assert b'href="./my%20lesson" data-lesson="my lesson">Q &amp; &lt;A&gt;' in fetch(own.url)[1]
    page = fetch(f"{own.url}/my%20lesson")[1].decode()
    assert ">42</pre>" in page
    assert 'data-for="1"><p class="site-broken"' in page
    assert "secret_name" not in page
    assert "1 my lesson.ipynb, code cell 1: NameError: name 'secret_name'" in own.output


def test_a_lesson_can_import_a_module_that_lies_beside_it(own):
    assert b">51</pre>" in fetch(f"{own.url}/other")[1]


def test_the_lesson_and_its_pictures_arrive_before_any_cell_has_finished(own, folder):
    with urlopen(f"{own.url}/layout", timeout=60) as response:
        start = b"".join(takewhile(lambda line: b"</main>" not in line, response))
        assert start.count(b'<div class="site-still">') > 10
        (folder / "go").touch()
        assert b"model_id" in response.read()


def test_one_page_can_be_served_alone_with_no_link_to_the_others():
    with running("serve", "referee") as server:
        page = fetch(server.url)[1].decode()
        assert ">Referee</h1>" in page
        assert set(re.findall(r'<a [^>]*href="([^"]+)"', page)) == {"./", "./zh/"}
        assert status(f"{server.url}/play") == status(f"{server.url}/zh/play") == 404
        assert ">记分员</h1>" in fetch(f"{server.url}/zh/")[1].decode()


def test_a_page_names_no_other_host_and_has_a_preview(course):
    page = fetch(f"{course.url}/play")[1].decode()
    assert re.findall(r'(?:src|href)="(?:https?:)?//[^"]*', page) == []
    (preview,) = re.findall(r'og:image" content="([^"]+)"', page)
    assert fetch(preview)[1].startswith(b"\x89PNG")


def test_large_output_widgets_arrive_whole_even_from_the_last_cell(own):
    visitor = Visitor(f"{own.url}/long").connect()
    states = visitor.states()
    printed = ["".join(output["text"] for output in states[widget]["outputs"]) for widget in visitor.widgets]
    assert [text.count("7") for text in printed] == [300_000, 3_000_000]
    visitor.say_goodbye()


def test_server_runs_cells_through_our_shell_channel():
    log_sends = (
        "from cardlab.publish.voila.client import ShellChannel as C\n"
        "C.send = lambda self, message, send=C.send: print(message['msg_type'], flush=True) or send(self, message)"
    )
    with running("serve", "referee", before=log_sends) as server:
        fetch(server.url)
        assert "execute_request" in server.output


def test_a_reply_that_arrives_just_before_a_send_is_still_read():
    """The cause of voila#1428, without the luck that a whole page needs to show it."""

    async def ask_and_send(ours, kernel):
        channel = ShellChannel(ours, session)
        channel.send(session.msg("execute_request"))
        sender = kernel.recv_multipart()[0]
        waiting = asyncio.ensure_future(channel.get_msg())
        await asyncio.sleep(0.05)
        session.send(kernel, "execute_reply", ident=sender)
        time.sleep(0.1)  # the loop is busy, as when it is packing a large output
        channel.send(session.msg("comm_msg"))
        return await asyncio.wait_for(waiting, 10)

    session = Session()
    with zmq.Context() as plain, zmq.asyncio.Context() as context:
        plain.linger = context.linger = 0
        with plain.socket(zmq.ROUTER) as kernel, context.socket(zmq.DEALER) as ours:
            kernel.rcvtimeo = 60_000
            ours.connect(f"tcp://127.0.0.1:{kernel.bind_to_random_port('tcp://127.0.0.1')}")
            with asyncio.Runner(loop_factory=new_loop) as runner:
                assert runner.run(ask_and_send(ours, kernel))["msg_type"] == "execute_reply"


def test_a_fault_in_the_server_is_printed_without_the_visitors_address():
    faulty = "from cardlab.publish.voila.handlers import LessonHandler\nLessonHandler.get = lambda self: 1 / 0"
    with running("serve", before=faulty) as server:
        assert status(f"{server.url}/play") == 500
        assert "ZeroDivisionError" in server.output
        assert "127.0.0.1" not in server.output


def test_no_lesson_uses_an_output_widget():
    """One that holds 100 KB hangs a page under plain Voila (voila#1428)."""
    for page in read_pages(bundled_lessons()):
        assert not re.search(r"\b(Output|interact\w*)\(", "".join(code_cells(bundled_lessons() / page.file)))


def test_a_pages_files_are_served_even_before_the_page_and_no_others_are(tmp_path):
    for name in ("handout.html", "answers.txt"):
        (tmp_path / name).write_text(name)
    write_notebook(tmp_path / "a (1).ipynb", "A [handout](handout.html)")
    with running("serve", str(tmp_path)) as server:
        response, body = fetch(f"{server.url}/{published_name(tmp_path / 'handout.html')}")
        assert (body, response.headers["Content-Type"]) == (b"handout.html", "application/octet-stream")
        font = re.search(r'url\("\./(files/[^"]+)', fetch(f"{server.url}/a%20(1)")[1].decode())[1]
        assert fetch(f"{server.url}/{font}")[1].startswith(b"wOF2")
        for name in (published_name(tmp_path / "answers.txt"), "files/answers.txt", "files/%2e%2e/answers.txt"):
            with pytest.raises(HTTPError, match="404"):
                fetch(f"{server.url}/{name}")
