"""The base class of games that are played for lives."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from cardlab.errors import error, whole_number
from cardlab.games.lives.scoring import lives_lost
from cardlab.result import Finish, Step
from cardlab.rules.base import Rules
from cardlab.rules.options import option
from cardlab.rules.wording import Words
from cardlab.state import Standing, State
from cardlab.text.messages import Message, Seat, seats


class LivesRules(Rules):
    """The last player with a life left wins. A game's `totals` are its lives.

    After a knock, everyone else gets one more turn, and then the lowest hand loses a life. The best hand there is, such
    as 31, ends the round at once, and everyone else loses a life.
    """

    length = "lives"
    clockwise = True
    words: ClassVar[Words] = Path(__file__).with_name("words")

    lives: int = option(3, least=1, usual=(1, 3, 4, 5))

    @property
    def starting_lives(self) -> int:
        return self.lives

    @property
    def outright(self) -> float | None:
        return self.best_value

    def risky_knocker(self, knocker: int | None) -> int | None:
        """The knocker, if they lose two lives for being lowest alone and none for a tie."""
        return None

    # A round

    def begin(self, state: State) -> State:
        was_dealt = any(self.value(hand) == self.outright for hand in state.hands if hand)
        return self.end_round(state, "dealt") if was_dealt else state

    def end_turn(self, state: State) -> State:
        assert state.event is not None
        if state.seat == state.ender or self.value(state.hands[state.event.seat]) == self.outright:
            return self.end_round(state)
        return self.end_round(state, "stalled") if state.trades == self.stall_limit else state

    def round_points(self, finish: Finish) -> list[int]:
        return lives_lost(finish.values, finish.totals, self.outright, self.risky_knocker(finish.ender))

    def reason(self, finish: Finish) -> str:
        if self.outright in finish.values:
            return "thirty-one"
        return "knocked" if finish.cause == "out" else finish.cause

    def explain_points(self, finish: Finish, points: Sequence[int]) -> Iterator[Step]:
        losers = tuple(seat for seat in finish.playing if points[seat])
        if self.outright in finish.values:
            holders = finish.holding(self.outright or 0)
            yield self.step("dealt" if finish.cause == "dealt" or len(holders) > 1 else "made", holders, settles=True)
            yield from [self.step("others", losers, settles=True)] if losers else ()
        else:
            yield from self._explain_showdown(finish, losers, points)
        if out := tuple(seat for seat in losers if not finish.totals[seat] + points[seat]):
            yield self.step("out", out)

    def _explain_showdown(self, finish: Finish, losers: tuple[int, ...], points: Sequence[int]) -> Iterator[Step]:
        shown = [self.say("shown", who=Seat(seat), value=worth.value) for seat, worth in finish.worths.items()]
        least = min(worth.value for worth in finish.worths.values())
        lowest = finish.holding(least)
        yield self.step(self.reason(finish), limit=self.stall_limit)
        yield self.step("shown", finish.playing, shown=shown)
        yield self.step("tied" if len(lowest) > 1 else "lowest", lowest, value=least)
        if not losers:
            yield self.step("all_out", finish.playing, settles=True)
            return
        yield from (self.step("knocker_spared", (seat,), settles=True) for seat in lowest if seat not in losers)
        yield self.step("knocker_pays" if min(points) == -2 else "loses", losers, settles=True)

    # From round to round

    def check_position(self, state: State, totals: tuple[int, ...] | None) -> Standing:
        totals = totals or self.opening_standing(len(state.hands)).totals
        for seat, (hand, lives) in enumerate(zip(state.hands, totals, strict=True)):
            if len(hand) != (self.hand_size if whole_number("totals", lives, least=0) else 0):
                raise error("lives", who=Seat(seat), lives=lives, count=len(hand), size=self.hand_size)
        if len(state.playing) < 2 or not state.hand:
            raise error("too_few_in")
        return Standing(totals, state.playing)

    def opening_standing(self, players: int) -> Standing:
        return Standing((self.lives,) * players, tuple(range(players)))

    def standing_after(self, before: Standing, points: list[int]) -> Standing:
        totals = tuple(lives + change for lives, change in zip(before.totals, points, strict=True))
        return Standing(totals, tuple(seat for seat, lives in enumerate(totals) if lives > 0))

    def explain_standing(self, standing: Standing) -> Message:
        return self.say("standing.goes_on" if standing.winner is None else "standing.won", who=seats(standing.playing))

    # At a real table

    def finish_objection(self, finish: Finish) -> Message | None:
        holders = () if self.outright is None else finish.holding(self.outright)
        if finish.ender in holders:
            return self.say("finish.knocker_31", who=seats([finish.ender]))
        if len(holders) > 1 and finish.ender is not None:
            return self.say("finish.two_31s", who=seats(holders))
        return None
