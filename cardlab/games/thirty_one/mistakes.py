"""Likely mistakes in counting a hand of Thirty-One, beyond those of any game in which the best suit counts."""

from collections.abc import Iterator

from cardlab.games.thirty_one.rules import ThirtyOne
from cardlab.teaching.mistakes import Slip, ValueMistakes, counts_best_suit, value_mistakes
from cardlab.text.messages import Message


@value_mistakes.register(ThirtyOne)
class SameRankMistakes(ValueMistakes):
    rules: ThirtyOne

    @property
    def halves_occur(self) -> bool:
        return self.rules.three_of_a_kind

    def hint(self) -> Message:
        by_suit = counts_best_suit(self.rules, self.hand)
        return self.rules.say("questions.value.hint" if by_suit else "questions.value.hints.three_of_a_kind")

    def slips(self) -> Iterator[Slip]:
        best, one_card = self.rules.best_value, self.rules.points(self.hand[0])
        if not counts_best_suit(self.rules, self.hand):
            yield from ((number, "three_is_30_half") for number in (self.total, one_card, best - 1, best))
        elif len({card.rank for card in self.hand}) == 1:
            yield from ((number, "three_of_a_kind") for number in (self.total, best - 1, best - 0.5))
        yield from super().slips()
