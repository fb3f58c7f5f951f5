"""The wrong answers that learners are likely to give, each with the reason that it is wrong.

The two classes here say only what is true of any game. A game that knows more registers subclasses of them, in the
mistakes.py of its own folder. Its variants inherit those, unless they change the rule that is being explained.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import singledispatch
from itertools import takewhile
from typing import ClassVar

from cardlab.cards import Card, Cards
from cardlab.game import Game
from cardlab.result import Step
from cardlab.rules.base import Rules
from cardlab.text.messages import Message, Seat

Slip = tuple[float, str]  # a wrong number, and the key of its reason under `mistakes.`
_PICTURES_NUMBERED_ON = {"J": 11, "Q": 12, "K": 13}


def reasons(rules: Rules, slips: Iterable[Slip], **params: object) -> dict[float, Message]:
    """The reason for each wrong number. Where two slips give the same number, the first is named."""
    found: dict[float, Message] = {}
    for number, key in slips:
        found.setdefault(number, rules.say(f"mistakes.{key}", answer=number, game=rules.title, **params))
    return found


def counts_best_suit(rules: Rules, hand: Cards) -> bool:
    """Whether the game explains this hand's value as its highest total in one suit."""
    return rules.explain_value(hand).key in ("value.sum", "value.single")


class ValueMistakes:
    """How a learner might go wrong in working out what one hand is worth."""

    def __init__(self, rules: Rules, hand: Cards) -> None:
        self.rules, self.hand = rules, hand
        self.value, self.total = rules.value(hand), sum(map(rules.points, hand))

    @property
    def halves_occur(self) -> bool:
        """Whether some hand in this game might be worth a number such as 30½."""
        return type(self.rules).value is not Rules.value

    def hint(self) -> Message:
        """How to count. A game that has its own `value` is not given a hint that was written for another."""
        rules, key = self.rules, "questions.value.hint"
        lineage = [kind for kind in type(rules).__mro__ if issubclass(kind, Rules)]
        older = [kind for kind in lineage if kind.value is not type(rules).value]
        is_stale = any(kind.own_words().get(key) == rules.entry(key) for kind in older)
        return rules.say("questions.value.any_hint" if is_stale else key)

    def slips(self) -> Iterator[Slip]:
        rules, hand = self.rules, self.hand
        if counts_best_suit(rules, hand):
            yield self.total, "all_three"
            yield 0, "always_counts"
            yield from ((sum(points), "best_not_longest") for points in rules.suit_points(hand).values())
            yield max(map(rules.points, hand)), "suit_adds_up"
            yield from self.adding_slips(rules.counting(hand))

    def adding_slips(self, counted: Iterable[Card]) -> Iterator[Slip]:
        """Taking the ace for another number, or numbering the picture cards on from the ten."""
        points = {card.rank: self.rules.points(card) for card in counted}
        courts = sum(number - points[rank] for rank, number in _PICTURES_NUMBERED_ON.items() if rank in points)
        if "A" in points:
            without_ace = self.value - points["A"]
            yield from ((without_ace + ace, "ace") for ace in (1, 10, 11))
            yield from ((without_ace + ace + courts, "courts") for ace in (1, 14) if courts)
        if courts:
            yield self.value + courts, "courts"


class ScoreMistakes:
    """How a learner might go wrong in scoring a finished round. It reads the result, and never scores anything."""

    below_zero: ClassVar[bool] = True  # whether a seat might score less than 0 in this game
    winner_key: ClassVar[str] = ""  # where the question "Who wins?" is worded, under `questions.`

    def __init__(self, rules: Rules, game: Game) -> None:
        assert game.result is not None
        self.rules, self.game, self.state, self.result = rules, game, game.state, game.result

    def step(self, *keys: str) -> Step | None:
        """The first step of the result's explanation that has one of these keys."""
        return next((step for step in self.result.steps if step.message.key.removeprefix("steps.") in keys), None)

    def hint(self, seat: int) -> Message:
        """How to work out what happens to `seat`."""
        return self.rules.say("questions.points.hint")

    def wrong_numbers(self, seat: int) -> dict[float, Message]:
        """Likely wrong answers for the points that `seat` scores, or in a game of lives, for the lives it has left."""
        return {}

    def winner(self) -> int | None:
        """Who won the round's contest or knock, if it had one."""
        return None

    def why(self, seat: int) -> Message:
        """Why `seat` is not the `winner`. In a game of lives, why it did or did not lose one."""
        lost, value = -self.result.points[seat], self.result.values[seat]
        return self.rules.say("questions.losers.plain", who=Seat(seat), value=value, lost=lost)


@singledispatch
def value_mistakes(rules: Rules, hand: Cards) -> ValueMistakes:
    return ValueMistakes(rules, hand)


@singledispatch
def score_mistakes(rules: Rules, game: Game) -> ScoreMistakes:
    return ScoreMistakes(rules, game)


def mistakes_in_value(rules: Rules, hand: Cards) -> ValueMistakes:
    is_known = _is_unchanged(rules, value_mistakes.registry, {"value", "shares", "suit_points"})
    return value_mistakes(rules, hand) if is_known else ValueMistakes(rules, hand)


def mistakes_in_score(game: Game) -> ScoreMistakes:
    scoring = {"score", "round_points", "explain_points", "reason", "worth"}
    is_known = _is_unchanged(game.rules, score_mistakes.registry, scoring)
    return score_mistakes(game.rules, game) if is_known else ScoreMistakes(game.rules, game)


def _is_unchanged(rules: Rules, registered: Mapping[type, object], methods: set[str]) -> bool:
    """Whether the game has these methods just as the nearest registered class has them."""
    below = takewhile(lambda kind: kind not in registered, type(rules).__mro__)
    return not any(methods & vars(kind).keys() for kind in below)
