"""Likely mistakes in Wushiyi Fen. Many of them are habits from Chinese 51."""

from collections.abc import Iterator

from cardlab.cards import JOKERS, without
from cardlab.games.wushiyi_fen.rules import WushiyiFen
from cardlab.games.wushiyi_fen.scoring import strength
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


@value_mistakes.register(WushiyiFen)
class JokerMistakes(ValueMistakes):
    rules: WushiyiFen
    halves_occur = False

    def hint(self) -> Message:
        if self.rules.short_flushes and not self.rules.is_flush(self.hand):
            return self.rules.say("questions.value.hints.short_flushes")
        return self.rules.say("questions.value.hints.zero_jokers") if self.rules.zero_jokers else super().hint()

    def slips(self) -> Iterator[Slip]:
        natural = without(self.hand, JOKERS)
        jokers = len(self.hand) - len(natural)
        if not self.rules.is_flush(self.hand):
            yield from self._mixed_slips(jokers)
            return
        yield 0, "joker_joins" if jokers else "is_flush"
        if jokers:
            yield from self._joker_slips(jokers)
        yield 2 * self.value, "value_not_doubled"
        yield from self.adding_slips(natural)

    def _mixed_slips(self, jokers: int) -> Iterator[Slip]:
        if counted := self.rules.counting(self.hand):
            yield sum(points for points in counted.values() if points > 0), "short_less"
            yield 0, "short_counts"
            yield self.total, "short_less"
            return
        key = "too_short" if self.rules.short_flushes else "mixed_best_suit"
        yield from ((sum(points), key) for points in self.rules.suit_points(self.hand).values())
        yield self.total, "mixed_joker" if jokers else "mixed_all"

    def _joker_slips(self, jokers: int) -> Iterator[Slip]:
        top, total = self.rules.one_suit[0], self.total
        most = self.rules.points(top) * jokers
        if self.rules.zero_jokers:
            yield from ((total + extra, "joker_zero") for extra in range(1, most + 1))
            return
        yield total, "joker_counts" if jokers == 1 else "jokers_count"
        ace_leads = top.rank == "A" and self.rules.points(top) == 11  # the two reasons about aces depend on it
        if ace_leads:
            holds_ace = any(card.rank == "A" for card in self.hand)
            yield total + most, "joker_not_ace" if jokers == 1 or holds_ace else "two_aces"
        yield total + 10 * jokers, "joker_not_ten"
        if ace_leads:
            yield total + 10 * jokers + 1, "joker_not_ace"


@score_mistakes.register(WushiyiFen)
class KnockMistakes(ScoreMistakes):
    rules: WushiyiFen
    winner_key = "knock_winner"

    def _strength(self, seat: int) -> tuple[float, bool, int]:
        return strength(self.rules.worth(self.state.hands[seat], "out"))

    def winner(self) -> int | None:
        return step.seats[0] if (step := self.step("unbeaten", "collects")) else None

    def why(self, seat: int) -> Message:
        winner = self.winner()
        assert winner is not None
        parts = zip(("lower", "short", "jokers"), self._strength(seat), self._strength(winner), strict=True)
        if_equal = "knocker_holds" if winner == self.state.ender else "later"
        key = next((name for name, own, best in parts if own != best), if_equal)
        return self.rules.say(f"questions.knock_winner.{key}", who=Seat(seat), value=self.result.values[seat])

    def hint(self, seat: int) -> Message:
        with_no_knock = "short_flushes" if self.rules.short_flushes else "empty-stock"
        return self.rules.say(f"questions.points.hints.{with_no_knock if self.result.ran_out else self.result.reason}")

    def wrong_numbers(self, seat: int) -> dict[float, Message]:
        knocker = self.state.ender
        if knocker is None:
            slips = self._slips_with_no_knock(seat)
        else:
            slips = self._knockers_slips(seat) if seat == knocker else self._rivals_slips(seat, knocker)
        return reasons(self.rules, slips, who=Seat(seat))

    def _slips_with_no_knock(self, seat: int) -> Iterator[Slip]:
        rules, hand, own = self.rules, self.state.hands[seat], self.result.values[seat]
        if rules.short_flushes:
            yield from mistakes_in_value(rules, hand).slips()
        else:
            yield 0, "dry_any_length"
            yield sum(map(rules.points, hand)), "dry_jokers" if rules.is_flush(hand) else "dry_one_suit"
            joined = {suit: sum(points) for suit, points in rules.suit_points(hand).items()}
            yield from ((total, "dry_best_suit") for total in joined.values())
            for suit, points in rules.suit_points(without(hand, JOKERS)).items():
                yield sum(points), "dry_jokers" if joined[suit] == own else "dry_best_suit"
        yield 2 * own, "only_knocker_doubles"

    def _knockers_slips(self, seat: int) -> Iterator[Slip]:
        values = self.result.values
        own, top = values[seat], max(values)
        if seat == self.winner():
            yield own, "knock_doubles"
            yield (
                -own,
                "short_ties" if self.step("equal_short") else "tie_holds" if self.step("equal") else "not_beaten",
            )
            yield sum(values), "no_challenges"
        else:
            yield 0, "beaten_not_zero"
            yield 2 * own, "jokers_decide" if self.step("fewer_jokers") else "is_beaten"
            yield own, "beaten_not_zero"
            yield from ((number, "minus_own") for number in (-2 * own, -top))

    def _rivals_slips(self, seat: int, knocker: int) -> Iterator[Slip]:
        values = self.result.values
        own, stake = values[seat], values[knocker]
        if seat == self.winner():
            yield own, "jokers_decide" if self.step("fewer_jokers") else "collects_too"
            yield 2 * own, "collects_not_doubles"
            yield sum(values), "no_challenges"
            yield 0, "every_flush_scores"
        elif own:
            yield own + stake, self._why_not_collecting(seat, knocker)
            yield 0, "every_flush_scores"
            yield -own, "only_knocker_loses"
            yield 2 * own, "only_knocker_doubles"
        else:
            yield from mistakes_in_value(self.rules, self.state.hands[seat]).slips()

    def _why_not_collecting(self, seat: int, knocker: int) -> str:
        values = self.result.values
        if self._strength(seat) > self._strength(knocker):
            return "only_best_collects" if values[seat] < max(values) else "best_shared"
        if values[seat] < values[knocker]:
            return "does_not_beat"
        return "tie_holds" if self.rules.is_flush(self.state.hands[seat]) else "short_ties"
