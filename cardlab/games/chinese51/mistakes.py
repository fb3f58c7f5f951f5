"""Likely mistakes in Chinese 51."""

from collections.abc import Iterator

from cardlab.games.chinese51.rules import Chinese51
from cardlab.teaching.mistakes import (
    ScoreMistakes,
    Slip,
    ValueMistakes,
    mistakes_in_value,
    reasons,
    score_mistakes,
    value_mistakes,
)
from cardlab.text.messages import Message, Seat

_TIE_RULES = {"tie_caller": "caller", "tie_last": "last", "tie_house": "house"}  # by the step that applied each


@value_mistakes.register(Chinese51)
class FlushMistakes(ValueMistakes):
    halves_occur = False

    def hint(self) -> Message:
        return self.rules.say("questions.value.hint")

    def slips(self) -> Iterator[Slip]:
        if not self.rules.is_flush(self.hand):
            yield self.total, "mixed_all"
            yield from ((sum(points), "mixed_best_suit") for points in self.rules.suit_points(self.hand).values())
            return
        yield 0, "is_flush"
        if self.value == self.rules.best_value:
            yield 2 * self.value, "value_102"
        yield from self.adding_slips(self.hand)


@score_mistakes.register(Chinese51)
class CallMistakes(ScoreMistakes):
    below_zero = False
    winner_key = "winner"

    @property
    def _contest(self) -> tuple[int, ...]:
        return step.seats if (step := self.step("contest")) else ()

    @property
    def _tied(self) -> tuple[int, ...]:
        """The seats that tied for best in the contest."""
        return step.seats if (step := self.step(*_TIE_RULES)) else ()

    @property
    def _tie_rule(self) -> Message | None:
        used = (self.rules.say(f"mistakes.tie_rules.{rule}") for key, rule in _TIE_RULES.items() if self.step(key))
        return next(used, None)

    def winner(self) -> int | None:
        return step.seats[0] if (step := self.step("sum")) else None

    def why(self, seat: int) -> Message:
        key = "passed" if seat not in self._contest else "tied" if seat in self._tied else "lower"
        value = self.result.values[seat]
        return self.rules.say(f"questions.winner.{key}", who=Seat(seat), value=value, rule=self._tie_rule)

    def hint(self, seat: int) -> Message:
        key = "passed" if self._contest and seat not in self._contest else self.result.reason
        return self.rules.say(f"questions.points.hints.{'empty-stock' if self.result.ran_out else key}")

    def wrong_numbers(self, seat: int) -> dict[float, Message]:
        if seat in self._contest:
            slips = [*self._slips_in_contest(seat)]
        else:
            slips = [*self._slips_outside(seat), *mistakes_in_value(self.rules, self.state.hands[seat]).slips()]
        return reasons(self.rules, slips, who=Seat(seat), tie_rule=self._tie_rule)

    def _slips_in_contest(self, seat: int) -> Iterator[Slip]:
        values, tied = self.result.values, self._tied
        own, pot = values[seat], sum(values[member] for member in self._contest)
        if seat in tied:
            yield from ((share, "no_split") for share in (pot // len(tied), -(-pot // len(tied))))
        if seat != self.winner():
            yield own, "loser_scores_nothing"
            yield pot, "tie" if seat in tied else "not_best"
            return
        yield own, "winner_takes_all"
        yield 0, "tie" if seat in tied else "best_passed" if max(values) > own else "is_best"
        yield pot - own, "own_counts_too"
        yield sum(values), "passers_not_added"
        if own == self.rules.best_value:
            yield from ((number, "challenger_51") for number in (pot + own, 2 * own))

    def _slips_outside(self, seat: int) -> Iterator[Slip]:
        values, reason, went_out = self.result.values, self.result.reason, seat == self.state.ender
        own, pot = values[seat], sum(values[member] for member in self._contest)
        if reason == "fifty-one" and went_out:
            yield own, "declared_doubles"
            yield from ((sum(values) + extra, "no_contest") for extra in (0, own))
            return
        if own:
            passed = reason in ("challenged", "unchallenged") and not went_out
            yield 0, "passer_keeps" if passed else "everyone_scores"
            yield 2 * own, "undeclared_51" if own == self.rules.best_value else "no_double"
        if self._contest:
            yield from ((number, "passer_outside") for number in (pot, pot + own, sum(values)))
        else:
            yield sum(values), "no_contest"
