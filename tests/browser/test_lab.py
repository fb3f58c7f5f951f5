"""The lessons in a real JupyterLab, opened by `cardlab lab`."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicking import answered, click_event, widget
from tests.browser.jupyterlab import choose_menu_item, run_all_cells
from tools.harness import running


@pytest.fixture(scope="module")
def lab(browser):
    with running("lab", "my lessons", env={"JUPYTER_TOKEN": "test"}) as server:
        yield server


@pytest.mark.slow
def test_the_course_opens_with_pictures_comes_alive_and_links_onward(lab, new_page):
    page = new_page(1400, 2600)
    page.goto(f"{lab.url}/?token=test")
    expect(page.locator(".jp-RenderedSVG img").first).to_be_visible()
    run_all_cells(page)
    first = widget(page, "first-51")
    expect(first).to_have_attribute("data-ready", "")
    click_event(first, "move", "take", ["2C"])
    click_event(first, "move", "declare")
    expect(first).to_have_attribute("data-done", "")
    expect(page.get_by_text("Jupyter news")).to_have_count(0)

    choose_menu_item(page, "Settings", "Theme", "JupyterLab Dark")
    expect(first.locator(".cl-frame")).to_have_css("background-color", "rgb(30, 36, 39)")

    expect(page.locator("[data-lesson=dealing]").last).to_have_attribute("href", "/lab/tree/11-dealing.ipynb")
    with page.expect_popup() as opened:
        page.locator("[data-lesson=quick-start]:visible").first.click()
    page = opened.value
    expect(page.locator("h1:visible")).to_contain_text("The ten-minute route")
    run_all_cells(page)
    count = widget(page, "count")
    # Until the run ends, JupyterLab moves the focus.
    expect(widget(page, "first-game")).to_have_attribute("data-ready", "")
    expect(page.locator(".jp-Notebook-ExecutionIndicator:visible")).to_have_attribute("data-status", "idle")
    count.locator("input").click()
    page.keyboard.type("38")  # JupyterLab would take a 3 to mean "make this cell a heading"
    answered(count, lambda: count.locator("input").press("Enter"))
    expect(count).to_have_attribute("data-done", "")


@pytest.mark.slow
def test_the_live_engine(lab, new_page):
    page = new_page(1400, 5000)
    page.goto(f"{lab.url}/lab/workspaces/engine/tree/90-live-engine.ipynb?token=test")
    run_all_cells(page)
    table = page.locator("[data-cardlab=table]").first
    expect(table).to_have_attribute("data-ready", "")
    slider = page.locator(".noUi-target").first
    slider.click(position={"x": slider.bounding_box()["width"] * 2 / 3, "y": 2})
    expect(table.locator(".cl-seat")).to_have_count(4)


@pytest.mark.slow
def test_a_notebook_says_where_to_get_the_link_that_it_cannot_show(lab, new_page):
    page = new_page(1400, 2600)
    page.goto(f"{lab.url}/lab/workspaces/ticket/tree/86-exit-ticket.ipynb?token=test")
    run_all_cells(page)
    ticket = page.locator("[data-cardlab=ticket]")
    expect(ticket).to_have_attribute("data-ready", "")
    expect(ticket).not_to_contain_text("link")
    ticket.locator("[data-control=topic-layout]").check()
    expect(ticket).to_contain_text("run “cardlab share”")
    expect(ticket.locator("textarea")).to_have_count(0)
