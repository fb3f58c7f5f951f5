"""What the browser keeps: through a progress file, full storage, odd saves, Present, and time."""

import json
import re

import pytest
from playwright.sync_api import expect

from cardlab_widgets import Exam, Ticket
from cardlab_widgets.progress.progress_file import PROGRESS, SAVED, write_progress
from tests.browser.clicking import click_event, ready, visit, widget
from tests.learner import Learner, right_answer

SAFARI = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Safari/604.1"
FILL = """() => {
  for (let size = 2 ** 22, count = 0; size >= 64 && count < 200; count++)
    try { localStorage.setItem(`filler-${count}`, "x".repeat(size)) } catch { size /= 2 }
}"""


def after(learner, questions):
    for _ in range(questions):
        learner.do(*right_answer(learner.presenter.task), ("next",))
    return json.dumps(learner.saved)


def load(page, entries):
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": write_progress(entries).encode()}
    page.locator("[type=file]").set_input_files(file)


def test_a_file_loads_whole_or_not_at_all_and_outranks_a_page_that_was_only_opened(course, new_page):
    entries = {PROGRESS + f"cardlab/layout/{id}": "" for id in ("draw", "sweep")}
    entries[SAVED + "cardlab/whole-game/exam"] = after(Learner(Exam("chinese-51")), 4)
    page = visit(visit(new_page(), course, "whole-game"), course, "progress")
    page.evaluate(FILL)
    before = page.evaluate("({ ...localStorage })")
    load(page, entries)
    expect(page.locator("[data-tone=wrong]")).to_contain_text("full or turned off")
    expect(page.locator(".cl-prompt")).to_contain_text("remembers 0 finished")
    assert page.evaluate("({ ...localStorage })") == before

    page.evaluate("localStorage.removeItem('filler-0')")
    load(page, entries)
    expect(page.locator("[data-tone=right]")).to_contain_text("2 more finished")
    expect(widget(visit(page, course, "whole-game#exam"), "exam")).to_contain_text("question 5 of 10")


@pytest.mark.slow
def test_a_save_that_could_not_even_be_sent_is_set_aside(course, new_page):
    page, slot = visit(new_page(), course, "play"), "cardlab/play/game"
    for state in ("[" * 3000 + "]" * 3000, json.dumps("x" * 4_200_000), r'"\ud800"'):
        odd = f'{{"version":1,"kind":"play","state":{state}}}'
        page.evaluate("([name, odd]) => { localStorage.clear(); localStorage.setItem(name, odd) }", [SAVED + slot, odd])
        page.reload()
        expect(widget(ready(page), "game")).to_contain_text("set aside")
        assert page.evaluate(f"localStorage.getItem('cardlab:set-aside:{slot}')") == odd
    click_event(widget(page, "game"), "start")


def test_a_show_of_hands_survives_a_reload_and_leaving_present(course, new_page):
    page = visit(new_page(1280, 720), course, "challenges")
    exercise = widget(page, "winner")
    page.get_by_role("button", name="Present").click()
    page.keyboard.press("Shift+ArrowRight")
    click_event(exercise, "vote")
    exercise.get_by_label("Hands for 87").fill("21")
    click_event(exercise, "solution")
    expect(exercise.locator("[data-right=true]")).to_be_visible()  # the answer above may have been to the typing
    page.reload()
    expect(exercise.locator("[data-right=true]")).to_have_text(re.compile("87.*21"))
    page.keyboard.press("Escape")
    expect(exercise.locator(".cl-vote")).to_have_count(0)
    page.get_by_role("button", name="Present").click()
    expect(exercise.get_by_label("Hands for 87")).to_have_value("21")


def test_work_makes_the_page_ask_for_lasting_storage_and_safari_is_told_to_save_a_file(course, new_page):
    page = new_page(user_agent=SAFARI)
    page.add_init_script("window.asked = 0; if (navigator.storage) navigator.storage.persist = async () => !++asked")
    table = widget(visit(page, course), "first-51")
    assert page.evaluate("asked") == 0
    click_event(table, "move", "take", ["2C"])
    click_event(table, "move", "declare")
    expect(table.get_by_role("alert")).to_contain_text("after a week away")
    assert page.evaluate("asked") == 1


def test_a_ticket_left_open_grows_older(course, new_page):
    page, saved = new_page(), after(Learner(Ticket(), query="layout").send("start"), 5)
    store = f"localStorage.setItem('{SAVED}cardlab/exit-ticket/ticket@layout', {json.dumps(saved)})"
    page.add_init_script(f"if (location.host) {store}")
    ticket = widget(visit(page, course, "exit-ticket?topics=layout"), "ticket")
    expect(ticket).to_contain_text("finished", ignore_case=True)
    page.evaluate("const later = Date.now() + 3.5 * 3600e3; Date.now = () => later")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ticket).to_contain_text("Finished 3 hours ago.")
