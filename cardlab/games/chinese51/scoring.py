"""Who scores what in Chinese 51. The rules, the rollout and the named mistakes all use these two functions."""

from collections.abc import Sequence


def contest_winner(values: Sequence[float], caller: int, challengers: Sequence[int], challenger_wins_ties: bool) -> int:
    """The best hand wins. The caller wins a tie, unless the house rule is on. Among challengers, the last one does."""
    winner = caller
    for seat in challengers:
        wins_a_tie = winner != caller or challenger_wins_ties
        if values[seat] > values[winner] or (values[seat] == values[winner] and wins_a_tie):
            winner = seat
    return winner


def points_after_call(
    values: list[int], caller: int, challengers: Sequence[int], best_value: int, challenger_wins_ties: bool
) -> list[int]:
    """A 51 scores double. Otherwise the contest's winner scores every hand in it. Everyone else scores their own."""
    points = values[:]
    if values[caller] == best_value:
        points[caller] *= 2
    elif challengers:
        pot, points[caller] = values[caller], 0
        for seat in challengers:
            pot, points[seat] = pot + values[seat], 0
        points[contest_winner(values, caller, challengers, challenger_wins_ties)] = pot
    return points
