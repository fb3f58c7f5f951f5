"""Leaving and coming back, in the exported site: the home page, and the review with fsrs running in Pyodide."""

import shutil

import pytest
from playwright.sync_api import expect

from cardlab.course import bundled_lessons
from cardlab.publish.static.export import export_site
from tests.browser.auditing import violations
from tests.browser.clicking import click_event, press, ready, widget
from tests.browser.hosts import file_host
from tests.needs import program
from tests.packs import files_in

PAGES = ("welcome", "quick-start", "scoring", "review", "play", "referee", "lesson-plan")
A_MONTH_LATER = "{ const now = Date.now; Date.now = () => now() + 30 * 86_400_000 }"


@pytest.mark.slow
def test_someone_who_returns_gets_continue_and_a_review_of_what_they_missed(new_page, tmp_path):
    program("npm")
    (lessons := tmp_path / "lessons").mkdir()
    for slug in PAGES:
        shutil.copy(next(bundled_lessons().glob(f"??-{slug}.ipynb")), lessons)
    export_site(lessons, tmp_path / "site", None, "")
    assert b"MIT License" in files_in(tmp_path / "site", "python")["licences/fsrs.txt"]

    with file_host(tmp_path / "site") as host:
        page = new_page(height=740, service_workers="block")
        page.goto(f"{host.url}/index.html")
        expect(page.locator("[data-door]")).to_have_count(3)
        assert ready(page).evaluate("document.documentElement.scrollHeight") <= 2 * 740
        page.get_by_text("All lessons and rulebooks").click()
        page.click("[data-lesson=scoring]")
        expect(widget(page, "nearly")).to_have_attribute("data-ready", "")
        click_event(widget(page, "nearly"), "answer", "51")

        held = []
        page.route("**/*.wasm", lambda route: held.append(route))
        page.add_init_script(A_MONTH_LATER)
        page.goto(f"{host.url}/index.html")
        expect(page.locator("[data-door=resume]")).to_have_attribute("href", f"{host.url}/scoring.html#nearly")
        expect(widget(page, "first-51")).to_be_hidden()  # and all this before Python has started
        while not held:
            page.wait_for_timeout(50)
        held[0].continue_()
        expect(ready(page).locator("[data-door=review]")).to_contain_text("1 rule to practise")
        assert violations(page) == []

        page.click("[data-door=review]")
        review = widget(page, "review")
        expect(review.locator("summary [data-level=missed]")).to_have_count(1)
        press(review, "[data-action=start]")
        click_event(review, "answer", "0")
        press(review, "[data-action=next]")
        expect(review.locator("summary [data-level=known]")).to_have_count(1)
        assert violations(page) == []
        page.click(".site-home")
        expect(page.locator("[data-door=review]")).to_contain_text("Done for today")

        page.evaluate("localStorage.removeItem('cardlab:profile:bookmark')")  # as the first release left it
        page.evaluate("""localStorage["cardlab:progress:cardlab/scoring/nearly"] = '{"done":true}'""")
        held.clear()
        page.goto(f"{host.url}/index.html")
        expect(page.locator("[data-door=resume]")).to_have_attribute("href", f"{host.url}/scoring.html")
        while not held:
            page.wait_for_timeout(50)
        held[0].continue_()
        ready(page)
