"""Questions on anything, such as a chart. The engine cannot judge these, so the author gives the answers."""

import unicodedata
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Rational, Real
from typing import Any

from cardlab import Card
from cardlab.cards import CardsLike, read_cards
from cardlab.spellings.amounts import read_amounts
from cardlab.text.messages import OwnWords, Text, say
from cardlab_widgets.core.scene.board import Board, Row, faces
from cardlab_widgets.exercises.situations.checks import brief, check_words, fault
from cardlab_widgets.exercises.tasks.amount_question import PERCENT, AmountQuestion, Quantity
from cardlab_widgets.exercises.tasks.choice_question import AnswerChoice, ChoiceQuestion
from cardlab_widgets.exercises.tasks.exercise import Exercise
from cardlab_widgets.exercises.tasks.questions import QuestionSetup, QuestionTask

_MOST_OPTIONS = 12
_LARGEST = 10**15
_FLOAT_FIGURES = 12  # beyond these, a float holds only the noise of its sums


class Question:
    """A question in your own words, with any `cards` on show.

    In each exercise, `wrong` maps wrong answers to their reasons, and `why` is shown once the answer is out.
    """

    def __init__(self, ask: str, *, cards: CardsLike = "") -> None:
        self._ask, self._cards = check_words("The question", ask), read_cards(cards)

    def __repr__(self) -> str:
        return f"<Question {self._ask!r}>"

    def choose_answer(
        self,
        id: str,
        right: object,
        wrong: Mapping[Any, str],
        *,
        order: Sequence[object] | None = None,
        why: str | None = None,
        hint: str | None = None,
    ) -> Exercise:
        """Choose the right option, or tick each in a list of them. They are sorted, unless an `order` is given."""
        several = isinstance(right, list | set | frozenset)
        rights = [_label(option) for option in (right if isinstance(right, list | set | frozenset) else [right])]
        reasons = [(_label(option), reason) for option, reason in _reasons(wrong)]
        labels = [*rights, *(label for label, _ in reasons)]
        if not (rights and reasons):
            raise fault("no_wrong" if rights else "no_right")
        if len(labels) > _MOST_OPTIONS:
            raise fault("too_many_options", most=_MOST_OPTIONS, count=len(labels))
        looks = [unicodedata.normalize("NFC", " ".join(label.split())) for label in labels]
        for place, look in enumerate(looks):
            if looks.index(look) < place:
                raise fault("both" if looks.index(look) < len(rights) <= place else "twice", option=repr(look))
        faults, missed = dict(reasons), say("authors.missed")
        choices = [AnswerChoice(label, faults.get(label), missed) for label in _ordered(labels, order)]
        return self._exercise(id, _OwnChoices(self._setup(why), choices, several), hint)

    def predict_number(
        self,
        id: str,
        right: object,
        wrong: Mapping[Any, str] | None = None,
        *,
        within: object = None,
        unit: str | None = None,
        why: str | None = None,
        hint: str | None = None,
    ) -> Exercise:
        """Type the number, or any that is `within` so much of it. With the `unit` "%", the numbers are percentages."""
        if unit is None:
            unit = PERCENT * any(amount.form == "percent" for amount in _read(right))
        else:
            unit = PERCENT if check_words("unit", unit).strip() in (PERCENT, "\N{FULLWIDTH PERCENT SIGN}") else unit
        answer, leeway = _quantity("The right answer", right, unit), None
        if within is not None:
            leeway = _quantity("within", within, unit).number
            if leeway < 0:
                raise fault("within", value=repr(within))
            if unit != PERCENT and any(amount.form == "percent" for amount in _read(within)):
                raise fault("within_percent", value=repr(within))
        mistakes: dict[Quantity, Text] = {}
        for given, reason in _reasons({} if wrong is None else wrong):
            mistake = _quantity("A wrong answer", given, unit)
            if answer.matches(mistake.number, leeway):
                raise fault("counts_as_right", wrong=str(mistake), right=str(answer))
            if any(other.number == mistake.number for other in mistakes):
                raise fault("twice", option=str(mistake))
            mistakes[mistake] = reason
        return self._exercise(id, AmountQuestion(self._setup(why), answer, mistakes, leeway, unit), hint)

    def _setup(self, why: str | None) -> QuestionSetup:
        row = Row(zone="cards", label=say("sums.cards"), cards=faces(self._cards))
        working: list[Text] = [] if why is None else [check_words("why", why)]
        return QuestionSetup(self._ask, "", Board(rows=[row]) if self._cards else Board(), working)

    def _exercise(self, id: str, task: QuestionTask[Any], hint: str | None) -> Exercise:
        task.teaches, task.label = self._ask, say("authors.label")
        return Exercise(id, task, hint)


class _OwnChoices(ChoiceQuestion):
    def essence(self) -> object:
        return [super().essence(), [choice.label for choice in self.choices]]

    def verdict(self, key: str, answer: list[int]) -> Text:
        """An option may be a sentence, with a full stop of its own."""
        words = self.spoken(answer)
        is_sentence = isinstance(words, str) and words.endswith(tuple(".!?。\uff01\uff1f"))
        return say(f"authors.{key}", answer=words) if is_sentence else super().verdict(key, answer)


def _reasons(wrong: object) -> list[tuple[object, str]]:
    if not isinstance(wrong, Mapping):
        raise fault("reasons", value=brief(wrong))
    return [(option, check_words(f"The reason for {option!r}", reason)) for option, reason in wrong.items()]


def _plain(value: object) -> object:
    """One of NumPy's single values as Python's own. A short float goes by its digits, so that 0.1 stays 0.1."""
    if getattr(value, "shape", None) != () or not hasattr(value, "item"):
        return value
    return float(str(value)) if isinstance(item := value.item(), float) else item


def _read(value: object) -> list[Any]:
    return read_amounts(value)[:1] if isinstance(value, str) else []


def _quantity(name: str, given: object, unit: str = "") -> Quantity:
    value, quantity = _plain(given), None
    for number, form in _read(value):
        if unit == PERCENT:
            quantity = Quantity(number * (100 if form == "fraction" else 1))
        else:
            quantity = Quantity(number / (100 if form == "percent" else 1), form == "fraction")
    if isinstance(value, Rational) and not isinstance(value, bool):
        number = Fraction(int(value.numerator), int(value.denominator))
        quantity = Quantity(number, number.denominator > 1 and unit != PERCENT)
    elif isinstance(value, Real | Decimal) and not isinstance(value, bool) and isfinite(value):
        quantity = Quantity(Fraction(f"{float(value):.{_FLOAT_FIGURES}g}"))
    if quantity is None:
        raise fault("number", name=name, value=brief(given))
    if quantity.number and not Fraction(1, _LARGEST) <= abs(quantity.number) <= _LARGEST:
        raise fault("extreme", name=name, value=brief(given))
    return quantity


def _label(option: object) -> str:
    value = _plain(option)
    if isinstance(value, Card):
        return value.symbol
    if isinstance(value, bool) or (isinstance(value, str) and value.strip()):
        return OwnWords(value)
    if not isinstance(value, Real | Decimal):
        raise fault("option", value=brief(option))
    return str(value if isinstance(value, int) else _quantity("An option", value)).replace("-", "−")


def _ordered(labels: list[str], order: Sequence[object] | None) -> list[str]:
    """Sorting keeps the right answer's place from giving it away. Numbers come first, by size."""
    if order is None:
        return sorted(
            labels, key=lambda label: ([amount.number for amount in _read(label)] or [_LARGEST], label.lower())
        )
    wanted = [_label(option) for option in order] if hasattr(order, "__iter__") else []
    if sorted(wanted) != sorted(labels):
        raise fault("order", options=[repr(label) for label in labels])
    return wanted
