"""Every served page, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from cardlab.course import read_index
from cardlab_widgets import Exam
from tests.browser.auditing import violations
from tests.browser.clicking import click_event, open_from_menu, ready, step_to, visit, widget
from tests.learner import LONG_RUN, right_answer, wrong_answers
from tests.notebooks import widgets_of

PAGES = read_index()
QUICK = ("welcome", "outs", "chinese-51-rules", "play")  # one of each kind
# What sticks out, if the page scrolls sideways. A widget that is off the screen would keep its old size, unless drawn.
TOO_WIDE = """() => {
  for (const widget of document.querySelectorAll(".cl")) widget.style.contentVisibility = "visible";
  if (document.documentElement.scrollWidth <= innerWidth) return [];
  const sticksOut = (part) => part.getBoundingClientRect().left + part.scrollWidth > innerWidth;
  const parts = [...document.querySelectorAll("html, body, body *")].filter(sticksOut);
  return parts.filter((part, at) => !part.contains(parts[at + 1] ?? null)).map((part) => part.outerHTML.slice(0, 150));
}"""


@pytest.mark.parametrize(
    "lesson",
    [pytest.param(page, id=page.slug, marks=() if page.slug in QUICK else pytest.mark.slow) for page in PAGES],
)
def test_a_page_is_accessible_fits_a_phone_asks_no_other_host_and_can_be_clicked_through(course, new_page, lesson):
    page, requests, failures = new_page(color_scheme=("light", "dark")[PAGES.index(lesson) % 2]), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("response", lambda response: response.status >= 400 and failures.append(response.url))
    visit(page, course, lesson.slug)
    expect(page.locator("h1")).to_have_text(lesson.title)

    # tests/lessons solves every exercise. Here it is the last on the page; test_access.py has one of each kind.
    values = widgets_of(lesson.file) if "static" in lesson.hosts else []
    for exercise in [value for value in values if value.kind == "exercise"][-1:]:
        table, events = widget(page, exercise.id), right_answer(exercise.task)
        for event in [events[0], ("simulate", 1)] if LONG_RUN in events else events:  # test_static.py sits through one
            click_event(table, *event)
        expect(table.locator(".cl-steps" if LONG_RUN in events else ".cl-feedback")).to_be_in_viewport()
        assert (table.get_attribute("data-done") is None) == (LONG_RUN in events)

    if page.locator(".site-stepping").count():  # so that every step is checked, and not only this one
        page.click(".site-list summary")
        page.get_by_role("button", name="All on one page").click()
    assert violations(page) == []
    assert all(felt.bounding_box()["height"] < 480 for felt in page.locator(".cl-felt:visible").all())
    for width in (320, 640):  # a laptop's screen at 400% and 200%
        page.set_viewport_size({"width": width, "height": 400})
        assert not (parts := page.evaluate(TOO_WIDE)), parts
    assert [url for url in requests if not url.startswith((course.url, "blob:", "data:"))] == []
    assert failures == []


def test_the_first_move_shows_on_the_map_survives_a_reload_and_leads_on(course, new_page):
    page = visit(new_page(), course)
    listed = page.locator("[data-lesson]").evaluate_all("(links) => links.map((link) => link.dataset.lesson)")
    assert set(listed) >= {lesson.slug for lesson in PAGES[1:]}
    first = widget(page, "first-51")
    click_event(first, "move", "take", ["2C"])
    page.reload()
    ready(page)
    click_event(first, "move", "declare")
    expect(first).to_contain_text("scores double: 102")

    open_from_menu(page, "Dealing")
    click_event(widget(ready(page), "stock"), "answer", "32")
    expect(widget(page, "stock").locator("[data-tone=wrong]")).to_contain_text("sixth card")
    click_event(widget(page, "stock"), "answer", "31")
    page.click(".site-home")
    expect(ready(page).locator("[data-lesson=dealing]")).to_contain_text(re.compile(r"1 of \d+ done"))
    expect(first).to_have_attribute("data-done", "")


def test_an_exam_miss_links_back_to_a_lesson(course, new_page):
    page = new_page()
    page.add_init_script("const random = Math.random; Math.random = () => random() / 1e9")  # the view's seed is then 0
    exam = widget(visit(page, course, "whole-game"), "exam")
    for event in wrong_answers(Exam("chinese-51").task)[0]:
        click_event(exam, *event)
    link = exam.locator("[data-lesson]")
    slug = link.get_attribute("data-lesson")
    link.click()
    expect(page).to_have_url(f"{course.url}/{slug}")


def test_the_explorers(course, new_page):
    page = visit(new_page(), course, "dealing")
    deal = step_to(widget(page, "watch"))
    deal.get_by_role("radio", name="5").check()
    deal.get_by_role("radio", name="Hare").check()
    expect(deal.locator(".cl-prompt")).to_contain_text("Hare is the starter")
    deal.get_by_role("slider").fill("26")
    expect(deal.locator("[data-zone=seat-3] .cl-card")).to_have_count(6)

    hand = widget(visit(page, course, "scoring#build"), "build")
    hand.get_by_role("button", name="spades", exact=True).click()
    hand.locator('[data-zone=pack] [data-card="AS"]').click()
    expect(hand.locator(".cl-banner")).to_have_text("Worth 0")


def test_the_live_engine_joins_stock_widgets_to_the_table(course, new_page):
    page = visit(new_page(1200, 800), course, "live-engine")
    page.locator(".noUi-handle").first.press("ArrowRight")
    expect(page.locator("[data-cardlab=table]").first.locator(".cl-seat")).to_have_count(4)

    table, moves = page.locator("[data-cardlab=table]").nth(1), page.get_by_label("Moves")
    moves.select_option("take 6S 2C")
    expect(table.locator('[data-zone=hand] [data-card="QH"]')).to_be_visible()
    click_event(table, "move", "draw")
    expect(moves.locator("option").last).to_have_text("discard 5D")
    page.get_by_placeholder("take 2C").fill("call")
    page.keyboard.press("Enter")
    expect(page.get_by_text("IllegalMove: A call uses your whole turn")).to_be_visible()

    page.get_by_label("Ties go to").select_option("the challenger")
    expect(page.get_by_text("[0, 141, 0]")).to_be_visible()
