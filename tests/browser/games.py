"""The game in hand on the Play page."""

import json

from cardlab import Game
from tests.browser.clicking import visit

SAVED_GAME = "cardlab:saved:cardlab/play/game"


def saved_game(page):
    return Game.from_record(json.loads(page.evaluate(f"localStorage['{SAVED_GAME}']"))["state"]["record"])


def until_the_round_ends(page):
    """The saved game, afresh before each of the player's moves."""
    for _ in range(200):
        if (game := saved_game(page)).result:
            return
        yield game
    raise AssertionError("The round never ended.")


def resume(page, server, name="chinese-51", seed=1, seats=("person", "beginner"), slug="play", **how):
    """Open the page on a game that has just been dealt, with the first seat to move."""
    record = Game(name, len(seats), seed=seed, starter=0, **how).record()
    saved = json.dumps({"version": 1, "kind": "play", "state": {"record": record, "seats": seats, "pace": "quick"}})
    page.add_init_script(f"if (location.port) localStorage['{SAVED_GAME}'] ??= {json.dumps(saved)}")
    return visit(page, server, slug)
