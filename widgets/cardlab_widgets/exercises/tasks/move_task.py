"""Tasks that are played on the table: make the move, or reach a goal within a few turns."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from cardlab import Game, IllegalMove, Move
from cardlab.errors import error
from cardlab.text.messages import Text, dotted, say, sentences
from cardlab_widgets.core.handlers import on
from cardlab_widgets.core.scene import Button, Event, Feedback, Scene
from cardlab_widgets.core.scene.board import Board
from cardlab_widgets.drawing.board import move_label, tell, tell_history, tell_result
from cardlab_widgets.drawing.moves import choosable, directions_for, is_unfinished, move_buttons, move_from, point_at
from cardlab_widgets.drawing.reveal import add_ending, seats_face_up
from cardlab_widgets.exercises.learning.answers import Grade
from cardlab_widgets.exercises.learning.clues import Clues, joker_clues, turn_clues
from cardlab_widgets.exercises.tasks.attempt import GoalAttempt
from cardlab_widgets.exercises.tasks.base import Task
from cardlab_widgets.exercises.tasks.goal import Goal

_REPLY_PAUSE, _SOLUTION_PAUSE = 800, 1200


def _clues(game: Game, solved: GoalAttempt) -> Clues:
    rules = game.rules
    yield from turn_clues(game)
    yield from (event.describe().about(rules).rule for event in solved.made)
    yield from joker_clues(rules, tuple(card for event in solved.made for card in event.gained))
    if sum(event.move.kind in rules.turn_kinds(len(game.stock)) for event in solved.made) > 1:
        yield "several-turns"
    if solved.game.result:
        yield solved.game.result.reason
    if solved.goal.win:
        yield "standing"


class MoveTask(Task):
    """`draw_table(game, moved)` draws the board. With `guide`, the scene points at the next move of a solution."""

    form: ClassVar[str] = "move"
    attempt_type = list[str]  # everyone's moves so far
    game: Game

    def __init__(
        self,
        game: Game,
        goal: Goal,
        draw_table: Callable[[Game, bool], Board],
        *,
        turns: int = 1,
        guide: bool = False,
        story: Sequence[Text] = (),
    ) -> None:
        if not isinstance(goal, Goal):
            raise error("author.not_a_goal")
        if game.to_move != 0:
            raise error("author.not_your_move")
        self.start = GoalAttempt(game, goal, turns).with_best_settled()
        solved = self.start.solve()
        if solved is None:
            raise error("author.impossible", turns=turns)
        self.solution, self.game = solved.moves, game
        goals = goal.describe(game.rules)
        prompt = tell("tasks.within" if turns > 1 else "tasks.your_turn", turns=turns, goals=goals)
        super().__init__(prompt, tell(game.rules.say(f"tasks.hints.{self.solution[0].kind}")), story)
        self._draw_table, self._guide = draw_table, guide
        self.about(game.rules, "move", *_clues(game, solved))

    @property
    def grade(self) -> Grade | None:
        """Following the pointer does not show that the rule is known."""
        grade = super().grade
        return "helped" if grade == "right" and self._guide else grade

    def reset(self) -> None:
        super().reset()
        self.now, self.game, self.state.attempt = self.start, self.start.game.copy(), []
        self._refused: Text = ""  # the latest move, if it was not allowed

    def _advance(self, move: Move | str) -> None:
        self.now, self._refused = self.now.after(move), ""
        self.game, self.state.attempt = self.now.game.copy(), [str(made) for made in self.now.moves]
        if self.status == "shown":
            return
        self.feedback = None
        if self.now.solved:
            self.status, self.feedback = "solved", Feedback(tone="right", lines=[self._praise()])
        elif self.now.exhausted and self.now.shortfall:
            self.status = "wrong"
            self.miss(tell(self.now.shortfall))

    def _praise(self) -> Text:
        game, goal = self.now.game, self.now.goal
        if goal.win:
            return tell("tasks.solved_with", fact=game.rules.explain_standing(game.standing))
        if goal.value and not game.result:
            return tell("tasks.solved_with", fact=game.rules.explain_value(game.state.hands[0]))
        return tell(game.rules.say("tasks.solved_flush" if goal.flush else "tasks.solved"))

    def _pending(self) -> Move | None:
        """The move that the next tick will make."""
        if self.status == "shown":
            return next(iter(self.solution[len(self.now.moves) :]), None)
        return self.now.reply() if self.status == "open" and self.now.game.to_move != 0 else None

    @on("move", "tick")
    def _play(self, event: Event) -> None:
        view = self.now.game.view(0)
        try:
            self._advance(self._pending() or move_from(event, view))
        except IllegalMove as refusal:
            if is_unfinished(event, view):
                self.inform(tell(refusal.message))
            else:
                self._refused = view.rules.say(f"table.moves.{event.value}")
                self.miss(tell(refusal.message))

    def given(self) -> Text:
        return self._refused or (dotted(move_label(event.move) for event in self.now.made) if self.now.made else "")

    def hint_now(self) -> Text:
        if self.status == "open" and not self.now.solve():
            return say("tasks.out_of_reach")
        return self.hint

    def show_solution(self) -> None:
        self.reset()
        self.status = "shown"
        self.inform(say("tasks.watch"))

    def ballot(self) -> list[tuple[Text, bool]]:
        """The first move: its kind, or where there is only one kind, its card."""
        view = self.start.game.view(0)
        good = {move for move in view.legal_moves if self.start.after(move).solve()}
        if view.phase == "discard":
            return [(tell("tasks.cards", cards=move.cards), move in good) for move in view.legal_moves]
        kinds = {move.kind for move in good}
        return [(button["label"], button["value"] in kinds) for button in move_buttons(view, assist=False)]

    def worked(self) -> tuple[Text, list[Text]]:
        end = self.start
        for move in self.solution:
            end = end.after(move)
        view, rules = end.game.view(0), end.game.rules
        moves = sentences(tell(event.describe()) for event in end.made)
        return moves, tell_result(view) or [tell(rules.explain_value(view.hand))]

    def draw_work(self) -> Scene:
        view = self.now.game.view(0)
        scene = Scene(board=self._draw_table(self.now.game, bool(self.now.moves)), tools=[])
        scene["log"] = tell_history(view, since=len(self.start.game.view(0).history))
        scene["steps"] = tell_result(view)
        if view.result:
            seen = seats_face_up(self._draw_table(self.start.game, False))
            add_ending(scene["board"], view, just_now=True, seen=seen)
        if self.start.turns > 1:
            scene["label"] = say("tasks.forms.reach")
            if self.status == "open":
                scene["board"]["caption"] = say("tasks.turns_left", turns=self.now.turns)
        if self._pending():
            scene["busy"] = _SOLUTION_PAUSE if self.status == "shown" else _REPLY_PAUSE
        if self.status == "wrong":
            scene["actions"] = [Button(name="retry", role="restart", label=say("tasks.retry"), look="main")]
        elif self.status == "open":
            scene["actions"], scene["board"]["choose"] = move_buttons(view, assist=False), choosable(view)
            if self.now.moves:
                scene["tools"].append(Button(name="retry", role="restart", label=say("tasks.restart")))
            if self._guide and view.to_move == 0:
                if solved := self.now.solve():
                    point_at(move := solved.moves[len(self.now.moves)], scene)
                    scene["feedback"] = Feedback(tone="info", lines=[directions_for(move, view)])
                else:
                    scene["feedback"] = Feedback(tone="info", lines=[self.hint_now()])
        return scene

    def essence(self) -> object:
        state = self.start.game.state
        return [state.hands, state.layout, state.stock, self.start.goal.conditions(), self.start.turns]

    def replay(self, attempt: list[str], shown: bool) -> None:
        if shown:
            self.show_solution()
        for move in self.solution if shown else attempt:
            self._advance(move)
