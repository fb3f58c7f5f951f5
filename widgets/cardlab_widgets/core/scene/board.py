"""The part of a scene that shows the card table."""

from collections.abc import Iterable
from typing import Literal, NotRequired, TypedDict

from cardlab.text.messages import Text

Mark = Literal["point", "new", "lit", "dim"]


class Face(TypedDict):
    card: str | None  # None when face down
    mark: NotRequired[Mark]
    note: NotRequired[Text]
    stands_for: NotRequired[str]  # on a joker


class Row(TypedDict):
    zone: str
    label: Text
    cards: list[Face]
    places: NotRequired[int]  # empty places are outlined, up to this many in all
    pile: NotRequired[int]  # it shows only the top of a pile of this many


class Place(Row):
    """A seat at the table."""

    seat: int
    tags: list[Text]
    turn: bool
    lit: NotRequired[bool]
    total: NotRequired[int]
    note: NotRequired[Text]
    gain: NotRequired[str]
    tallied: NotRequired[bool]  # the total already includes the gain
    pennies: NotRequired[int]  # the total is lives, drawn as so many places for coins
    face: NotRequired[str]  # which portrait a bot has
    motto: NotRequired[Text]  # its line of character
    look: NotRequired[Literal["glad", "sad"]]  # how the round came out for it
    decides: NotRequired[bool]  # what its tag says has settled a tie


class Bus(TypedDict):
    """Ride the Bus: the places from the back seat to the street, and who has come how far."""

    stops: list[Text]
    riders: list[tuple[Text, int]]


class Plaque(TypedDict):
    """A few words in the middle of the table, over the stock and the layout."""

    look: Literal["plain", "count", "tie", "best", "failed", "won", "lost"]  # the last two end a game
    headline: Text
    caption: Text


class Flight(TypedDict):
    """Points on their way from one seat's hand to a seat's total, or a life on its way off the table."""

    start: int
    end: int | None
    text: str


class Beat(TypedDict):
    """One moment of a reveal."""

    kind: Literal["move", "open", "turn", "tell", "pay", "land"]
    seats: list[Place]  # those that differ from the beat before; in the first beat, all of them
    plaque: NotRequired[Plaque]
    focus: NotRequired[list[int]]  # the other seats fade
    counts: NotRequired[list[str]]  # the value of the hand in focus, card by card
    brisk: NotRequired[bool]  # little hangs on it
    flights: NotRequired[list[Flight]]
    bus: NotRequired[Bus]


class Suspense(TypedDict):
    """What is shown in place of the scene's own prompt and buttons, which would give the result away."""

    prompt: Text
    skip: Text


class Reveal(TypedDict):
    """How a round has just ended. The view plays the beats, and then shows the board itself."""

    name: str  # the view plays an ending only once
    suspense: NotRequired[Suspense]  # hold back the rest of the scene until the beats are over
    speed: float
    beats: list[Beat]


class Board(TypedDict, total=False):
    """The card table. The first seat is nearest the reader, and the rest follow in order of play."""

    seats: list[Place]
    clockwise: bool
    stock: int
    layout: Row
    swept: int
    rows: list[Row]
    caption: Text
    bus: Bus
    cover: Text  # a screen over the table, between one person's turn and another's
    plaque: Plaque  # how the round came out; the scene's steps are then folded away
    reveal: Reveal
    sounds: bool  # offer the switch for sound
    choose: dict[str, int]  # zone → how many of its cards may be chosen at once
    tap: list[str]  # zones whose cards send a "tap" event instead
    deal: str  # when this changes, every card is dealt afresh
    source: str  # the zone that new cards come from
    sink: str  # the zone that vanished cards go to


def faces(cards: Iterable[str | None]) -> list[Face]:
    return [Face(card=card and str(card)) for card in cards]
