"""Rollouts of the five-card games. Each seat collects one suit, and trades when that beats an average draw."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cache
from math import sqrt
from typing import Final

from cardlab.bitmasks import (
    JOKER_BITS,
    JOKER_SHIFT,
    SHIFTS,
    SUIT,
    cards_of,
    highest_table,
    mask_of,
    points_table,
)
from cardlab.games.five_card.hand_reader import SuitReader
from cardlab.games.five_card.rules import FiveCardRules
from cardlab.moves import CHALLENGE, DECLARE, DRAW, PASS, Move
from cardlab.result import Cause
from cardlab.state import Standing
from cardlab.strategy.evidence import Evidence
from cardlab.strategy.habits import Habits, Priors
from cardlab.strategy.rollout import NEVER, Effort, Rollout, World
from cardlab.strategy.style import Style
from cardlab.view import SeatView

# A suit's *promise* is its points, plus a bonus for each card and another for the fifth. So any flush beats any four.
_PER_CARD: Final = 12
FLUSH: Final = 90  # a flush's promise less its value
_AVERAGE_DRAW: Final = 5  # what a draw adds to the promise of a hand that is not yet a flush
_TRADES_TRIED: Final = 3
_NEARLY_AS_GOOD: Final = 14  # how far short of the best promise an exchange may fall and still be searched
_PACE, _DRIFT = 30, 24  # about what a seat scores in a round, and how far the gaps between seats drift in one


@cache
def _promise_table(jokers: int, zero_jokers: bool) -> list[int]:
    points, highest, promises = points_table(), highest_table(5 - jokers), {}
    for kept in set(highest):
        cards, count = kept, kept.bit_count() + jokers
        for _ in range(0 if zero_jokers else jokers):
            cards |= 1 << (SUIT ^ cards).bit_length() - 1
        promises[kept] = points[cards] + (FLUSH if count == 5 else _PER_CARD * count)
    return [promises[kept] for kept in highest]


class FiveCardRollout(Rollout):
    """Each suit has its own run of bits in a hand, so a suit is named here by the `shift` that reaches those bits."""

    effort = Effort(1000, doubt=1.5, slack=0.4)
    priors = Priors(calls=(0, 32, 36, 38, 40, 42, 44, 46, 48, 50), middle=39, spread=7)

    def __init__(self, rules: FiveCardRules, least_call: int = 0, zero_jokers: bool = False) -> None:
        super().__init__(rules)
        self._least_call, self._zero_jokers = least_call, zero_jokers
        self._largest_take, self._best, self._target = rules.largest_take, rules.best_value, rules.target
        self._declares_at = FLUSH + self._best if "declare" in rules.kinds else NEVER
        self._promises = [_promise_table(jokers, zero_jokers) for jokers in range(len(rules.jokers) + 1)]
        self._highest = [highest_table(count) for count in range(5)]

    def promise(self, cards: int) -> int:
        table = self._promises[(cards >> JOKER_SHIFT) + 1 >> 1]  # the jokers' two bits, counted
        return max(table[cards & SUIT], table[cards >> 13 & SUIT], table[cards >> 26 & SUIT], table[cards >> 39 & SUIT])

    def value(self, hand: int) -> int:
        """The value of a flush, or 0 for a mixed hand."""
        return max(self.promise(hand) - FLUSH, 0)

    def _goal(self, style: Style) -> int:
        return FLUSH + min(max(style.call_at, self._least_call), self._best)

    # For the search and the coach

    def hand_reader(self, view: SeatView, evidence: Evidence, seat: int, habits: Habits) -> SuitReader:
        return SuitReader(view, evidence, seat, habits, self.value, self._least_call)

    def danger(self, view: SeatView, worlds: Sequence[World]) -> tuple[str, int] | None:
        value, others = self.rules.value(view.hand), set(view.playing) - {view.seat}
        if value == self._best or self.rules.way_out not in [move.kind for move in view.legal_moves]:
            return None
        return "higher", sum(max(self.value(world.hands[seat]) for seat in others) > value for world in worlds)

    def end_is_far(self, standing: Standing) -> bool:
        return not standing.playoff and max(standing.totals) + 2 * self._best < self._target

    def strengths(self, standing: Standing) -> list[float]:
        totals, playing = standing.totals, standing.playing
        best = max([totals[seat] for seat in playing])
        drift = _DRIFT * sqrt(max(self._target - best, 0) / _PACE + 0.5)
        return [_fading((best - total) / drift) if seat in playing else 0.0 for seat, total in enumerate(totals)]

    # Rules of thumb

    def _spare(self, cards: int, shift: int) -> int:
        """The card that a collector of this suit misses least: the lowest of the weakest other suit, if any."""
        table, weakest, spare = self._promises[0], NEVER, 0
        for other in SHIFTS:
            held = cards >> other & SUIT
            if held and other != shift and table[held] < weakest:
                weakest, spare = table[held], (held & -held) << other
        if not spare and self._zero_jokers and cards >> JOKER_SHIFT:
            cards &= JOKER_BITS
        return spare or cards & -cards

    def _keep(self, cards: int) -> int:
        """The best five of six."""
        table, best, shift = self._promises[(cards >> JOKER_SHIFT) + 1 >> 1], 0, 0
        for other in SHIFTS:
            promise = table[cards >> other & SUIT]
            if promise > best:
                best, shift = promise, other
        return cards ^ self._spare(cards, shift)

    def _trade(self, hand: int, promise: int, layout: int, size: int) -> int:
        """The hand after the best take or swap, or 0 if a draw is better."""
        bar = promise if promise >= FLUSH else promise + _AVERAGE_DRAW
        held, offered = (hand >> JOKER_SHIFT) + 1 >> 1, (layout >> JOKER_SHIFT) + 1 >> 1
        gained = chosen = 0
        for shift in SHIFTS:
            theirs = layout >> shift & SUIT
            if not (theirs or offered):
                continue
            mine = hand >> shift & SUIT
            if size == 5:
                card = layout & JOKER_BITS if offered else self._highest[1][theirs] << shift
                promise = self._promises[held + 1][mine] if offered else self._promises[held][mine | card >> shift]
                if promise > bar:
                    bar, gained, chosen = promise, card & -card, shift
            if size <= self._largest_take:
                jokers = min(held, 5 - size)
                promise = self._promises[jokers + offered][self._highest[5 - size - jokers][mine] | theirs]
                if promise > bar:
                    bar, gained, chosen = promise, layout, shift
        if not gained:
            return 0
        for _ in range(size if gained == layout else 1):
            hand ^= self._spare(hand, chosen)
        return hand | gained

    def choose(self, view: SeatView, style: Style) -> Move:
        hand, layout = mask_of(view.hand), mask_of(view.layout)
        if view.phase == "declare":
            return DECLARE
        if view.phase == "answer":
            return CHALLENGE if self.value(hand) >= style.least_challenge(len(view.challengers)) else PASS
        if view.phase == "discard":
            return Move("discard", cards_of(hand ^ self._keep(hand)))
        if self.promise(hand) >= self._goal(style):
            return Move(self.rules.way_out)
        after = self._trade(hand, self.promise(hand), layout, len(view.layout))
        return move_to(hand, after, layout) if after else DRAW

    def candidates(self, view: SeatView) -> list[Move]:
        """The moves worth searching. Where several trades give the same suits for the same cards, one is kept."""
        hand, layout = mask_of(view.hand), mask_of(view.layout)
        hands = {move: _hand_after(hand, layout, move) for move in view.legal_moves if move.cards}
        promises = {move: self.promise(after) for move, after in hands.items()}
        bar = max([self.promise(hand), *promises.values()]) - _NEARLY_AS_GOOD
        kinds: dict[tuple[object, ...], Move] = {}
        for move in sorted(hands, key=lambda move: (-promises[move], sum([card.points for card in move.cards]))):
            if promises[move] >= bar:
                kinds.setdefault((hands[move] & layout, *sorted([card.suit for card in move.cards])), move)
        exchanges = list(kinds.values())[: None if view.phase == "discard" else _TRADES_TRIED]
        return [move for move in view.legal_moves if not move.cards] + exchanges

    # Playing out

    def play_out(self, world: World, first: Move | None = None, log: list[tuple[int, int]] | None = None) -> list[int]:
        hands, layout, seat, trades = world.hands[:], world.layout, world.seat, world.trades
        kind = first.kind if first else ""
        if world.phase == "answer" or kind in ("call", "knock") or (world.phase == "declare" and kind != "pass"):
            return self._go_out(world, hands, seat, kind)
        # The hand that this turn must leave: 0 for a draw, and -1 once the styles have taken over.
        forced, declares_at = _hand_after(hands[seat], layout, first) if first else -1, self._declares_at
        if world.phase != "turn":  # what is left of the turn is played as a trade, but must not count as one
            trades -= 1
            if world.phase == "declare":
                forced, declares_at = hands[seat], NEVER
            elif not first:
                forced = self._keep(hands[seat])

        stock, left, top, size = world.stock[:] or [0], len(world.stock), 0, layout.bit_count()
        following, stall_limit = world.following, self.stall_limit
        promises, goals = [self.promise(hand) for hand in hands], [self._goal(style) for style in world.styles]
        while True:
            hand = hands[seat]
            if forced >= 0:
                after, forced, size = forced, -1, size + (world.phase == "discard")
            elif promises[seat] >= goals[seat]:
                return self._go_out(world, hands, seat, "")
            else:
                after = self._trade(hand, promises[seat], layout, size)
            if after:
                stock.append(stock[top])
                trades += 1
            else:
                if size == 5:
                    layout = size = 0
                hand |= stock[top]
                after, size, left, trades = self._keep(hand), size + 1, left - 1, 0
            if log is not None:
                log.append((hand ^ hands[seat], after))
            layout ^= hand ^ after
            if after != hands[seat]:
                hands[seat], promises[seat] = after, self.promise(after)
            if promises[seat] >= declares_at:
                return self._go_out(world, hands, seat, "")
            if not left or trades >= stall_limit:
                return self._values(hands, "empty-stock")
            seat, top, declares_at = following[seat], top + 1, self._declares_at

    def _values(self, hands: list[int], cause: Cause) -> list[int]:
        return [self.value(hand) for hand in hands]

    @abstractmethod
    def _go_out(self, world: World, hands: list[int], seat: int, kind: str) -> list[int]:
        """The points once `seat` goes out; or, where a call is being answered, once it has said `kind`."""


def _hand_after(hand: int, layout: int, move: Move) -> int:
    """The hand after an exchange, or 0 after any other move."""
    return hand ^ mask_of(move.cards) | (layout if move.kind == "take" else 0) if move.cards else 0


def move_to(hand: int, after: int, layout: int) -> Move:
    """The take or swap that turns one hand into the other."""
    given, gained = cards_of(hand & ~after), after & layout
    return Move("take", given) if gained == layout else Move("swap", given + cards_of(gained))


def _fading(gap: float) -> float:
    """Nearly exp(-gap). The last bit of exp() depends on the machine, and a seed must give the same move on all."""
    base = 1 / (1 + gap / 8)
    for _ in range(3):
        base *= base
    return base
