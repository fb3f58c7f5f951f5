"""The rules of Chinese 51."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import ClassVar

from cardlab.cards import Card, Cards, in_order, is_one_suit
from cardlab.errors import whole_number
from cardlab.games.chinese51.scoring import contest_winner, points_after_call
from cardlab.games.five_card.rules import LAYOUT_KINDS, FiveCardRules
from cardlab.moves import CALL, CHALLENGE, DECLARE, PASS, Move
from cardlab.result import Cause, Finish, Step, Worth
from cardlab.rules.options import option
from cardlab.rules.rule_sets import RuleSets
from cardlab.rules.wording import Words
from cardlab.state import MoveMade, State
from cardlab.text.messages import Message, Seat, seats


class Chinese51(FiveCardRules):
    """Wherever this says 51, it means `best_value`, which a variant may change."""

    name = "chinese-51"
    most_players = 5
    kinds = (*LAYOUT_KINDS, "call", "declare", "challenge", "pass")
    words: ClassVar[Words] = Path(__file__).with_name("words")
    rule_ids = Path(__file__).with_name("rule_ids.toml")
    rule_sets: ClassVar[RuleSets] = {"fujian": {"take_five": True, "challenger_wins_ties": True}}  # McLeod's account

    target: int = option(500, least=1, usual=(1, 150, 500))
    challenger_wins_ties: bool = option(False, changes="score")
    take_five: bool = option(False, changes="moves")
    min_call: int | None = option(None, usual=(None, 42, 43))

    def __post_init__(self) -> None:
        if self.min_call is not None:
            whole_number("min_call", self.min_call, 0, self.best_value)
        super().__post_init__()

    @cached_property
    def largest_take(self) -> int:
        return self.layout_places if self.take_five else self.layout_places - 1

    def deal_order(self, starter: int, playing: tuple[int, ...]) -> list[int]:
        return [*super().deal_order(starter, playing), starter]

    def hand_sizes(self, state: State, seat: int) -> tuple[int, ...]:
        may_be_opening = seat == state.seat and len(state.layout) < self.layout_places
        return (self.hand_size, self.hand_size + 1) if may_be_opening else (self.hand_size,)

    # Values

    def value(self, hand: Cards) -> float:
        suit = hand[-1].suit if hand else ""
        for card in hand:
            if card.suit != suit:
                return 0
        return sum(map(self._points.__getitem__, hand))

    def shares(self, hand: Cards) -> dict[Card, int]:
        return {card: self.points(card) for card in hand} if is_one_suit(hand) else {}

    def explain_shares(self, hand: Cards) -> Message:
        points = list(self.shares(in_order(hand)).values())
        return self.say("value.flush", points=points, value=sum(points)) if points else self.say("value.mixed")

    # Moves

    def legal_moves(self, state: State) -> list[Move]:
        phase = state.phase
        if phase in ("declare", "answer"):
            return [DECLARE if phase == "declare" else CHALLENGE, PASS]
        moves = self.layout_moves(state)
        if phase == "turn" and self.value(state.hands[state.seat]) >= (self.min_call or 1):
            moves.append(CALL)
        return moves

    def explain_refusal(self, state: State, move: Move) -> Message | None:
        if state.phase in ("declare", "answer"):
            return self.say(f"refusals.must_{state.phase}")
        if state.phase == "discard" and move.kind == "call":
            return self.say("refusals.call_is_whole_turn")
        if state.phase == "discard" or move.kind in LAYOUT_KINDS:
            return super().explain_refusal(state, move)
        if move.kind != "call":
            return self.say(f"refusals.no_{move.kind}")
        if not (value := self.value(state.hand)):
            return self.say("refusals.call_mixed")
        return self.say("refusals.min_call", value=value, least=self.min_call) if self.min_call else None

    def moot_move(self, state: State) -> tuple[Move, Message] | None:
        if state.phase == "answer" and not self.value(state.hand):
            return PASS, self.say("table.moot.mixed")
        return super().moot_move(state)

    def apply(self, state: State, move: Move) -> State:
        after = state.moved(move, len(state.layout) == self.layout_places)
        if after.phase == "discard":
            return after
        has_51 = self.value(after.hands[state.seat]) == self.best_value
        if after.ender is None:
            if state.phase == "declare":  # a pass on 51, which nobody else may know of
                return self.end_turn(after.changed(event=MoveMade(state.seat, move, secret=True)))
            return after.changed(seat=state.seat, phase="declare") if has_51 else self.end_turn(after)
        everyone_has_answered = after.seat == after.ender
        if everyone_has_answered or (has_51 and state.seat == after.ender):
            return self.end_round(after)
        return after.changed(phase="answer")

    # Scoring

    def round_points(self, finish: Finish) -> list[int]:
        values = super().round_points(finish)
        if finish.ender is None:
            return values
        return points_after_call(values, finish.ender, finish.challengers, self.best_value, self.challenger_wins_ties)

    def reason(self, finish: Finish) -> str:
        if finish.ender is None:
            return finish.cause
        if finish.worths[finish.ender].value == self.best_value:
            return "fifty-one"
        return "challenged" if finish.challengers else "unchallenged"

    def explain_points(self, finish: Finish, points: Sequence[int]) -> Iterator[Step]:
        reason, caller = self.reason(finish), finish.ender
        if caller is None:
            yield self.step(reason, limit=self.stall_limit)
        elif reason == "fifty-one":
            yield self.step("fifty_one", (caller,), settles=True, points=points[caller])
        elif reason == "unchallenged":
            yield self.step(reason, (caller,), settles=True, value=points[caller])
        else:
            yield from self._explain_contest(finish, caller, points)
        rest = [seat for seat in finish.playing if seat != caller and seat not in finish.challengers]
        for seat in filter(points.__getitem__, rest):
            key = "passed" if reason in ("challenged", "unchallenged") else "own"
            yield self.step("own_51" if points[seat] == self.best_value else key, (seat,), True, value=points[seat])
        if mixed := tuple(seat for seat in rest if not points[seat]):
            yield self.step("own_mixed", mixed, settles=True)

    def _explain_contest(self, finish: Finish, caller: int, points: Sequence[int]) -> Iterator[Step]:
        challengers, values = finish.challengers, [int(value) for value in finish.values]
        contest, winner = (caller, *challengers), contest_winner(values, caller, challengers, self.challenger_wins_ties)
        shown = [self.say("shown", who=Seat(seat), value=values[seat]) for seat in contest]
        yield self.step("contest", contest, caller=Seat(caller), challengers=seats(challengers), shown=shown)
        yield from (self.step("only_51", (seat,)) for seat in challengers if values[seat] == self.best_value)
        tied = tuple(seat for seat in contest if values[seat] == values[winner])
        tie = "tie_caller" if winner == caller else "tie_house" if caller in tied else "tie_last"
        yield self.step(tie if len(tied) > 1 else "best", tied, winner=Seat(winner), value=values[winner])
        yield self.step("sum", (winner,), True, values=[values[seat] for seat in contest], points=points[winner])
        yield self.step("losers", tuple(seat for seat in contest if seat != winner), settles=True)

    # At a real table

    def finish_objection(self, finish: Finish) -> Message | None:
        if finish.ender is None:
            return self.say("finish.no_call") if finish.challengers else None
        who, value = Seat(finish.ender), finish.worths[finish.ender].value
        if value < (self.min_call or 1):
            return self.say("finish.min_call" if value else "finish.mixed", who=who, least=self.min_call)
        return self.say("finish.fifty_one", who=who) if value == self.best_value and finish.challengers else None

    def readings(self, finish: Finish, seat: int) -> dict[str, Finish]:
        if finish.ender is None and seat in finish.holding(self.best_value):
            return {"declared": finish._replace(cause="out", ender=seat), "undeclared": finish}
        return {}

    def scoring_sets(self, cause: Cause) -> Iterator[tuple[Worth, Cards]]:
        yield Worth(0), ()
        yield from ((self.worth(hand, cause), hand) for hand in combinations(self.one_suit, self.hand_size))
