"""Averages of samples, with their uncertainty."""

from dataclasses import dataclass
from math import inf, sqrt

Z95 = 1.96


@dataclass(slots=True)
class Average:
    """A running mean, in constant memory."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, sample: float) -> None:
        self.count += 1
        self.total += sample
        self.squares += sample * sample

    @property
    def mean(self) -> float:
        return self.total / self.count if self.count else 0.0

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        if self.count < 2:
            return inf
        return sqrt(max(self.squares - self.total * self.mean, 0) / (self.count - 1) / self.count)

    @property
    def interval(self) -> tuple[float, float]:
        """Where the true mean lies, with 95% confidence."""
        return self.mean - Z95 * self.error, self.mean + Z95 * self.error


def share_interval(hits: float, count: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share, which stays sound when hits are few."""
    if not count:
        return 0.0, 1.0
    middle = (hits + Z95**2 / 2) / (count + Z95**2)
    reach = Z95 * sqrt(hits * (count - hits) / count + Z95**2 / 4) / (count + Z95**2)
    return max(middle - reach, 0.0), min(middle + reach, 1.0)
