"""Reading a hand in Thirty-One: deal one, take back its owner's turns, and deal again if they make no sense with it."""

from collections.abc import Callable
from typing import Final

from cardlab.bitmasks import SHIFTS, SUIT, bits_of
from cardlab.chance import Chance
from cardlab.games.thirty_one.rules_of_thumb import RulesOfThumb
from cardlab.strategy.evidence import Evidence, Turn, pick
from cardlab.strategy.style import Style
from cardlab.view import SeatView

_ODD: Final = 0.015  # the chance that a move which makes no sense is let through
_TRIES: Final = 32
_MOST_TURNS: Final = 6  # earlier ones say little about the hand as it is now
_BEST_PAIR: Final = 21


class TurnRetracer:
    def __init__(self, view: SeatView, evidence: Evidence, seat: int, thumb: RulesOfThumb) -> None:
        self._thumb, self._known, self._pool = thumb, evidence.known[seat], bits_of(evidence.unseen)
        self._turns = ([Turn("draw", 0)] * min(evidence.earlier_laps, 2) + evidence.turns[seat])[::-1][:_MOST_TURNS]
        self._knocked = seat == view.caller
        self._suits = [SUIT << shift for shift in SHIFTS if not self._known & ~(SUIT << shift)]
        # After another's knock, not knocking says nothing.
        knock = next((place for place, event in enumerate(view.history) if event.move.kind == "knock"), None)
        self._had_last_turn = knock is not None and any(event.seat == seat for event in view.history[knock + 1 :])

    def hand(self, chance: Chance, free: int, style: Style) -> int:
        """Deal until a hand fits its owner's turns. If none does, use the one that fits the most of them."""
        fraction, hidden, best, furthest = chance.fraction, 3 - self._known.bit_count(), 0, -2.0
        # Few hands are three of a suit, so where the knock says that this one is, only those are tried.
        one_suit = self._knocked and style.call_at > _BEST_PAIR
        sources = [free & suit for suit in self._suits if one_suit and (free & suit).bit_count() >= hidden] or [free]
        for _ in range(_TRIES if hidden else 1):
            hand = self._known | pick(fraction, self._pool, chance.choice(sources), hidden)
            sensible = self._retrace(fraction, hand, style.call_at)
            if sensible == len(self._turns):
                return hand
            if sensible > furthest:
                best, furthest = hand, sensible
        return best

    def _retrace(self, fraction: Callable[[], float], hand: int, call_at: int) -> float:
        """How many turns, from the latest back, make sense."""
        thumb = self._thumb
        value = thumb.value(hand)
        if value == 31:
            return -1.0
        for count, turn in enumerate(self._turns):
            if turn.kind == "knock":
                if value < call_at:
                    return value / 32
                continue
            cards = hand | (turn.given or self._pool[int(fraction() * len(self._pool))])
            if cards == hand:
                continue
            kept = thumb.keep(cards, turn.gained)
            if kept != hand and fraction() > (_ODD if thumb.value(kept) > value else 3 * _ODD):
                return count + value / 128
            strangers = bits_of(turn.gained or cards & ~turn.known)  # any of which may be the card that came in
            hand = cards ^ strangers[int(fraction() * len(strangers))]
            value = thumb.value(hand)
            if value >= call_at and (count or not self._had_last_turn) and fraction() > _ODD:
                return count + 0.3
            wanted = not turn.offered & hand and thumb.picks_up(hand, turn.offered, 1)
            if bool(wanted) != bool(turn.gained) and fraction() > _ODD:
                return count + 0.6
        return len(self._turns)
