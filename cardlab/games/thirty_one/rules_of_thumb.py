"""Thirty-One's rules of thumb, on bit masks: pick up the top discard when that beats an average draw."""

from typing import Final

from cardlab.bitmasks import SHIFTS, SUIT, bits_of, highest_table, points_table

_UNSEEN: Final = 49


class RulesOfThumb:
    def __init__(self, three_of_a_kind: bool) -> None:
        self._three_of_a_kind, points = three_of_a_kind, points_table()
        self._sums = [points[cards] for cards in highest_table(3)]
        # These fill up as they are asked, with at most the 22,100 hands.
        self._values: dict[int, float] = {}
        self._appeals: dict[int, float] = {}
        self._averages: dict[int, float] = {}
        self._extended: dict[int, list[int]] = {}

    def value(self, hand: int) -> float:
        try:
            return self._values[hand]
        except KeyError:
            self._appraise(hand)
            return self._values[hand]

    def _appraise(self, hand: int) -> None:
        """A hand's appeal is its value, with a little more for high cards in other suits, which may yet take over."""
        table = self._sums
        sums = table[hand & SUIT], table[hand >> 13 & SUIT], table[hand >> 26 & SUIT], table[hand >> 39]
        alike = self._three_of_a_kind and ((hand | hand >> 13 | hand >> 26 | hand >> 39) & SUIT).bit_count() == 1
        self._values[hand] = value = 30.5 if alike else float(max(sums))
        self._appeals[hand] = value + sum(sums) / 128

    def keep(self, cards: int, pinned: int = 0) -> int:
        """The best three of four, of which `pinned` must be one. It is most of a search's work, so it has no loop."""
        appeals, rest = self._appeals, cards & cards - 1
        last_two = rest & rest - 1
        last = last_two & last_two - 1
        first, second, third, fourth = rest, cards ^ rest ^ last_two, cards ^ last_two ^ last, cards ^ last
        try:
            kept, best = (first, appeals[first]) if first & pinned == pinned else (0, 0.0)
            if appeals[second] > best and second & pinned == pinned:
                kept, best = second, appeals[second]
            if appeals[third] > best and third & pinned == pinned:
                kept, best = third, appeals[third]
            return fourth if appeals[fourth] > best and fourth & pinned == pinned else kept
        except KeyError:
            for hand in (first, second, third, fourth):
                self._appraise(hand)
            return self.keep(cards, pinned)

    def average_draw(self, hand: int) -> float:
        average = self._averages.get(hand, 0.0)
        if not average:
            value, gain = self.value(hand), 0.0
            for shift in SHIFTS:
                held = hand >> shift & SUIT
                if self._sums[held] + 11 > value:
                    gain += sum([total - value for total in self._sums_with_one_more(held) if total > value])
            average = self._averages[hand] = value + gain / _UNSEEN
        return average

    def _sums_with_one_more(self, held: int) -> list[int]:
        if held not in self._extended:
            self._extended[held] = [self._sums[held | bit] for bit in bits_of(SUIT ^ held)]
        return self._extended[held]

    def picks_up(self, hand: int, top: int, stock_size: int) -> int:
        """The hand after picking up the top discard, or 0 if it is better left."""
        bar = self._averages.get(hand, 0.0) or self.average_draw(hand) if stock_size else self.value(hand)
        suit = (hand | top) >> (top.bit_length() - 1) // 13 * 13 & SUIT if top else 0
        if self._sums[suit] <= bar and not (top and self._three_of_a_kind):  # as it mostly is
            return 0
        after = self.keep(hand | top, top)
        return after if self.value(after) > bar else 0
