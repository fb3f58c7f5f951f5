"""Rooms on the real server."""

import gzip
import json
import sqlite3
import time
from contextlib import suppress

import pytest
import websocket

from cardlab import CardlabError
from cardlab.publish.rooms import limits
from cardlab.publish.rooms.store import Door, Store
from tests.needs import eventually, status
from tests.notebooks import write_notebook
from tools.harness import free_port, running
from tools.member import SocketVisitor
from tools.visitor import fetch

MIXED = "scoring#nearly"


@pytest.fixture(scope="module")
def server():
    with running("serve") as server:
        yield server


def open_class(server, steps=MIXED):
    teacher = SocketVisitor().enter(server.url, open="class", steps=steps)
    teacher.refused or teacher.send("controls", "start")
    return teacher


def join(server, teacher, name):
    return SocketVisitor().enter(server.url, **teacher.door, role="player", name=name)


def stored(server):
    return b"".join(path.read_bytes() for path in (server.folder / "CARDLAB_DATA").glob("*"))


def test_nothing_is_stored_until_a_room_is_opened_and_deleting_it_leaves_no_trace(server):
    assert (status(f"{server.url}/class"), SocketVisitor().enter(server.url, code="BBBBBB").refused) == (200, "no_room")
    assert not (server.folder / "CARDLAB_DATA").exists()
    teacher = open_class(server)
    pupil = join(server, teacher, "Zebediah")
    assert (b"Zebediah" in stored(server), pupil.token.encode() in stored(server)) == (True, False)
    teacher.send("controls", "delete")
    teacher.send("controls", "delete-for-ever")
    pupil.wait_until(lambda _: pupil.refused)
    assert (pupil.refused, pupil.enter(server.url).refused) == ("deleted", "no_room")
    assert b"Zebediah" not in stored(server)


def test_a_page_of_another_origin_gets_no_socket(server):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        SocketVisitor().enter(server.url, origin="https://example.org", open="together", name="Eve")


def test_one_members_flood_or_nonsense_harms_nobody_else(server):
    teacher = open_class(server)
    ana, eve = join(server, teacher, "Ana"), join(server, teacher, "Eve")
    for nonsense in ("[", "7", '{"cards": [[]]}', "[" * 9000, '{"name": {}}'):
        eve.enter(server.url).socket.send(nonsense)
        eve.wait_until(lambda _: eve.refused)
        assert eve.refused == "malformed"
    for odd in ({"part": ["table"]}, {"part": "table", "rev": 1e99}, {"part": "table", "rev": 99, "cards": [1, None]}):
        assert "view" in eve.enter(server.url).ask(odd, "answers")
    eve.socket.send(json.dumps({"value": "x" * limits.MOST_BYTES}))
    with pytest.raises((ConnectionError, websocket.WebSocketException)):
        eve.listen()
    eve.enter(server.url)
    with suppress(OSError):
        for _ in range(300):
            eve.post({})
    ana.send("table", "answer", "0")
    eve.wait_until(lambda _: eve.refused)
    assert eve.refused == "too_fast"
    teacher.wait_until(lambda view: view["headline"] == "1 of 2 have answered")
    assert len(server.output.splitlines()) == 1


def test_guessing_codes_is_slowed_but_the_link_still_works(server):
    teacher = SocketVisitor().enter(server.url, open="together", name="Mum")
    typed = {"code": teacher.door["code"].lower(), "role": "player"}
    assert SocketVisitor().enter(server.url, **typed, name="Kid").refused == ""
    refusals = [SocketVisitor().enter(server.url, code="ZZZZZZ").refused for _ in range(80)]
    assert 50 <= refusals.count("no_room") < 80
    assert (
        "guessing" in [SocketVisitor().enter(server.url, code=code).refused for code in ["Z", typed["code"]] * 3][1::2]
    )
    assert join(server, teacher, "Dad").refused == ""


@pytest.mark.slow
def test_killing_the_server_loses_nothing_that_it_acknowledged(tmp_path):
    port, data = free_port(), {"CARDLAB_DATA": str(tmp_path)}
    with running("serve", port=port, env=data) as server:
        teacher, host = open_class(server), SocketVisitor().enter(server.url, open="together", name="Mum")
        pupils = [join(server, teacher, f"P{number}") for number in range(10)]
        host.send("table", "start")
        host.wait_until(lambda view: view["table"]["board"].get("choose"))
        discard = ("discard", [host.view["table"]["board"]["seats"][0]["cards"][0]["card"]])
        host.send("table", "move", *(discard if len(host.view["table"]["actions"]) <= 2 else ("draw",)))
        for pupil in pupils:
            pupil.send("table", "answer", "41")
        server.process.kill()
    hand = host.view["table"]["board"]["seats"][0]["cards"]
    with running("serve", port=port, env=data) as server:
        assert teacher.enter(server.url).view["headline"] == "10 of 10 have answered"
        assert "41" in pupils[-1].enter(server.url).view["table"]["feedback"]["lines"][0]
        again = host.enter(server.url).view["table"]["board"]["seats"][0]["cards"]
        assert [face["card"] for face in again] == [face["card"] for face in hand]


@pytest.mark.slow
def test_a_lesson_that_never_ends_holds_up_no_other_room(tmp_path):
    write_notebook(tmp_path / "loops.ipynb", "Loops", "while True: pass")
    write_notebook(tmp_path / "fails.ipynb", "Fails", "print('hello')\n1 / 0")
    with running(
        "serve", str(tmp_path), before="from cardlab.publish.rooms import limits; limits.TO_ANSWER = 8"
    ) as server:
        stuck = SocketVisitor()
        stuck.socket = websocket.create_connection(f"ws{server.url[4:]}/rooms/socket", 60)
        stuck.post({"token": stuck.token, "open": "class", "steps": "loops"})
        assert SocketVisitor().enter(server.url, open="together", name="Mum").view["invitation"]
        assert "ZeroDivisionError" in open_class(server, "fails").heard[0]["words"]
        stuck.listen()
        assert stuck.refused == "stuck"


@pytest.mark.slow
def test_beyond_the_limit_on_rooms_a_newcomer_is_told_and_an_option_turns_rooms_off():
    with running("serve", before="from cardlab.publish.rooms import limits; limits.MOST_IN_USE = 1") as server:
        first = SocketVisitor().enter(server.url, open="together", name="Mum")
        assert SocketVisitor().enter(server.url, open="together", name="Dad").refused == "busy"
        first.socket.close()
        eventually(lambda: not SocketVisitor().enter(server.url, open="together", name="Dad").refused)
    with running("serve", "--no-rooms") as server:
        assert status(f"{server.url}/rooms/socket") == 404
        assert b"needs a server" in gzip.decompress(fetch(f"{server.url}/together"))


def test_a_room_expires_a_day_after_its_last_change(tmp_path, monkeypatch):
    (store := Store(tmp_path / "rooms")).save(Door("OLD", "class", "k"), {"roster": {}})
    later = time.time() + limits.LIFETIME
    monkeypatch.setattr(time, "time", lambda: later - 60)
    store.save(Door("NEW", "class", "k"), {"roster": {}})
    monkeypatch.setattr(time, "time", lambda: later + 60)
    assert (store.sweep(), store.parts("OLD"), store.parts("NEW")) == (["OLD"], {}, {"roster": {}})


def test_a_file_that_is_damaged_or_newer_is_named_and_left_alone(tmp_path):
    sqlite3.connect(tmp_path / "newer").execute("PRAGMA user_version = 2").close()
    (tmp_path / "damaged").write_text("x" * 2000)
    for name, said in (("newer", "newer cardlab"), ("damaged", "cannot be read")):
        with pytest.raises(CardlabError, match=said):
            Store(tmp_path / name)
