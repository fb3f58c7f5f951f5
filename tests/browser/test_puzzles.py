"""The puzzle page, on a phone."""

import shutil
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from cardlab.course import bundled_lessons
from cardlab.publish.static.export import export_site
from cardlab.puzzles.collection import daily
from tests.browser.clicking import click_event, press, ready, visit, widget
from tests.browser.hosts import file_host
from tests.learner import NOON, move_event
from tests.needs import program
from tests.notebooks import write_notebook
from tests.packs import files_in

# The first day on which the tempting move needs cards to be chosen.
NOW = next(now for days in range(99) if daily((now := NOON + timedelta(days)).date()).open().rival.move.cards)


def solve_today(page, server, address):
    page.clock.set_fixed_time(NOW)
    table, puzzle = widget(visit(page, server, address), "puzzles"), daily(NOW.date()).open()
    expect(table.locator("[data-move]").first).to_be_in_viewport(ratio=1)
    click_event(table, *move_event(puzzle.rival.move))
    expect(table.locator(".cl-feedback")).to_have_attribute("data-tone", "wrong")
    expect(table.locator("[data-card][aria-pressed=true]")).to_have_count(0)
    click_event(table, *move_event(puzzle.best.move))
    expect(table.locator("[data-action=next]")).to_be_in_viewport()
    return table


def test_todays_puzzle_stays_done_until_tomorrow(course, new_page):
    page = new_page(360, 740, timezone_id="UTC")
    table = solve_today(page, course, "puzzle")
    page.reload()
    expect(widget(ready(page), "puzzles").locator(".cl-feedback")).to_have_attribute("data-tone", "right")
    page.clock.set_fixed_time(NOW + timedelta(days=1))
    page.reload()
    expect(widget(ready(page), "puzzles").locator("[data-action=hint]")).to_be_visible()
    expect(table.locator(".cl-label")).to_contain_text("Today’s puzzle")


@pytest.mark.slow
def test_an_export_gives_the_puzzles_to_their_own_page_alone(new_page, tmp_path):
    program("npm")
    lessons, site = tmp_path / "lessons", tmp_path / "site"
    lessons.mkdir()
    shutil.copy(bundled_lessons() / "79-puzzle.ipynb", lessons)
    write_notebook(
        lessons / "10-quick-start.ipynb",
        "Play",
        "from cardlab_widgets import Play, lesson\nlesson('quick-start')\nPlay()",
    )
    export_site(lessons, site, None, "")
    assert [path.name for path in site.glob("*.html") if "outlooks" in path.read_text("utf-8")] == ["puzzle.html"]
    assert not [name for name in files_in(site, "python") if "puzzles/data" in name]
    with file_host(site) as host:
        table = solve_today(new_page(360, 740, timezone_id="UTC"), host, "puzzle.html")
        press(table, "[data-action=choose]")
        table.get_by_role("radio", name="Thirty-One").check()
        expect(table).to_contain_text("There are 70 of these")
