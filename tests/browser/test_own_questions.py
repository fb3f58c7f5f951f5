"""An author's own questions and topics, in both hosts."""

import pytest
from playwright.sync_api import expect

from tests.browser.auditing import violations
from tests.browser.clicking import click_event, ready, visit, widget
from tests.browser.published import published
from tests.notebooks import write_cells

CELLS = [
    "# Charts",
    ">>> from cardlab_widgets import Exam, Question, Topic, lesson\nlesson('charts')",
    ">>> print('Owl 44, Fox 31')",
    ">>> Question('Which is <b>best</b>?').choose_answer('best', 'Owl', {'Fox': 'Fox is second.'})",
    ">>> Question('What share?').predict_number('share', 1 / 3)",
    ">>> def twice(seed):\n    return Question(f'2 × {seed % 50}?').predict_number('x', seed % 50 * 2)\n"
    "Exam(Topic('Doubles', twice), questions=2)",
    "## Recap",
]


@pytest.fixture(params=["served", "exported"])
def host(request, tmp_path):
    (course := tmp_path / "course").mkdir()
    write_cells(course / "charts.ipynb", *CELLS)
    with published(course, request.param, tmp_path / "site") as server:
        yield server


@pytest.mark.slow
def test_they_are_answered_and_kept(new_page, host):
    page = visit(new_page(), host)
    best, share, exam = (widget(page, id) for id in ("best", "share", "exam"))
    page.evaluate("document.querySelector('[data-present=start]').click()")
    expect(best.locator("[data-action=vote]")).to_be_visible()
    expect(page.get_by_text("Owl 44, Fox 31")).to_be_visible()
    page.keyboard.press("Escape")
    expect(best.locator("[data-action=vote]")).to_have_count(0)
    click_event(best, "choose", 0)
    expect(best).to_contain_text("Which is <b>best</b>?")
    expect(best).to_contain_text("Fox is second.")
    click_event(share, "answer", "３３．３３３３％")
    expect(share).to_have_attribute("data-done", "")
    click_event(exam, "answer", "-1")
    click_event(exam, "next")
    expect(exam.locator("input")).to_have_value("")
    page.reload()
    ready(page)
    expect(exam).to_contain_text("question 2 of 2")
    expect(share).to_have_attribute("data-done", "")
    assert violations(page) == []
