"""A round at one moment, and the move that led to it. States never change, so undo only has to forget the last one."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from cardlab.cards import Cards
from cardlab.moves import Move
from cardlab.result import Result
from cardlab.text.messages import Message, Seat, say

# "turn": at the start of one. "discard": holding a card too many. "declare": a turn has just ended on 51.
# "answer": challenging or passing after a call.
Phase = Literal["turn", "discard", "declare", "answer", "over"]
_NO_CARDS: Cards = ()
_new = tuple.__new__  # makes a named tuple from all its fields, three times as fast as its constructor does


class MoveMade(NamedTuple):
    """A move as it happened: who made it, what they gained, and what it swept out of play."""

    seat: int
    move: Move
    gained: Cards = ()
    swept: Cards = ()
    secret: bool = False

    def seen_by(self, seat: int | None) -> MoveMade | None:
        """What `seat` saw of this: no drawn card but its own, and nothing at all of another's secret."""
        if seat == self.seat:
            return self
        if self.secret:
            return None
        return self._replace(gained=()) if self.move.kind == "draw" else self

    def describe(self) -> Message:
        key, given = self.move.kind, self.move.cards[:1] if self.move.kind == "swap" else self.move.cards
        if key == "draw":
            key += "_seen" * bool(self.gained) + "_sweep" * bool(self.swept)
        elif self.secret:
            key = "pass_secret"
        told = say(f"events.{key}", who=Seat(self.seat), given=given, gained=self.gained, swept=self.swept)
        return say("events.new_layout", move=told) if self.swept and self.move.kind != "draw" else told


class State(NamedTuple):
    """Where the cards are and who must act. A seat that is out of the game has an empty hand."""

    hands: tuple[Cards, ...]
    stock: Cards  # top card first
    layout: Cards  # of a pile, top card last
    seat: int  # the one to move
    totals: tuple[int, ...] = ()  # as the round began
    phase: Phase = "turn"
    swept: Cards = ()  # out of play
    ender: int | None = None  # the seat that called, declared or knocked
    challengers: tuple[int, ...] = ()
    trades: int = 0  # takes, swaps and pick-ups since the last draw, for `stall_limit`
    passes: int = 0  # in a row, up to now
    result: Result | None = None
    event: MoveMade | None = None

    @property
    def hand(self) -> Cards:
        """The hand of the seat to move."""
        return self.hands[self.seat]

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple([seat for seat, hand in enumerate(self.hands) if hand])

    def next_seat(self) -> int:
        return seat_after(self.seat, self.playing)

    def changed(self, **fields: Any) -> State:
        """A copy with these fields replaced."""
        return self._replace(**fields)

    def moved(self, move: Move, sweep: bool = False) -> State:
        """The state once a legal move has shifted the cards. With `sweep`, a draw first puts the layout out of play.

        After a draw or a pick-up, the same seat must discard. After any other move, it is the next seat's turn.
        """
        # Every move of every simulation comes through here, so it avoids calls and attribute look-ups.
        before, stock, layout, seat, totals, _, out_of_play, ender, challengers, trades, passes, _, _ = self[:]
        kind, cards, hands, hand = move._kind, move._cards, [*before], [*before[seat]]
        gained = swept = _NO_CARDS
        phase, following = "turn", (seat + 1) % len(hands)
        if kind == "swap":
            row, (given, taken) = [*layout], cards
            row[row.index(taken)] = given
            hand.remove(given)
            gained, layout, trades = (taken,), tuple(row), trades + 1
        elif kind == "take":
            for given in cards:
                hand.remove(given)
            gained, layout, trades = layout, cards, trades + 1
        elif kind == "discard":
            hand.remove(cards[0])
            layout += cards
        elif kind == "draw":
            gained, stock, trades, phase, following = stock[:1], stock[1:], 0, "discard", seat
            if sweep:
                swept, layout, out_of_play = layout, (), out_of_play + layout
        elif kind == "pickup":
            gained, layout, trades, phase, following = layout[-1:], layout[:-1], trades + 1, "discard", seat
        elif kind == "challenge":
            challengers += (seat,)
        elif kind != "pass":
            ender = seat
        hands[seat], passes = tuple(hand) + gained, passes + 1 if kind == "pass" else 0
        if not hands[following]:
            following = self.next_seat()
        event = _new(MoveMade, (seat, move, gained, swept, False))
        return _new(
            State,
            (tuple(hands), stock, layout, following, totals, phase, out_of_play,
             ender, challengers, trades, passes, None, event),
        )  # fmt: skip

    def with_new_layout(self, count: int) -> State:
        """The state once the layout has gone out of play, and so many stock cards have replaced it."""
        event = self.event and self.event._replace(swept=self.layout)
        cards = {"layout": self.stock[:count], "stock": self.stock[count:], "swept": self.swept + self.layout}
        return self.changed(**cards, passes=0, event=event)


class Standing(NamedTuple):
    """The game between rounds: the totals, who is still in, and whether they are playing off a tie."""

    totals: tuple[int, ...]
    playing: tuple[int, ...]
    playoff: bool = False

    @property
    def winner(self) -> int | None:
        return self.playing[0] if len(self.playing) == 1 else None


@dataclass
class Round:
    """One round of a game: how it began, and every state since."""

    standing: Standing  # before this round
    deck: Cards | None  # None for a set position
    states: list[State]
    # Its part of a record, and the last state when that was written. A long game writes only its latest round anew.
    _written: tuple[State, str] | None = field(default=None, compare=False, repr=False)

    @property
    def starter(self) -> int:
        return self.states[0].seat

    @property
    def events(self) -> list[MoveMade]:
        return [state.event for state in self.states if state.event]


def seat_after(seat: int, playing: tuple[int, ...]) -> int:
    return next((other for other in playing if other > seat), playing[0])
