"""The example of somebody's own game, in both hosts."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardlab.bots import make_bot
from cardlab.publish.headless.runner import run_notebook
from tests.browser.auditing import violations
from tests.browser.clicking import click_event, visit, widget
from tests.browser.published import published
from tests.learner import Learner, move_event, right_answer

EXAMPLES = Path(__file__).parents[2] / "examples"
MOST_MOVES = 100


@pytest.fixture(params=["served", "exported"])
def host(request, tmp_path):
    with published(EXAMPLES, request.param, tmp_path / "site") as server:
        yield server


@pytest.mark.slow
def test_schwimmen_can_be_learned_and_played(new_page, host, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.delitem(sys.modules, "schwimmen", raising=False)  # so that importing it registers the game again
    *exercises, play = run_notebook(EXAMPLES / "schwimmen.ipynb")
    page = visit(new_page(), host, "?seed=3")
    for exercise in exercises:
        for event in right_answer(exercise.task):
            click_event(widget(page, exercise.id), *event)
        expect(widget(page, exercise.id)).to_have_attribute("data-done", "")

    table, here = widget(page, play.id), Learner(play, seed=3).do(("start",))
    click_event(table, "start")
    table.get_by_text("Speed").click()
    table.get_by_role("radio", name="Quick").check()
    for _ in range(MOST_MOVES):
        if play.game.result:
            break
        event = move_event(make_bot("steady").choose(play.game.view(0)))
        here.do(event)
        click_event(table, *event)
    assert play.game.result
    expect(table).to_contain_text("a life")
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
