"""The end of a round: the facts that it is scored from, and how it came out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from cardlab.text.messages import Message, Voice

# Why a round ended. "out": somebody called, declared, knocked or made 31. "dealt": the deal itself ended it.
Cause = Literal["out", "dealt", "empty-stock", "stalled"]


class Worth(NamedTuple):
    """A hand as the scoring sees it."""

    value: float
    jokers: int | None = 0  # None if nobody has said
    short: bool = False  # a flush that does not fill the hand


class Finish(NamedTuple):
    """All that the score of a round depends on. The engine makes one from the cards, and the referee from a report."""

    cause: Cause
    worths: dict[int, Worth]  # by seat, for those still playing
    totals: tuple[int, ...]  # as the round began
    ender: int | None = None  # the seat that called, declared or knocked
    challengers: tuple[int, ...] = ()  # in order of speaking

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(self.worths)

    @property
    def values(self) -> list[float]:
        """Each seat's hand value, or 0 for a seat that is out."""
        return [self.worths[seat].value if seat in self.worths else 0 for seat in range(len(self.totals))]

    def holding(self, value: float) -> tuple[int, ...]:
        return tuple(seat for seat, worth in self.worths.items() if worth.value == value)

    def after(self, seat: int) -> list[int]:
        """The other seats that are playing, in turn after this one."""
        return sorted(set(self.worths) - {seat}, key=lambda other: (other - seat) % len(self.totals))


@dataclass(frozen=True)
class Step:
    """One step of an explanation: what it says, the seats it is about, and those whose points it settles."""

    message: Message
    seats: tuple[int, ...] = ()
    settles: tuple[int, ...] = ()


class Explanation(list[str]):
    """A list of sentences that prints one to a line."""

    def __str__(self) -> str:
        return "\n".join(self)


@dataclass(frozen=True, repr=False)
class Result:
    """The end of a round: `points` and hand `values` by seat, the `reason` it ended, and `explain()`."""

    reason: str
    values: list[float]  # ints, but for three of a kind in Thirty-One
    points: list[int]
    _work_out_steps: Callable[[], Iterable[Step]] = field(compare=False)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Worked out on first use, since a simulation never reads them."""
        return tuple(self._work_out_steps())

    @property
    def ran_out(self) -> bool:
        return self.reason in ("empty-stock", "stalled")

    def explain(self, names: Sequence[str] = ()) -> Explanation:
        """Tell the scoring step by step, calling the seats by `names` if given."""
        return Explanation(step.message.text(Voice(names)) for step in self.steps)

    @property
    def rules(self) -> list[str | None]:
        """The identifier of the rule behind each sentence of `explain()`."""
        return [step.message.rule for step in self.steps]

    def copy(self) -> Result:
        return Result(self.reason, list(self.values), list(self.points), self._work_out_steps)

    def __repr__(self) -> str:
        return f"<Result {self.reason}: points {self.points}>"
