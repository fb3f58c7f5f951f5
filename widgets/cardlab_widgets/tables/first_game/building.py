"""The plainest way to build a flush: keep the longest suit, and trade when that makes it longer."""

from cardlab import Move
from cardlab.cards import Cards
from cardlab.rules.base import Rules
from cardlab.view import SeatView


def collected(rules: Rules, hand: Cards) -> Cards:
    """The cards of the longest suit; of two as long, the higher."""
    suits = [tuple(card for card in hand if card.suit == suit) for suit in sorted({card.suit for card in hand})]
    return max(suits, key=lambda cards: (len(cards), sum(map(rules.points, cards))))


def _merit(view: SeatView, move: Move) -> tuple[int, ...]:
    """Of moves that leave as good a suit, the simplest: it throws back the card just drawn, or gives up least."""
    points, kept = view.rules.points, collected(view.rules, view.hand_after(move))
    given = [card for card in move.cards if card in view.hand]
    throws_back = bool(view.history) and move.cards == view.history[-1].gained
    return len(kept), sum(map(points, kept)), throws_back, -len(given), -sum(map(points, given))


def best_discard(view: SeatView) -> Move:
    return max(view.legal_moves, key=lambda move: _merit(view, move))


def best_trade(view: SeatView) -> Move | None:
    """The best take or swap, if any gives a longer suit than the hand has now, or the best hand there is."""
    rules, trades = view.rules, [move for move in view.legal_moves if move.kind in ("take", "swap")]
    if not trades:
        return None
    best = max(trades, key=lambda move: _merit(view, move))
    after = view.hand_after(best)
    is_longer = len(collected(rules, after)) > len(collected(rules, view.hand))
    return best if is_longer or rules.value(after) == rules.best_value > rules.value(view.hand) else None
