"""A writer's own look, and their own page around our widgets."""

from pathlib import Path
from types import SimpleNamespace
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from cardlab.publish.static.export import export_site
from tests.browser.auditing import violations
from tests.browser.clicking import click_event, visit, widget
from tests.browser.hosts import file_host
from tests.needs import program
from tests.notebooks import write_notebook
from tools.harness import running

EXAMPLE = Path(__file__).parents[2] / "examples/harbour-club"
OPEN_TO_ALL = {"": {"headers": {"Access-Control-Allow-Origin": "*"}}}
HOSTILE = "html { font-size: 10px } body { background: #223; color: #eef } button, div, section { display: none }"


@pytest.fixture(scope="module")
def club(browser, tmp_path_factory):
    program("npm")
    export_site(EXAMPLE, out := tmp_path_factory.mktemp("club"), None, "")
    return out


@pytest.fixture
def blog(tmp_path):
    """A page on another origin."""
    with file_host(tmp_path) as host:

        def write(html):
            (tmp_path / "index.html").write_text(f"<!doctype html><meta charset=utf-8>{html}", "utf-8")
            return host.url.replace("127.0.0.1", "localhost")

        yield SimpleNamespace(write=write, origin=host.url.replace("127.0.0.1", "localhost"))


def assert_themed(page):
    expect(page).to_have_title("Thirty-One night · Harbour Card Club")
    expect(widget(page, "count").locator("[data-action=answer]")).to_have_css("background-color", "rgb(168, 64, 28)")
    expect(widget(page, "make-31")).to_contain_text("Skipper")
    click_event(widget(page, "game"), "start")
    expect(widget(page, "game").locator("[data-seat='2']")).to_contain_text("Bosun")
    assert violations(page) == []


def test_a_theme_reaches_an_export(club, new_page):
    with file_host(club) as host:
        assert_themed(visit(new_page(service_workers="block"), host))


@pytest.mark.slow
def test_a_theme_reaches_a_served_page_and_only_the_named_sites_may_frame_it(new_page, blog):
    with running("serve", str(EXAMPLE), "--allow-framing", blog.origin) as server:
        assert_themed(visit(new_page(), server))
        page = new_page()
        page.goto(blog.write(f'<iframe src="{server.url}/"></iframe>'))
        expect(page.frame_locator("iframe").locator("[data-id=count]")).to_have_attribute("data-ready", "")


def test_by_default_no_other_site_may_frame_a_served_page(course):
    for path in ("chinese-51-aloud", "preview.png"):
        with urlopen(f"{course.url}/{path}") as response:
            assert response.headers["Content-Security-Policy"].endswith("frame-ancestors 'self'")


def test_elements_share_one_python_which_waits_until_one_is_near(club, blog, new_page):
    page, workers = new_page(), []
    page.on("worker", lambda worker: workers.append(worker))
    with file_host(club, faults=OPEN_TO_ALL) as host:
        elements = '<cardlab-widget name="count"></cardlab-widget><cardlab-widget name="make-31"></cardlab-widget>'
        script = f'<script async src="{host.url}/cardlab-widget.js"></script>'
        style = f"<style>{HOSTILE} body {{ --cardlab-accent: #f0f }}</style>"
        page.goto(blog.write(f'{style}{script}<p style="height: 3000px"></p>{elements}'))
        count, move = widget(page, "count"), widget(page, "make-31")
        expect(move).to_be_attached()
        page.wait_for_load_state("networkidle")
        assert workers == []
        move.scroll_into_view_if_needed()
        expect(page.locator("[data-ready]")).to_have_count(2)
        check = count.locator("[data-action=answer]")
        expect(check).to_have_css("background-color", "rgb(255, 0, 255)")
        expect(count).to_have_css("color", "rgb(238, 238, 255)")
        assert check.bounding_box()["height"] >= 44
        click_event(count, "answer", "20")
        expect(count.locator("[data-tone=right]")).to_be_visible()
        assert len(workers) == 1


@pytest.mark.parametrize(
    ("faults", "name", "said"), [({}, "count", "Access-Control-Allow-Origin"), (OPEN_TO_ALL, "cuont", "make-31")]
)
def test_an_element_says_what_is_wrong(club, blog, new_page, faults, name, said):
    page = new_page()
    with file_host(club, faults=faults) as host:
        page.goto(blog.write(f'<script src="{host.url}/cardlab-widget.js"></script><cardlab-widget name={name}>'))
        expect(page.get_by_role("status")).to_contain_text(said)


@pytest.mark.slow
def test_a_module_that_few_pages_need_is_fetched_when_it_is_imported(new_page, tmp_path):
    cell = "import colorsys\nfrom cardlab_widgets import Deal\nDeal(round(colorsys.ONE_THIRD * 9)).explore()"
    write_notebook(tmp_path / "one.ipynb", "One", cell)
    export_site(tmp_path, tmp_path / "site", None, "")
    with file_host(tmp_path / "site") as host:
        expect(visit(new_page(service_workers="block"), host).locator("[data-seat]")).to_have_count(3)
