"""Experiments on cards fresh from a shuffled pack."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, comb
from statistics import mean
from typing import Any

from cardlab.cards import SUITS, Cards, in_order
from cardlab.chance import Chance
from cardlab.errors import error, whole_number
from cardlab.probability.counting import hand_values, of_suit, suit_lengths
from cardlab.rules.base import Rules
from cardlab.rules.register import make_rules
from cardlab.teaching.odds import dealt_values, only_flushes_count
from cardlab.text.messages import Text, say
from cardlab_widgets.core.scene.board import Board, Row, faces
from cardlab_widgets.drawing.board import hand_faces, house_rules_in_force, mark, tell
from cardlab_widgets.drawing.charts import whole
from cardlab_widgets.exercises.tasks.exercise import Exercise
from cardlab_widgets.odds.bet import Bet
from cardlab_widgets.odds.experiment import Experiment


def _suit_facts(rules: Rules) -> dict[str, int]:
    """For a hint: the points that most cards of a suit share, and a whole number just under the average card."""
    in_suit = [rules.points(card) for card in rules.one_suit]
    ((points, alike),) = Counter(in_suit).most_common(1)
    return {"in_suit": len(in_suit), "points": points, "alike": alike, "under_average": ceil(mean(in_suit)) - 1}


class _PackExperiment(Experiment):
    """Each trial deals a hand, and gives it a score. `counts` says how many of all hands have each score.

    With `least`, the one arm is a score of that or more. Without it, each score is an arm.
    """

    trials_are = "deals"

    def __init__(self, rules: Rules, size: int, kind: str, counts: Counter[Any], least: float | None) -> None:
        self._rules, self._size, self._least, self._scores = rules, size, least, sorted(counts)
        self.subject = [rules.name, kind, least]
        words = {"size": size, "least": least, **_suit_facts(rules)}
        parts = ("ask", "hint", "title")
        self.prompt, self.hint, self.title = (rules.say(f"odds.{kind}.{part}", **words) for part in parts)
        self.story, total = house_rules_in_force(rules), counts.total()
        self.board = Board(rows=[Row(zone="hand", label=say("odds.dealt"), cards=faces([None] * size))])
        if least is None:
            self.arms = [say(f"odds.{kind}.arm", score=score) for score in self._scores]
            hits = [counts[score] for score in self._scores]
        else:
            self.arms, hits = [say(f"odds.{kind}.arm", **words)], [sum(n for s, n in counts.items() if s >= least)]
        self.exact = [count / total for count in hits]
        if not 0 < max(hits) < total:
            raise error("author.certain")
        self._hits, self._total, self._label = max(hits), total, self.arms[hits.index(max(hits))]

    def _conclusion(self, key: str) -> Text:
        share = self.figure(self._hits / self._total)
        return say(f"odds.working_out.{key}", hits=whole(self._hits), share=share, label=self._label, least=self._least)

    def _all_hands(self) -> Text:
        return self._rules.say("odds.working_out.hands", size=self._size, total=whole(self._total))

    def _outcomes(self, score: float) -> list[float]:
        return [score == other for other in self._scores] if self._least is None else [score >= self._least]

    def _deal(self, chance: Chance) -> Cards:
        return tuple(chance.sample(self._rules.pack, self._size))


class _Lengths(_PackExperiment):
    """The score is the length of the longest suit."""

    def __init__(self, rules: Rules, size: int, least: int | None) -> None:
        super().__init__(rules, size, "longest" if least is None else "flush", suit_lengths(rules, size), least)
        self.working = [self._all_hands(), self._conclusion("longest" if least is None else "flushes")]
        if least == size:
            pool = len(rules.one_suit + rules.jokers)
            ways = whole(comb(pool, size))
            key = "odds.working_out.in_one_suit" + "_jokers" * bool(rules.jokers)
            self.working.insert(1, say(key, pool=pool, size=size, ways=ways, suits=len(SUITS)))

    def trial(self, chance: Chance) -> Sequence[float]:
        suits = [card.suit for card in self._deal(chance)]
        return self._outcomes(max(map(suits.count, SUITS)) + suits.count(""))

    def illustrate(self, chance: Chance) -> tuple[Board, list[Text]]:
        hand = in_order(self._deal(chance))
        longest = max((of_suit(hand, suit) for suit in SUITS), key=len)
        mark(cards := faces(hand), longest, "lit")
        row = Row(zone="hand", label=say("odds.dealt"), cards=cards)
        return Board(rows=[row], caption=say("odds.longest_is", count=len(longest))), []


class _Values(_PackExperiment):
    """The score is the hand's value. With `flushes`, only those are dealt."""

    def __init__(self, rules: Rules, least: int | None, flushes: bool) -> None:
        if flushes and not only_flushes_count(rules):
            raise error("author.not_in_game", what=say("odds.this_bet"), game=rules.title)
        counts, self._flushes = hand_values(rules) if flushes else dealt_values(rules), flushes
        kind = "commonest" if least is None else "best" if least == max(counts) and not flushes else "value"
        super().__init__(rules, rules.hand_size, kind + "_flush" * flushes, counts, least)
        opening = say("odds.working_out.all_flushes", total=whole(self._total)) if flushes else self._all_hands()
        self.working = [opening, self._conclusion(kind)]
        self.trials_are, self.trials_in_a_tick = "flushes" if flushes else "deals", 400

    def _deal(self, chance: Chance) -> Cards:
        if not self._flushes:
            return super()._deal(chance)
        return tuple(chance.sample(of_suit(self._rules.pack, chance.choice(SUITS)), self._size))

    def trial(self, chance: Chance) -> Sequence[float]:
        return self._outcomes(self._rules.value(self._deal(chance)))

    def illustrate(self, chance: Chance) -> tuple[Board, list[Text]]:
        hand, rules = in_order(self._deal(chance)), self._rules
        row = Row(zone="hand", label=say("odds.dealt"), cards=hand_faces(rules, hand))
        caption = say("explore.hand.worth", value=rules.value(hand))
        return Board(rows=[row], caption=caption), [tell(rules.explain_value(hand))]


class Pack:
    """The shuffled pack of a `game`, and the bets that can be made on what it deals."""

    def __init__(self, game: str = "chinese-51", **house_rules: Any) -> None:
        self._rules = make_rules(game, house_rules)

    def __repr__(self) -> str:
        return f"<Pack for {self._rules.name}>"

    def _size(self, cards: int | None) -> int:
        return self._rules.hand_size if cards is None else whole_number("cards", cards, self._rules.hand_size, 10)

    def bet_flush(
        self, id: str, *, cards: int | None = None, hint: str | None = None, ask: str | None = None
    ) -> Exercise:
        """How often is a hand all of one suit? With more `cards`, how often do they hold such a hand?"""
        return Exercise(id, Bet(_Lengths(self._rules, self._size(cards), self._rules.hand_size)), hint, ask)

    def bet_longest(
        self, id: str, *, cards: int | None = None, hint: str | None = None, ask: str | None = None
    ) -> Exercise:
        """How long is the longest suit most often?"""
        return Exercise(id, Bet(_Lengths(self._rules, self._size(cards), None)), hint, ask)

    def bet_value(
        self, id: str, least: int, *, flushes: bool = False, hint: str | None = None, ask: str | None = None
    ) -> Exercise:
        """How often is a hand worth `least` or more? With `flushes`, only those are dealt."""
        return Exercise(id, Bet(_Values(self._rules, whole_number("least", least, 1), flushes)), hint, ask)

    def bet_commonest(self, id: str, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """Which value is the commonest? In a game where only flushes count, only those are dealt."""
        return Exercise(id, Bet(_Values(self._rules, None, only_flushes_count(self._rules))), hint, ask)
