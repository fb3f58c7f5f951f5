"""What this round's moves have shown: who holds which cards for certain, and what each turn was offered."""

from collections.abc import Callable
from typing import NamedTuple

from cardlab.bitmasks import mask_of
from cardlab.view import SeatView


class Turn(NamedTuple):
    kind: str  # of the turn's first move, such as "draw"
    offered: int  # the layout as the turn began; of a pile, the top card
    given: int = 0
    gained: int = 0
    known: int = 0  # the cards known to be held as it began


class Evidence:
    def __init__(self, view: SeatView) -> None:
        self.known = [0] * len(view.hands)  # picked up, and not put down since
        self.turns: list[list[Turn]] = [[] for _ in view.hands]
        self.trades = draws = 0  # `trades` is what `stall_limit` counts
        previous = None
        for event, offered in zip(view.history, _offers(view), strict=True):
            kind, turns = event.move.kind, self.turns[event.seat]
            given, gained = mask_of(event.move.cards) & ~mask_of(event.gained), mask_of(event.gained)
            if kind == "discard" and previous == event.seat:
                turns[-1] = turns[-1]._replace(given=given)
            else:
                turns.append(Turn(kind, offered, given, gained, self.known[event.seat]))
            self.known[event.seat] = (self.known[event.seat] | gained) & ~given
            self.trades = 0 if kind == "draw" else self.trades + bool(gained)
            previous, draws = event.seat, draws + (kind == "draw")
        rules = view.rules
        self.unseen = mask_of(rules.pack) & ~mask_of(view.hand + view.layout + view.swept) & ~sum(self.known)
        # A set position may begin late in a round. The cards missing from its stock say how late.
        dealt = len(rules.deal_order(view.seat, tuple(view.playing))) + rules.turned_up
        self.earlier_laps = max(len(rules.pack) - dealt - view.stock_size - draws, 0) // len(view.playing)


def _offers(view: SeatView) -> list[int]:
    """The cards that could be taken before each move. It works backwards from the layout as it is now."""
    layout, offers = view.layout, []
    for event in reversed(view.history):
        back = event.swept if event.move.kind == "draw" else event.gained
        layout = tuple([card for card in layout if card not in event.move.cards]) + back
        offers.append(mask_of(view.rules.on_offer(layout)))
    return offers[::-1]


def pick(fraction: Callable[[], float], pool: list[int], free: int, count: int) -> int:
    """Pick `count` cards at random that are both in `pool` and `free`. The caller makes sure that there are enough."""
    picked, size = 0, len(pool)
    while count > 0:
        card = pool[int(fraction() * size)]
        if card & free:
            picked, free, count = picked | card, free ^ card, count - 1
    return picked
