"""A question whose answer is chosen from a few."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from cardlab.text.messages import Text, say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.scene import Button, Event, Scene
from cardlab_widgets.drawing.naming import with_names
from cardlab_widgets.exercises.tasks.questions import QuestionSetup, QuestionTask


class AnswerChoice(NamedTuple):
    label: Text
    fault: Text | None  # why choosing it is wrong
    missed: Text = ""  # where several may be chosen, why leaving it out is wrong
    tempting: bool = True  # whether anyone would really make this mistake here


class ChoiceQuestion(QuestionTask[list[int]]):
    """With `several`, every right choice must be ticked; otherwise any one right choice will do.

    A wrong choice that tempts nobody is not offered. Saves still count it, since the first release offered them all.
    """

    form: ClassVar[str] = "choice"
    attempt_type = list[int] | None

    def __init__(self, setup: QuestionSetup, choices: Sequence[AnswerChoice], several: bool = False) -> None:
        kept = [number for number, choice in enumerate(choices) if choice.tempting or choice.fault is None]
        self._saved_as = kept if len(kept) > 1 else list(range(len(choices)))
        self.choices, self.several, self._all = [choices[number] for number in self._saved_as], several, len(choices)
        right = [place for place, choice in enumerate(self.choices) if choice.fault is None]
        super().__init__(setup, right if several else right[:1])

    @property
    def answer(self) -> list[int] | None:
        return self.state.attempt and [self._saved_as.index(number) for number in self.state.attempt]

    def stored(self, answer: list[int]) -> list[int]:
        return [self._saved_as[place] for place in answer]

    def replay(self, attempt: list[int] | None, shown: bool) -> None:
        """An answer with a choice that is no longer offered was wrong, so the question is open again."""
        if attempt is not None and not (attempt and all(0 <= number < self._all for number in attempt)):
            raise ValueError(attempt)
        on_offer = attempt is not None and set(attempt) <= set(self._saved_as)
        super().replay([self._saved_as.index(number) for number in attempt or ()] if on_offer else None, shown)

    def reset(self) -> None:
        super().reset()
        self._ticked: set[int] = set()

    def fault(self, answer: list[int]) -> Text | None:
        reasons = [self.choices[place].fault for place in answer]
        if self.several:
            reasons += [self.choices[place].missed for place in self.solution if place not in answer]
        return next(filter(None, reasons), None)

    def submit(self, answer: list[int]) -> None:
        self._ticked = set(answer)
        super().submit(answer)

    @on("tick-box")
    def _tick_box(self, event: Event) -> None:
        self._ticked ^= {event.number}

    @on("choose")
    def _choose(self, event: Event) -> None:
        self.submit([event.number])

    @on("check")
    def _check(self) -> None:
        if self._ticked:
            self.submit(sorted(self._ticked))
        else:
            self.inform(say("tasks.no_choices"))

    def could_be_given(self, answer: list[int]) -> bool:
        return bool(answer) and all(0 <= place < len(self.choices) for place in answer)

    def ballot(self) -> list[tuple[Text, bool]]:
        return [(with_names(choice.label, self.voice), choice.fault is None) for choice in self.choices]

    def spoken(self, answer: list[int]) -> Text:
        labels = [self.choices[place].label for place in answer]
        if len(labels) == 1:
            return labels[0]
        return say("tasks.choices", labels=[say("tasks.quoted", label=label) for label in labels])

    def draw_answer(self, scene: Scene) -> None:
        scene["actions"] = []
        for place, choice in enumerate(self.choices):
            button = Button(
                name="tick-box" if self.several else "choose", value=place, label=choice.label, role="answer"
            )
            if self.several:
                button["pressed"] = place in self._ticked
            if place in self._ticked and place in (self.answer or ()) and (self.finished or choice.fault):
                button["look"] = "wrong" if choice.fault else "right"
            button["off"] = self.finished
            scene["actions"].append(button)
        if self.several and not self.finished:
            scene["actions"].append(Button(name="check", label=say("tasks.check"), look="main"))
