"""Scoring a game that is played with real cards, from what the players report."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardlab.bitmasks import mask_of
from cardlab.cards import Cards
from cardlab.errors import CardlabError
from cardlab.referee.feasibility import fit_one_pack, possible_values, ways_to_hold
from cardlab.result import Cause, Finish, Result, Worth
from cardlab.rules.base import Rules
from cardlab.spellings.numbers import read_number
from cardlab.state import Standing
from cardlab.text.messages import Message, Seat, say


@dataclass(frozen=True)
class Report:
    """What the players say about one round. It may be incomplete or impossible; `judge` finds out."""

    hands: dict[int, Cards | str] = field(default_factory=dict)  # the cards, or the value as it was typed
    ender: int | None = None  # who called, declared or knocked; None if nobody did
    challengers: frozenset[int] = frozenset()
    answers: dict[int, str] = field(default_factory=dict)  # to the questions of `Rules.readings`
    void: bool = False
    playing: tuple[int, ...] | None = None  # who was dealt in, once the round is on the sheet


class MoreNeeded(CardlabError):
    """The score depends on something that only `seat` can say. `answers` are the possibilities."""

    def __init__(self, message: Message, seat: int, answers: list[str]) -> None:
        super().__init__(message)
        self.seat, self.answers = seat, answers


def judge(rules: Rules, standing: Standing, report: Report) -> Result:
    """Score a round, or raise CardlabError with the reason that it cannot have happened so."""
    finish = _finish(rules, standing, report)
    _check(rules, finish, report)
    for seat in standing.playing:
        if readings := rules.readings(finish, seat):
            possible = [answer for answer, reading in readings.items() if not _objection(rules, reading, report)]
            if len(possible) > 1 and report.answers.get(seat) not in possible:
                question = rules.say("referee.more", who=Seat(seat), value=finish.worths[seat].value)
                raise MoreNeeded(question, seat, possible)
            finish = readings[report.answers[seat] if len(possible) > 1 else (possible or [*readings])[0]]
            _check(rules, finish, report)
    return rules.score(finish)


def _finish(rules: Rules, standing: Standing, report: Report) -> Finish:
    if report.ender not in (None, *standing.playing):
        raise _refusal("not_playing", report.ender)
    for seat in set(standing.playing) ^ set(report.playing or standing.playing):
        raise _refusal("was_not_dealt_in" if seat in standing.playing else "was_dealt_in", seat)
    cause: Cause = "empty-stock" if report.ender is None else "out"
    hands = {seat: report.hands.get(seat, "") for seat in standing.playing}
    worths = {seat: _worth(rules, seat, hand, cause) for seat, hand in hands.items() if hand}
    blank = [seat for seat in hands if seat not in worths]
    if blank and rules.outright not in [worth.value for worth in worths.values()]:
        raise CardlabError(rules.say("referee.refusals.missing", who=Seat(blank[0])))
    worths |= dict.fromkeys(blank, Worth(0))
    finish = Finish(cause, dict(sorted(worths.items())), standing.totals, report.ender)
    speakers = standing.playing if report.ender is None else finish.after(report.ender)
    return finish._replace(challengers=tuple(seat for seat in speakers if seat in report.challengers))


def _worth(rules: Rules, seat: int, hand: Cards | str, cause: Cause) -> Worth:
    if not isinstance(hand, str):
        if len(hand) != rules.hand_size:
            raise _refusal("hand_size", seat, count=len(hand), size=rules.hand_size)
        return rules.worth(hand, cause)
    value = read_number(hand)
    if value is None:
        raise _refusal("not_a_number", seat)
    if value not in (possible := possible_values(rules, cause)):
        counting = [number for number in possible if number] or possible
        if counting[0] < value < counting[-1] and value == int(value):
            raise _refusal("skipped_value", seat, value=value)
        key = "no_such_value_or_0" if 0 in possible else "no_such_value"
        raise _refusal(key, seat, value=value, least=counting[0], most=counting[-1])
    return Worth(value, None)


def _objection(rules: Rules, finish: Finish, report: Report) -> Message | None:
    if objection := rules.finish_objection(finish):
        return objection
    hands = {seat: hand for seat in finish.worths if (hand := report.hands.get(seat))}
    named = [card for hand in hands.values() if not isinstance(hand, str) for card in hand]
    for card in named:
        if named.count(card) > 1:
            return say("errors.repeated_card", card=card)
    ways = [
        ways_to_hold(rules, finish.cause, finish.worths[seat], full=seat == finish.ender)
        if isinstance(hand, str)
        else [mask_of(hand)]
        for seat, hand in hands.items()
    ]
    for seat, held in zip(hands, ways, strict=True):
        if not held:
            return rules.say("referee.refusals.no_such_flush", who=Seat(seat), value=finish.worths[seat].value)
    return None if fit_one_pack(ways) else say("referee.refusals.one_pack")


def _check(rules: Rules, finish: Finish, report: Report) -> None:
    if objection := _objection(rules, finish, report):
        raise CardlabError(objection)


def _refusal(key: str, seat: int | None, **params: object) -> CardlabError:
    return CardlabError(say(f"referee.refusals.{key}", who=Seat(seat or 0), **params))


class SheetLine(NamedTuple):
    """One round on the sheet. It has a result only if it counts."""

    status: str  # "counts", "void", "faulty", "waiting" behind a faulty one, or "surplus" after the game has ended
    before: Standing
    after: Standing
    result: Result | None = None
    fault: Message | None = None


def tally(rules: Rules, players: int, reports: Sequence[Report], after: SheetLine | None = None) -> Iterator[SheetLine]:
    """A correction can change who played a later round, or end the game sooner. Such rounds stay, but do not count.

    The reports are a game's first, or else they come `after` a line.
    """
    standing = after.after if after else rules.opening_standing(players)
    stuck = False
    for report in reports:
        if report.void or stuck or standing.winner is not None:
            yield SheetLine("void" if report.void else "waiting" if stuck else "surplus", standing, standing)
            continue
        try:
            result = judge(rules, standing, report)
        except CardlabError as fault:
            stuck = True
            yield SheetLine("faulty", standing, standing, fault=fault.message)
        else:
            before, standing = standing, rules.standing_after(standing, result.points)
            yield SheetLine("counts", before, standing, result)
