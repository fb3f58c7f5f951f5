"""A costly decision, to be made again."""

from collections.abc import Sequence

from cardlab import Game, Move
from cardlab.strategy.coach.advice import Advice, RatedMove, advise
from cardlab.strategy.coach.effects import describe_effect
from cardlab.strategy.coach.reasons import explain, observe
from cardlab.strategy.coach.review import Decision
from cardlab.text.messages import Message, Voice, say, sentences
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.job import Job, show_work
from cardlab_widgets.core.scene import Button, Event, Feedback, Scene, Tone
from cardlab_widgets.drawing.board import draw_board, tell_history
from cardlab_widgets.drawing.moves import choosable, move_buttons, move_from
from cardlab_widgets.tables.coaching.advice import advice_chart, cost_in_words


class SecondTry(HandlesEvents):
    """It shows only what the player could see then, and accepts any move that is not clearly worse than the best."""

    def __init__(self, game: Game, seat: int, decision: Decision, voice: Voice) -> None:
        self._game = game.wound_back(game.round, decision.moves_before)
        self._view, self._voice, self._decision = self._game.view(seat), voice, decision
        self._judging: tuple[Move, Job[Advice]] | None = None
        self._feedback: Feedback | None = None
        self.finished = False

    def draw(self) -> Scene:
        view, voice, (_, made, advice) = self._view, self._voice, self._decision
        scene = Scene(prompt=say("coach.puzzle.prompt", move=made.move.describe()).spoken_in(voice), tools=[])
        scene["board"], scene["log"] = draw_board(view, voice, totals=True, moved=False), tell_history(view, voice)
        if self._feedback:
            scene["feedback"] = self._feedback
        if self.finished:
            scene["chart"] = advice_chart(advice, voice, made)
            return scene
        scene["actions"], scene["board"]["choose"] = move_buttons(view, assist=True), choosable(view)
        scene["tools"] = [
            Button(name="hint", label=say("tasks.hint")),
            Button(name="solution", label=say("tasks.solution"), clicker="forward"),
        ]
        if self._judging:
            show_work(scene, say("coach.working.move"), self._judging[1].share)
        return scene

    @on("hint")
    def _hint(self) -> None:
        self._tell("info", observe(self._view, self._view.hand))

    @on("solution")
    def _show_solution(self) -> None:
        self.finished = True
        self._tell("info", explain(self._view, self._decision.advice))

    @on("move")
    def _try(self, event: Event) -> None:
        move, advice = move_from(event, self._view), self._decision.advice
        if refusal := self._game.rules.refusal(self._game.state, move):
            self._tell("wrong", [refusal])
        elif move in [option.move for option in advice.options]:
            self._judge(advice, advice.on(move))
        else:  # the review did not weigh this move, so that must be done now
            self._judging, self._feedback = (move, Job(advise(self._view, [move]))), None

    @on("tick")
    def _weigh(self) -> None:
        if self._judging and (advice := self._judging[1].advance()):
            self._judge(advice, advice.on(self._judging[0]))

    @on("stop")
    def _stop(self) -> None:
        self._judging = None

    def _judge(self, advice: Advice, option: RatedMove) -> None:
        key = "worse" if option.mistake else "best" if option.move == advice.best else "close"
        cost, self.finished = cost_in_words(advice, option), not option.mistake
        lines = [say(f"coach.puzzle.{key}", move=option.move.describe(), cost=cost)]
        effect = describe_effect(self._view, option.move)
        lines += explain(self._view, self._decision.advice) if self.finished else [sentences(effect)]
        self._tell("right" if self.finished else "wrong", lines)

    def _tell(self, tone: Tone, lines: Sequence[Message]) -> None:
        self._feedback = Feedback(tone=tone, lines=[line.spoken_in(self._voice) for line in lines])
        self._judging = None
