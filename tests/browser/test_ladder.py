"""The ladder, on a phone."""

from playwright.sync_api import expect

from cardlab import Game
from tests.browser.clicking import answered, press, ready, visit, widget
from tests.browser.games import SAVED_GAME, saved_game


def test_one_tap_starts_a_game_that_fits_the_screen_and_a_win_is_on_the_ladder_at_both_addresses(course, new_page):
    page = visit(new_page(360, 740), course, "play")
    table = widget(page, "game")
    expect(table.locator("[data-action=start]")).to_be_in_viewport(ratio=1)
    answered(table, table.get_by_role("radio", name="Frog").check)
    press(table, "[data-action=start]")
    assert saved_game(page).names == ["Player 1", "Frog"]
    for part in ("[data-portrait=frog]", "[data-zone=hand]", "[data-action=hint]", "[data-action=ladder]"):
        expect(table.locator(part)).to_be_in_viewport(ratio=1)

    hands = ["KC QC JC 9C 6C", "KS QS JS 7S 3S"]
    ending = Game.position("chinese-51", hands, stock="2H 3H", to_move=1, totals=[100, 0], target=150)
    ending.play("call")
    page.evaluate(
        """([name, record]) => {
          const saved = JSON.parse(localStorage[name]);
          localStorage[name] = JSON.stringify({ ...saved, state: { ...saved.state, record } });
        }""",
        [SAVED_GAME, ending.record()],
    )
    page.reload()
    press(widget(ready(page), "game"), "[data-move=challenge]")
    expect(table.locator("[data-action=climb]")).to_have_text("Next: Panda")

    table = widget(visit(page, course, "coach"), "game")
    expect(table.get_by_role("radio", name="Frog. You: 1 win, 0 losses")).to_be_attached()
    expect(table.locator("[data-action=start]")).to_have_text("Play Panda")
    expect(table.locator("[data-control=second-thought]")).to_be_checked()
