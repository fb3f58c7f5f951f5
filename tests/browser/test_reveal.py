"""The end of a round in a real browser: the beats, skipping them, doing without them, and the sounds."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicking import ready, step_to, visit, widget
from tests.notebooks import write_notebook
from tools.harness import running

TIE = """from cardlab import Game
from cardlab_widgets import Table, lesson
lesson("tie")
game = Game.position("chinese-51", ["AH KH QH 9H 2H", "KS QS 9S 8S 5S"], stock="2C", to_move=1, totals=[7, 9], seed=1)
game.play("call")
Table(game, id="tie")"""
WATCH = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) { notes++; return start.apply(this, when) };
window.headlines = new Set();
new MutationObserver(() => headlines.add(document.querySelector(".cl-headline")?.textContent))
  .observe(document, { subtree: true, childList: true, characterData: true });
"""
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reveal")
    write_notebook(folder / "tie.ipynb", "Tie", TIE)
    with running("serve", str(folder)) as server:
        yield server


def open_table(page, server):
    page.add_init_script(WATCH)
    return step_to(widget(visit(page, server, "tie"), "tie"))


def expect_the_whole_result(table):
    expect(table.locator(".cl-why")).to_be_visible()
    expect(table.locator(".cl-plaque")).to_contain_text("The caller wins a tie")
    expect(table.locator("[data-seat='1'] .cl-total")).to_contain_text("93")
    expect(table.locator("[aria-live]").first).to_contain_text("42 + 42 = 84")


def test_it_plays_to_the_end_can_be_skipped_and_is_not_played_again_on_a_reload(server, new_page):
    page = new_page(reduced_motion="no-preference")
    table = open_table(page, server)
    table.locator("[data-move=challenge]").click()
    expect_the_whole_result(table)
    headlines = [line for line in page.evaluate("[...headlines]") if line in ("Showdown", "42", "42 = 42", "+84")]
    assert (headlines, page.evaluate("notes")) == (["Showdown", "42", "42 = 42", "+84"], 0)

    table.locator("[data-action=undo]").click()
    table.locator("[data-move=challenge]").press("Enter")
    expect(table.locator("[data-action=skip-reveal]")).to_be_focused()
    page.keyboard.press("Enter")
    expect_the_whole_result(table)
    expect(table.locator(".cl-steps")).to_be_hidden()
    table.get_by_text("Why?").click()
    expect(table.locator(".cl-steps")).to_be_visible()

    page.reload()
    ready(page)
    expect(table.locator(".cl-why")).to_be_visible()
    assert "Showdown" not in page.evaluate("[...headlines]")


def test_reduced_motion_gets_the_result_at_once_and_sound_is_remembered(server, new_page):
    page = new_page()
    table = open_table(page, server)
    table.get_by_role("button", name="Sound", pressed=False).click()
    page.reload()
    ready(page)
    expect(table.get_by_role("button", name="Sound", pressed=True)).to_be_visible()
    table.locator("[data-move=challenge]").click()
    expect_the_whole_result(table)
    assert "Showdown" not in page.evaluate("[...headlines]")
    assert page.evaluate("notes") > 0
