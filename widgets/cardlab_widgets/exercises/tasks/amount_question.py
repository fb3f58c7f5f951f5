"""A question whose answer is any number at all, such as a chance or an average."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import floor, log10
from typing import ClassVar

from cardlab.spellings.amounts import Amount, read_amounts
from cardlab.text.messages import Text, say, sentences
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.scene import Event, Scene
from cardlab_widgets.exercises.tasks.questions import DECOYS, QuestionSetup, QuestionTask

PERCENT = "%"
_SHORT = 3  # a number with no more significant figures than this is not rounded
_FEWEST = 2  # the significant figures that must be kept of any other
_SHOWN = 4


def _places(number: Fraction) -> int | None:
    """How many decimal places it takes to write the number out. None if they are endless, or nearly so."""
    return next((places for places in range(16) if (number * 10**places).denominator == 1), None)


def _places_for(figures: int, number: Fraction) -> int:
    """The decimal places that hold so many significant figures."""
    return max(0, figures - 1 - floor(log10(abs(number)))) if number else 0


def _rounds_to(number: Fraction, rounded: Fraction, places: int) -> bool:
    return abs(number - rounded) <= Fraction(1, 2 * 10**places)


@dataclass(frozen=True)
class Quantity:
    """A number that an author gave, as an answer or as a mistake."""

    number: Fraction
    as_fraction: bool = False

    @property
    def is_short(self) -> bool:
        places = _places(self.number)
        return places is not None and places <= _places_for(_SHORT, self.number)

    def matches(self, given: Fraction, within: Fraction | None) -> bool:
        """Without `within`, a long number may be rounded, but it must be rounded rightly."""
        if within is not None or self.is_short:
            return abs(given - self.number) <= (within or 0)
        fewest, places = _places_for(_FEWEST, self.number), _places(given)
        return _rounds_to(self.number, given, fewest + 1 if places is None else max(fewest, places))

    def __str__(self) -> str:
        """As it could be typed. A long number is rounded."""
        if self.as_fraction:
            return str(self.number)
        places = _places(self.number)
        if places is None or places > _places_for(2 * _SHOWN, self.number):
            places = _places_for(_SHOWN, self.number)
        return f"{Decimal(round(self.number * 10**places)).scaleb(-places):,f}"


class AmountQuestion(QuestionTask[str]):
    """An answer is kept as it was typed. Where the `unit` is a percent sign, all the numbers are percentages."""

    form: ClassVar[str] = "number"
    attempt_type = str | None

    def __init__(
        self, setup: QuestionSetup, right: Quantity, wrong: Mapping[Quantity, Text], within: Fraction | None, unit: str
    ) -> None:
        self.right, self._wrong, self._within, self._unit = right, wrong, within, unit
        self.mistakes = {str(number): reason for number, reason in wrong.items()}
        super().__init__(setup, self._written(right))

    def _written(self, quantity: Quantity) -> str:
        return f"{quantity}{PERCENT * (self._unit == PERCENT)}"

    def _amounts(self, typed: str) -> list[Amount]:
        return read_amounts(typed) or read_amounts(typed.lower().replace(self._unit.lower(), ""))

    def _meant(self, amount: Amount) -> Fraction:
        if self._unit == PERCENT:
            return amount.number * (100 if amount.form == "fraction" else 1)
        # A question that wants 25 may well have asked "What percent…?"
        return amount.number / (100 if amount.form == "percent" and abs(self.right.number) <= 1 else 1)

    def _readings(self, typed: str) -> list[Fraction]:
        amounts = self._amounts(typed)
        shares = [amount.number / 100 for amount in amounts if amount.form == "percent" and self._unit != PERCENT]
        return [*map(self._meant, amounts), *shares]

    def _is_right(self, number: Fraction) -> bool:
        return self.right.matches(number, self._within)

    def _reason_for(self, number: Fraction) -> Text | None:
        near = [wrong for wrong in self._wrong if wrong.matches(number, self._within) or wrong.matches(number, None)]
        return self._wrong[min(near, key=lambda wrong: abs(wrong.number - number))] if near else None

    def fault(self, answer: str) -> Text | None:
        readings = self._readings(answer)
        if answer == self.solution or any(map(self._is_right, readings)):
            return None
        if reason := next(filter(None, map(self._reason_for, readings)), None):
            return reason
        direction = "too_high" if readings[0] > self.right.number else "too_low"
        return sentences([say(f"authors.{direction}", answer=self.spoken(answer)), self.hint])

    def _doubt(self, typed: str) -> Text | None:
        """What to ask of someone who may know the answer, but has not quite typed it."""
        if not (amounts := self._amounts(typed)):
            return say("authors.not_a_number")
        (_, form), number = amounts[0], self._meant(amounts[0])
        if not self.fault(typed) or self._reason_for(number):
            return None
        if self._unit == PERCENT or (not self._unit and abs(self.right.number) < 1):
            is_share = form == "percent" or self._unit == PERCENT
            if form != "fraction" and self._is_right(number * 100 if is_share else number / 100):
                return say("authors.percent_wanted" if self._unit else "authors.percent_sign")
        places = _places(number)
        if self._within is None and number and places and _rounds_to(self.right.number, number, places):
            return say("authors.more_digits")
        return None

    @on("answer")
    def _answer(self, event: Event) -> None:
        typed = str(event.value).strip()
        if doubt := self._doubt(typed):
            self.inform(doubt)
        else:
            self.submit(typed)

    def could_be_given(self, answer: str) -> bool:
        return bool(self._amounts(answer))

    def spoken(self, answer: str) -> Text:
        amounts = read_amounts(answer)
        is_bare = self._unit == PERCENT and amounts and amounts[0].form == "decimal"
        return answer.replace("-", "−") + PERCENT * bool(is_bare)

    def worked(self) -> tuple[Text, list[Text]]:
        leeway: list[Text] = []
        if self._within:
            leeway = [say("authors.within", within=self._written(Quantity(self._within)))]
        elif self._within is None and not self.right.is_short:
            leeway = [say("authors.rounded")]
        return self.spoken(self.solution), [*self.setup.working, *leeway]

    def ballot(self) -> list[tuple[Text, bool]]:
        """The named mistakes. Where there is none, numbers that are clearly too low and too high."""
        right = self.right.number
        step = max(abs(right) / 2 or 1, 3 * (self._within or 0))
        step = Fraction(-(-step // 1)) if right.denominator == 1 else Fraction(step)
        guesses = [right - step if right < 0 or right >= step else right + 2 * step, right + step]
        decoys = list(self._wrong)[:DECOYS] or [Quantity(guess, self.right.as_fraction) for guess in guesses]
        options = sorted([self.right, *decoys], key=lambda option: option.number)
        return [(self.spoken(self._written(option)), option == self.right) for option in options]

    def draw_answer(self, scene: Scene) -> None:
        if not self.finished:
            has_minus = any(quantity.number < 0 for quantity in (self.right, *self._wrong))
            scene["number"] = say("authors.percent") if self._unit == PERCENT else self._unit or say("authors.answer")
            scene["number_key"] = "−" if has_minus else "/" * self.right.as_fraction
        elif self.answer and self.answer != self.solution and self.right.number not in self._readings(self.answer):
            exact = say("authors.more_exactly", answer=self.spoken(self.solution))
            scene["steps"] = [exact, *scene["steps"]]

    def essence(self) -> object:
        return [self.cards_on_show(), str(self.right.number), str(self._within), self._unit == PERCENT]
