"""A lesson, one step at a time."""

import json
import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.auditing import violations
from tests.browser.clicking import click_event, press, ready, step_to, visit, widget
from tests.learner import right_answer, wrong_answers
from tests.notebooks import widgets_of
from tools.harness import running

# Notes each cell whose output has been on show in any frame.
WATCH = """(function look() {
  const shown = [...document.querySelectorAll(".site-slot")].filter((slot) => slot.offsetHeight).map(({ id }) => id);
  window.everShown = [...new Set([...(window.everShown ?? []), ...shown])];
  requestAnimationFrame(look);
})()"""


def without_python(page):
    """Stepping needs only the page, and its pictures of the widgets."""
    page.add_init_script("addEventListener('cardlab-outputs', (event) => event.stopImmediatePropagation())")
    return page


def test_the_ending_tells_what_was_learned_and_missed_and_leads_back_and_on(course, new_page):
    page = visit(new_page(360, 740), course, "dealing")
    onward, ending = page.locator(".site-on:visible"), page.locator(".site-ending")
    place = onward.bounding_box()
    exercises = {value.id: value for value in widgets_of("11-dealing.ipynb") if value.kind == "exercise"}
    stock, second = widget(page, "stock"), widget(page, "second-card")
    for event in right_answer(exercises["stock"].task):
        click_event(stock, *event)
    expect(onward).to_have_text("Continue")
    step = int(page.get_attribute(".site-progress", "aria-valuenow"))
    onward.dblclick()
    assert page.get_attribute(".site-progress", "aria-valuenow") == str(step + 1)
    for event in wrong_answers(exercises["second-card"].task)[0]:
        click_event(second, *event)
    expect(onward).to_have_text("Skip")
    assert violations(page) == []
    for _ in range(page.locator(".site-progress i").count()):
        assert onward.bounding_box() == place
        if ending.is_hidden():
            onward.click()

    expect(ending).to_contain_text(f"1 of {len(exercises)} done")
    expect(ending.locator("[data-list=learned] li")).to_have_text([stock.get_attribute("data-teaches")])
    assert violations(page) == []
    ending.get_by_role("link", name=second.get_attribute("data-teaches")).click()
    expect(second).to_be_visible()
    page.get_by_role("button", name="Back to the end").click()
    expect(ending.locator("h2")).to_be_focused()
    onward.click()
    expect(page).to_have_url(f"{course.url}/layout")


def test_a_link_back_and_a_reload_land_on_the_step_and_no_other_flashes_by(course, new_page):
    page = without_python(new_page())
    page.add_init_script(WATCH)
    page.goto(f"{course.url}/layout#take-two")
    linked, bar = page.locator("#take-two"), page.get_by_role("progressbar")
    page.wait_for_function("everShown.length")
    assert page.evaluate("[everShown, scrollY]") == [["take-two"], 0]
    number = int(bar.get_attribute("aria-valuenow"))

    page.keyboard.press("ArrowRight")
    expect(linked).to_be_hidden()
    expect(page.locator("[data-step]").first).to_be_focused()
    expect(page.locator(".site-arrived")).to_have_text(re.compile(f"Step {number + 1} of"))
    page.reload()
    expect(bar).to_have_attribute("aria-valuenow", str(number + 1))
    page.go_back()
    expect(linked).to_be_visible()
    page.evaluate("location.hash = 'no-such-step%'")
    expect(bar).to_have_attribute("aria-valuenow", "1")


def test_the_stills_of_later_steps_are_loaded_for_paper_and_not_before(course, new_page):
    page = without_python(new_page())
    page.goto(f"{course.url}/layout")
    still = page.locator("#take-two .site-still img")
    expect(still).to_have_js_property("naturalWidth", 0)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(still).not_to_have_js_property("naturalWidth", 0)


def test_one_page_is_a_remembered_choice_and_what_paper_and_rulebooks_get(course, new_page):
    page = without_python(new_page())
    page.goto(f"{course.url}/layout#take-two")
    hidden = page.locator("main > .site-prose > :not(:visible)")
    page.emulate_media(media="print")
    expect(hidden).to_have_count(0)
    expect(page.locator(".site-steps")).to_be_hidden()
    expect(page.locator("#draw .site-still img")).to_be_visible()
    page.emulate_media(media="screen")
    expect(hidden.first).to_be_attached()

    page.click(".site-list summary")
    page.get_by_role("button", name="All on one page").click()
    expect(hidden).to_have_count(0)
    expect(page.locator("#take-two")).to_be_in_viewport()
    page.goto(f"{course.url}/scoring")
    expect(hidden).to_have_count(0)
    page.get_by_role("button", name="One step at a time").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.goto(f"{course.url}/chinese-51-rules")
    expect(hidden).to_have_count(0)


def test_a_tall_step_is_squeezed_until_its_buttons_are_on_the_screen(course, new_page):
    page = visit(new_page(360, 1000), course, "layout#take-two")
    buttons, card = page.locator("#take-two .cl-actions"), page.locator('#take-two [data-card="9S"]')
    box, usual = buttons.bounding_box(), card.bounding_box()["width"]
    page.set_viewport_size({"width": 361, "height": round(box["y"] + box["height"])})  # so the bar would cover them
    page.wait_for_selector("[data-snug]")
    box = buttons.bounding_box()
    assert box["y"] + box["height"] <= page.locator(".site-steps").bounding_box()["y"]
    assert card.bounding_box()["width"] < usual


@pytest.mark.slow
def test_an_ordinary_notebook_with_no_stored_outputs_is_cut_at_its_widgets_and_headings(new_page, tmp_path):
    words, code = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    cells = [
        words("# Monday\n\nCount this."),
        code("from cardlab_widgets import Hand, lesson\nlesson('monday')"),
        code("Hand('AH KH QH 9H 2H').predict_value('first')"),
        words("## Some sums\n\nIn Python:"),
        code("print(11 + 10)"),
        code("import ipywidgets\nipywidgets.IntSlider(description='Cards')"),
        words("## Again"),
        code("Hand('AS KS QS 9S 3S').predict_value('second')"),
        words("See you on Tuesday."),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "monday.ipynb")
    with running("serve", str(tmp_path)) as server:
        page = visit(new_page(), server, "#second")
        click_event(ready(page).locator("[data-step] [data-id=second]"), "answer", "43")
        expect(page.locator(".site-steps output")).to_have_text("3 / 4")
        page.get_by_role("button", name="Previous step").click()
        expect(page.locator("main")).to_have_text(re.compile(r"^\s*Some sums.*21.*Cards", re.S), use_inner_text=True)
        page.evaluate("location.hash = 'end'")
        expect(page.locator("main")).to_have_text(re.compile("1 of 2 done.*Tuesday", re.S), use_inner_text=True)


def test_a_table_is_drawn_when_its_step_is_reached_and_all_are_on_one_long_page(course, new_page):
    page = visit(new_page(), course, "layout")
    assert page.locator(".cl-felt").count() == 1
    step_to(widget(page, "sweep"))
    assert page.locator(".cl-felt").count() == 2
    page.click(".site-list summary")
    page.click("[data-one-page=yes]")
    assert page.locator(".cl-head").count() == page.locator(".cl").count() > 10


def test_a_move_restyles_nothing_around_the_cards(course, new_page):
    """One `:has()` on the page, the slot or the frame is enough to make every card that moves restyle it."""
    page = visit(new_page(), course, "layout#sweep")
    browser = page.context.browser
    browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline.invalidationTracking"])
    press(widget(page, "sweep"), "[data-move=draw]")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [event["args"]["data"] for event in events if event["name"] == "StyleRecalcInvalidationTracking"]
    assert any("cl-card" in each["nodeName"] for each in restyled)
    assert {each["nodeName"] for each in restyled if ":has" in each["reason"]} == set()
