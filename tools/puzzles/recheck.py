"""Search a sample of the puzzles again, with fresh seeds, and say how often the answer holds.

python -m tools.puzzles.recheck [--sample 60] [--seed 1]
"""

import argparse
from typing import NamedTuple

from cardlab.chance import Chance
from cardlab.puzzles.collection import GAMES, entries
from cardlab.puzzles.puzzle import Puzzle
from tools.puzzles.mine import WORLDS, best_lines, weigh
from tools.puzzles.trial import SURE


class Verdict(NamedTuple):
    best: bool  # the move that does best now is one that the puzzle accepts
    clear: bool  # and it is surely ahead of every move that the puzzle refuses


def recheck(puzzle: Puzzle, seed: int, worlds: int = WORLDS) -> Verdict:
    """The search starts from nothing: it is not told which move was best before."""
    labels = (seed, puzzle.scenario.game, puzzle.scenario.seed)
    lines = best_lines(puzzle.view, Chance("choose again", *labels), max(worlds // 12, 2))
    trial = weigh(puzzle.view, lines, Chance("confirm again", *labels), worlds)
    best = min(lines, key=lambda line: trial.gap(lines[0], line).mean)
    gaps = [trial.gap(best, line) for line in lines if not puzzle.rating(line.move).right]
    holds = puzzle.rating(best.move).right
    return Verdict(holds, holds and all(gap.mean > SURE * gap.error for gap in gaps))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sample", type=int, default=60, help="how many puzzles of each game")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    for game in GAMES:
        sample = Chance("recheck", given.seed).shuffled(entries(game))[: given.sample]
        verdicts = {entry.id: recheck(entry.open(), given.seed) for entry in sample}
        best, clear = (sum(column) for column in zip(*verdicts.values(), strict=True))
        print(f"{game}: of {len(sample)}, {best} still best, and {clear} clearly so", flush=True)
        for id, verdict in verdicts.items():
            if not verdict.clear:
                print(f"  {id}: {verdict}")


if __name__ == "__main__":
    main()
