"""What there is to say about a finished round: the steps of its scoring, each with its game's cue and a few words."""

from dataclasses import dataclass

from cardlab.result import Result, Step
from cardlab.teaching.cues import Cue, cues_of
from cardlab.text.catalogue import section
from cardlab.text.messages import Seat, Text, Voice, seats
from cardlab.view import SeatView

_MOST_UNCUED = 4  # sentences of somebody's own game; all of them are under "Why?"


@dataclass(frozen=True)
class Remark:
    cue: Cue
    seats: tuple[int, ...]  # those that the step is about
    rivals: tuple[int, ...]  # those that they are compared with, and themselves
    winner: int
    headline: Text
    caption: Text


def payers(view: SeatView, result: Result) -> list[int]:
    """The seats whose hands go to somebody else."""
    return [seat for seat in view.playing if result.points[seat] < result.values[seat]]


def remarks_on(view: SeatView, result: Result, voice: Voice) -> list[Remark]:
    """Steps that have the same cue make one remark. A tie that settled nothing in the end makes none."""
    cues, by_cue = cues_of(view.rules), dict[Cue, list[Step]]()
    uncued: list[Remark] = []
    for step in result.steps:
        if cue := cues.get(step.message.key.removeprefix("steps.")):
            by_cue.setdefault(cue, []).append(step)
        else:
            uncued.append(Remark(Cue("note"), step.seats, step.seats, 0, "", step.message.spoken_in(voice)))
    remarks = [_remark(view, result, voice, cue, steps) for cue, steps in by_cue.items() if cue.kind != "silent"]
    collected = any(remark.cue.kind == "collects" for remark in remarks)
    return uncued[:_MOST_UNCUED] + [remark for remark in remarks if not (collected and remark.cue.kind == "tie-lost")]


def _remark(view: SeatView, result: Result, voice: Voice, cue: Cue, steps: list[Step]) -> Remark:
    about = tuple(dict.fromkeys(seat for step in steps for seat in step.seats)) or tuple(view.playing)
    values, caller = result.values, view.caller
    named = steps[-1].message.params.get("winner")
    winner = int(named) if isinstance(named, Seat) else max(about, key=lambda seat: (values[seat], result.points[seat]))
    if cue.kind == "tie-lost" and caller is not None:
        winner = caller
    contest = (caller, *view.challengers) if view.challengers and caller is not None else tuple(view.playing)
    rivals = about
    if cue.kind in ("tie", "tie-lost"):
        rivals = tuple(seat for seat in contest if values[seat] == values[winner])
    elif cue.kind == "wins":
        rivals = contest if view.challengers or caller is None else tuple({*about, caller})
    taken = [values[seat] for seat in payers(view, result)] or [0]
    facts: dict[str, object] = {
        "who": seats(sorted(about)),
        "winner": Seat(winner),
        "value": values[winner],
        "points": result.points[winner],
        "stake": 0 if caller is None else values[caller],
        "runner_up": max((values[seat] for seat in contest if seat != winner), default=0),
        "taken": [values[winner], *taken],
    }

    def words(part: str) -> Text:
        key = f"cues.{cue.words}.{part}"
        return view.rules.say(f"reveal.{key}", **facts).spoken_in(voice) if key in section("reveal") else ""

    return Remark(cue, about, rivals, winner, words("headline"), words("caption"))
