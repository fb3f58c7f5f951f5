"""For tuning the expert: its gain over the steady bot in the same seat on the same deals, and its time to decide.

Usage: python -m benchmarks.rounds GAME PLAYERS ROUNDS [FIELD]
"""

import sys
import time
from multiprocessing import Pool
from statistics import fmean, quantiles

from cardlab import Game
from cardlab.bots.entrants import Entrant
from cardlab.probability.estimates import Z95, Average
from cardlab.simulation.fixture import STALL_LIMIT
from cardlab.strategy.utility import lead_of


def lead(name: str, players: int, deal: int, bot: str, field: str, times: list[float]) -> float:
    game = Game(name, players, seed=deal, starter=deal % players, stall_limit=STALL_LIMIT)
    bots = [Entrant.of(bot), *[Entrant.of(field)] * (players - 1)]
    while (seat := game.to_move) is not None:
        start = time.process_time()
        bots[seat].move(game, seat)
        times += [time.process_time() - start] * (seat == 0)
    return lead_of(0, game.view(0).scores[-1], players)


def pair(name: str, players: int, deal: int, field: str) -> tuple[float, list[float]]:
    times: list[float] = []
    return lead(name, players, deal, "expert", field, times) - lead(name, players, deal, field, field, []), times


def measure(name: str, players: int, rounds: int, field: str = "steady") -> tuple[Average, list[float]]:
    gain, times = Average(), []
    with Pool() as pool:
        for gained, taken in pool.starmap(pair, [(name, players, deal, field) for deal in range(rounds)], 5):
            gain.add(gained)
            times += taken
    return gain, times


def main() -> None:
    name, players, rounds, *field = sys.argv[1:]
    gain, times = measure(name, int(players), int(rounds), *field)
    speed = f"mean {1000 * fmean(times):.0f} ms, p95 {1000 * quantiles(times, n=20)[-1]:.0f} ms"
    print(f"{name}, {players} players: {gain.mean:+.3f} ± {Z95 * gain.error:.3f} a round; a decision: {speed}")


if __name__ == "__main__":
    main()
