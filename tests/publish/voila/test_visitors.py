"""What a visitor to the real server cannot do, whatever they send."""

import inspect
import json
import re
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from cardlab import Game
from cardlab.publish.voila.connection import MOST_BYTES, Connection
from tests.needs import status
from tests.notebooks import write_notebook
from tools.harness import running
from tools.visitor import Visitor

HELLO = {"name": "hello"}
TABLE = """
from cardlab import Game
from cardlab_widgets import Table
table = Table(Game("chinese-51", 3, seed=8, starter=0))  # secret_comment
table
"""
FAULTY = """
import logging, ipywidgets
def secret_function(*_):
    logging.warning("secret_warning")
    raise RuntimeError("secret_cause")
button = ipywidgets.Button()
button.on_click(secret_function)
table.observe(secret_function, "value")
button
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    write_notebook(folder / "table.ipynb", "Table", TABLE)
    write_notebook(folder / "faulty.ipynb", "Faulty", TABLE, FAULTY)
    for name in ("photo.png", "notes.txt", "helper.py"):
        (folder / name).write_text("secret_contents")
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with running("serve", str(folder)) as server:
        yield server


@pytest.fixture(params=["binary", "json"])
def visitor(request, server):
    visitor = Visitor(f"{server.url}/table").connect(request.param == "binary")
    yield visitor
    visitor.say_goodbye()
    visitor.socket.close()


def test_they_cannot_run_code_or_ask_about_it(visitor, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    for channel in ("shell", "control"):
        visitor.send("execute_request", {"code": code, "silent": False}, channel)
        visitor.send("inspect_request", {"code": "table", "cursor_pos": 5, "detail_level": 1}, channel)
        visitor.send("history_request", {"hist_access_type": "tail", "n": 9, "raw": True, "output": True}, channel)
        visitor.send("shutdown_request", {"restart": False}, channel)
    assert visitor.ask(HELLO)["scene"]["rev"] == 2
    assert not (tmp_path / "ran").exists()
    assert {message["header"]["msg_type"] for message in visitor.heard} <= {"status", "comm_msg"}


def test_they_cannot_write_traits_or_make_or_close_widgets(visitor):
    before, widget = visitor.states(), visitor.widgets[0]
    visitor.send("comm_msg", {"comm_id": widget, "data": {"method": "update", "state": {"_opening": {}, "_esm": ""}}})
    visitor.send("comm_open", {"comm_id": "new", "target_name": "jupyter.widget", "data": {"state": before[widget]}})
    visitor.send("comm_close", {"comm_id": widget, "data": {}})
    assert visitor.states() == before


def test_malformed_and_oversized_events_are_refused_and_the_widget_lives_on(visitor):
    scene, widget = visitor.ask(HELLO)["scene"], visitor.widgets[0]
    discard = {"name": "move", "value": "discard", "cards": [scene["board"]["seats"][0]["cards"][0]["card"]]}
    discard["rev"] = scene["rev"]
    for frame in (b"", b"\xff" * 40, b"\x02" + b"\0" * 30):
        visitor.socket.send_binary(frame)
    for frame in ("", "{", "[]", "[" * 100_000, '{"header": {}}'):
        visitor.socket.send(frame)
    for content in (None, {}, {"comm_id": widget}, {"comm_id": widget, "data": {"method": 7}}):
        visitor.send("comm_msg", content)
    padded = {**discard, "padding": "x" * MOST_BYTES}
    visitor.send("comm_msg", {"comm_id": widget, "data": {"method": "custom", "content": padded}})
    for event in (None, [], {"name": 3}, {**discard, "cards": ["2C"] * 100_000}, {**discard, "value": "x" * 100_000}):
        assert visitor.ask(event) == {"scene": scene}
    assert visitor.ask(discard)["scene"]["log"][-1].startswith("You discard")
    assert "Traceback" not in json.dumps(visitor.heard)


def test_they_find_no_hidden_card(visitor):
    visitor.states()
    visitor.ask(HELLO)
    game, seen = Game("chinese-51", 3, seed=8, starter=0), visitor.page + json.dumps(visitor.heard)
    named = set(re.findall(r'"card": "(\w+)"', seen))
    assert named == set(game.hands[0])
    assert " ".join(game.stock[:3]) not in seen


@pytest.mark.parametrize("binary", [True, False])
def test_a_fault_is_shown_and_logged_but_its_traceback_is_not_sent(server, binary):
    visitor = Visitor(f"{server.url}/faulty").connect(binary)
    visitor.send(
        "comm_msg", {"comm_id": visitor.widgets[1], "data": {"method": "custom", "content": {"event": "click"}}}
    )
    scene = visitor.ask(HELLO)["scene"]
    card = scene["board"]["seats"][0]["cards"][0]["card"]
    visitor.ask({"name": "move", "value": "discard", "cards": [card], "rev": scene["rev"]})
    assert "went wrong on our side" in visitor.ask({})["scene"]["feedback"]["lines"][0]
    assert "secret" not in visitor.page + json.dumps(visitor.heard)
    assert "secret_cause" in server.output
    visitor.socket.close()


@pytest.mark.parametrize(
    "path",
    [
        "photo.png",
        "helper.py",
        "voila/files/photo.png",
        "voila/files/table.ipynb",
        "files/notes.txt",
        "api/contents/table.ipynb",
        "api/kernels",
        "api/kernels/00000000-0000-0000-0000-000000000000",
        "voila/templates/lab/index.html.j2",
        "voila/static/{up}{folder}/notes.txt",
        "voila/labextensions/{up}{folder}/notes.txt",
        "voila/api/themes/{up}{folder}/notes.txt",
    ],
)
def test_they_cannot_read_the_folder(server, folder, path):
    with pytest.raises(HTTPError, match=r"40[34]") as refusal:
        urlopen(f"{server.url}/{path.format(up='%2e%2e/' * 12, folder=folder.as_posix().lstrip('/'))}")
    assert not re.search("secret_|Traceback", refusal.value.read().decode())


@pytest.mark.parametrize("query", ["template=nope", "theme=nope", "template=%ff"])
def test_the_address_cannot_change_how_a_page_is_made(server, query):
    assert len(Visitor(f"{server.url}/table?{query}").widgets) == 1
    assert status(f"{server.url}/table.ipynb?{query}") == 200


def test_jupyter_still_asks_the_private_method_that_holds_tracebacks_back():
    """If it is renamed, or its arguments change, ours is never called and tracebacks reach visitors."""
    ours, theirs = Connection._limit_rate, vars(ZMQChannelsWebsocketConnection)["_limit_rate"]
    assert list(inspect.signature(ours).parameters) == list(inspect.signature(theirs).parameters)
    assert "_limit_rate" in ZMQChannelsWebsocketConnection.handle_outgoing_message.__code__.co_names


def test_clicks_are_not_held_back_by_tcp(monkeypatch):
    calls = []
    monkeypatch.setattr(Connection.__base__, "connect", lambda self: calls.append("connect"))
    monkeypatch.setattr(Connection, "websocket_handler", type("Handler", (), {"set_nodelay": calls.append}))
    Connection.__new__(Connection).connect()
    assert calls == [True, "connect"]
