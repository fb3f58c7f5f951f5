"""Making moves by dragging cards, and by pressing the button before choosing them."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicking import answered, cards, step_to, visit, widget
from tests.notebooks import write_notebook
from tools.harness import running

HANDS = '["AH KH QH 3C 2C", "AS KS QS 9D 2D"]'
TABLES = {
    "one": f'Game.position("chinese-51", {HANDS}, layout="9H", stock="7H 6H 5H 4H")',
    "two": f'Game.position("chinese-51", {HANDS}, layout="9H 8H", stock="7H 6H 5H 4H")',
    "five": f'Game.position("chinese-51", {HANDS}, layout="9H 8H 4C 5C 6C", stock="7H 6H", take_five=True)',
    "pile": 'Game.position("thirty-one", ["AH KH 2C", "AS KS 2D"], layout="9H", stock="7H 6H 5H 4H")',
}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    """Both seats are people's, so that nothing moves but what the test moves."""
    folder = tmp_path_factory.mktemp("dragging")
    cells = [f'Table({game}, bots=None, id="{name}")' for name, game in TABLES.items()]
    imports = "from cardlab import Game\nfrom cardlab_widgets import Table"
    write_notebook(folder / "tables.ipynb", "Tables", imports, *cells)
    with running("serve", str(folder)) as server:
        yield server


def spot(table, name):
    box = table.locator(f'.cl-felt :is([data-card="{name}"], [data-zone="{name}"])').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def show(page, name):
    table = step_to(widget(page, name))
    table.evaluate("(table) => table.scrollIntoView({block: 'center', behavior: 'instant'})")
    return table


def drag(table, start, end):
    mouse = table.page.mouse
    mouse.move(*spot(table, start))
    mouse.down()
    mouse.move(*spot(table, end), steps=3)
    mouse.up()


def swipe(page, start, end):
    """A real touch, which the browser may take for scrolling."""
    screen = page.context.new_cdp_session(page)
    began = page.evaluate("Date.now()") / 1000  # so that a slow machine does not make the finger seem to rest
    for step in range(7):
        x, y = (first + (last - first) * step / 6 for first, last in zip(start, end, strict=True))
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", {**touch, "timestamp": began + step / 50})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": began + 0.5})


def undo(table):
    answered(table, table.locator("[data-action=undo]").click)
    table.evaluate("(table) => table.scrollIntoView({block: 'center', behavior: 'instant'})")


def test_every_move_with_cards_can_be_dragged_or_begun_with_its_button(tables, new_page):
    page = visit(new_page(height=740), tables, "tables")
    table = show(page, "two")
    drag(table, "3C", "2C")  # let go over nothing: no move, and no choice either
    expect(table.locator("[aria-pressed=true], [data-dragged]")).to_have_count(0)
    drag(table, "3C", "layout")
    expect(table.locator(".cl-feedback")).to_contain_text("Choose 1 more card")
    answered(table, lambda: drag(table, "2C", "layout"))
    assert sorted(cards(table, "layout")) == ["2C", "3C"]

    undo(table)
    table.locator("[data-move=take]").click()
    table.locator("[data-move=take]").click()  # a change of mind
    for card in ("AH", "KH"):
        table.locator(f"[data-card={card}]").click()
    assert cards(table, "layout") == ["9H", "8H"]
    answered(table, lambda: drag(table, "AH", "layout"))  # the chosen cards go together
    assert sorted(cards(table, "layout")) == ["AH", "KH"]

    undo(table)
    answered(table, lambda: drag(table, "stock", "hand"))
    assert "7H" in cards(table, "hand")
    table.locator("[data-move=discard]").click()
    answered(table, table.locator('[data-card="2C"]').click)
    assert cards(table, "layout") == ["9H", "8H", "2C"]
    answered(table, lambda: drag(table, "stock", "seat-1"))  # the second person, across the table
    answered(table, lambda: drag(table, "2D", "layout"))
    assert cards(table, "layout")[-1] == "2D"

    table = show(page, "five")  # where a take is allowed too
    for start, end in (("2C", "8H"), ("8H", "2C")):
        answered(table, lambda start=start, end=end: drag(table, start, end))
        assert cards(table, "layout") == ["9H", "2C", "4C", "5C", "6C"]
        undo(table)
    table.locator("[data-move=swap]").press("Enter")
    expect(table.locator("[data-zone=hand] :focus")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(table.locator("[data-zone=layout] :focus")).to_have_count(1)
    answered(table, lambda: page.keyboard.press("Enter"))
    assert "8H" in cards(table, "hand")  # the keyboard's place in a row is the card last touched

    table = show(page, "pile")
    answered(table, lambda: drag(table, "9H", "hand"))
    answered(table, lambda: drag(table, "9H", "layout"))  # it may not go straight back
    assert "9H" in cards(table, "hand")
    expect(table.locator("[data-dragged]")).to_have_count(0)


def test_a_finger_drags_towards_the_layout_and_scrolls_any_other_way(tables, new_page):
    page = visit(new_page(height=740, has_touch=True), tables, "tables")
    table = show(page, "two")
    scrolled = page.evaluate("scrollY")
    swipe(page, spot(table, "2C"), spot(table, "layout"))
    expect(table.locator('[data-card="2C"]')).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("scrollY") == scrolled

    x, y = spot(table, "3C")
    swipe(page, (x, y), (x, y + 150))
    page.wait_for_function(f"scrollY < {scrolled}")
    expect(table.locator('[data-card="3C"]')).to_have_attribute("aria-pressed", "false")
    answered(table, table.locator('[data-card="3C"]').tap)
    assert sorted(cards(table, "layout")) == ["2C", "3C"]
