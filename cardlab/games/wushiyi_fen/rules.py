"""The rules of Wushiyi Fen."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import ClassVar

from cardlab.cards import JOKERS, PACK, Card, Cards, in_order, without
from cardlab.games.five_card.rules import LAYOUT_KINDS, FiveCardRules
from cardlab.games.wushiyi_fen.scoring import best_seat, points_after_knock, strength
from cardlab.moves import KNOCK, Move
from cardlab.result import Cause, Finish, Step, Worth
from cardlab.rules.options import option
from cardlab.rules.wording import Words
from cardlab.state import State
from cardlab.text.messages import Message, Seat

_SHORTEST_FLUSH = 3


def _count_jokers(cards: Cards) -> int:
    return sum([not card.suit for card in cards])


class WushiyiFen(FiveCardRules):
    name = "wushiyi-fen"
    most_players = 8
    kinds = (*LAYOUT_KINDS, "knock")
    pack = PACK + JOKERS
    words: ClassVar[Words] = Path(__file__).with_name("words")
    rule_ids = Path(__file__).with_name("rule_ids.toml")

    target: int = option(1000, least=1, usual=(1, 200, 1000))
    zero_jokers: bool = option(False, changes="score")
    short_flushes: bool = False

    # Values

    def _stand_ins(self, cards: Cards, suit: str) -> Cards:
        """What the jokers among `cards` stand for in `suit`: the highest cards of it that are lacking."""
        if not (jokers := _count_jokers(cards)):
            return ()
        lacking = [card for card in self.pack if card.suit == suit and card not in cards]
        return tuple(sorted(lacking, key=self.points, reverse=True)[:jokers])

    def suit_points(self, cards: Cards) -> dict[str, list[int]]:
        suits = super().suit_points(without(cards, JOKERS))
        for suit, points in suits.items():
            points += [0 if self.zero_jokers else self.points(card) for card in self._stand_ins(cards, suit)]
        return suits

    def value(self, hand: Cards) -> float:
        return self._appraise(hand)[0]

    def _by_best_suit(self, cause: Cause) -> bool:
        return cause != "out" and not self.short_flushes

    def _appraise(self, hand: Cards, cause: Cause = "out") -> tuple[int, str]:
        """The hand's value, and the suit that gives it; or 0 and "" if none is long enough."""
        if self._by_best_suit(cause):
            return max((sum(points), suit) for suit, points in self.suit_points(hand).items())
        shortest = _SHORTEST_FLUSH if self.short_flushes else self.hand_size
        values = [
            (max(0, sum(points) - sum(self.points(card) for card in hand if card.suit != suit)), suit)
            for suit, points in self.suit_points(hand).items()
            if len(points) >= shortest
        ]
        return max(values, default=(0, ""))

    def worth(self, hand: Cards, cause: Cause) -> Worth:
        value = self._appraise(hand, cause)[0] if self._by_best_suit(cause) else self.value(hand)
        return Worth(value, _count_jokers(hand), short=not self.is_flush(hand))

    def stand_ins(self, hand: Cards, cause: Cause = "out") -> Cards:
        suit = self._appraise(hand, cause)[1]
        return self._stand_ins(hand, suit) if suit and not self.zero_jokers else ()

    def shares(self, hand: Cards) -> dict[Card, int]:
        suit, stand_ins = self._appraise(hand)[1], iter(self.stand_ins(hand))
        signs = {card: 1 if card.suit in (suit, "") else -1 for card in (hand if suit else ())}
        return {card: sign * self.points(card if card.suit else next(stand_ins, card)) for card, sign in signs.items()}

    def explain_shares(self, hand: Cards) -> Message:
        return self._explain_count(in_order(hand), "out")

    def explain_worth(self, hand: Cards, cause: Cause) -> Message:
        return self._explain_count(in_order(hand), cause) if self._by_best_suit(cause) else self.explain_value(hand)

    def _explain_count(self, hand: Cards, cause: Cause) -> Message:
        value, suit = self._appraise(hand, cause)
        if not suit:
            return self.say("value.too_short" if self.short_flushes else "value.mixed")
        others = [self.points(card) for card in hand if card.suit not in (suit, "")]
        key = "flush" if not others else "best_suit" if self._by_best_suit(cause) else "short"
        count = self.say(f"value.{key}", points=self.suit_points(hand)[suit], others=others, value=value)
        if jokers := self._stand_ins(hand, suit):
            return self.say("value.zero_jokers" if self.zero_jokers else "value.jokers", cards=jokers, count=count)
        return count

    # Moves

    def legal_moves(self, state: State) -> list[Move]:
        moves = self.layout_moves(state)
        if state.phase == "turn" and self.is_flush(state.hands[state.seat]):
            moves.append(KNOCK)
        return moves

    def explain_refusal(self, state: State, move: Move) -> Message | None:
        if move.kind != "knock":
            return super().explain_refusal(state, move)
        if state.phase == "discard":
            return self.say("refusals.knock_is_whole_turn")
        return None if self.is_flush(state.hand) else self.say("refusals.knock_mixed")

    # Scoring

    def round_points(self, finish: Finish) -> list[int]:
        values = super().round_points(finish)
        return values if finish.ender is None else points_after_knock(values, finish.ender, finish.worths.__getitem__)

    def reason(self, finish: Finish) -> str:
        if finish.ender is None:
            return finish.cause
        best = best_seat(finish.values, finish.ender, finish.worths.__getitem__)
        return "unbeaten" if best == finish.ender else "beaten"

    def explain_points(self, finish: Finish, points: Sequence[int]) -> Iterator[Step]:
        rest = list(finish.playing)
        if finish.ender is None:
            how = self.say("steps.by_short_flush" if self.short_flushes else "steps.by_best_suit")
            yield self.step(finish.cause, limit=self.stall_limit, how=how)
        else:
            best = best_seat(finish.values, finish.ender, finish.worths.__getitem__)
            yield from self._explain_knock(finish, finish.ender, best, points)
            rest = [seat for seat in rest if seat not in (finish.ender, best)]
        yield from (self.step("own", (seat,), settles=True, value=points[seat]) for seat in rest if points[seat])
        if empty := tuple(seat for seat in rest if not points[seat]):
            yield self.step("nothing", empty, settles=True)

    def _explain_knock(self, finish: Finish, knocker: int, best: int, points: Sequence[int]) -> Iterator[Step]:
        values, rivals = [int(value) for value in finish.values], finish.after(knocker)
        stake, top, strengths = values[knocker], values[best], {seat: strength(w) for seat, w in finish.worths.items()}
        beaters = [seat for seat in rivals if strengths[seat] > strengths[knocker]]
        yield self.step("knock", (knocker,), value=stake)
        for seat in rivals:
            if values[seat] > stake:
                yield self.step("beats", (seat,), value=values[seat])
            elif values[seat] == stake == top:  # under a higher hand, a tie decides nothing
                key = "fewer_jokers" if seat in beaters else "equal_short" if finish.worths[seat].short else "equal"
                yield self.step(key, (seat,), value=stake)
        if best == knocker:
            yield self.step("unbeaten", (knocker,), settles=True, value=stake, points=points[knocker])
            return
        if sum(values[seat] > stake or values[seat] == top for seat in beaters) > 1:
            shared = tuple(seat for seat in beaters if strengths[seat] == strengths[best])
            key = "shared" if len(shared) > 1 else "best" if values.count(top) == 1 else "best_on_tie"
            yield self.step(key, shared, winner=Seat(best))
        yield self.step("beaten", (knocker,), settles=True, value=stake)
        yield self.step("collects", (best,), settles=True, values=[top, stake], points=points[best])

    # At a real table

    def finish_objection(self, finish: Finish) -> Message | None:
        if finish.ender is None:
            return None
        worth = finish.worths[finish.ender]
        return self.say("finish.mixed", who=Seat(finish.ender)) if worth.short or not worth.value else None

    def readings(self, finish: Finish, seat: int) -> dict[str, Finish]:
        """Only the best hand collects, so jokers and length matter only where the best value is shared."""
        worth, best = finish.worths[seat], finish.holding(max(finish.values))
        if finish.ender is None or worth.jokers is not None or seat not in best or len(best) == 1:
            return {}
        lengths = ("full", "short") if self.short_flushes and seat != finish.ender else ("full",)
        return {
            f"{length}_{jokers}": finish._replace(
                worths=finish.worths | {seat: Worth(worth.value, jokers, length == "short")}
            )
            for length in lengths
            for jokers in range(len(self.jokers) + 1)
        }

    def scoring_sets(self, cause: Cause) -> Iterator[tuple[Worth, Cards]]:
        by_best_suit, points = self._by_best_suit(cause), list(map(self.points, self.one_suit))
        if not by_best_suit:
            yield Worth(0, short=True), ()
        shortest = 1 if by_best_suit else _SHORTEST_FLUSH if self.short_flushes else self.hand_size
        # Of five cards, two must share a suit. Those are worth at least as much as the two lowest.
        least = sum(points[-2:]) if by_best_suit and not self.zero_jokers and self.hand_size > 4 else 1
        for size in range(shortest, self.hand_size + 1):
            others = 0 if by_best_suit else self.hand_size - size  # each of these takes its points away
            for cards in combinations(self.one_suit + self.jokers, size):
                total = sum(self.suit_points(cards).get("S", ()))
                for value in range(max(least, total - points[0] * others), total - points[-1] * others + 1):
                    yield Worth(value, _count_jokers(cards), size < self.hand_size), cards
