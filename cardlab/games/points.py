"""What games that are played for points share: a race to a target, and a play-off if the top total is tied."""

from collections.abc import Iterator, Sequence

from cardlab.errors import error
from cardlab.result import Finish, Step
from cardlab.rules.base import Rules
from cardlab.rules.options import option
from cardlab.state import Standing, State
from cardlab.text.messages import Message, Seat, seats


class PointsRules(Rules):
    """A race to `target` points.

    Unless a game says otherwise, a round ends when somebody calls or knocks or the stock runs out, and then everyone
    scores their own hand.
    """

    length = "target"

    target: int = option(100, least=1, usual=(1, 50, 100))

    def end_turn(self, state: State) -> State:
        if state.ender is not None:
            return self.end_round(state)
        if not state.stock:
            return self.end_round(state, "empty-stock")
        return self.end_round(state, "stalled") if state.trades == self.stall_limit else state

    def round_points(self, finish: Finish) -> list[int]:
        return [int(value) for value in finish.values]

    def explain_points(self, finish: Finish, points: Sequence[int]) -> Iterator[Step]:
        for seat in finish.playing:
            yield self.step("own", (seat,), settles=True, value=points[seat])

    def check_position(self, state: State, totals: tuple[int, ...] | None) -> Standing:
        totals = totals or self.opening_standing(len(state.hands)).totals
        tied = _leaders(totals, tuple(range(len(totals))))
        playoff = len(tied) > 1 and state.playing == tied and max(totals) >= self.target
        for seat, hand in enumerate(state.hands):
            sits_out = playoff and not hand and seat != state.seat
            if len(hand) not in self.hand_sizes(state, seat) and not sits_out:
                raise error("seat_hand_size", who=Seat(seat), count=len(hand), rule=self.say("hand_sizes"))
        return Standing(totals, state.playing, playoff)

    def hand_sizes(self, state: State, seat: int) -> tuple[int, ...]:
        """How many cards `seat` may hold in a set position."""
        return (self.hand_size,)

    def opening_standing(self, players: int) -> Standing:
        return Standing((0,) * players, tuple(range(players)))

    def standing_after(self, before: Standing, points: list[int]) -> Standing:
        totals = tuple(total + gain for total, gain in zip(before.totals, points, strict=True))
        if before.playoff or max(totals) >= self.target:
            return Standing(totals, _leaders(totals, before.playing), playoff=True)
        return Standing(totals, before.playing)

    def explain_standing(self, standing: Standing) -> Message:
        leaders = _leaders(standing.totals, standing.playing)
        key = "won" if standing.winner is not None else "playoff" if standing.playoff else "goes_on"
        if key == "won" and standing.totals[leaders[0]] < max(standing.totals):
            key = "won_playoff"  # totals can fall, so the winner's may be below that of somebody who dropped out
        return self.say(f"standing.{key}", who=seats(leaders), total=standing.totals[leaders[0]], target=self.target)


def _leaders(totals: tuple[int, ...], among: tuple[int, ...]) -> tuple[int, ...]:
    best = max(totals[seat] for seat in among)
    return tuple(seat for seat in among if totals[seat] == best)
