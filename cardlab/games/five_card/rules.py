"""Turns at the layout: draw and discard, take, and swap."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import combinations
from operator import itemgetter
from pathlib import Path
from typing import ClassVar

from cardlab.cards import SUITS, Cards
from cardlab.errors import error
from cardlab.games.points import PointsRules
from cardlab.moves import DISCARDS, DRAW, SWAPS, Move, takes
from cardlab.rules.wording import Words
from cardlab.state import Standing, State
from cardlab.text.messages import Message

LAYOUT_KINDS = ("draw", "discard", "take", "swap")
_PER_CARD = 12  # in a hand's promise. It is more than any card is worth, so that length comes first.


class FiveCardRules(PointsRules):
    """Only a flush may go out. A game adds its own way of going out, and its own scoring."""

    hand_size = 5
    layout_places = 5
    words: ClassVar[Words] = Path(__file__).with_name("words")

    @cached_property
    def largest_take(self) -> int:
        return self.layout_places

    @cached_property
    def facts(self) -> Mapping[str, object]:
        return {**super().facts, "largest_take": self.largest_take}

    def check_position(self, state: State, totals: tuple[int, ...] | None) -> Standing:
        if len(state.layout) > self.layout_places:
            raise error("layout_size", most=self.layout_places, count=len(state.layout))
        if not state.stock:
            raise error("empty_stock")
        return super().check_position(state, totals)

    # Building a flush

    def is_complete(self, hand: Cards) -> bool:
        return self.is_flush(hand)

    @property
    def modest_value(self) -> int:
        return 0  # any flush

    def complete_hands(self) -> Iterator[tuple[Cards, int]]:
        return ((hand, len(SUITS)) for hand in combinations(self.one_suit + self.jokers, self.hand_size))

    def main_suit(self, cards: Cards) -> str:
        """The longest, and then the highest."""
        suits = self.suit_points(cards)
        return max(suits, key=lambda suit: (len(suits[suit]), sum(suits[suit])))

    def promise(self, cards: Cards) -> float:
        suits = [sorted(points)[-self.hand_size :] for points in self.suit_points(cards).values()]
        whole = self.hand_size * _PER_CARD  # so that any flush outranks any hand that is a card short
        return max(sum(points) + _PER_CARD * len(points) + whole * (len(points) == self.hand_size) for points in suits)

    # Moves

    def turn_kinds(self, stock_size: int) -> tuple[str, ...]:
        return ("draw", "take", "swap", self.way_out)

    def draw_sweeps(self, layout: Cards) -> bool:
        return len(layout) == self.layout_places

    def layout_moves(self, state: State) -> list[Move]:
        hand, layout = state.hands[state.seat], state.layout
        if state.phase == "discard":
            return list(map(DISCARDS.__getitem__, hand))
        moves, size = [DRAW], len(layout)
        if 1 <= size <= self.largest_take:
            moves += takes(hand, size)
        if size == self.layout_places:
            for_the_layout = itemgetter(*layout)
            for card in hand:
                moves += for_the_layout(SWAPS[card])
        return moves

    def explain_refusal(self, state: State, move: Move) -> Message | None:
        size = len(state.layout)
        if state.phase == "turn":
            if move.kind == "discard":
                return self.say("refusals.draw_first")
            if not size:
                return self.say("refusals.no_layout")
            if move.kind == "take" and size > self.largest_take:
                return self.say("refusals.take_five")
            if move.kind == "swap" and size != self.layout_places:
                return self.say("refusals.swap_short", size=size)
        return super().explain_refusal(state, move)

    def apply(self, state: State, move: Move) -> State:
        after = state.moved(move, len(state.layout) == self.layout_places)
        return after if after.phase == "discard" else self.end_turn(after)
