"""Where the points of a finished round go, and the words for it."""

from collections.abc import Sequence

from cardlab.result import Result
from cardlab.text.messages import Message, numeral, seats
from cardlab.view import SeatView
from cardlab_widgets.core.scene.board import Flight
from cardlab_widgets.drawing.remarks import Remark, payers


def flights_of(view: SeatView, result: Result, remarks: Sequence[Remark]) -> list[Flight]:
    if view.rules.starting_lives:
        return [Flight(start=seat, end=None, text="") for seat in view.playing for _ in range(-result.points[seat])]
    taker = next((remark.winner for remark in remarks if remark.cue.kind == "collects"), None)
    taken = [] if taker is None else [taker, *payers(view, result)]
    flights = [Flight(start=seat, end=taker, text=numeral(result.values[seat])) for seat in taken]
    others = [seat for seat in view.playing if seat not in taken and result.points[seat]]
    return flights + [Flight(start=seat, end=seat, text=numeral(result.points[seat])) for seat in others]


def who_scores(view: SeatView, result: Result, remarks: Sequence[Remark]) -> Message:
    """A caption for the points, where no step of the scoring supplies one."""
    rules = view.rules
    changed = [seat for seat in view.playing if result.points[seat]]
    if rules.starting_lives:
        losers = [seat for seat in changed if result.points[seat] < 0]
        return rules.say("reveal.lose" if losers else "reveal.nobody_loses", who=seats(losers))
    unusual = {seat for seat in view.playing if result.points[seat] != result.values[seat]}
    if not unusual:
        return rules.say("reveal.own_hands")
    if unusual <= {remark.winner for remark in remarks if remark.cue.kind in ("best-hand", "wins")}:
        return rules.say("reveal.others_own_hands")
    return rules.say("reveal.points" if changed else "reveal.no_points", who=seats(changed))
