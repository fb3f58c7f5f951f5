"""An exported notebook that needs a kernel: what is frozen can be read, and its card widgets can be played."""

import pytest
from playwright.sync_api import expect

from cardlab.publish.static.export import export_site
from tests.browser.auditing import violations
from tests.browser.clicking import click_event, visit, widget
from tests.browser.hosts import file_host
from tests.needs import program
from tests.notebooks import write_notebook

CONTROLS = "import ipywidgets as w\nw.interact(lambda n, jokers: print(f'{n} hands'), n=(2, 6), jokers=True);"


@pytest.mark.slow
def test_python_is_loaded_only_where_something_is_live(tmp_path, new_page):
    program("npm")
    write_notebook(tmp_path / "still.ipynb", "Still", CONTROLS)
    opening = "import ipywidgets\nfrom cardlab_widgets import Hand, lesson\nlesson('mixed')\ncards = 'AS KS QS JS 2S'"
    write_notebook(tmp_path / "mixed.ipynb", "Mixed", opening, "display(Hand(cards).predict_value('worth'))", CONTROLS)
    assert export_site(tmp_path, tmp_path / "site", None, "")
    page, requests = new_page(), []
    page.context.on("request", lambda request: requests.append(request.url))
    with file_host(tmp_path / "site") as host:
        page.goto(f"{host.url}/still.html", wait_until="networkidle")
        expect(page.get_by_role("slider", name="n")).to_be_disabled()
        expect(page.locator(".site-stock")).to_contain_text("4 hands")
        assert violations(page) == []
        assert [url for url in requests if "pyodide" in url or url.endswith(("worker.js", "sw.js"))] == []

        exercise = widget(visit(page, host, "mixed.html"), "worth")
        click_event(exercise, "answer", "43")
        expect(exercise).to_have_attribute("data-done", "")
