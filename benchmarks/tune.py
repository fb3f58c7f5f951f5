"""The steady bot's thresholds: for each game and size of table, those that a lone rival can take least from.

No threshold beats all others, so the best is taken to be the one whose worst case is mildest. Each figure is the
rival's lead over the field's average, on the same deals with the rival in every seat.
"""

import sys
from multiprocessing import Pool

from cardlab.chance import Chance
from cardlab.rules.register import make_rules
from cardlab.strategy.rollout import rollout_of
from cardlab.strategy.style import Style
from cardlab.strategy.utility import lead_of

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 18_000
CALLS = {
    "chinese-51": [0, 36, 40, *range(42, 50)],
    "wushiyi-fen": [0, 40, *range(44, 51)],
    "thirty-one": [17, *range(20, 26), 28],
}
CHALLENGES = range(38, 51)


def leads(game: str, players: int, field: Style, rivals: list[Style]) -> list[float]:
    rollout, totals = rollout_of(make_rules(game, {"stall_limit": 60})), [0.0] * len(rivals)
    for deal in range(ROUNDS // players):
        world = rollout.deal(Chance("tune", deal), [field] * players, 0)
        for place, rival in enumerate(rivals):
            for seat in range(players):
                world.styles = [rival if other == seat else field for other in range(players)]
                totals[place] += lead_of(seat, rollout.play_out(world), players)
    return [total / ROUNDS for total in totals]


def best_answer(game: str, players: int, call_at: int) -> Style:
    """The thresholds for challenging that do best at a table that calls from `call_at`."""
    style = Style(call_at, max(call_at + 3, 40), 2)
    for field, values in (("challenge_at", CHALLENGES), ("caution", range(5 if players > 2 else 0))):
        if rivals := [style._replace(**{field: value}) for value in values]:
            style = max(zip(leads(game, players, style, rivals), rivals, strict=True))[1]
    return style


def tune(game: str, players: int) -> str:
    styles = [best_answer(game, players, at) if game == "chinese-51" else Style(at) for at in CALLS[game]]
    worst = {}
    for field in styles:
        rivals = [field._replace(call_at=at) for at in CALLS[game]]
        worst[field] = max(zip(leads(game, players, field, rivals), CALLS[game], strict=True))
    losses = ", ".join(f"{style.call_at}: {lead:.3f} to {rival}" for style, (lead, rival) in worst.items())
    best = sorted(worst, key=worst.__getitem__)[:2]
    return f"{game}, {players} players: {best[0]}, then {best[1]}\n  worst case for each: {losses}"


def main() -> None:
    with Pool() as pool:
        print(*pool.starmap(tune, [(game, players) for game in CALLS for players in (2, 3, 4)], 1), sep="\n")


if __name__ == "__main__":
    main()
