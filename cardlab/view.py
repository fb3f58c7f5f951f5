"""What one seat may know."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from cardlab.cards import Cards, without
from cardlab.moves import Move
from cardlab.result import Result
from cardlab.rules.base import Rules
from cardlab.state import MoveMade, Phase


class RoundEnd(NamedTuple):
    """What everyone saw as a round ended."""

    caller: int | None
    challengers: tuple[int, ...]
    values: tuple[float, ...]


@dataclass(frozen=True)
class SeatView:
    """A game as one seat sees it. Nothing here depends on a card or a choice that is hidden from that seat."""

    rules: Rules
    seat: int
    round: int
    starter: int
    to_move: int | None
    phase: Phase
    hands: tuple[Cards | None, ...]  # None where a hand is hidden
    hand_sizes: tuple[int, ...]
    layout: Cards
    swept: Cards
    stock_size: int
    caller: int | None
    challengers: tuple[int, ...]
    history: tuple[MoveMade, ...]  # this round's
    legal_moves: tuple[Move, ...]  # empty unless this seat is to move
    scores: tuple[tuple[int, ...], ...]  # the points of each finished round
    endings: tuple[RoundEnd, ...]  # and how each ended
    totals: tuple[int, ...]
    playoff: bool  # whether only those who tied for the game are still in
    result: Result | None
    winner: int | None

    @property
    def hand(self) -> Cards:
        return self.hands[self.seat] or ()

    @property
    def playing(self) -> list[int]:
        return [seat for seat, size in enumerate(self.hand_sizes) if size]

    def hand_after(self, move: Move) -> Cards:
        """The cards that this seat would hold after a move, leaving aside any that it draws."""
        gained = {"swap": move.cards[1:], "take": self.layout, "pickup": self.layout[-1:]}.get(move.kind, ())
        return without(self.hand, move.cards) + gained

    def to_dict(self) -> dict[str, Any]:
        """The whole view as JSON-ready data."""
        result = self.result
        return {
            "game": self.rules.name,
            "options": self.rules.options(),
            "seat": self.seat,
            "round": self.round,
            "starter": self.starter,
            "to_move": self.to_move,
            "phase": self.phase,
            "hand": _names(self.hand),
            "hands": [None if hand is None else _names(hand) for hand in self.hands],
            "hand_sizes": list(self.hand_sizes),
            "layout": _names(self.layout),
            "swept": _names(self.swept),
            "stock_size": self.stock_size,
            "caller": self.caller,
            "challengers": list(self.challengers),
            "history": [
                {"seat": e.seat, "move": str(e.move), "gained": _names(e.gained), "swept": _names(e.swept)}
                for e in self.history
            ],
            "legal_moves": [str(move) for move in self.legal_moves],
            "scores": [list(points) for points in self.scores],
            "endings": [
                {"caller": e.caller, "challengers": list(e.challengers), "values": list(e.values)} for e in self.endings
            ],
            "totals": list(self.totals),
            "result": result and {"reason": result.reason, "points": list(result.points), "steps": [*result.explain()]},
            "winner": self.winner,
        }


def _names(cards: Cards) -> list[str]:
    return [str(card) for card in cards]
