"""A teacher at a projector, and pupils on phones."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cardlab.rules.register import GAMES
from cardlab_widgets import Worksheet
from tests.browser.clicking import answered, cards, click_event, press, ready, step_to, visit, widget
from tools.harness import running

FITS = "document.documentElement.scrollHeight <= innerHeight && document.documentElement.scrollWidth <= innerWidth"


def test_a_lesson_is_presented_with_a_clicker_a_vote_and_a_reload(course, new_page):
    page = visit(new_page(1280, 720), course, "challenges")
    step, keys = page.locator(".site-steps output"), page.keyboard
    page.get_by_role("button", name="Present").click()
    explorer, exercise = widget(page, "resolve"), widget(page, "winner")
    expect(exercise).to_be_hidden()
    answered(explorer, explorer.get_by_role("checkbox", name="Owl", exact=True).uncheck)
    assert cards(explorer, "seat-2") == []
    for key in ("PageDown", "ArrowRight", "PageUp"):
        answered(explorer, lambda key=key: keys.press(key))
    expect(explorer.locator(".cl-steps li")).to_have_count(1)
    keys.press("Shift+ArrowRight")
    expect(step).to_contain_text("2 /")

    click_event(exercise, "vote")
    for _ in range(3):
        exercise.get_by_role("button", name="One more for 46").click()
    exercise.get_by_label("Hands for 87").fill("21")
    keys.press("PageDown")
    expect(exercise.locator("[data-right=true]")).to_have_text(re.compile("87.*21"))
    expect(exercise.locator("[data-right=false]", has_text="46").locator("b")).to_have_text("3")
    page.wait_for_function(FITS)
    keys.press("PageDown")
    page.reload()
    expect(ready(page).locator(".site-steps output")).to_contain_text("3 /")
    step_to(widget(page, "drill"))
    answered(widget(page, "drill"), lambda: keys.press("PageDown"))
    expect(widget(page, "drill")).to_contain_text("The answer")
    keys.press("Escape")
    expect(widget(page, "drill")).to_be_visible()
    expect(step_to(explorer).get_by_text("Face up:")).to_have_count(0)


def test_a_press_made_while_python_loads_waits_for_it(course, new_page):
    page = new_page(1280, 720)
    page.add_init_script("addEventListener('cardlab-outputs', (e) => e.stopImmediatePropagation(), { once: true })")
    page.goto(f"{course.url}/challenges", wait_until="load")
    page.get_by_role("button", name="Present").click()
    for key in ("PageDown", "PageUp", "PageDown", "PageDown"):
        page.keyboard.press(key)
    expect(page.get_by_text("Your press is kept")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('cardlab-outputs'))")
    expect(widget(page, "resolve").locator(".cl-steps li")).to_have_count(1)
    expect(page.locator(".site-held")).to_be_empty()
    expect(page.locator(".site-steps output")).to_have_text(re.compile("^1 /"))


def test_links_have_the_seed_before_they_are_clicked_and_a_class_link_has_no_links(course, new_page):
    def queries(place):
        addresses = page.locator(f"{place} a[href]").evaluate_all("(links) => links.map((link) => link.href)")
        return {urlsplit(address).query for address in addresses if address.startswith(course.url)}

    page = visit(new_page(), course, "?seed=7")
    assert queries(".site-menu") == queries("[data-cardlab]") == {"seed=7"}
    visit(page, course, "chinese-51-aloud?seed=7")
    assert queries(".site-prose") == queries(".site-bar") == {"seed=7"}
    visit(page, course, "chinese-51-aloud?topics=layout")
    expect(page.locator("a:is([href]:not([href^=http]), [href*='127.0.0.1']):not(.site-language)")).to_have_count(0)


def present(page, course, slug):
    visit(page, course, slug).get_by_role("button", name="Present").click()
    page.wait_for_function(
        "[...document.querySelectorAll('[data-cardlab]')].every((w) => w.closest('[data-presenting]'))"
    )
    return int(page.locator(".site-steps output").inner_text().partition("/")[2])


def type_size(page):
    page.wait_for_function(FITS)
    return page.evaluate("parseFloat(document.documentElement.style.fontSize)")


def vote_and_reveal(page):
    """The tallest that a step gets."""
    for name in ("vote", "solution"):
        if (table := page.locator(f"[data-step] [data-cardlab]:has([data-action={name}])")).count():
            click_event(page.locator(f"[data-step] [data-id='{table.get_attribute('data-id')}']"), name)


def test_a_revealed_bet_can_be_read_from_the_back_row(course, new_page):
    present(page := new_page(1024, 768), course, "outs")
    vote_and_reveal(page)
    expect(chart := page.locator("[data-step] .cl-chart")).to_be_in_viewport(ratio=1)
    assert type_size(page) >= 18
    assert chart.evaluate("(chart) => parseFloat(getComputedStyle(chart).fontSize)") >= 18


@pytest.mark.slow
@pytest.mark.parametrize("slug", ["layout", "thirty-one-lives", "chinese-51-rules", "family", "flush-odds", "outs"])
def test_every_step_fits_a_small_projector_in_large_type(course, new_page, slug):
    for _ in range(present(page := new_page(1024, 768), course, slug)):
        assert type_size(page) >= 18
        vote_and_reveal(page)
        assert type_size(page) >= 18
        page.keyboard.press("Shift+ArrowRight")


def test_a_sandbox_position_reaches_another_phone_even_with_no_clipboard(course, new_page):
    page = new_page()
    page.add_init_script("delete Navigator.prototype.clipboard")  # as on plain HTTP
    sandbox = widget(visit(page, course, "sandbox"), "sandbox")
    press(sandbox, '[data-zone=seat-0] [data-card="2S"]')
    click_event(sandbox, "play")
    expect(sandbox.locator("[data-tone=wrong]")).to_contain_text("Seat 0 holds 4 cards")
    press(sandbox, '[data-zone=pack] [data-card="3H"]')
    click_event(sandbox, "play")
    click_event(sandbox, "move", "take", ["4C", "3H"])
    click_event(sandbox, "copy")
    sandbox.get_by_role("button", name="Copy", exact=True).first.click()
    expect(sandbox.get_by_role("button", name="Selected")).to_be_visible()
    link = page.evaluate(
        "(({ value, selectionStart: a, selectionEnd: b }) => value.slice(a, b))(document.querySelector('textarea'))"
    )
    (other := new_page()).goto(link)
    assert cards(widget(ready(other), "sandbox"), "hand") == ["AH", "KH", "QH", "9H", "7H"]


@pytest.mark.slow
def test_progress_moves_to_another_device_without_loss_and_can_be_forgotten(course, new_page):
    first, second = (visit(new_page(), course, "dealing") for _ in range(2))
    click_event(widget(first, "stock"), "answer", "31")
    click_event(widget(second, "second-card"), "choose", 1)
    here, there = (visit(page, course, "progress").locator("[data-cardlab]") for page in (first, second))
    with first.expect_download() as download:
        click_event(here, "storage")
    there.locator("[type=file]").set_input_files(Path(download.value.path()))
    expect(there).to_contain_text("remembers 2 finished exercises")
    expect(visit(second, course, "dealing").locator("[data-done]")).to_have_count(2)
    expect(step_to(widget(second, "second-card")).locator("[data-tone=right]").first).to_be_visible()
    click_event(here, "afresh")
    click_event(here, "clear")
    assert first.evaluate("localStorage.length") == 0


@pytest.mark.slow
def test_one_command_shares_a_deal_and_the_projector_shows_the_way_to_it(new_page):
    with running("share", "scoring", "--seed", "7", "--host", "127.0.0.1") as server:
        for words in (f"{server.url}/scoring?seed=7", "Anyone on this network can open", "█"):
            assert words in server.output
        page = new_page(1280, 720)
        page.goto(f"{server.url}/join")
        expect(page.locator("svg")).to_be_in_viewport(ratio=1)
        page.get_by_label("Lesson").select_option("exit-ticket")
        page.get_by_role("button", name="Show").click()
        link = page.get_by_role("link", name="/exit-ticket?seed=7").get_attribute("href")
        page.goto(link.replace("127.0.0.1", "localhost"))  # as the teacher's own browser is opened
        ticket = widget(ready(page), "ticket")
        expect(page.locator(".site-onward a", has_text="Worksheets")).to_have_count(0)
        answered(ticket, ticket.get_by_role("checkbox", name="Jokers").check)
        link = ticket.get_by_label("A link to these topics").input_value()
        assert link.startswith(f"{server.url}/exit-ticket?")
        (pupil := new_page()).goto(link)
        expect(widget(ready(pupil), "ticket")).to_contain_text("Wushiyi Fen: Jokers")
        expect(pupil.locator("a[href]:not(.site-language)")).to_have_count(0)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_paper_fits_its_pages(new_page, paper):
    def pages(sheet, kind):
        page.set_content(sheet.file(kind)["text"])
        assert page.evaluate("[...document.querySelectorAll('article')].every((a) => a.scrollHeight <= a.clientHeight)")
        return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))

    page = new_page(800, 1000)
    for game in GAMES:
        assert [pages(Worksheet(game, questions=4), kind) for kind in ("questions", "summary", "scores")] == [2, 1, 1]
