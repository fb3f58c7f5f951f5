"""The rules of Thirty-One."""

from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import ClassVar

from cardlab.cards import Cards, without
from cardlab.games.lives.rules import LivesRules
from cardlab.moves import DISCARDS, DRAW, KNOCK, PASS, PICKUP, Move
from cardlab.result import Cause, Worth
from cardlab.rules.options import option
from cardlab.rules.wording import Words
from cardlab.state import State
from cardlab.text.messages import Message

_RIDE_THE_BUS = 5  # with so many lives, they are shown as places on a bus
_VERY_LOW = 6


class ThirtyOne(LivesRules):
    """The discard pile is the state's `layout`, top card last."""

    name = "thirty-one"
    most_players = 9
    hand_size = 3
    turned_up = 1
    kinds = ("draw", "pickup", "discard", "knock", "pass")
    words: ClassVar[Words] = Path(__file__).with_name("words")
    rule_ids = Path(__file__).with_name("rule_ids.toml")

    three_of_a_kind: bool = option(False, changes="score")
    knocker_risk: bool = option(False, changes="score")

    @property
    def bus_places(self) -> int:
        return self.lives if self.lives == _RIDE_THE_BUS else 0

    def risky_knocker(self, knocker: int | None) -> int | None:
        return knocker if self.knocker_risk else None

    # Values

    def _counts_as_alike(self, hand: Cards) -> bool:
        return self.three_of_a_kind and len(hand) == self.hand_size and len({card.rank for card in hand}) == 1

    def value(self, hand: Cards) -> float:
        if self.three_of_a_kind and self._counts_as_alike(hand):
            return super().value(self.one_suit[: self.hand_size]) - 0.5  # just under the best hand
        return super().value(hand)

    def explain_value(self, hand: Cards) -> Message:
        if self._counts_as_alike(hand):
            return self.say("value.three_of_a_kind", value=self.value(hand))
        return super().explain_value(hand)

    # Moves

    def turn_kinds(self, stock_size: int) -> tuple[str, ...]:
        return ("draw" if stock_size else "pass", "pickup", "knock")

    def legal_moves(self, state: State) -> list[Move]:
        if state.phase == "discard":
            return [DISCARDS[card] for card in without(state.hand, _just_picked_up(state))]
        return [DRAW if state.stock else PASS] + [PICKUP] * bool(state.layout) + [KNOCK] * (state.ender is None)

    def explain_refusal(self, state: State, move: Move) -> Message | None:
        if state.phase == "turn":
            return self.say(f"refusals.{move.kind}")
        if move.kind == "discard" and move.cards and move.cards == _just_picked_up(state):
            return self.say("refusals.straight_back", card=move.cards[0])
        return super().explain_refusal(state, move)

    def end_turn(self, state: State) -> State:
        return self.end_round(state, "empty-stock") if state.passes else super().end_turn(state)

    # At a real table

    def scoring_sets(self, cause: Cause) -> Iterator[tuple[Worth, Cards]]:
        sets = [cards for size in range(1, self.hand_size + 1) for cards in combinations(self.one_suit, size)]
        # A very low hand also needs its other cards to be low, so for those the whole hand is the set.
        low = combinations([card for card in self.pack if self.points(card) <= _VERY_LOW], self.hand_size)
        sets = [cards for cards in sets if self.value(cards) > _VERY_LOW]
        sets += [cards for cards in low if self.value(cards) <= _VERY_LOW]
        if self.three_of_a_kind:
            ranks = [spade.rank for spade in self.one_suit]
            sets += [tuple(card for card in self.pack if card.rank == rank)[: self.hand_size] for rank in ranks]
        return ((self.worth(cards, cause), cards) for cards in sets)


def _just_picked_up(state: State) -> Cards:
    return state.event.gained if state.event and state.event.move.kind == "pickup" else ()
