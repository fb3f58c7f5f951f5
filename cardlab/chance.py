"""Seeded chance that comes out the same on every Python version.

Python promises a stable sequence only for `Random.random()`, so everything here is built on that alone.
"""

from collections.abc import Iterable, Sequence
from random import Random, SystemRandom


def fresh_seed() -> int:
    return SystemRandom().randrange(10**9)


class Chance:
    """A stream of choices that depends only on the labels it is made from."""

    def __init__(self, *labels: object) -> None:
        self.fraction = Random("/".join(map(str, labels))).random

    def between(self, least: int, most: int) -> int:
        return least + int(self.fraction() * (most - least + 1))

    def choice[T](self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def sample[T](self, items: Iterable[T], count: int) -> list[T]:
        pile = list(items)
        return [pile.pop(int(self.fraction() * len(pile))) for _ in range(count)]

    def shuffled[T](self, items: Iterable[T]) -> list[T]:
        pile, fraction = list(items), self.fraction
        for last in range(len(pile) - 1, 0, -1):
            other = int(fraction() * (last + 1))
            pile[last], pile[other] = pile[other], pile[last]
        return pile
