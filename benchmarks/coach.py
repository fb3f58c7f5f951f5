"""Are the coach's mistakes real? Each of 100 is checked by a search 20 times as long, in other worlds.

The moves judged are picked at random from those worth a search, since a plainly silly one would be no test.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count

from cardlab import Game, Move
from cardlab.bots import make_bot
from cardlab.chance import Chance
from cardlab.rules.register import GAMES
from cardlab.strategy.coach.advice import advise
from cardlab.strategy.rollout import rollout_of
from cardlab.strategy.search import finish
from cardlab.view import SeatView

VERDICTS, EFFORT, TARGET = 100, 20, 95


def decisions() -> Iterator[tuple[SeatView, Move]]:
    """One from each of many games, of every kind and size, early and late."""
    for number in count():
        chance, bot, views = Chance("audit", number), make_bot("steady"), []
        game = Game(list(GAMES)[number % len(GAMES)], chance.between(2, 4), seed=number)
        while game.winner is None:
            if game.to_move is None:
                game.deal()
            else:
                views.append(game.view(game.to_move))
                game.play(bot.choose(views[-1]))
        view = chance.choice(views)
        yield view, chance.choice(rollout_of(view.rules).candidates(view))


def main() -> None:
    tally = Counter[str]()
    for view, move in decisions():
        tally["judged"] += 1
        if finish(advise(view, [move])).on(move).mistake:
            again = finish(advise(view, [move], EFFORT)).on(move)
            tally.update(called=1, worse=again.cost > again.margin, mistakes=again.mistake)
        if tally["called"] == VERDICTS:
            break
    judged, worse, mistakes = tally["judged"], tally["worse"], tally["mistakes"]
    print(f"Of {judged} moves, the coach called {VERDICTS} mistakes. The longer search found:")
    print(f"{worse} clearly worse than its best move, and {mistakes} by enough to mention (target: {TARGET})")
    sys.exit(0 if mistakes >= TARGET else 1)


if __name__ == "__main__":
    main()
