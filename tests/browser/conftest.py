import pytest
from playwright.sync_api import expect, sync_playwright

from tests.needs import missing
from tools.harness import find_browser, launch, running

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    if not find_browser():
        missing("No Chromium or Chrome was found on the PATH. Install one, or name it in CARDLAB_BROWSER.")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def course(browser):
    with running("serve") as server:
        yield server


@pytest.fixture
def new_page(browser):
    """Makes phone-sized pages, each with empty storage. A script error on any of them fails the test."""
    pages, errors = [], []

    def make(width=360, height=640, reduced_motion="reduce", **options):
        page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion=reduced_motion, **options)
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        pages.append(page)
        return page

    yield make
    for page in pages:
        page.goto("about:blank")  # lets Voila shut the kernel down
        page.context.close()
    assert errors == []
