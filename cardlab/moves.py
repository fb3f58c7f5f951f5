"""Moves and their notation."""

from collections.abc import Iterable
from itertools import combinations

from cardlab.cards import JOKERS, PACK, Card, Cards, CardsLike, read_cards
from cardlab.errors import CardlabError, UnreadableMove
from cardlab.spellings.cards import ANY_JOKER, name_jokers
from cardlab.spellings.moves import BARE, WITH_CARDS, move_parts
from cardlab.text.messages import Message, say

_ONLY_CARDS = {Card}
_NAMED: dict[str, Card] = {card: card for card in PACK + JOKERS}


class Move:
    """A move: its kind, and the cards it names. `str(move)` is its notation, which `Move.parse` reads.

    It cannot be changed. Two takes are equal if they put down the same cards, in whatever order.
    """

    # A frozen dataclass would take three times as long to make, and every list of legal moves makes several.
    __slots__ = ("_cards", "_kind")
    __match_args__ = ("kind", "cards")

    def __init__(self, kind: str, cards: CardsLike = ()) -> None:
        self._kind = kind
        self._cards: Cards = cards if type(cards) is tuple else read_cards(cards)

    @property
    def kind(self) -> str:
        return self._kind

    @property
    def cards(self) -> Cards:
        return self._cards

    @classmethod
    def parse(cls, notation: str, hand: Cards = (), layout: Cards = ()) -> Move:
        """Read a move. A plain "joker" is the one in the mover's `hand`, or for a swap's second card the `layout`."""
        if not isinstance(notation, str):
            raise UnreadableMove(say("errors.unreadable_move", text=repr(notation)[:60]))
        if notation in BARE:
            return cls(notation)
        kind, *names = notation.split(" ")
        if kind == "swap" and names[1:2] == ["for"]:
            del names[1]
        if kind not in WITH_CARDS or not all(map(_NAMED.__contains__, names)):
            try:
                kind, names = move_parts(notation)
                if ANY_JOKER in names:
                    names = _with_jokers_named(kind, names, hand, layout)
            except CardlabError as cause:
                raise UnreadableMove(cause.message) from None
        return cls(kind, tuple(map(_NAMED.__getitem__, names)))

    @property
    def well_formed(self) -> bool:
        """Whether it holds only real cards, and those only if it is a kind of move that names any."""
        return not self._cards or (self._kind in WITH_CARDS and _ONLY_CARDS.issuperset(map(type, self._cards)))

    def describe(self) -> Message:
        """In words that can follow "to"."""
        return say(f"events.moves.{self.kind}", cards=self.cards, given=self.cards[:1], gained=self.cards[1:])

    def _identity(self) -> tuple[object, ...]:
        return (self.kind, *(sorted(self.cards) if self.kind == "take" else self.cards))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move) or self._kind != other._kind:
            return False
        return self._cards == other._cards or (self._kind == "take" and sorted(self._cards) == sorted(other._cards))

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        return f"{self.kind} {(' for ' if self.kind == 'swap' else ' ').join(self.cards)}".rstrip()

    def __repr__(self) -> str:
        return f"<Move {self}>"


def _with_jokers_named(kind: str, names: list[str], hand: Cards, layout: Cards) -> list[str]:
    held, face_up = ([card for card in cards if card in JOKERS] for cards in (hand, layout))
    if kind != "swap":
        return name_jokers(names, held)
    return name_jokers(names, held[:1] + face_up if names[0] == ANY_JOKER else face_up)


DRAW, CALL, DECLARE, CHALLENGE, PASS, KNOCK, PICKUP = map(Move, BARE)

KINDS = (*WITH_CARDS, *BARE)
DISCARDS = {card: Move("discard", (card,)) for card in PACK + JOKERS}


SWAPS = {mine: {theirs: Move("swap", (mine, theirs)) for theirs in PACK + JOKERS} for mine in PACK + JOKERS}


class _Takes(dict[Cards, Move]):
    """Takes by the cards that they put down. Each is made the first time that it is looked up."""

    def __missing__(self, cards: Cards) -> Move:
        move = self[cards] = Move("take", cards)
        return move


_SHORT_TAKES = _Takes().__getitem__  # of one or two cards, so at most 2,916
_blank = object.__new__


def takes(hand: Cards, count: int) -> Iterable[Move]:
    """Every take that puts down so many of these cards. Making these is most of the work of listing legal moves."""
    if count <= 2:
        return map(_SHORT_TAKES, combinations(hand, count))
    moves = []
    for cards in combinations(hand, count):
        move = _blank(Move)
        move._kind = "take"
        move._cards = cards
        moves.append(move)
    return moves
