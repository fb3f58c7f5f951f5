"""The same situation under different rules, side by side."""

from collections.abc import Callable, Sequence
from typing import Any

from cardlab.cards import read_cards
from cardlab.errors import error
from cardlab.rules.base import Rules
from cardlab.text.messages import Text, say
from cardlab_widgets.core.scene import Column, Scene, rows_of
from cardlab_widgets.drawing.board import tell
from cardlab_widgets.drawing.naming import with_names
from cardlab_widgets.exercises.situations.hand import Hand
from cardlab_widgets.exercises.situations.position import Position
from cardlab_widgets.exercises.tasks.exercise import Exercise
from cardlab_widgets.exercises.tasks.questions import QuestionTask


class Compare:
    """Two or three Hands, or as many Positions. The learner answers for the last, with the others on show."""

    def __init__(self, *situations: Hand | Position) -> None:
        if not 2 <= len(situations) <= 3:
            raise error("author.compare")
        self._situations = situations

    def predict_value(self, id: str, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """What is the hand worth?"""
        return Exercise(id, self._ask(Hand, lambda hand: hand.tasks.value()), hint, ask)

    def choose_allowed(self, id: str, *moves: str, hint: str | None = None, ask: str | None = None) -> Exercise:
        """Which moves are allowed?"""
        return Exercise(id, self._ask(Position, lambda position: position.tasks.allowed(moves)), hint, ask)

    def choose_next(self, id: str, *moves: str, hint: str | None = None, ask: str | None = None) -> Exercise:
        """What happens after these moves?"""
        return Exercise(id, self._ask(Position, lambda position: position.tasks.what_next(moves)), hint, ask)

    def predict_points(self, id: str, seat: int = 0, *, hint: str | None = None, ask: str | None = None) -> Exercise:
        """What does `seat` score in the finished round?"""
        return Exercise(id, self._ask(Position, lambda position: position.tasks.points(seat)), hint, ask)

    def _ask[Kind: (Hand, Position)](
        self, kind: type[Kind], question_on: Callable[[Kind], QuestionTask[Any]]
    ) -> QuestionTask[Any]:
        situations = [situation for situation in self._situations if isinstance(situation, kind)]
        if len(situations) != len(self._situations):
            raise error("author.compare")
        *others, last = [question_on(situation) for situation in situations]
        titles = [_title(s.tasks.rules if isinstance(s, Hand) else s.game.rules) for s in self._situations]
        brief, told = [], []
        for title, question in zip(titles, [*others, last], strict=True):
            answer, cards = question.spoken(question.solution), _other_cards(question, last)
            working = with_names(question.setup.working, question.voice)
            brief.append(Column(title=title, headline=with_names(answer, question.voice), lines=cards))
            told.append(Column(title=title, headline=brief[-1]["headline"], lines=cards + working))
        brief[-1]["headline"] = say("questions.compare.unknown")
        last.setup.columns = (brief, told)
        last.prompt = say("questions.compare.ask", rules=titles[-1], question=last.prompt)
        return last


def _title(rules: Rules) -> Text:
    changed = rules.house_rules()
    if not changed:
        return rules.title
    return say(
        "questions.compare.with", game=rules.title, rules=[rules.option_words(name, "short") for name in changed]
    )


def _other_cards(question: QuestionTask[Any], on_show: QuestionTask[Any]) -> list[Text]:
    """The learner's hand, if it is not the one on the table."""

    def hand(asked: QuestionTask[Any]) -> Sequence[str]:
        return [face["card"] or "" for face in next(rows_of(Scene(board=asked.setup.board)))["cards"]]

    return [] if hand(question) == hand(on_show) else [tell("tasks.cards", cards=read_cards(hand(question)))]
