"""The table in a real browser, served by Voila."""

import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from cardlab.bots import make_bot
from tests.browser.clicking import answered, cards, click_event, press, ready, settle, visit, widget
from tests.browser.games import SAVED_GAME, saved_game
from tests.learner import move_event
from tests.needs import eventually, status
from tests.notebooks import write_notebook
from tools.harness import running

COUNT_FLIGHTS = """
window.flights = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) {
  if (JSON.stringify(how[0]).includes("transform")) window.flights.push(this.dataset.card ?? this.className);
  return animate.apply(this, how);
};
"""


def test_a_whole_round_by_clicking_with_an_undo_and_a_reload(course, new_page):
    page = visit(new_page(), course, "play")
    table = widget(page, "game")
    press(table, "[data-action=set-up]")
    table.get_by_role("radio", name="One round").check()
    table.get_by_role("radio", name="2", exact=True).first.check()
    press(table, "[data-action=start]")
    table.get_by_text("Speed").click()
    answered(table, table.get_by_role("radio", name="Quick").check)

    def move():
        click_event(table, *move_event(make_bot("steady").choose(saved_game(page).view(0))))

    before = cards(table, "hand")
    move()
    press(table, "[data-action=undo]")
    assert cards(table, "hand") == before
    move()
    record, hand = saved_game(page).record(), cards(table, "hand")
    page.reload()
    settle(widget(ready(page), "game"))
    assert (saved_game(page).record(), cards(table, "hand")) == (record, hand)

    while not saved_game(page).result:
        assert cards(table, "seat-1") == []
        move()
    game = saved_game(page)
    assert sorted(cards(table, "seat-1")) == sorted(game.hands[1])
    expect(table.locator(".cl-steps li")).to_have_count(len(game.result.steps))
    expect(table.locator("tfoot td")).to_have_text([str(total) for total in game.totals])


def test_by_keyboard_alone_with_names_and_announcements(course, new_page):
    page = visit(new_page(), course, "layout")
    table, keys = widget(page, "draw"), page.keyboard
    heard, focused = table.locator("[aria-live]").first, page.locator(":focus")
    for _ in range(6):  # home, the language, the menu, the layout, the hand, Draw
        keys.press("Tab")
    answered(table, lambda: keys.press("Enter"))
    expect(heard).to_contain_text("You draw king of hearts.")
    expect(focused).to_have_accessible_name("ace of hearts")
    keys.press("End")
    keys.press("Space")
    expect(table.get_by_role("button", name="3 of clubs", pressed=True)).to_be_focused()
    keys.press("Tab")
    answered(table, lambda: keys.press("Enter"))
    expect(heard).to_contain_text("You discard 3 of clubs. Correct.")
    expect(focused).to_have_text("Continue")
    keys.press("Enter")
    following = widget(page, "throw-it-back")
    expect(following.get_by_role("group", name="Fox, 5 cards, face down")).to_be_attached()
    keys.press("Tab")
    expect(following.locator(":focus")).to_have_count(1)


def test_an_illegal_move_gets_the_reason_and_keeps_the_chosen_cards(course, new_page):
    table = widget(visit(new_page(), course, "layout"), "take-two")
    click_event(table, "move", "swap", ["9S"])
    expect(table.locator(".cl-feedback")).to_contain_text("five cards")
    click_event(table, "move", "take", ["4C"])
    assert cards(table, "layout") == ["9S", "4C"]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
@pytest.mark.slow
def test_cards_travel_unless_the_reader_prefers_them_not_to(course, new_page, motion):
    page = new_page(reduced_motion=motion)
    page.add_init_script(COUNT_FLIGHTS)

    def flights(name, *event):
        page.evaluate("flights.length = 0")
        click_event(widget(page, name), *event)
        return page.evaluate("flights")

    visit(page, course, "layout")
    sweep = flights("sweep", "move", "draw")
    take, swap = flights("take-two", "move", "take", ["9S", "4C"]), flights("swap", "move", "swap", ["4D", "AS"])
    visit(page, course, "challenges")
    reveal, deal = flights("showdown", "move", "pass"), flights("showdown", "again")
    if motion == "reduce":
        assert sweep + take + swap + reveal + deal == []
    else:
        assert (sweep.count("cl-ghost"), "6S" in sweep) == (5, True)
        assert set(take + swap) >= {"9S", "4C", "KD", "8D", "4D", "AS"}
        assert len(reveal) >= 15
        assert len(deal) >= 20


def test_dark_follows_the_reader(course, new_page):
    page = visit(new_page(color_scheme="dark"), course)
    expect(page.locator(".cl-frame").first).to_have_css("background-color", "rgb(30, 36, 39)")
    page.emulate_media(color_scheme="light")
    expect(page.locator(".cl-frame").first).to_have_css("background-color", "rgb(255, 253, 248)")


def test_an_unreadable_save_is_kept_aside(course, new_page):
    page = visit(new_page(), course, "play")
    page.evaluate(f"localStorage['{SAVED_GAME}'] = '{{half a'")
    page.reload()
    expect(widget(ready(page), "game")).to_contain_text("set aside")
    assert page.evaluate("localStorage['cardlab:set-aside:cardlab/play/game']") == "{half a"


def test_without_storage_it_says_so_and_plays_on(course, new_page):
    page = new_page()
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError') }")
    table = widget(visit(page, course), "first-51")
    click_event(table, "move", "take", ["2C"])
    expect(table.get_by_role("alert")).to_contain_text("not letting the page save")
    expect(table.locator("[data-move=declare]")).to_be_visible()


def test_leaving_a_page_frees_its_kernel(course, new_page):
    page = visit(new_page(), course, "play")
    kernel = json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
    assert status(f"{course.url}/api/kernels/{kernel}") == 200
    page.goto("about:blank")
    eventually(lambda: status(f"{course.url}/api/kernels/{kernel}") == 404, patience=8)  # sooner than it would be swept


NINE_SEATS = """
from cardlab import Game
from cardlab_widgets import Table
Table(Game("thirty-one", 9, seed=1, starter=0), face_up=True)
"""


def test_nine_seats_fit_a_phone_and_a_lost_server_is_noticed(new_page, tmp_path):
    write_notebook(tmp_path / "nine.ipynb", "Nine", NINE_SEATS)
    with running("serve", str(tmp_path)) as server:
        table = visit(new_page(), server, "nine").locator("[data-cardlab]")
        boxes = [seat.bounding_box() for seat in table.locator(".cl-seat").all()]
        assert len(boxes) == 9
        for a, b in combinations(boxes, 2):
            assert any(
                a[at] + a[size] <= b[at] or b[at] + b[size] <= a[at] for at, size in (("x", "width"), ("y", "height"))
            )
        assert boxes[0]["x"] < boxes[7]["x"]  # play runs to the left
        assert table.locator(".cl-main").bounding_box()["height"] <= 640
    expect(table).not_to_have_attribute("data-ready", "")
    expect(table.get_by_role("alert")).to_contain_text("connection to Python was lost")
