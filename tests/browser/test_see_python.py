"""The cells that a page folds under "See the Python"."""

from playwright.sync_api import expect

from tests.browser.auditing import violations
from tests.browser.clicking import visit, widget


def test_a_fold_belongs_to_its_step_and_stays_off_the_projector_and_paper(course, new_page):
    # The notebook has Python cells before this one, which is the seventh that the page runs.
    page = visit(new_page(360, 740), course, "dealing#cell-7")
    folds = page.locator(".site-python:visible")
    expect(widget(page, "stock")).to_be_visible()
    expect(folds).to_have_count(0)

    page.evaluate("location.hash = 'my-cards'")
    expect(folds).to_have_count(1)
    expect(page.locator(".site-source:visible")).to_have_count(0)
    folds.locator("summary").click()
    expect(folds.locator(".site-source")).to_contain_text("game.hands")
    expect(folds.locator(".site-result img")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert violations(page) == []

    page.emulate_media(media="print")
    expect(folds).to_have_count(0)
    page.emulate_media(media="screen")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.get_by_role("button", name="Present").click()
    expect(widget(page, "my-cards")).to_be_visible()
    expect(folds).to_have_count(0)
