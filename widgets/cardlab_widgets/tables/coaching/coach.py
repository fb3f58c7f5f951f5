"""The coach beside a table: hints, second thoughts, and the way into a review."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from cardlab import Move
from cardlab.state import State
from cardlab.strategy.coach.advice import Advice, advise
from cardlab.strategy.coach.reasons import explain
from cardlab.strategy.coach.review import Review, review
from cardlab.strategy.rollout import find_rollout
from cardlab.text.messages import Message, Seat, say
from cardlab.view import SeatView
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.job import Job, show_work
from cardlab_widgets.core.scene import Button, Event, Feedback, Scene
from cardlab_widgets.drawing.moves import directions_for, point_at
from cardlab_widgets.tables.bot_table import add_feedback
from cardlab_widgets.tables.coaching.advice import advice_chart, size_of
from cardlab_widgets.tables.coaching.review import ReviewScreen
from cardlab_widgets.tables.game_table import GameTable


@dataclass
class _Coaching:
    """All that the coach is doing or saying about one state of the game. None of it is saved."""

    state: State | None = None
    advising: Job[Advice] | None = None
    advice: Advice | None = None
    reasons: Sequence[Message] = ()  # for the advice; they take redeals to work out, so they are kept
    held: Move | None = None  # a move that awaits a second thought
    numbers: bool = False
    switched: bool = False  # whether it has just been turned on or off
    reviewing: tuple[int, Job[Review]] | None = None
    review_screen: ReviewScreen | None = None


class CoachSettings(Protocol):
    second_thought: bool | None


class Coach(HandlesEvents):
    """Offer it events before the table, since it may hold a move back. In a game with no rollout it offers nothing."""

    def __init__(self, table: GameTable, settings: CoachSettings) -> None:
        self._table, self._game, self._settings = table, table.game, settings
        self._knows_game = find_rollout(table.game.rules) is not None
        self._latest = _Coaching()

    @property
    def _coaching(self) -> _Coaching:
        if self._latest.state is not self._game.state:
            self._latest = _Coaching(self._game.state)
        return self._latest

    @property
    def review_screen(self) -> ReviewScreen | None:
        """While there is one, it is shown in place of the table."""
        return self._coaching.review_screen

    # Drawing

    def add_to(self, scene: Scene) -> None:
        coaching = self._coaching
        if not (self._knows_game and self._table.people):
            return
        is_on = bool(self._settings.second_thought)
        scene["tools"].append(Button(name="coach", label=say("coach.title"), pressed=is_on))
        if coaching.switched:
            add_feedback(scene, "info", [say("coach.on" if is_on else "coach.off")])
        if self._game.to_move is None:
            scene["tools"][:0] = self._review_buttons()
        elif coaching.advice:
            self._draw_advice(scene, coaching, coaching.advice)
        else:
            waiting = "busy" in scene or "cover" in scene["board"]
            scene["tools"].insert(0, Button(name="hint", label=say("tasks.hint"), off=waiting))
        if coaching.advising:
            show_work(
                scene, say("coach.working.move" if coaching.held else "coach.working.hint"), coaching.advising.share
            )
        elif coaching.reviewing:
            show_work(scene, say("coach.working.review"), coaching.reviewing[1].share)

    def _review_buttons(self) -> list[Button]:
        moved = {event.seat for event in self._game.rounds[-1].events}
        key = "coach.review.start" if len(self._table.people) == 1 else "coach.review.start_for"
        return [
            Button(name="review", value=seat, label=say(key, who=Seat(seat)).spoken_in(self._table.voice))
            for seat in self._table.people
            if seat in moved
        ]

    def _draw_advice(self, scene: Scene, coaching: _Coaching, advice: Advice) -> None:
        held = coaching.held and advice.on(coaching.held)
        if held:
            doubt = say("coach.doubt", move=held.move.describe(), size=size_of(held.cost))
            scene["prompt"], scene["board"]["choose"] = say("coach.sure"), {}
            scene["feedback"] = Feedback(tone="info", lines=[doubt.spoken_in(self._table.voice)])
            scene["actions"] = [
                Button(name="rethink", label=say("coach.rethink"), look="main"),
                Button(name="insist", label=say("coach.insist")),
            ]
            scene["tools"] = [Button(name="hint", label=say("tasks.hint"))]
            return
        coaching.reasons = coaching.reasons or explain(self._movers_view(), advice)
        scene["feedback"] = Feedback(
            tone="info", lines=[line.spoken_in(self._table.voice) for line in coaching.reasons]
        )
        if advice.best.cards:  # or the cards that are pointed at might seem to be chosen already
            scene["feedback"]["lines"].append(directions_for(advice.best, self._movers_view()))
        point_at(advice.best, scene)
        scene["tools"].insert(
            0, Button(name="numbers", label=say("coach.no_numbers" if coaching.numbers else "coach.numbers_too"))
        )
        if coaching.numbers:
            scene["chart"] = advice_chart(advice, self._table.voice)

    # Events

    @on("coach")
    def _switch(self) -> None:
        self._settings.second_thought, self._coaching.switched = not self._settings.second_thought, True

    @on("numbers")
    def _toggle_numbers(self) -> None:
        self._coaching.numbers = not self._coaching.numbers

    @on("hint")
    def _start_hint(self) -> None:
        self._latest = _Coaching(self._game.state, Job(advise(self._movers_view())))

    @on("review")
    def _start_review(self, event: Event) -> None:
        self._coaching.reviewing = event.number, Job(review(self._game, event.number))

    @on("stop", "rethink", "leave")
    def _forget(self) -> None:
        self._latest = _Coaching()

    @on("move")
    def _check_move(self, event: Event) -> None:
        move, advice = self._table.move_for(event), self._coaching.advice
        wanted = self._knows_game and self._settings.second_thought
        if wanted and move in self._game.legal_moves() and not (advice and move == advice.best):
            self._latest = _Coaching(self._game.state, Job(advise(self._movers_view(), [move])), held=move)
        else:
            self._table.make(move)

    @on("insist")
    def _let_move_through(self) -> None:
        if move := self._coaching.held:
            self._table.make(move)

    @on("tick")
    def _work(self) -> None:
        coaching = self._coaching
        if coaching.reviewing:
            seat, job = coaching.reviewing
            if done := job.advance():
                coaching.review_screen = ReviewScreen(self._game, seat, done, self._table.voice)
        elif not coaching.advising:
            self._table.let_bot_think()
        elif advice := coaching.advising.advance():
            coaching.advising, coaching.advice = None, advice
            if coaching.held and not advice.on(coaching.held).mistake:
                self._let_move_through()

    def _movers_view(self) -> SeatView:
        return self._game.view(self._game.state.seat)
