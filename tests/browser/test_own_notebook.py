"""A teacher's ordinary notebook, served and exported."""

import pytest
from playwright.sync_api import expect

from tests.browser.auditing import violations
from tests.browser.clicking import click_event, ready, visit, widget
from tests.needs import program
from tests.notebooks import write_cells
from tools.harness import running

LONG_SUM = "+".join(map(str, range(40)))
CELLS = [
    "# Week one\n\n[To the end](#Far-down), [handout](<讲义 1.html>), $\\binom{52}{5}$ hands.[^n]",
    f"$${LONG_SUM}$$",
    ">>> from cardlab_widgets import Hand, lesson\nlesson('Week 1 计分')",
    "## Count\n\n- [ ] Only one suit",
    ">>> Hand(open('my data/hand.txt').read(), game='thirty-one').predict_value('count')",
    "## Notes\n\n[^n]: In any order.",
    "## More\n\n<details><summary>Open</summary>" + "<br>" * 60 + "\n\n### Far down\n\n</details>",
]


@pytest.mark.parametrize("host", ["serve", pytest.param("export", marks=pytest.mark.slow)])
def test_formulas_links_and_files_work_on_a_phone_with_no_other_host(new_page, tmp_path, host):
    (folder := tmp_path / "mine/my data").mkdir(parents=True)
    (folder / "hand.txt").write_text("AS 9S 8D")
    (folder.parent / "讲义 1.html").write_text("<p>Handout")
    write_cells(folder.parent / "70-Week 1 计分.ipynb", *CELLS)
    command = ["serve", str(folder.parent)]
    if host == "export":
        program("npm")
        command = ["export", str(tmp_path / "site"), "--lessons", str(folder.parent), "--serve"]
    page, requests = new_page(color_scheme="dark"), []
    page.on("request", lambda request: requests.append(request.url))
    with running(*command) as server:
        visit(page, server)
        page.wait_for_function(
            "[...document.fonts].some((font) => /maths/.test(font.family) && font.status == 'loaded')"
        )
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert violations(page) == []
        with page.expect_download() as download:
            page.get_by_role("link", name="handout").click()
        assert (download.value.suggested_filename, download.value.path().read_text()) == ("讲义 1.html", "<p>Handout")

        page.get_by_role("link", name="Footnote 1", exact=True).click()
        expect(page.get_by_text("In any order.")).to_be_in_viewport()
        page.get_by_role("link", name="Back to the text").click()
        page.get_by_role("link", name="To the end").click()
        expect(page.get_by_role("heading", name="Far down")).to_be_in_viewport()

        page.evaluate("location.hash = 'cell-2'")
        click_event(widget(ready(page), "count"), "answer", "20")
        expect(widget(page, "count")).to_have_attribute("data-done", "")
        assert [url for url in requests if not url.startswith((server.url, "blob:", "data:"))] == []
