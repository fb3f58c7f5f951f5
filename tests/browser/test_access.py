"""By keyboard alone, with the focus kept and every change announced; and in four colours."""

import pytest
from playwright.sync_api import expect

from cardlab.bots import make_bot
from tests.browser.auditing import violations
from tests.browser.clicking import answered, press, ready, settle, step_to, visit, widget
from tests.browser.games import resume, until_the_round_ends
from tests.learner import move_event, right_answer
from tests.notebooks import widgets_of

SEEDS = {"chinese-51": 21, "wushiyi-fen": 9, "thirty-one": 4}  # of short rounds


def reach(target):
    """Tab to the target, or to its row of cards and then along that."""
    keys = target.page.keyboard
    where = """(target) => target === document.activeElement ? "here"
        : target.closest(".cl-cards")?.contains(document.activeElement) ? "ArrowRight"
        : target.compareDocumentPosition(document.activeElement) & 2 ? "Tab" : "Shift+Tab\""""
    for _ in range(40):
        if (key := target.evaluate(where)) == "here":
            return
        keys.press(key)
    pytest.fail(f"{target} cannot be reached")


def key_event(table, name, value=None, chosen=()):
    keys, heard = table.page.keyboard, table.locator(".cl-unseen[aria-live] > p")
    for card in chosen:
        reach(table.locator(f'button[data-card="{card}"]'))
        keys.press("Space")
    if name == "answer":
        reach(table.locator("input"))
        keys.type(value)
    else:
        reach(table.locator(f"[data-action={name}]" if value is None else f'[data-key="{name}/{value}"]'))
    heard.evaluate("(words) => words.dataset.old = ''")
    answered(table, lambda: keys.press("Enter"))
    assert table.evaluate("(table) => table.contains(document.activeElement)")
    if name != "tick-box":  # which a screen reader announces by itself
        assert (heard.get_attribute("data-old"), bool(heard.text_content())) == (None, True)


@pytest.mark.parametrize("name", ["chinese-51", "wushiyi-fen", "thirty-one"])
@pytest.mark.slow
def test_a_whole_round(course, new_page, name):
    page = resume(new_page(1280, 800), course, name, seed=SEEDS[name])
    settle(table := widget(page, "game"))  # a move that is no choice is made for the player
    if coached := name == "chinese-51":
        key_event(table, "hint")
        key_event(table, "numbers")
        assert violations(page) == []
    for game in until_the_round_ends(page):
        key_event(table, *move_event(make_bot("beginner").choose(game.view(0))))
    if coached:
        key_event(table, "review", 0)
        assert violations(page) == []
        key_event(table, "leave")


@pytest.mark.parametrize(
    ("file", "ids"),
    [
        ("12-layout", ["take-two", "five-then", "new-layout", "allowed-at-five", "two-turns"]),
        ("13-scoring", ["just-made"]),
        ("51-flush-odds", ["commonest-value"]),
    ],
)
@pytest.mark.slow
def test_each_kind_of_exercise(course, new_page, file, ids):
    page = visit(new_page(), course, file[3:])
    for exercise in (value for value in widgets_of(f"{file}.ipynb") if value.id in ids):
        table = step_to(widget(page, exercise.id))
        table.focus()  # as Continue does
        for event in right_answer(exercise.task):
            key_event(table, *event)
        expect(table).to_have_attribute("data-done", "")
    if "odds" in file:
        reach(chart := table.get_by_role("slider"))
        page.keyboard.press("ArrowRight")
        assert chart.get_attribute("aria-valuetext").startswith("37: ")


@pytest.mark.slow
def test_the_four_colour_pack_reaches_every_card_and_is_remembered(course, new_page):
    page = visit(new_page(), course, "layout")
    table, switch = step_to(widget(page, "take-two")), page.get_by_role("button", name="Four-colour pack")

    def colours():
        faces = [table.locator(f'[data-card="{card}"] img').get_attribute("src") for card in ("9S", "4C", "AD")]
        return [face.partition("color%3D%22%23")[2][:6] for face in faces]

    assert colours() == ["1c2230", "1c2230", "c4202f"]
    page.click(".site-list summary")
    switch.click()
    assert colours() == ["1c2230", "0b7a35", "1558c7"]
    page.reload()
    expect(ready(page).locator(".site-colours")).to_have_attribute("aria-pressed", "true")
    press(table, "[data-action=hint]")
    assert colours() == ["1c2230", "0b7a35", "1558c7"]
