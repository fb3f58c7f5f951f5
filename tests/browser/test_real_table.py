"""Sharing a phone, the referee, records and printing, in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardlab import Game
from tests.browser.clicking import answered, cards, click_event, press, ready, visit, widget

NAME = "<img src=x onerror=alert(1)>"
SEED_ZERO = "const random = Math.random; Math.random = () => random() / 1e9"


def choose(table, control, label):
    answered(table, table.locator(f"[data-control={control}]").get_by_role("radio", name=label).check)


def type_in(table, control, words):
    answered(table, lambda: table.locator(f"[data-control={control}]").fill(words))


def downloaded(table, action):
    with table.page.expect_download() as download:
        press(table, f"[data-action={action}]")
    return Path(download.value.path())


def test_two_people_share_a_phone_then_load_their_game_and_take_over(course, new_page):
    page = new_page()
    page.add_init_script(SEED_ZERO)
    table = widget(visit(page, course, "play"), "game")
    click_event(table, "set-up")
    for control, label in {"players": "2", "game": "Thirty-One", "people": "2", "lives": "Ride the Bus"}.items():
        choose(table, control, label)
    type_in(table, "name-0", NAME)
    press(table, "[data-action=start]")
    expect(table.locator(".cl-cover")).to_be_visible()
    assert cards(table, "hand") == []
    click_event(table, "uncover")
    click_event(table, "move", "knock")
    expect(table.locator(".cl-feedback")).to_contain_text(re.compile("Since your last turn.*knocks"))
    click_event(table, "uncover")
    held = cards(table, "hand")
    press(table, "[data-zone=layout] button")
    click_event(table, "move", "discard", held[:1])
    expect(table.locator('.cl-rider[data-stop="1"]').first).to_be_visible()
    expect(table.locator(".cl-steps")).to_contain_text(NAME)

    table.get_by_text("Download", exact=True).click()
    record = downloaded(table, "record")
    assert Game.from_record(record.read_text("utf-8")).names == [NAME, "Player 2"]
    assert NAME in downloaded(table, "csv").read_text("utf-8-sig")

    replay = widget(visit(page, course, "records"), "replay")
    replay.get_by_text("Load a record").click()
    for data, said in {
        b"x" * 1_000_001: "over 1 MB",
        record.read_text("utf-8").encode("utf-16"): "Loaded: Thirty",
    }.items():
        replay.locator("[type=file]").set_input_files({"name": "game.txt", "mimeType": "text/plain", "buffer": data})
        expect(replay.locator(".cl-feedback")).to_contain_text(said)
    replay.locator("textarea").fill("cardlab record 1\ngame snap\nplayers 2\nround 1")
    click_event(replay, "paste")
    expect(replay.locator(".cl-feedback")).to_contain_text("Line 2: There is no game called 'snap'")
    replay.get_by_text("Play from here").click()
    click_event(replay, "take-over", 0)
    expect(replay.locator("[data-move=knock]")).to_be_enabled()
    expect(replay.locator(".cl-prompt")).to_be_in_viewport()


def test_the_referee_on_a_phone_through_a_reload_and_a_correction(course, new_page):
    page = visit(new_page(), course, "referee")
    referee = widget(page, "referee")
    choose(referee, "game", "Wushiyi Fen")
    referee.locator("[data-control=name-0]").press_sequentially("Wilhelmina Featherstonehaugh-Cholmondley")
    referee.get_by_role("button", name="Start scoring").click()
    choose(referee, "ender", "Cholmondley")
    type_in(referee, "value-1", "46")
    click_event(referee, "cards", 0)
    for card in ("KS", "QS", "9S", "6S"):
        press(referee, f'[data-zone=pack] [data-card="{card}"]')
    referee.get_by_role("button", name="jokers").click()
    press(referee, "[data-zone=pack] [data-card=RJ]")
    expect(referee.get_by_role("button", name="red joker, standing for ace of spades")).to_be_visible()

    page.reload()
    expect(widget(ready(page), "referee").locator("[data-control=value-0]")).to_have_value("46")
    click_event(referee, "score")
    expect(referee.locator("[data-tone=wrong]")).to_contain_text("Player 3’s hand is missing")
    type_in(referee, "value-2", "0")
    click_event(referee, "score")
    answered(referee, referee.get_by_role("button", name="no joker").click)
    expect(referee.locator("tfoot td")).to_have_text(["−46", "92", "0"])
    click_event(referee, "correct")
    type_in(referee, "value-1", "45")
    page.keyboard.press("Enter")
    expect(referee.locator("tfoot td")).to_have_text(["92", "45", "0"])
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert referee.locator("thead span").evaluate_all("(all) => all.every((s) => s.scrollWidth <= s.clientWidth)")


def test_a_minus_sign_needs_no_keyboard(course, new_page):
    exercise = widget(visit(new_page(), course, "wushiyi-knock#beaten"), "beaten")
    exercise.locator("input").fill("41")
    exercise.get_by_role("button", name="Minus").click()
    press(exercise, "[data-action=answer]")
    expect(exercise).to_have_attribute("data-done", "")


@pytest.mark.parametrize("game", ["chinese-51", "wushiyi-fen", "thirty-one"])
def test_a_script_prints_on_one_sheet(course, new_page, game):
    page = visit(new_page(), course, f"{game}-aloud")
    expect(page.get_by_role("button", name="Print this page")).to_be_visible()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


# What is left of each seat's name: the parts that are never cut, or the whole name if it fits.
UNCUT = """(names) => names.map((name) => name.scrollWidth > name.clientWidth ? "cut"
    : [...name.querySelectorAll("i:not([data-cut])")].map((part) => part.dataset.text).join("") || name.textContent)"""


def test_long_names_on_a_phone_are_typed_with_enter_and_can_be_told_apart(course, new_page):
    page = new_page()
    page.add_init_script(SEED_ZERO)  # some deals end the round at once
    visit(page, course, "play")
    table = widget(page, "game")
    click_event(table, "set-up")
    for control, label in {"players": "4", "game": "Thirty-One", "people": "4", "lives": "Ride the Bus"}.items():
        choose(table, control, label)
    type_in(table, "name-0", "Player 2")
    table.locator("[data-action=start]").scroll_into_view_if_needed()
    expect(table.locator("[data-tone=wrong]")).to_be_in_viewport(ratio=1)

    table.locator("[data-control=name-0]").fill("")
    for name in ("Christina", "Christine", "Alexandra Featherstonehaugh A", "Alexandra Featherstonehaugh B"):
        page.keyboard.insert_text(name)
        page.keyboard.press("Enter")
    expect(table.locator(".cl-cover")).to_be_visible()
    assert len({*table.locator(".cl-rider").all_text_contents()}) == 4
    assert len({*table.locator(".cl-seat-name > b").evaluate_all(UNCUT)} - {"cut"}) == 4
