"""Voila as the public meets it: behind a proxy, and with connections that fail."""

from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.clicking import cards, click_event, next_lesson, open_from_menu, ready, visit, widget
from tests.needs import eventually, program, status
from tools.harness import free_port, listening, running

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


@contextmanager
def nginx(folder, port, server):
    location = (Path(__file__).parents[2] / "docs/nginx.conf").read_text().replace("http://127.0.0.1:8851", server.url)
    (folder / "nginx.conf").write_text(NGINX.format(port=port, location=location))
    with listening([program("nginx"), "-e", "stderr", "-p", str(folder), "-c", "nginx.conf"], port) as proxy:
        yield proxy


def kernel_of(page):
    return page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').textContent).kernelId")


@pytest.mark.slow
def test_under_a_prefix_behind_nginx_and_through_a_dropped_connection(new_page, tmp_path):
    page, port, failures = new_page(), free_port(), []
    with running("serve", "--prefix", "cards") as server:
        with nginx(tmp_path, port, server) as proxy:
            page.on("response", lambda response: response.status >= 400 and failures.append(response.url))
            home = kernel_of(visit(page, proxy, "cards/"))
            open_from_menu(page, "The layout")
            expect(page).to_have_url(f"{proxy.url}/cards/layout")
            table = widget(ready(page), "draw")
            click_event(table, "move", "draw")
            assert failures == []
            eventually(lambda: status(f"{proxy.url}/cards/api/kernels/{home}") == 404)
        expect(table.get_by_role("alert")).to_contain_text("reconnect by itself")
        with nginx(tmp_path, port, server):
            expect(table).to_have_attribute("data-ready", "", timeout=60_000)
            click_event(table, "move", "discard", ["3C"])
            expect(table).to_have_attribute("data-done", "")


@pytest.mark.slow  # a page waits 20 s between reloads
def test_after_a_restart_the_learner_comes_back_to_the_same_move(new_page):
    page, port = new_page(), free_port()
    with running("serve", port=port) as server:
        table = widget(visit(page, server, "layout"), "sweep")
        click_event(table, "move", "draw")
        hand, server_said = cards(table, "hand"), server.output
    expect(table.get_by_role("alert")).to_contain_text("connection to Python was lost")
    assert len(server_said.splitlines()) == 1
    with running("serve", port=port) as server:
        expect(table).to_have_attribute("data-ready", "", timeout=90_000)
        expect(table).to_be_in_viewport()
        assert cards(table, "hand") == hand
        click_event(table, "move", "discard", hand[:1])
        expect(table).to_have_attribute("data-done", "")
        assert len(server.output.splitlines()) == 1  # its address, and nothing about the page that came back


@pytest.mark.slow
def test_a_phone_that_sends_no_beforeunload_frees_its_place_when_next_is_pressed(new_page):
    page = new_page()
    page.add_init_script("addEventListener('beforeunload', (event) => event.stopImmediatePropagation())")
    with running("serve", "--max-kernels", "1") as server:
        first = kernel_of(visit(page, server, "play"))
        page.evaluate("addEventListener('click', (event) => event.preventDefault(), { capture: true, once: true })")
        page.click("a[rel=next]")  # a click that leads nowhere is no goodbye
        assert status(f"{server.url}/api/kernels/{first}") == 200
        with page.expect_navigation() as arrival:
            page.click("a[rel=prev]")
        assert arrival.value.status == 200


def test_a_stock_sliders_handle_keeps_its_colour_when_it_has_focus(course, new_page):
    page = new_page()
    page.goto(f"{course.url}/your-own-bot")
    handle = page.locator(".noUi-handle").first
    colour = handle.evaluate("(handle) => getComputedStyle(handle).backgroundColor")
    assert colour.startswith("rgb(")  # and so not see-through
    handle.focus()
    expect(handle).to_have_css("background-color", colour)
    expect(handle).to_have_css("outline-style", "solid")


def test_a_link_names_an_exercise_and_a_seed(course, new_page):
    first, second = (widget(visit(new_page(), course, "scoring?seed=7#drill"), "drill") for _ in range(2))
    expect(first).to_be_in_viewport()
    assert first.aria_snapshot() == second.aria_snapshot()
    first.get_by_role("button", name="Share").click()
    expect(first.get_by_label("Link to this")).to_have_value(f"{course.url}/scoring?seed=7#drill")
    next_lesson(first.page)
    expect(first.page).to_have_url(f"{course.url}/challenges?seed=7")


def test_widgets_appear_when_the_browser_runs_its_timers_late(course, new_page):
    """As a busy phone or a background tab does. ipywidgets looks for a widget's model on a timer of 100 ms."""
    page, received = new_page(), []
    page.add_init_script(
        "const set = setTimeout; setTimeout = (f, ms, ...more) => set(f, ms === 100 ? 5e3 : ms, ...more)"
    )
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(len(frame))))
    page.set_default_timeout(30_000)
    click_event(widget(visit(page, course, "layout"), "draw"), "move", "draw")
    assert 0 < max(received) < 300_000  # the view comes once with the page, and not with each widget
