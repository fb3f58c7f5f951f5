"""The puzzle page's widget."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Annotated, Literal

from cardlab import CardlabError, Move
from cardlab.puzzles.collection import FILES, Entry, daily, find
from cardlab.puzzles.explanation import hint
from cardlab.puzzles.puzzle import Puzzle, Rating
from cardlab.rules.rule_sets import STANDARD
from cardlab.text.messages import Message, dotted, say, sentences
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.presenter import Presenter
from cardlab_widgets.core.saving import Between
from cardlab_widgets.core.scene import Button, Event, Feedback, Scene, Tone
from cardlab_widgets.core.scene.board import Board, Row, faces
from cardlab_widgets.drawing.moves import choosable, move_buttons, move_from
from cardlab_widgets.drawing.rule_sets import ChosenRules, chosen_set
from cardlab_widgets.tables.puzzles.choice import Choice, draw_chooser, theme_name
from cardlab_widgets.tables.puzzles.drawing import (
    costs_chart,
    draw_position,
    explain_answer,
    explain_mistake,
    mark_best,
    voice_of,
)
from cardlab_widgets.tables.puzzles.record import PuzzleRecord


@dataclass
class PuzzleState:
    puzzle: str = ""  # its id; empty until a view has said what day it is
    day: Annotated[int, Between(1, date.max.toordinal())] = 1  # on which it was opened
    tries: list[Move] = field(default_factory=list)  # in order, and each only once
    shown: Literal["", "asked", "earlier"] = ""  # why the answer is on show, if it was not found
    linked: str = ""  # the puzzle that the page's address asks for
    choice: Choice = field(default_factory=Choice)


class Puzzles(Presenter):
    """Today's puzzle of good play, and then more by game, grade or theme."""

    kind = "puzzles"
    traits = ("no-done-mark", "steady-prompt", "running-log")
    reads = "puzzle"
    remembers = (PuzzleRecord, ChosenRules)
    data_files = FILES  # an export ships them with this widget's page alone
    state: PuzzleState

    def __init__(self, id: str = "puzzles") -> None:
        super().__init__(id)
        self.state = PuzzleState()
        self._opened: tuple[Entry, Puzzle] | None = None
        self._said: Feedback | None = None  # until the puzzle is finished
        self._arrived = self._choosing = self._numbers = False

    @property
    def value(self) -> int:
        return self.profile.read(PuzzleRecord).solved_count

    # Which puzzle is on the table

    @property
    def _today(self) -> date:
        return self.now.date() if self.now else date.min

    @property
    def _entry(self) -> Entry:
        assert self._opened
        return self._opened[0]

    @property
    def _puzzle(self) -> Puzzle:
        assert self._opened
        return self._opened[1]

    @property
    def _tried(self) -> list[Rating]:
        return [self._puzzle.rating(move) for move in self.state.tries]

    @property
    def _finished(self) -> bool:
        return bool(self.state.shown) or any(rating.right for rating in self._tried)

    def _is_daily(self, day: date) -> bool:
        return self._entry.id == daily(day).id

    def _open(self, entry: Entry) -> None:
        self._opened, self._said, self._choosing, self._numbers = (entry, entry.open()), None, False, False
        self.state = replace(self.state, puzzle=entry.id, day=self._today.toordinal(), tries=[], shown="")

    def resume(self) -> None:
        """A puzzle that is no longer in the collection is dropped. What was solved is in the profile."""
        entry = find(self.state.puzzle)
        self._opened, self._said = (entry, entry.open()) if entry else None, None
        self.state.choice = self.state.choice.widened()
        if entry and not set(self.state.tries) <= set(self._puzzle.view.legal_moves):
            raise ValueError("A saved try is not a legal move.")
        if entry and self.state.tries and not self._finished:
            self._object_to(self._tried[-1])

    def follow(self, query: str) -> None:
        if not (entry := find(query)):
            raise CardlabError(say("puzzles.no_such", id=query[:40]))
        self.state = PuzzleState(linked=entry.id, choice=Choice(entry.game))

    def note_profile(self) -> None:
        """A visit begins where the same day's last one ended. Midnight never takes a puzzle from under the learner."""
        arriving, self._arrived = not self._arrived, True
        if self._opened and not arriving:
            return
        if linked := find(self.state.linked):
            if linked.id != self.state.puzzle:
                self._open(linked)
        elif not self._opened or self.state.day != self._today.toordinal():
            self._open_daily()

    def begin_presenting(self) -> None:
        if self._opened:
            self._open(self._entry)

    @on("today")
    def _open_daily(self) -> None:
        self._open(daily(self._today))
        if self.profile.read(PuzzleRecord).did(self._today) and not self.presenting:
            self.state.shown = "earlier"

    @on("next")
    def _open_next(self) -> None:
        self._open(self.state.choice.after(self._entry, self.profile.read(PuzzleRecord)))

    @on("choose", "back")
    def _turn_page(self, event: Event) -> None:
        self._choosing = event.name == "choose"

    @on("pick-*")
    def _pick(self, event: Event) -> None:
        self.state.choice = replace(self.state.choice, **{event.suffix: str(event.value)}).widened()

    # Solving it

    @on("move")
    def _try(self, event: Event) -> None:
        view = self._puzzle.view
        move = move_from(event, view)
        if refusal := view.rules.refusal(self._puzzle.scenario.replay().state, move):
            self._tell("info", [refusal])  # a slip of the hand is not a try
            return
        if move not in self.state.tries:
            self.state.tries.append(move)
        if not self._finished:
            self._object_to(self._puzzle.rating(move))
        self._keep_record()

    def _object_to(self, rating: Rating) -> None:
        self._tell("wrong", explain_mistake(self._puzzle, rating))

    @on("hint")
    def _hint(self) -> None:
        self._tell("info", [sentences(hint(self._puzzle))])

    @on("solution")
    def _show_solution(self) -> None:
        self.state.shown = "asked"
        self._keep_record()

    @on("numbers")
    def _fold_numbers(self) -> None:
        self._numbers = not self._numbers

    def _keep_record(self) -> None:
        if self.presenting:  # the answers are the class's
            return
        record = self.profile.read(PuzzleRecord)
        record.count(self._entry.game, self._entry.number, solved=bool(self._tried) and self._tried[0].right)
        if self._finished:
            record.days |= {
                day.toordinal() for day in (date.fromordinal(self.state.day), self._today) if self._is_daily(day)
            }
        self.profile.write(record)

    def _tell(self, tone: Tone, lines: list[Message]) -> None:
        self._said = self._feedback(tone, lines)

    def _feedback(self, tone: Tone, lines: list[Message]) -> Feedback:
        return Feedback(tone=tone, lines=[line.spoken_in(voice_of(self._puzzle)) for line in lines])

    # Drawing

    def draw(self) -> Scene:
        if not self._opened:
            hand = Row(zone="hand", label=say("words.you"), cards=faces([None] * 5))
            return Scene(label=say("puzzles.today"), prompt=say("puzzles.dealing"), board=Board(rows=[hand]))
        if self._choosing:
            return draw_chooser(self.state.choice, self.profile.read(PuzzleRecord))
        puzzle, is_daily = self._puzzle, self._is_daily(self._today)
        scene = draw_position(puzzle)
        about = [puzzle.view.rules.title, say(f"puzzles.grades.{puzzle.grade}")]
        scene.update({"label": dotted([say("puzzles.today")] * is_daily + about), "query": self._entry.id})
        if self._finished:
            self._draw_answer(scene, is_daily)
        else:
            self._draw_question(scene)
        scene["tools"].append(Button(name="choose", label=say("puzzles.choose")))
        if not (is_daily or self.profile.read(PuzzleRecord).did(self._today)):
            scene["tools"].append(Button(name="today", label=say("puzzles.today")))
        return scene

    def _draw_question(self, scene: Scene) -> None:
        view = self._puzzle.view
        scene["actions"], scene["board"]["choose"] = move_buttons(view, assist=True), choosable(view)
        scene["tools"] = [
            Button(name="hint", label=say("tasks.hint")),
            Button(name="solution", label=say("tasks.solution"), clicker="forward"),
        ]
        scene["tries"] = len(self.state.tries)
        if (name := chosen_set(self.profile, view.rules) or STANDARD) != STANDARD:
            scene["story"].insert(0, say("puzzles.standard_rules", short=view.rules.rule_set_words(name, "short")))
        if self._said:
            scene["feedback"] = self._said

    def _draw_answer(self, scene: Scene, is_daily: bool) -> None:
        puzzle, tried = self._puzzle, self._tried
        verdict = "shown" if self.state.shown else "right" if tried[-1] == puzzle.best else "close"
        lines = explain_answer(puzzle, verdict, tried[0] if tried else None)
        scene["feedback"] = self._feedback("info" if self.state.shown else "right", lines)
        scene["story"] = [say("puzzles.theme_list", themes=[theme_name(theme) for theme in puzzle.themes])]
        scene["prompt"] = sentences([self._ending(), *[say("puzzles.tomorrow")] * is_daily])
        mark_best(scene, puzzle)
        if self._numbers:
            scene["chart"] = costs_chart(puzzle, tried)
        scene["tools"] = [
            Button(name="next", label=say("puzzles.next"), look="main", role="next", clicker="forward"),
            Button(name="numbers", label=say("coach.no_numbers" if self._numbers else "coach.numbers_too")),
        ]

    def _ending(self) -> Message:
        count = self.profile.read(PuzzleRecord).solved_count
        if self.state.shown or not self._tried[0].right:
            return say(f"puzzles.endings.{self.state.shown or 'found'}")
        return say(f"puzzles.endings.{'solved' if count > 1 and not self.presenting else 'first'}", count=count)
