"""Making up hands to order, from what is left of one pack."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from cardlab.cards import SUITS, Card, Cards, CardsLike, read_cards, without
from cardlab.chance import Chance
from cardlab.errors import CardlabError, error, whole_number
from cardlab.rules.base import Rules
from cardlab.rules.register import make_rules
from cardlab.teaching.hand_search import Wanted, can_list_hands, find_hands, flush_values

HandLike = CardsLike | int  # cards, or a value; 0 is a hand of mixed suits
_RANDOM_TRIES = 20_000


class HandBuilder:
    """Deals hands of the game's size from its pack, and never the same card twice. Jokers are dealt only on request."""

    def __init__(self, chance: Chance, used: Iterable[Card] = (), rules: Rules | None = None) -> None:
        self.chance, self.rules = chance, rules or make_rules("chinese-51", {})
        self.left = tuple(chance.shuffled(without(self.rules.pack, self.rules.jokers)))
        self.jokers = self.rules.jokers
        self._remove(tuple(used))

    def named(self, cards: CardsLike) -> Cards:
        """Set these cards aside, and return them."""
        return self._remove(read_cards(cards))

    def _remove(self, taken: Cards) -> Cards:
        self.left, self.jokers = without(self.left, taken), without(self.jokers, taken)
        return taken

    def any(self, count: int, suit: str | None = None, avoid: str | None = None) -> Cards:
        """`count` cards: all of `suit`, or else with the suit to `avoid` coming last."""
        fitting = [card for card in self.left if suit in (None, card.suit)]
        return self.named(sorted(fitting, key=lambda card: card.suit == avoid)[:count])

    def _by_suit(self, first: Sequence[str]) -> list[list[Card]]:
        """The cards of each suit: those named `first`, and then from the suit with most cards left."""
        by_suit = {suit: [card for card in self.left if card.suit == suit] for suit in self.chance.shuffled(SUITS)}
        return [by_suit[suit] for suit in (*first, *sorted(by_suit, key=lambda suit: -len(by_suit[suit])))]

    def flush(self, value: int, suits: Sequence[str] = (), jokers: int = 0) -> Cards:
        """A hand of one suit worth `value`, trying `suits` first. So many of its cards are `jokers`."""
        self._check_flush_value(value)
        for cards in self._by_suit(suits) if jokers <= len(self.jokers) else ():
            for natural in combinations(cards, self.rules.hand_size - jokers):
                hand = natural + self.jokers[:jokers]
                if self.rules.value(hand) == value:
                    return self.named(hand)
        key = "no_joker_flush" if jokers else "no_natural_flush" if self.rules.jokers else "no_flush"
        raise error(f"building.{key}", value=value, jokers=jokers)

    def _check_flush_value(self, value: int) -> None:
        if possible := flush_values(self.rules):
            whole_number("A flush's value", value, possible[0], possible[-1])

    def where(self, wanted: Callable[[Cards], bool]) -> Cards | None:
        """The first hand that is `wanted`, if there is one."""
        hand = next(filter(wanted, combinations(self.left, self.rules.hand_size)), None)
        return hand and self.named(hand)

    def mixed(self) -> Cards:
        """A hand that is not even close to a flush."""
        suits, rules = len({card.suit for card in self.left}), self.rules

        def is_mixed(hand: Cards) -> bool:
            counts_as_a_set = len({card.rank for card in hand}) == 1 and rules.value(hand) > rules.points(hand[0])
            return len({card.suit for card in hand}) >= min(suits, 3, rules.hand_size) and not counts_as_a_set

        if suits < 2 or not (hand := self.where(is_mixed)):
            raise error("building.no_mixed")
        return hand

    def worth(self, value: int, suits: Sequence[str] = (), jokers: int = 0) -> Cards:
        """A hand of this value, or for 0 a mixed one."""
        if not value:
            return self.mixed()
        if flush_values(self.rules):
            return self.flush(value, suits, jokers)
        if not (hand := next((cards for cards in self._hands_to_try() if self.rules.value(cards) == value), None)):
            raise error("building.no_hand", value=value)
        return self.named(hand)

    def _hands_to_try(self) -> Iterator[Cards]:
        """Every hand that is left. If there are too many, the flushes and then some random hands."""
        size = self.rules.hand_size
        if can_list_hands(self.rules):
            yield from combinations(self.left, size)
            return
        for cards in self._by_suit(()):
            yield from combinations(cards, size)
        for _ in range(_RANDOM_TRIES if len(self.left) >= size else 0):
            yield tuple(self.chance.shuffled(self.left)[:size])

    def hands(self, wanted: Sequence[HandLike]) -> list[Cards]:
        """Named cards are set aside first, then the values from the highest down, and the mixed hands last."""
        hands = {seat: self.named(hand) for seat, hand in enumerate(wanted) if not isinstance(hand, int)}
        values = {seat: hand for seat, hand in enumerate(wanted) if isinstance(hand, int)}
        order = sorted(values, key=lambda seat: -values[seat])
        hands |= zip(order, self.all_worth([Wanted(values[seat]) for seat in order]), strict=True)
        return [hands[seat] for seat in range(len(wanted))]

    def all_worth(self, wanted: Sequence[Wanted]) -> list[Cards]:
        """A hand for each. They are dealt one by one, and if an early hand spoils a later one, found all together."""
        before = self.left, self.jokers
        for hand in wanted:
            if hand.value:
                self._check_flush_value(hand.value)
        try:
            return [self.worth(hand.value, jokers=hand.jokers) for hand in wanted]
        except CardlabError:
            self.left, self.jokers = before
            found = find_hands(self.rules, self.left, self.jokers, [hand for hand in wanted if hand.value])
            if found is None:
                raise
        self.named([card for hand in found for card in hand])
        return [found.pop(0) if hand.value else self.mixed() for hand in wanted]
