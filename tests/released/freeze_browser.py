"""Uses a real server from a real browser, and records what both have stored: localStorage and the rooms database."""

import shutil
import sqlite3
from contextlib import closing

from playwright.sync_api import sync_playwright

from cardlab.bots import make_bot
from cardlab.puzzles.collection import daily
from tests.browser.clicking import answered, click_event, press, visit, widget
from tests.browser.games import saved_game
from tests.learner import NOON, move_event
from tests.released.observations import observe_member, observe_room_page, observe_widget
from tools.harness import launch, running
from tools.member import SocketVisitor

CLASS_STEPS = "scoring#nearly\nscoring#pictures\nlayout#sweep"


def solve_after_miss(exercise):
    click_event(exercise, "answer", "41")
    click_event(exercise, "answer", "0")


def finish_ladder_game(table):
    """Finish one game, so that the profile has a ladder result, and deal the next."""
    click_event(table, "start")
    while (game := saved_game(table.page)).winner is None:
        event = ("deal",) if game.result else move_event(make_bot("steady").choose(game.view(0)))
        click_event(table, *event)
    press(table, "[data-action=climb], [data-action=again] >> nth=0")


def start_game(table):
    click_event(table, "start")


def score_round(referee):
    click_event(referee, "start")
    answered(referee, referee.locator("[data-control=ender]").get_by_role("radio", name="Player 1").check)
    for seat, value in enumerate(("48", "45", "0")):
        box = referee.locator(f"[data-control=value-{seat}]")
        answered(referee, lambda box=box, value=value: box.fill(value))
    click_event(referee, "score")


def solve_daily_puzzle(table):
    click_event(table, *move_event(daily(NOON.date()).open().best.move))


def pick_up_discard(sandbox):
    click_event(sandbox, "move", "pickup")


# Each address, the id of a widget on it, and what is done there.
VISITS = [
    ("scoring#nearly", "nearly", solve_after_miss),
    ("play", "game", finish_ladder_game),
    ("play?seed=7", "game", start_game),
    ("referee", "referee", score_round),
    ("puzzle", "puzzles", solve_daily_puzzle),
    ("sandbox?position=1*thirty-one*KH-9H-4S.KC-QC-2D*3D-7H*2S-3S*2.5*lives-5**0", "sandbox", pick_up_discard),
]


def use_course(page, server):
    """Store a save for each of `VISITS`, every part of the profile, and a setting."""
    click_event(visit(page, server, "quick-start").locator("[data-cardlab=whose-rules]"), "rule-set", "fujian")
    for address, widget_id, use_widget in VISITS:
        use_widget(widget(visit(page, server, address), widget_id))
    visit(page, server).get_by_role("button", name="Four-colour pack").click()


def download_progress(page, server, path):
    with page.expect_download() as download:
        visit(page, server, "progress").click("[data-action=storage]")
    shutil.copyfile(download.value.path(), path)


def open_class(server, *nicknames):
    """A `SocketVisitor` reads only while it waits for a reply, so each enters again to get the current view."""
    teacher = SocketVisitor().enter(server.url, open="class", steps=CLASS_STEPS)
    pupils = [SocketVisitor().enter(server.url, **teacher.door, role="player", name=name) for name in nicknames]
    teacher.enter(server.url).send("controls", "start")
    return teacher, pupils


def start_paced_class(server):
    """Return the members of a class whose first two steps are revealed. One pupil has not answered the second."""
    teacher, pupils = open_class(server, "Ana", "Ben", "小明")
    for pupil, answer in zip(pupils, ("0", "41", "0"), strict=True):
        pupil.enter(server.url).send("table", "answer", answer)
    for control in ("reveal", "next"):
        teacher.enter(server.url).send("controls", control)
    for pupil, answer in zip(pupils, ("51", "40"), strict=False):
        pupil.enter(server.url).send("table", "answer", answer)
    teacher.enter(server.url).send("controls", "reveal")
    return {"teacher": teacher, "wrong": pupils[0], "right": pupils[1], "unanswered": pupils[2]}


def play_opening_discard(server, players):
    """The starter of Chinese 51 holds six cards. Every seat must be one of `players`, so that no bot moves later."""
    for player in players:
        hand = player.enter(server.url).view["table"]["board"]["seats"][0]["cards"]
        if len(hand) == 6:
            player.send("table", "move", "discard", [hand[0]["card"]])
            return
    raise AssertionError("No player holds six cards.")


def start_seated_class(server):
    """Return the members of a class that is seated at one table, one move into its game."""
    teacher, pupils = open_class(server, "Cy", "Di", "Ed")
    teacher.enter(server.url).send("controls", "seat")
    play_opening_discard(server, pupils)
    return {"teacher": teacher} | {f"pupil-{index}": pupil for index, pupil in enumerate(pupils)}


def start_shared_table(page, server):
    """Return the members of a table that is one move into its game. The browser `page` is the host's."""
    page.goto(f"{server.url}/together")
    page.fill("[data-control=nickname]", "Mum")
    page.click("[data-action=open-room]")
    page.wait_for_selector("a[data-room-link]")
    stored = page.evaluate("JSON.parse(localStorage['cardlab:room:' + new URL(location).searchParams.get('room')])")
    host, credentials = SocketVisitor(), {"code": stored["code"], "key": stored["key"]}
    host.token = stored["token"]
    guest = SocketVisitor().enter(server.url, **credentials, role="player", name="Kid")
    host.enter(server.url, **credentials).send("table", "players", 2)
    host.send("table", "start")
    play_opening_discard(server, [host, guest])
    return {"host": host, "guest": guest}


def record_member(server, member, **request):
    view = observe_member(member.enter(server.url, **request))
    return {"request": {"token": member.token, **member.door, **request}, "opens_as": view}


def record_rooms(server, rooms):
    recorded = {
        room: {name: record_member(server, member) for name, member in members.items()}
        for room, members in rooms.items()
    }
    recorded["paced-class"]["private"] = record_member(server, rooms["paced-class"]["teacher"], view="private")
    return recorded


def record_browser_and_rooms(directory):
    """Write `progress-file.json` and `rooms.sqlite3` to `directory`, and return the parts "browser" and "rooms"."""
    with running("serve") as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(reduced_motion="reduce", timezone_id="UTC")
        page.clock.set_fixed_time(NOON)
        use_course(page, server)
        download_progress(page, server, directory / "progress-file.json")
        rooms = {
            "paced-class": start_paced_class(server),
            "seated-class": start_seated_class(server),
            "shared-table": start_shared_table(page, server),
        }
        room_address = f"together?room={rooms['shared-table']['host'].door['code']}"
        browser = {
            "storage": page.evaluate("({ ...localStorage })"),
            "widgets": [
                {"address": address, "id": widget_id, "opens_as": observe_widget(page, server, address, widget_id)}
                for address, widget_id, _ in VISITS
            ],
            "room": {"address": room_address, "opens_as": observe_room_page(page, server, room_address)},
        }
        recorded_rooms = record_rooms(server, rooms)
        (database,) = (server.folder / "CARDLAB_DATA").glob("*.sqlite3")
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("VACUUM INTO ?", [str(directory / "rooms.sqlite3")])  # one file, with no WAL beside it
    return {"browser": browser, "rooms": recorded_rooms}
