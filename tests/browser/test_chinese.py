"""The course under zh/."""

import shutil

import pytest
from playwright.sync_api import expect

from cardlab.course import bundled_lessons
from tests.browser.auditing import violations
from tests.browser.clicking import cards, click_event, ready, visit, widget
from tests.browser.published import published
from tests.browser.test_rooms import join, open_room
from tests.browser.test_static import saved_for_offline


@pytest.mark.parametrize("way", ["served", pytest.param("exported", marks=pytest.mark.slow)])
def test_chinese_is_offered_once_and_the_switch_keeps_the_step_and_the_move(new_page, tmp_path, way):
    shutil.copytree(bundled_lessons() / "translations", tmp_path / "course/translations")
    shutil.copy(bundled_lessons() / "12-layout.ipynb", tmp_path / "course")
    page, fetched = new_page(locale="zh-CN"), []
    page.context.on("request", lambda request: fetched.append(request.url))
    with published(tmp_path / "course", way, tmp_path / "site") as server:
        visit(page, server, "?seed=3#sweep")
        expect(page.locator(".site-offer")).to_be_visible()
        click_event(widget(page, "sweep"), "move", "draw")
        hand = cards(widget(page, "sweep"), "hand")
        page.reload()
        expect(ready(page).locator(".site-offer")).to_be_hidden()
        if way == "exported":
            saved_for_offline(page)
        assert [url for url in fetched if "zh" in url.removeprefix(server.url)] == []
        page.click(".site-bar .site-language")
        page.wait_for_url("**/zh/*?seed=3#sweep")
        table = widget(ready(page), "sweep")
        expect(table.locator("[data-move=discard]")).to_contain_text("弃牌")
        assert cards(table, "hand") == hand
        click_event(table, "move", "discard", hand[:1])
        expect(table).not_to_contain_text("You")
        expect(page.locator(".site-translated")).to_contain_text("母语")
        assert violations(page) == []


@pytest.mark.slow
def test_at_one_table_each_person_reads_their_own_language(course, new_page):
    host = new_page()
    link = open_room(host, f"{course.url}/together", "Mum")
    kid = join(new_page(), link.replace("/together", "/zh/together"), "小明")
    expect(host.locator(".room-names li")).to_have_count(2)
    host.click("[data-action=start]")
    expect(kid.locator("[data-seat='2']")).to_contain_text("狐狸")
    expect(host.locator("[data-seat='2']")).to_contain_text("Fox")
    kid.click(".site-bar .site-language")
    expect(kid.locator("[data-zone=hand] [data-card]").first).to_be_visible()
    expect(kid.locator("[data-seat='2']")).to_contain_text("Fox")


@pytest.mark.slow
def test_half_a_word_in_an_input_method_is_not_sent(course, new_page):
    page = visit(new_page(), course, "zh/referee")
    referee, keys = widget(page, "referee"), page.context.new_cdp_session(page)
    revision = referee.get_attribute("data-rev")
    (box := referee.locator("[data-control=name-0]")).focus()
    keys.send("Input.imeSetComposition", {"text": "xiao", "selectionStart": 4, "selectionEnd": 4})
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(box).to_be_focused()
    keys.send("Input.insertText", {"text": "小明"})
    expect(referee).not_to_have_attribute("data-rev", revision)
    saved = page.evaluate("localStorage['cardlab:saved:cardlab/referee/referee']")
    assert ("小明" in saved, "xiao" in saved) == (True, False)
