"""The base class of the bots, and the bot that plays at random."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields

from cardlab.chance import Chance
from cardlab.errors import error, whole_number
from cardlab.moves import Move
from cardlab.strategy.search import Work
from cardlab.text.messages import Seat
from cardlab.view import SeatView


@dataclass(frozen=True)
class Bot(ABC):
    seed: int = 0

    def __post_init__(self) -> None:
        for field in fields(self):
            if (value := getattr(self, field.name)) is not field.default:
                whole_number(field.name, value)

    def choose(self, view: SeatView) -> Move:
        """Choose a legal move for the seat whose view this is."""
        if not isinstance(view, SeatView):
            raise error("not_a_view")
        if not view.legal_moves:
            raise error("not_to_move", who=Seat(view.seat))
        return self._decide(view)

    def think(self, view: SeatView) -> Work[Move]:
        """`choose`, in slices, for a table that must not freeze. For cardlab's own use."""
        yield from ()
        return self.choose(view)

    @abstractmethod
    def _decide(self, view: SeatView) -> Move: ...

    def _chance(self, view: SeatView) -> Chance:
        """Random numbers seeded from the view, so that a bot chooses the same again after an undo or a reload."""
        return Chance(self.seed, view.round, view.seat, len(view.history), *view.hand, *view.layout)


class RandomBot(Bot):
    """Any legal move, each as likely as the next."""

    def _decide(self, view: SeatView) -> Move:
        return self._chance(view).choice(view.legal_moves)
