"""Random play through `legal_moves()` and `play()`, beside RLCard's uno, on one core in one run."""

import sys
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

import rlcard
from rlcard.games.uno.game import UnoGame

from cardlab import Game
from cardlab.rules.register import GAMES

SECONDS, LAPS, TARGET = 0.2, 41, 2
HELD_TO_TARGET = ("chinese-51", "wushiyi-fen")  # a random round of Thirty-One is mostly dealing and scoring
choice = Random(0).choice


def cardlab_round(name: str) -> int:
    game, decisions = Game(name, 4, seed=choice(range(10**9)), stall_limit=60), 0
    while moves := game.legal_moves():
        game.play(choice(moves))
        decisions += 1
    return decisions


def uno_game(game: UnoGame) -> int:
    """RLCard's bare game. Its environment would also encode each observation, which we do not."""
    (state, _), decisions = game.init_game(), 0
    while not game.is_over():
        state, _ = game.step(choice(state["legal_actions"]))
        decisions += 1
    return decisions


def rate(play: Callable[[], int]) -> float:
    """Decisions a second, with the time for dealing and scoring counted in."""
    start, decisions = time.process_time(), 0
    while time.process_time() < start + SECONDS:
        decisions += play()
    return decisions / (time.process_time() - start)


def main() -> None:
    players: dict[str, Callable[[], int]] = {name: partial(cardlab_round, name) for name in GAMES}
    players["RLCard uno"] = partial(uno_game, rlcard.make("uno", config={"seed": 0}).game)
    laps = [{name: rate(play) for name, play in players.items()} for _ in range(LAPS)]
    met = True
    for name in players:
        uno = median(lap[name] / lap["RLCard uno"] for lap in laps)
        speed = median(lap[name] for lap in laps)
        print(f"{name}: {speed:,.0f} decisions a second, {uno:.2f} times RLCard")
        met &= name not in HELD_TO_TARGET or uno >= TARGET
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
