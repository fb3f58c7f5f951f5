"""A rollout plays a round to its end very quickly, with every seat following rules of thumb.

The expert, the coach and the odds lab need thousands of these for one answer, so a rollout keeps its cards in bit masks
and does not go through `Game`. It scores with the same functions as the rules do. The tests replay rollouts on the
engine, under every house rule, and require the same points.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Protocol

from cardlab.bitmasks import bits_of
from cardlab.chance import Chance
from cardlab.errors import error
from cardlab.moves import Move
from cardlab.rules.base import Rules
from cardlab.state import Phase, Standing
from cardlab.strategy.evidence import Evidence
from cardlab.strategy.habits import Habits, Priors
from cardlab.strategy.style import Style
from cardlab.view import SeatView

NEVER = 10**6


@dataclass(slots=True)
class World:
    """One way that a round might stand: every card placed, and a style for each seat. A rollout never changes it."""

    hands: list[int]
    stock: list[int]  # top first
    layout: int  # of a pile, only the top card
    seat: int
    styles: Sequence[Style]
    totals: tuple[int, ...]
    phase: Phase = "turn"
    ender: int | None = None
    challengers: tuple[int, ...] = ()
    trades: int = 0
    pinned: int = 0  # a card just picked up, which may not go straight back
    following: list[int] = field(init=False)  # for each seat, the next that is playing

    def __post_init__(self) -> None:
        playing = [seat for seat, hand in enumerate(self.hands) if hand]
        self.following = [0] * len(self.hands)
        for place, seat in enumerate(playing):
            self.following[playing[place - 1]] = seat


class Effort(NamedTuple):
    """How hard the expert searches. `python -m benchmarks.rounds` is for tuning it."""

    rollouts: int  # for one decision
    doubt: float  # how many standard errors of benefit of the doubt a move gets before it is dropped
    slack: float  # a gain smaller than this is not worth searching for
    shuffles: int = 1  # how often the stock is reshuffled for each deal of the hidden hands, which is slow


class HandReader(Protocol):
    def hand(self, chance: Chance, free: int, style: Style) -> int:
        """A hand for one seat that fits its moves so far, made from the cards it is known to hold and `free` ones."""


class Rollout(ABC):
    """All that a game must provide for the expert and the coach."""

    effort: ClassVar[Effort]
    priors: ClassVar[Priors]

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.stall_limit: int = rules.stall_limit or NEVER

    @abstractmethod
    def usual_style(self, players: int) -> Style:
        """The best fixed thresholds that `python -m benchmarks.tune` found."""

    @abstractmethod
    def value(self, hand: int) -> float: ...

    @abstractmethod
    def choose(self, view: SeatView, style: Style) -> Move:
        """The move that `play_out` would make here."""

    @abstractmethod
    def candidates(self, view: SeatView) -> list[Move]:
        """The legal moves that are worth a search."""

    @abstractmethod
    def play_out(self, world: World, first: Move | None = None, log: list[tuple[int, int]] | None = None) -> list[int]:
        """Each seat's points, if the next move is `first` and all the rest follow the styles.

        A turn that draws nothing still moves the top of the stock to its bottom. The stock is in random order, so that
        changes no odds; but it gives later turns the same cards whatever `first` is, so moves can be compared with far
        fewer worlds. `log` gets each turn's drawn card, or 0, and the hand that the turn left.
        """

    @abstractmethod
    def hand_reader(self, view: SeatView, evidence: Evidence, seat: int, habits: Habits) -> HandReader: ...

    @abstractmethod
    def danger(self, view: SeatView, worlds: Sequence[World]) -> tuple[str, int] | None:
        """What the coach should warn of, as a key under `coach.others`, and in how many of the worlds it is so."""

    @abstractmethod
    def strengths(self, standing: Standing) -> list[float]:
        """For each seat, a number in proportion to its chance of winning the game from here."""

    def end_is_far(self, standing: Standing) -> bool:
        """Whether the game is sure to outlast this round."""
        return False

    def pinned(self, view: SeatView) -> int:
        """A card that the seat to move holds but may not discard, or 0."""
        return 0

    def deal(self, chance: Chance, styles: Sequence[Style], starter: int) -> World:
        """The first round of a game, with a seat for each style."""
        rules, hands = self.rules, [0] * len(styles)
        deck = chance.shuffled(bits_of((1 << len(rules.pack)) - 1))
        for seat in rules.deal_order(starter, tuple(range(len(styles)))):
            hands[seat] |= deck.pop()
        layout, totals = sum(deck.pop() for _ in range(rules.turned_up)), rules.opening_standing(len(styles)).totals
        phase: Phase = "discard" if hands[starter].bit_count() > rules.hand_size else "turn"
        return World(hands, deck, layout, starter, styles, totals, phase)


_ROLLOUTS: dict[type[Rules], Callable[[Any], Rollout]] = {}


def rollout_for[RolloutClass: Callable[[Any], Rollout]](game: type[Rules]) -> Callable[[RolloutClass], RolloutClass]:
    def register(rollout: RolloutClass) -> RolloutClass:
        _ROLLOUTS[game] = rollout
        return rollout

    return register


@lru_cache(maxsize=8)
def find_rollout(rules: Rules) -> Rollout | None:
    """A variant inherits its game's rollout only if it changes no more than names, words and options' defaults."""
    for game in type(rules).__mro__:
        if game in _ROLLOUTS:
            return _ROLLOUTS[game](rules)
        if {name for name in vars(game) if not name.startswith("_")} - {"name", "words", *rules.options()}:
            break
    return None


def rollout_of(rules: Rules) -> Rollout:
    if rollout := find_rollout(rules):
        return rollout
    raise error("not_offered.rollout", game=rules.title)
