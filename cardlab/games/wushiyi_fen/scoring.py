"""Who scores what after a knock in Wushiyi Fen. The rules, the rollout and the named mistakes all use these."""

from collections.abc import Callable, Sequence

from cardlab.result import Worth

WorthOf = Callable[[int], Worth]  # a seat's hand. It is asked for only where the values are tied.


def strength(worth: Worth) -> tuple[float, bool, int]:
    """Hands rank by value. In a tie a whole flush beats a short one, and then fewer jokers beat more."""
    return worth.value, not worth.short, -(worth.jokers or 0)


def best_seat(values: Sequence[float], knocker: int, worth_of: WorthOf) -> int:
    """Who has the strongest hand. If that is shared, the knocker has it, or else the first in turn after them."""
    best = knocker
    for seat in [*range(knocker + 1, len(values)), *range(knocker)]:
        tied = values[seat] == values[best] > 0
        if values[seat] > values[best] or (tied and strength(worth_of(seat)) > strength(worth_of(best))):
            best = seat
    return best


def points_after_knock(values: list[int], knocker: int, worth_of: WorthOf) -> list[int]:
    """The best hand scores the knocker's value as well as its own. A beaten knocker scores minus that value."""
    points, best = values[:], best_seat(values, knocker, worth_of)
    points[best] += values[knocker]
    if best != knocker:
        points[knocker] = -values[knocker]
    return points
