"""Tasks that ask about a position: predict a number, or pick the cards."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import ClassVar, cast

from cardlab import Game
from cardlab.cards import RANKS, Card, Cards, in_order, read_cards, without
from cardlab.chance import Chance
from cardlab.spellings.numbers import read_number
from cardlab.text.messages import Message, Text, numeral, say
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.scene import Button, Column, Event, Feedback, Scene, rows_of
from cardlab_widgets.core.scene.board import Board
from cardlab_widgets.drawing.board import mark, tell
from cardlab_widgets.exercises.tasks.base import Task

_FRAME_PAUSE = 900
DECOYS = 3  # wrong answers on a ballot


@dataclass
class QuestionSetup:
    """What a question shows: the board before, the boards that follow the answer, and the working in words."""

    prompt: Text
    hint: Text
    board: Board
    working: list[Text]
    frames: list[Board] = field(default_factory=list)
    story: list[Text] = field(default_factory=list)
    game: Game | None = None
    columns: tuple[list[Column], list[Column]] | None = None  # before and after the answer, in place of the working


class QuestionTask[Answer](Task):
    def __init__(self, setup: QuestionSetup, solution: Answer) -> None:
        self.setup, self.solution, self.game = setup, solution, setup.game
        super().__init__(setup.prompt, setup.hint, setup.story)

    @property
    def answer(self) -> Answer | None:
        """The last answer that was given."""
        return cast("Answer | None", self.state.attempt)

    @abstractmethod
    def fault(self, answer: Answer) -> Text | None:
        """Why this answer is wrong, or None if it is right."""

    @abstractmethod
    def could_be_given(self, answer: Answer) -> bool:
        """Whether a saved answer is one that this question offers."""

    @abstractmethod
    def spoken(self, answer: Answer) -> Text: ...

    @abstractmethod
    def draw_answer(self, scene: Scene) -> None: ...

    def reset(self) -> None:
        super().reset()
        self._frame = 0

    def stored(self, answer: Answer) -> Answer:
        """An answer as it is saved."""
        return answer

    def submit(self, answer: Answer) -> None:
        self.state.attempt = self.stored(answer)
        if reason := self.fault(answer):
            self.status = "wrong"
            self.miss(reason)
        else:
            self.status, self._frame = "solved", min(1, len(self.setup.frames))
            self.feedback = Feedback(tone="right", lines=[self.verdict("right", answer)])

    def given(self) -> Text:
        return "" if self.answer is None else self.spoken(self.answer)

    def verdict(self, key: str, answer: Answer) -> Text:
        return say(f"tasks.{key}", answer=self.spoken(answer))

    def worked(self) -> tuple[Text, list[Text]]:
        return self.spoken(self.solution), self.setup.working

    def show_solution(self) -> None:
        self.submit(self.solution)
        self.status = "shown"
        self.inform(self.verdict("the_answer", self.solution))

    @on("tick")
    def _next_frame(self) -> None:
        self._frame += 1

    def draw_work(self) -> Scene:
        boards = [self.setup.board, *self.setup.frames]
        scene = Scene(board=deepcopy(boards[self._frame])) if self.setup.board else Scene()
        if self.finished:
            scene["steps"] = self.setup.working
            if self._frame < len(boards) - 1:
                scene["busy"] = _FRAME_PAUSE
        if self.setup.columns:
            scene["columns"], scene["steps"] = self.setup.columns[self.finished], []
        self.draw_answer(scene)
        return scene

    def cards_on_show(self) -> list[list[str | None]]:
        return [[face["card"] for face in row["cards"]] for row in rows_of(Scene(board=self.setup.board))]

    def essence(self) -> object:
        return [self.cards_on_show(), self.stored(self.solution)]

    def replay(self, attempt: Answer | None, shown: bool) -> None:
        if shown:
            self.show_solution()
        elif attempt is not None:
            if not self.could_be_given(attempt):
                raise ValueError(attempt)
            self.submit(attempt)
        self._frame = len(self.setup.frames) if self.finished else 0


class NumberQuestion(QuestionTask[float]):
    """`mistakes` maps the numbers that known slips would give to the reason for each.

    `key` is a minus or a half, where the game has such numbers, whether or not this answer is one.
    """

    form: ClassVar[str] = "number"
    attempt_type = float | None

    def __init__(
        self, setup: QuestionSetup, solution: float, mistakes: Mapping[float, Message], unit: str, key: str = ""
    ):
        super().__init__(setup, solution)
        self.mistakes = {number: tell(reason) for number, reason in mistakes.items() if number != solution}
        self.unit, self.key = unit, key

    def fault(self, answer: float) -> Text | None:
        if answer == self.solution:
            return None
        direction = "too_high" if answer > self.solution else "too_low"
        return self.mistakes.get(answer) or say(f"tasks.{direction}", answer=answer, nudge=self.setup.hint)

    @on("answer")
    def _answer(self, event: Event) -> None:
        if (number := read_number(str(event.value))) is None:
            self.inform(say("tasks.not_a_number"))
        else:
            self.submit(number)

    def could_be_given(self, answer: float) -> bool:
        return read_number(str(answer)) is not None

    def ballot(self) -> list[tuple[Text, bool]]:
        """The named mistakes. Where there is none, the only likely slip is to miscount by one."""
        miscounts = [self.solution + 1, self.solution - 1][: 2 if self.solution else 1]
        numbers = sorted([self.solution, *list(self.mistakes or miscounts)[:DECOYS]])
        return [(numeral(number), number == self.solution) for number in numbers]

    def spoken(self, answer: float) -> Text:
        return numeral(answer)

    def draw_answer(self, scene: Scene) -> None:
        if not self.finished:
            scene["number"], scene["number_key"] = say(f"tasks.units.{self.unit}"), self.key


def _from_the_top(card: Card) -> int:
    return RANKS.index(card.rank) if card.rank in RANKS else -1


class CardQuestion(QuestionTask[Cards]):
    """`judge` finds fault with a set of cards, so every right set is accepted and not only `solution`.

    To pick fewer cards than the question `asks_for` is not yet to answer.
    """

    form: ClassVar[str] = "cards"
    attempt_type = Cards | None

    def __init__(
        self,
        setup: QuestionSetup,
        solution: Cards,
        zones: Sequence[str],
        judge: Callable[[Cards], Text | None],
        asks_for: int = 1,
        several_right: bool = False,
    ):
        super().__init__(setup, solution)
        self.zones, self._judge, self.asks_for, self.several_right = zones, judge, asks_for, several_right

    def fault(self, answer: Cards) -> Text | None:
        return self._judge(answer)

    @on("check")
    def _check(self, event: Event) -> None:
        if len(event.cards) >= self.asks_for:
            self.submit(event.cards)
        else:
            unfinished = event.cards and self.fault(event.cards)
            self.inform(unfinished or say("tasks.no_cards"))

    def could_be_given(self, answer: Cards) -> bool:
        return set(answer) <= {face["card"] for row in rows_of(Scene(board=self.setup.board)) for face in row["cards"]}

    def ballot(self) -> list[tuple[Text, bool]]:
        """One near miss for each way of going wrong: the highest card that could get in, for the lowest."""
        rows = [row for row in rows_of(Scene(board=self.setup.board)) if row["zone"] in self.zones]
        spare = without(read_cards([face["card"] or "" for row in rows for face in row["cards"]]), self.solution)
        coming, going = sorted(spare, key=_from_the_top), sorted(self.solution, key=_from_the_top, reverse=True)
        near = [in_order((*without(self.solution, [out]), card)) for card in coming for out in going]
        if self.asks_for != len(self.solution) or self.asks_for == 1:  # how many to pick is part of the question
            near += [in_order((*self.solution, card)) for card in coming]
            near += [in_order(without(self.solution, [out])) for out in going if len(going) > 1]
        by_reason: dict[str, Cards] = {}
        for cards in near:
            if reason := self.fault(cards):
                by_reason.setdefault(reason.key if isinstance(reason, Message) else reason, cards)
        decoys = list(by_reason.values())[:DECOYS]
        options = Chance(*self.solution).shuffled([in_order(self.solution), *decoys])
        return [(self.spoken(cards), not self.fault(cards)) for cards in options]

    def spoken(self, answer: Cards) -> Text:
        return tell("tasks.cards", cards=answer)

    def draw_answer(self, scene: Scene) -> None:
        if self.finished:
            for row in rows_of(scene):
                mark(row["cards"], self.answer or (), "lit")
        else:
            scene["board"]["choose"] = {
                row["zone"]: len(row["cards"]) for row in rows_of(scene) if row["zone"] in self.zones
            }
            scene["actions"] = [Button(name="check", label=say("tasks.check_cards"), look="main")]
