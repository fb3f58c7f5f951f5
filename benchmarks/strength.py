"""How often the expert wins whole games against a field of other bots, with the seats rotated."""

import sys

from cardlab.simulation import simulate

# The game, the players, the field, the games to play, and the share of them aimed at. Without one, it is to beat par.
CELLS: list[tuple[str, int, str, int, float | None]] = [
    ("chinese-51", 2, "steady", 200, 0.70),
    ("chinese-51", 4, "steady", 200, 0.40),
    ("wushiyi-fen", 2, "steady", 200, 0.65),
    ("wushiyi-fen", 4, "steady", 200, 0.35),
    ("thirty-one", 2, "steady", 400, 0.57),
    ("thirty-one", 4, "steady", 800, 0.31),
    ("chinese-51", 2, "steady:call_at=40,challenge_at=44", 60, None),
    ("chinese-51", 2, "steady:call_at=47,challenge_at=49", 60, None),
    ("chinese-51", 4, "steady:call_at=0,challenge_at=41", 60, None),
    ("wushiyi-fen", 2, "steady:call_at=0", 40, None),
    ("thirty-one", 2, "steady:call_at=17", 100, None),
    ("thirty-one", 2, "steady:call_at=28", 200, None),
]


def main() -> None:
    met = True
    for game, players, field, games, aim in CELLS:
        summary = simulate(game, ["expert", *[field] * (players - 1)], games=games, seed=2026)
        score = summary.scores[0]
        enough = score.low > 1 / players and score.share >= (aim or 0)
        result = f"{score.share:.1%} ({score.low:.1%} to {score.high:.1%}) of {summary.games}"
        print(
            f"{game}, {players} players, {field}: {result}{'' if enough else ': short'}", *summary.notes(), flush=True
        )
        if summary.stopped:
            sys.exit(130)
        met &= enough
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
