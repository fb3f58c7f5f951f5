"""Cards, and the pack."""

from collections.abc import Iterable
from itertools import filterfalse, islice

from cardlab.art import cards_picture, table_picture
from cardlab.errors import error
from cardlab.spellings.cards import ANY_JOKER, card_names, name_jokers
from cardlab.text.messages import NEUTRAL

SUITS = ("S", "H", "C", "D")
RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2")
_SYMBOLS = dict(zip(SUITS, "♠♥♣♦", strict=True)) | {"RJ": "Joker★", "BJ": "Joker☆"}


class Card(str):
    """A card. It is also the string that names it, so `Card("a♠") == "AS"`.

    Jokers have "" for their rank and suit, and no points of their own.
    """

    rank: str
    suit: str
    points: int
    symbol: str

    def __new__(cls, name: str) -> Card:
        cards = read_cards(name)
        if len(cards) != 1:
            raise error("unknown_card", text=repr(name))
        return cards[0]

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(name)

    def _repr_svg_(self) -> str | None:
        return cards_picture([self])


class CardList(list[Card]):
    """A list of cards that a notebook shows as a picture."""

    def _repr_svg_(self) -> str | None:
        return cards_picture(self) if all(isinstance(card, Card) for card in self) else None


class HandList(list[list[Card]]):
    """A list of hands, by seat, that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return table_picture("", [], [(NEUTRAL.name(seat), hand) for seat, hand in enumerate(self) if hand])


Cards = tuple[Card, ...]
CardsLike = str | Iterable[str]


def _make(name: str, rank: str = "", suit: str = "") -> Card:
    card = str.__new__(Card, name)
    points = 11 if rank == "A" else 10 if rank.isalpha() else int(rank or 0)
    vars(card).update(rank=rank, suit=suit, points=points, symbol=rank + _SYMBOLS[suit or name])
    return card


PACK: Cards = tuple(_make(rank + suit, rank, suit) for suit in SUITS for rank in RANKS)
SPADES: Cards = PACK[: len(RANKS)]
JOKERS: Cards = (_make("RJ"), _make("BJ"))
_BY_NAME: dict[str, Card] = {card: card for card in PACK + JOKERS}
_PLACE = {card: place for place, card in enumerate(PACK + JOKERS)}


def read_cards(cards: CardsLike) -> Cards:
    """Read a string or list of cards, in any of the spellings that `cardlab.spellings.cards` knows."""
    if isinstance(cards, str):
        return (_BY_NAME[cards],) if cards in _BY_NAME else _cards(card_names(cards))
    if type(cards) in (list, tuple):
        try:
            return tuple(map(_BY_NAME.__getitem__, cards))
        except KeyError, TypeError:
            pass  # not all of them are standard names
    return _cards(_names(cards))


def read_places(places: Iterable[CardsLike]) -> list[Cards]:
    """Read the hands and piles of one table together, so that a plain "joker" in two of them is two cards."""
    names = [_names(place) for place in places]
    cards = iter(_cards([name for place in names for name in place]))
    return [tuple(islice(cards, len(place))) for place in names]


def _cards(names: list[str]) -> Cards:
    return tuple(map(_BY_NAME.__getitem__, name_jokers(names) if ANY_JOKER in names else names))


def _names(cards: CardsLike) -> list[str]:
    if isinstance(cards, str):
        return card_names(cards)
    if not isinstance(cards, Iterable):
        raise error("not_cards", value=repr(cards))
    names: list[str] = []
    for item in cards:
        if not isinstance(item, str):
            raise error("unknown_card", text=repr(item))
        names += (item,) if item in _BY_NAME else card_names(item)
    return names


def spell(cards: Iterable[Card]) -> str:
    return " ".join(cards)


def without(cards: Iterable[Card], unwanted: Iterable[Card]) -> Cards:
    return tuple(filterfalse(set(unwanted).__contains__, cards))


def in_order(cards: Iterable[Card]) -> Cards:
    """Sort as a player would: by suit, with colours alternating, and high to low."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def is_one_suit(cards: Iterable[Card]) -> bool:
    return len({card.suit for card in cards}) == 1
