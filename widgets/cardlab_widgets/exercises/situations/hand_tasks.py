"""Tasks about what some cards are worth."""

from dataclasses import dataclass
from itertools import combinations, islice

from cardlab.cards import Cards, in_order, is_one_suit, without
from cardlab.errors import error, whole_number
from cardlab.rules.base import Rules
from cardlab.teaching.mistakes import counts_best_suit, mistakes_in_value, reasons
from cardlab.text.messages import Message, Text
from cardlab_widgets.core.scene.board import Board, Row, faces
from cardlab_widgets.drawing.board import house_rules_in_force, tell
from cardlab_widgets.drawing.counting import being_counted
from cardlab_widgets.exercises.learning.clues import hand_clues, joker_clues
from cardlab_widgets.exercises.tasks.questions import CardQuestion, NumberQuestion, QuestionSetup

_MOST_TO_PICK_FROM = 18


@dataclass
class HandTasks:
    """A Hand's exercises as bare tasks, for drills and exams."""

    rules: Rules
    cards: Cards

    def value(self) -> NumberQuestion:
        """What is the hand worth?"""
        mistakes = mistakes_in_value(self.rules, self.rules.check_hand(self.cards))
        setup, wrong = self._setup("value", mistakes.hint()), reasons(self.rules, mistakes.slips())
        return self._on_value(NumberQuestion(setup, mistakes.value, wrong, "value", "½" * mistakes.halves_occur))

    def pick(self, value: int | None = None) -> CardQuestion:
        """Pick the hand that is worth most, or any that is worth exactly `value`."""
        rules, key = self.rules, "best" if value is None else "exact"
        if len(self.cards) > _MOST_TO_PICK_FROM:
            raise error("author.too_many_cards", most=_MOST_TO_PICK_FROM, count=len(self.cards))
        hands = list(combinations(self.cards, rules.hand_size))
        wanted = max(map(rules.value, hands), default=0) if value is None else whole_number("value", value, 1)
        right = list(islice((hand for hand in hands if wanted and rules.value(hand) == wanted), 2))
        if not right:
            raise error("author.no_such_hand")

        def judge(picked: Cards) -> Text | None:
            if len(picked) != rules.hand_size:
                return self._say("pick.count", count=len(picked))
            if (worth := rules.value(picked)) == wanted:
                return None
            is_mixed = rules.explain_value(picked).key == "value.mixed"
            return self._say("pick.mixed" if is_mixed else f"pick.not_{key}", worth=worth, wanted=wanted)

        board = Board(rows=[Row(zone="cards", label=self._say("pick.label"), cards=faces(self.cards))])
        prompt, hint = self._say(f"pick.{key}", wanted=wanted), mistakes_in_value(rules, right[0]).hint()
        setup = QuestionSetup(
            prompt, hint, board, [self._say("pick.worth", wanted=wanted)], [], house_rules_in_force(rules)
        )
        task = CardQuestion(setup, right[0], ("cards",), judge, asks_for=rules.hand_size, several_right=len(right) > 1)
        return task.about(rules, "pick", *joker_clues(rules, right[0]))

    def counting(self) -> CardQuestion:
        """Which cards count? It needs a hand that is worth its best suit, or that counts as a set of one rank."""
        rules, hand = self.rules, self.cards
        value, solution = rules.value(rules.check_hand(hand)), tuple(rules.counting(hand))
        if not counts_best_suit(rules, hand):
            if len({card.rank for card in hand}) > 1 or solution != hand:
                raise error("author.not_in_game", what="pick_counting", game=rules.title)
            setup, alike = self._setup("counting", mistakes_in_value(rules, hand).hint()), self._say("counting.alike")
            task = CardQuestion(setup, solution, ("hand",), lambda picked: None if len(picked) == len(hand) else alike)
            return self._on_value(task)
        suits, setup = rules.suit_points(hand), self._setup("counting", self._say("counting.hint"))
        best = [suit for suit, points in suits.items() if sum(points) == value]
        if len(best) > 1:  # the working must not favour one of them
            setup.working, setup.frames = [self._say("counting.tie", count=len(best), value=value)], []

        def judge(picked: Cards) -> Text | None:
            suit = picked[0].suit if picked else ""
            if not (suit and is_one_suit(picked)):
                return self._say("counting.mixed")
            if suit not in best:
                return self._say("counting.lower", worth=sum(suits[suit]))
            return None if len(picked) == len(suits[suit]) else self._say("counting.more")

        return self._on_value(CardQuestion(setup, solution, ("hand",), judge, several_right=len(best) > 1))

    def joker(self) -> CardQuestion:
        """Which cards do the hand's jokers stand for?"""
        rules = self.rules
        solution = rules.stand_ins(rules.check_hand(self.cards))
        if not solution:
            raise error("author.no_stand_in")
        hint = self._say("joker.hint" if rules.one_suit[0].rank == "A" else "joker.hint_by_points")
        setup = self._setup("joker", hint, count=len(solution))
        lacking = [card for card in without(rules.pack, self.cards) if card.suit == solution[0].suit]
        for board in (setup.board, *setup.frames):
            board["rows"].append(Row(zone="cards", label=self._say("joker.label"), cards=faces(lacking)))

        def judge(picked: Cards) -> Text | None:
            if len(picked) != len(solution):
                return self._say("joker.count", count=len(solution))
            if not (others := without(picked, solution)):
                return None
            if sum(map(rules.points, picked)) < sum(map(rules.points, solution)):
                return self._say("joker.lower", cards=others)
            order = [card.rank for card in rules.one_suit if rules.points(card) >= min(map(rules.points, picked))]
            return self._say("joker.same_points", order=order)

        return self._on_value(CardQuestion(setup, solution, ("cards",), judge, asks_for=len(solution)))

    def _on_value[Asked: (NumberQuestion, CardQuestion)](self, task: Asked) -> Asked:
        return task.about(self.rules, "value", *hand_clues(self.rules, self.cards))

    def _say(self, key: str, /, **params: object) -> Message:
        return tell(self.rules.say(f"questions.{key}", **params))

    def _setup(self, key: str, hint: Text, **params: object) -> QuestionSetup:
        """The hand, and after the answer the hand with its counting shown."""
        rules, hand = self.rules, in_order(self.cards)
        before, after = (
            Board(rows=[Row(zone="hand", label=self._say("your_hand"), cards=cards)])
            for cards in (faces(hand), being_counted(rules, hand, len(hand)))
        )
        prompt = self._say(f"{key}.ask", **params)
        return QuestionSetup(
            prompt, hint, before, [tell(rules.explain_value(hand))], [after], house_rules_in_force(rules)
        )
