"""Who loses a life. The rules, the rollout and the named mistakes all use this."""

from collections.abc import Sequence


def lives_lost(
    values: Sequence[float], lives: Sequence[int], outright: float | None, risky_knocker: int | None = None
) -> list[int]:
    """Each seat's points, which are 0 or less. A seat with no `lives` is out, and its value is ignored.

    If anyone holds the `outright` value, everyone else loses a life. Otherwise the lowest hands do, unless that would
    put everyone out. A `risky_knocker` loses two for being lowest alone, and none for a tie.
    """
    if outright in values:
        return [-1 if left and value != outright else 0 for value, left in zip(values, lives, strict=True)]
    if 0 in lives:
        values = [value if left else float("inf") for value, left in zip(values, lives, strict=True)]
    least = min(values)
    points = [-1 if value == least else 0 for value in values]
    if risky_knocker is not None and points[risky_knocker]:
        points[risky_knocker] = -min(2, lives[risky_knocker]) if sum(points) == -1 else 0
    return points if sum(lives) + sum(points) else [0] * len(points)
