"""What a page or a room shows, as plain data without wording. A snapshot records it, and the tests compare it."""

from tests.browser.clicking import step_to, visit, widget
from tests.released.surface import cards_on_show, get_votes


def list_visible_cards(table):
    """Return each face-up card as "ZONE/CARD", sorted, so that the page's layout does not matter."""
    script = "(all) => all.map((card) => `${card.closest('[data-zone]').dataset.zone}/${card.dataset.card}`).sort()"
    return table.locator("[data-zone] [data-card]").evaluate_all(script)


def observe_widget(page, server, address, widget_id):
    """Load `address`, and return the state that its widget `widget_id` restores from the browser's storage."""
    page.goto("about:blank")  # a navigation that changes only the fragment would not reload
    table = step_to(widget(visit(page, server, address), widget_id))
    table.locator("[data-zone] [data-card], tfoot td").first.wait_for()
    return {
        "done": table.get_attribute("data-done") is not None,
        "cards": list_visible_cards(table),
        "totals": table.locator("tfoot td").all_text_contents(),
    }


def observe_room_page(page, server, address):
    """Return the cards that `address` shows to the member whose token is in the browser's storage."""
    page.goto(f"{server.url}/{address}")
    page.wait_for_selector("[data-zone=hand] [data-card]")
    return list_visible_cards(page)


def observe_member(visitor):
    """Return the cards, verdict, votes and grids in the latest view that the `RoomVisitor` has received."""
    assert not visitor.refused
    scene = visitor.view.get("table", {})
    return {
        "cards": cards_on_show(scene),
        "tone": scene.get("feedback", {}).get("tone"),
        "votes": get_votes(scene),
        "grids": [[[cell["text"] for cell in row] for row in grid["rows"]] for grid in visitor.view.get("grids", ())],
    }
