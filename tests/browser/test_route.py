"""The choice of rules, from the ten-minute route to the other pages, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicking import click_event, press, step_to, visit, widget

RULES = "[data-action=rule-sets]"


@pytest.mark.slow
def test_rules_chosen_on_the_route_reach_its_other_steps_and_the_referee(course, new_page):
    page = visit(new_page(), course, "quick-start")
    click_event(page.locator("[data-cardlab=whose-rules]"), "rule-set", "fujian")
    expect(step_to(widget(page, "tie")).locator(".cl-prompt")).to_contain_text("the challenger wins")
    expect(step_to(widget(page, "first-game")).locator(RULES)).to_have_text("Fujian rules")

    referee = widget(visit(page, course, "referee"), "referee")
    click_event(referee, "start")
    referee.locator(RULES).click()
    press(referee, '[data-key="rule-set/standard"]')
    expect(referee.locator(RULES)).to_have_text("Fujian rules")
    expect(referee.locator(".cl-story")).to_contain_text("The next game will use Standard rules")
