"""Whether each rung of the ladder beats the one below, in the short games that Play deals.

One bot of the higher rung plays a table of the lower. Each deal is played once with it in every seat, which takes out
much of the luck. So the interval comes from the deals, and not from the single games.

Usage: python -m benchmarks.ladder [PLAYERS [RUNG ...]]
"""

import sys
from importlib import import_module
from itertools import pairwise

from cardlab.bots import LADDER
from cardlab.bots.entrants import Entrant
from cardlab.probability.estimates import Average
from cardlab.rules.register import make_rules
from cardlab.simulation.fixture import STALL_LIMIT, Fixture

SEED, MOST_ROUNDS = 2028, 200
GAMES = {
    "chinese-51": {"target": 150},
    "wushiyi-fen": {"target": 200},
    "thirty-one": {"lives": 3},
    "schwimmen": {},  # a game of somebody's own, which has no rollout and so no searching bots
}
# How many games to play, in the order of GAMES. Searching is slow, and luck counts for most in Thirty-One.
QUICK = (600, 600, 1200, 300)
SEARCHING = {"sharp": (300, 180, 1200), "expert": (78, 78, 300)}


def share_of_wins(game: str, players: int, higher: str, lower: str, games: int) -> Average:
    """A game that is cut off counts against the higher rung."""
    rules, share = make_rules(game, {"stall_limit": STALL_LIMIT, **GAMES[game]}), Average()
    tables = [
        Fixture(rules, tuple(Entrant.of(higher if s == seat else lower) for s in range(players)), SEED, MOST_ROUNDS)
        for seat in range(players)
    ]
    for deal in range(games // players):
        share.add(sum(table.play(deal).winner == seat for seat, table in enumerate(tables)) / players)
    return share


def main() -> None:
    import_module("examples.schwimmen")  # which registers it
    sizes, rungs, met = [int(size) for size in sys.argv[1:2]] or [2, 3], sys.argv[2:] or LADDER, True
    for players in sizes:
        for lower, higher in (pair for pair in pairwise(LADDER) if pair[1] in rungs):
            for game, games in zip(GAMES, SEARCHING.get(higher, QUICK), strict=False):
                share = share_of_wins(game, players, higher, lower, games)
                low, high = share.interval
                result = f"{share.mean:.1%} ({low:.1%} to {high:.1%}) of {share.count * players}"
                verdict = "" if low > 1 / players else ": not shown"
                print(f"{game}, {players} players, {higher} against {lower}: {result}{verdict}", flush=True)
                met &= not verdict
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
