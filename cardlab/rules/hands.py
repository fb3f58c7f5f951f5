"""A game's cards, and what a hand of them is worth. By default a hand is worth its highest total in one suit."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import combinations
from typing import ClassVar

from cardlab.cards import JOKERS, PACK, SUITS, Card, Cards, without
from cardlab.errors import error
from cardlab.result import Cause, Worth
from cardlab.rules.wording import HasWords
from cardlab.text.messages import Message


class HasHands(HasWords):
    hand_size: ClassVar[int]
    pack: ClassVar[Cards] = PACK
    card_points: ClassVar[Mapping[str, int]] = {}  # by rank, where they differ from the usual ones: {"A": 1}
    _points: ClassVar[dict[Card, int]]  # of every card

    # Cards

    def points(self, card: Card) -> int:
        """What one card is worth in this game."""
        return self._points[card]

    @cached_property
    def one_suit(self) -> Cards:
        """The pack's spades, from the most points to the fewest. Every suit has the same ranks."""
        return tuple(sorted((card for card in self.pack if card.suit == "S"), key=self.points, reverse=True))

    @cached_property
    def jokers(self) -> Cards:
        return tuple(card for card in self.pack if card in JOKERS)

    def check_cards(self, cards: Cards) -> Cards:
        """Return `cards` if they could all come from one pack of this game."""
        for card, count in Counter(cards).items():
            if card not in self.pack:
                raise error("not_in_pack", card=card, game=self.title)
            if count > 1:
                raise error("repeated_card", card=card)
        return cards

    def check_hand(self, hand: Cards) -> Cards:
        if len(self.check_cards(hand)) != self.hand_size:
            raise error("hand_size", game=self.title, size=self.hand_size, count=len(hand))
        return hand

    # Values

    def value(self, hand: Cards) -> float:
        """What a hand is worth."""
        totals, points = {"": 0}, self._points
        for card in hand:
            totals[card.suit] = totals.get(card.suit, 0) + points[card]
        return max(totals.values())

    @cached_property
    def best_value(self) -> int:
        """The most that a hand can be worth: 51, or 31. A game may state it instead, as in `best_value = 40`."""
        return int(self.value(self.best_hand))

    @cached_property
    def best_hand(self) -> Cards:
        """One of the most valuable hands, with its highest card first."""
        return tuple(sorted(_find_best_hand(self), key=self.points, reverse=True))

    def worth(self, hand: Cards, cause: Cause) -> Worth:
        """The hand as the scoring sees it, which may depend on how the round ended."""
        return Worth(self.value(hand))

    def suit_points(self, cards: Cards) -> dict[str, list[int]]:
        """For each suit among `cards`, the points of those that count towards it."""
        suits: dict[str, list[int]] = {}
        for card in cards:
            suits.setdefault(card.suit, []).append(self._points[card])
        return suits

    def is_flush(self, hand: Cards) -> bool:
        """Whether this is a whole hand of one suit. Jokers join any."""
        suit = ""
        for card in hand:
            if suit and card.suit not in (suit, ""):
                return False
            suit = suit or card.suit
        return len(hand) == self.hand_size

    def stand_ins(self, hand: Cards, cause: Cause = "out") -> Cards:
        """The cards that the hand's jokers stand for, where they count for anything."""
        return ()

    # Explaining a value. A game that changes `value` alone is never explained by a sum that is untrue.

    def shares(self, hand: Cards) -> dict[Card, int]:
        """What each card adds to the hand's value, by the usual way of counting in this game."""
        suits = self.suit_points(hand)
        best = max(suits, key=lambda suit: sum(suits[suit]), default="")
        return {card: self._points[card] for card in hand if card.suit == best}

    def explain_shares(self, hand: Cards) -> Message:
        points = list(self.shares(hand).values())
        return self.say("value.sum" if len(points) > 1 else "value.single", points=points, value=sum(points))

    def _adds_up(self, hand: Cards) -> bool:
        return max(sum(self.shares(hand).values()), 0) == self.value(hand)

    def counting(self, hand: Cards) -> dict[Card, int]:
        """The cards that count, and what each adds. If the value is not a sum of cards, they all count and add 0."""
        return self.shares(hand) if self._adds_up(hand) else dict.fromkeys(hand, 0)

    def explain_value(self, hand: Cards) -> Message:
        return self.explain_shares(hand) if self._adds_up(hand) else self.say("value.plain", value=self.value(hand))

    def explain_worth(self, hand: Cards, cause: Cause) -> Message:
        return self.explain_value(hand)

    # Building a hand

    def is_complete(self, hand: Cards) -> bool:
        """Whether the hand is of a kind that may go out. If it is not, its owner is still collecting cards."""
        return True

    @property
    def modest_value(self) -> int:
        """The least that a beginner would go out with."""
        return 2 * self.best_value // 3

    def complete_hands(self) -> Iterator[tuple[Cards, int]]:
        """Every complete hand, each with the number of hands like it that it stands for."""
        return ((hand, 1) for hand in combinations(self.pack, self.hand_size))

    def main_suit(self, cards: Cards) -> str:
        """The suit that is best to collect."""
        suits = self.suit_points(cards)
        return max(suits, key=lambda suit: sum(suits[suit]))

    def promise(self, cards: Cards) -> float:
        """How good the best hand among `cards` is to build on. The steady bot tries to raise it."""
        return max(map(self.value, combinations(cards, self.hand_size)))


@lru_cache(maxsize=64)
def _find_best_hand(rules: HasHands) -> Cards:
    """Start from the top cards of the best suit, and change one card at a time for as long as that helps."""
    by_points = sorted(rules.pack, key=rules.points, reverse=True)
    tops = [tuple(card for card in by_points if card.suit == suit)[: rules.hand_size] for suit in SUITS]
    starts = [top for top in tops if len(top) == rules.hand_size] + [tuple(by_points[: rules.hand_size])]
    hand = max(starts, key=rules.value)
    while True:
        nearby = [(*without(hand, [out]), card) for out in hand[::-1] for card in without(rules.pack, hand)]
        better = max(nearby, key=rules.value, default=hand)
        if not rules.value(better) > rules.value(hand):
            return hand
        hand = better
