"""Games that are not ours, for tests that everything follows a game's settings. The `own_games` fixture has them."""

import runpy
from pathlib import Path

from cardlab import register_game
from cardlab.games import Chinese51, ThirtyOne, WushiyiFen

OWN_GAMES = ("schwimmen", "low-aces", "four-cards", "forty-one")


class LowAces(Chinese51):
    name = "low-aces"
    card_points = {"A": 1}  # noqa: RUF012


class FourCards(WushiyiFen):
    name = "four-cards"
    hand_size = 4


class FortyOne(ThirtyOne):
    name = "forty-one"
    hand_size = 4
    most_players = 6


def register_all():
    runpy.run_path(str(Path(__file__).parents[1] / "examples/schwimmen.py"))
    for game in (LowAces, FourCards, FortyOne):
        register_game(game)
