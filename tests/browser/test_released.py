"""What a release stored in a browser, a rooms database or an author's directory opens in today's pages."""

import re
import shutil
import sqlite3
import time
import tomllib
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.clicking import click_event, visit, widget
from tests.learner import NOON
from tests.released.observations import observe_member, observe_room_page, observe_widget
from tests.released.surface import find_releases, read_part
from tests.translations import WIDE
from tools.harness import free_port, running
from tools.member import SocketVisitor

pytestmark = pytest.mark.slow


@contextmanager
def serve_released_rooms(release, data_directory):
    """Serve a copy of the release's database, dated now, since a room expires a day after its last change."""
    port = free_port()
    database_path = shutil.copyfile(release / "rooms.sqlite3", data_directory / f"rooms-{port}.sqlite3")
    with closing(sqlite3.connect(database_path)) as connection, connection:
        connection.execute("UPDATE rooms SET changed = ?", [time.time()])
    with running("serve", port=port, env={"CARDLAB_DATA": str(data_directory)}) as server:
        yield server


@pytest.fixture(scope="module", params=find_releases("rooms.sqlite3"), ids=lambda release: release.name)
def upgraded(request, tmp_path_factory):
    """Today's server, started on the release's rooms database."""
    release = request.param
    with serve_released_rooms(release, tmp_path_factory.mktemp("data")) as server:
        yield SimpleNamespace(release=release, server=server, browser=read_part(release, "browser"))


@pytest.fixture(scope="module", params=find_releases("course"), ids=lambda release: release.name)
def own_course(request, tmp_path_factory):
    directory = shutil.copytree(request.param / "course", tmp_path_factory.mktemp("author") / "course")
    with running("serve", str(directory)) as server:
        yield SimpleNamespace(directory=directory, server=server)


def open_page(new_page, server, storage):
    """Return a page whose localStorage is `storage`, and whose clock is at the time of the snapshot."""
    page = new_page(timezone_id="UTC")
    page.clock.set_fixed_time(NOON)
    page.goto(f"{server.url}/chinese-51-aloud")
    page.evaluate("(storage) => Object.assign(localStorage, storage) && null", storage)
    return page


def assert_widgets_restored(page, upgraded):
    for recorded in upgraded.browser["widgets"]:
        assert observe_widget(page, upgraded.server, recorded["address"], recorded["id"]) == recorded["opens_as"]
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "set-aside" in key] == []


def enter_room(server, request):
    visitor = SocketVisitor()
    visitor.token = request["token"]
    return visitor.enter(server.url, **request)


def test_browser_storage_restores_every_widget(upgraded, new_page):
    assert_widgets_restored(open_page(new_page, upgraded.server, upgraded.browser["storage"]), upgraded)


def test_browser_storage_restores_the_setting(upgraded, new_page):
    page = visit(open_page(new_page, upgraded.server, upgraded.browser["storage"]), upgraded.server)
    expect(page.get_by_role("button", name="Four-colour pack")).to_have_attribute("aria-pressed", "true")


def test_progress_file_restores_every_widget(upgraded, new_page):
    page = visit(open_page(new_page, upgraded.server, {}), upgraded.server, "progress")
    page.locator("[type=file]").set_input_files(upgraded.release / "progress-file.json")
    expect(page.locator("[data-tone=right]")).to_be_visible()
    assert_widgets_restored(page, upgraded)


def test_browser_token_returns_to_its_seat(upgraded, new_page):
    page, room = open_page(new_page, upgraded.server, upgraded.browser["storage"]), upgraded.browser["room"]
    assert observe_room_page(page, upgraded.server, room["address"]) == room["opens_as"]


def test_rooms_show_each_member_the_same_state(upgraded):
    for room, members in read_part(upgraded.release, "rooms").items():
        for name, recorded in members.items():
            member = enter_room(upgraded.server, recorded["request"])
            assert observe_member(member) == recorded["opens_as"], (room, name)


def test_stored_table_accepts_the_next_move(upgraded, tmp_path):
    with serve_released_rooms(upgraded.release, tmp_path) as server:
        members = read_part(upgraded.release, "rooms")["shared-table"].values()
        players = [enter_room(server, recorded["request"]) for recorded in members]
        for player in players:
            player.send("table", "move", "draw")  # the room ignores the player who is not to move
        assert sorted(len(observe_member(player)["cards"][0].split()) for player in players) == [5, 6]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_theme_styles_the_page(own_course, new_page, scheme):
    theme = tomllib.loads((own_course.directory / "theme.toml").read_text("utf-8"))
    colors = {name: "rgb({}, {}, {})".format(*bytes.fromhex(color[1:])) for name, color in theme[scheme].items()}
    page = visit(new_page(color_scheme=scheme), own_course.server, "thirty-one-night")
    button = widget(page, "count").locator("[data-action=answer]")
    expect(page).to_have_title(re.compile(theme["name"]))
    expect(page.locator("html")).to_have_css("background-color", colors["page"])
    expect(page.locator("h1")).to_have_css("color", colors["text"])
    expect(page.locator("h1")).to_have_css("font-family", re.compile(theme["fonts"]["headings"]))
    expect(button).to_have_css("background-color", colors["accent"])
    expect(button).to_have_css("color", colors["on_accent"])
    expect(button).to_have_css("border-top-left-radius", f"{theme['corners']}px")
    expect(widget(page, "make-31")).to_contain_text(theme["bots"]["fox"])
    expect(page.get_by_text(theme["footer"])).to_be_visible()
    for label, url in theme["links"].items():
        expect(page.get_by_role("link", name=label)).to_have_attribute("href", url)


def test_translation_reaches_prose_and_own_game(own_course, new_page):
    page = visit(new_page(), own_course.server, "de/schwimmen#best-suit")
    expect(page.get_by_text("What a hand is worth".translate(WIDE)).locator("visible=true")).to_be_visible()
    click_event(exercise := widget(page, "best-suit"), "answer", "17")
    expect(exercise.locator("[data-tone=right]")).to_contain_text(re.compile("[ａ-ｚ]{3}"))


def test_cell_tags_show_and_hide_the_same_cells(own_course, new_page):
    markers = set(re.findall(r"(?:shown|hidden)-[a-z]+", (own_course.directory / "tags.ipynb").read_text("utf-8")))
    page_text = visit(new_page(), own_course.server, "tags").locator("main").text_content()
    assert {marker for marker in markers if marker in page_text} == {marker for marker in markers if "shown" in marker}
