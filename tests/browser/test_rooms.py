"""Rooms in real browsers."""

import pytest
from playwright.sync_api import expect

from tests.browser.auditing import violations
from tests.browser.clicking import cards, visit
from tests.browser.test_served import nginx
from tools.harness import free_port, running

MARKUP = "<img src=x>"


def open_room(page, address, nickname=None):
    page.goto(address)
    if nickname:
        page.fill("[data-control=nickname]", nickname)
    page.click("[data-action=open-room]")
    return page.locator("a[data-room-link]").get_attribute("href")


def join(page, link, nickname):
    page.goto(link)
    page.fill("[data-control=nickname]", nickname)
    page.click("[data-action=join-room]")
    return page


def test_a_class_answers_on_phones_and_the_projector_shows_the_spread(course, new_page):
    teacher = new_page(1024, 768)
    link = open_room(teacher, f"{course.url}/class?steps=scoring%23nearly")
    pupil = join(new_page(), link, MARKUP)
    expect(teacher.locator(".room-names")).to_have_text(MARKUP)
    other = join(new_page(), link, MARKUP.upper())
    expect(other.get_by_role("alert")).to_contain_text("is taken")
    assert violations(teacher) == violations(other) == []
    teacher.click("[data-action=start]")
    pupil.fill(".cl-number input", "41")
    pupil.click("[data-action=answer]")
    expect(teacher.get_by_role("status")).to_have_text("1 of 1 have answered")
    teacher.keyboard.press("PageDown")
    expect(teacher.locator(".cl-vote [data-right=false]")).to_contain_text("41")
    expect(pupil.locator("[data-tone=wrong]")).to_be_visible()
    assert teacher.evaluate("document.body.offsetHeight <= innerHeight")
    teacher.goto(f"{teacher.url}&view=private")
    expect(teacher.get_by_role("rowheader").first).to_have_text(MARKUP)
    assert violations(teacher) == violations(pupil) == []
    with teacher.expect_download() as download:
        teacher.click("[data-action=csv]")
    assert MARKUP in download.value.path().read_text("utf-8")


def test_a_teacher_picks_steps_and_every_link_to_hand_out_has_a_qr_code(course, new_page):
    page = new_page()
    page.goto(f"{course.url}/class")
    page.select_option("[data-control=deck]", "?own")
    page.click("[data-steps-of=layout] summary")
    page.locator("[data-steps-of=layout] input").nth(2).check()
    page.reload()
    expect(page.locator("textarea")).to_have_value("layout#sweep")
    visit(page, course, "exit-ticket").locator("[data-control=topic-layout]").check()
    page.get_by_text("QR code").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()


@pytest.mark.slow
def test_a_table_behind_nginx_comes_back_by_itself_after_a_reload_and_a_kill(new_page, tmp_path):
    port, how = free_port(), {"port": free_port(), "env": {"CARDLAB_DATA": str(tmp_path)}}
    with running("serve", "--prefix", "cards", **how) as server, nginx(tmp_path, port, server) as proxy:
        host, kid = new_page(), new_page()
        link = open_room(host, f"{proxy.url}/cards/together", "Mum")
        kid.goto(f"{proxy.url}/cards/class")  # the wrong page will do for typing a code
        kid.fill("[data-control=code]", host.locator(".room-invitation b").inner_text().lower())
        kid.keyboard.press("Enter")
        kid.fill("[data-control=nickname]", "Kid")
        kid.click("[data-action=join-room]")
        expect(host.locator(".room-names li")).to_have_count(2)
        host.get_by_role("radio", name="2", exact=True).first.check()
        host.click("[data-action=start]")
        for page in (host, kid):
            expect(page.locator("[data-zone=hand] [data-card]").first).to_be_visible()
        mover, other = (host, kid) if len(cards(host, "hand")) == 6 else (kid, host)
        hand = cards(mover, "hand")
        mover.reload()
        expect(mover.locator("[data-zone=hand] [data-card]")).to_have_count(6)
        server.process.kill()
        expect(other.get_by_text("The connection was lost")).to_be_visible()
        with running("serve", "--prefix", "cards", **how):
            expect(mover.get_by_text("The connection was lost")).to_be_hidden()
            mover.click(f'button[data-card="{hand[0]}"]')
            mover.click("[data-move=discard]")
            expect(other.locator("[data-zone=layout] [data-card]")).to_have_attribute("data-card", hand[0])
            assert (link.startswith(f"{proxy.url}/cards/together?room="), violations(other)) == (True, [])
