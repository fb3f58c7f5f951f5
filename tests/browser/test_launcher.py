"""The course's pages, opened from JupyterLab's launcher as they are on a hub."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.clicking import click_event, ready, widget
from tools.harness import free_port, listening

PREFIX = "/user/li.wei%2B1@school.example/"


@pytest.mark.slow
def test_the_launcher_opens_the_course_under_a_users_prefix(new_page):
    port = free_port()
    options = [f"--port={port}", f"--ServerApp.base_url={PREFIX}", "--no-browser", "--allow-root"]
    with listening([sys.executable, "-m", "jupyterlab", *options], port, {"JUPYTER_TOKEN": "test"}) as server:
        course = f"{server.url}{PREFIX}cardlab/"
        lab = new_page(1400, 900)
        assert "/login" in lab.request.get(course).url
        lab.goto(f"{server.url}{PREFIX}lab?token=test")
        with lab.expect_popup() as opened:
            lab.locator(".jp-LauncherCard", has_text="Card lessons").click()
        page = opened.value
        page.wait_for_url(course)
        first = widget(ready(page), "first-51")
        click_event(first, "move", "take", ["2C"])
        click_event(first, "move", "declare")
        expect(first).to_have_attribute("data-done", "")
        for spelling in ("layout/", "12-layout.ipynb"):
            assert page.request.get(course + spelling).url == f"{course}layout"
