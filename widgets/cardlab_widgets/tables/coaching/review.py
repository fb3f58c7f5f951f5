"""The review of a round: luck told apart from skill, and the puzzles."""

from collections.abc import Iterable

from cardlab import Game
from cardlab.strategy.coach.review import Review
from cardlab.text.messages import Text, Voice, say
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.scene import Bar, Button, Chart, Event, Feedback, Scene
from cardlab_widgets.drawing.board import draw_board
from cardlab_widgets.drawing.charts import chart, decimal
from cardlab_widgets.tables.coaching.advice import amount, size_of
from cardlab_widgets.tables.coaching.puzzle import SecondTry

_NOTICEABLE_LUCK, _GREAT_LUCK = 5, 25


class ReviewScreen(HandlesEvents):
    def __init__(self, game: Game, seat: int, review: Review, voice: Voice) -> None:
        self._game, self._seat, self._review, self._voice = game, seat, review, voice
        self._puzzles = [SecondTry(game, seat, decision, voice) for decision in review.puzzles]
        self._open: int | None = None
        self._numbers = False  # whether the figures are unfolded

    def draw(self) -> Scene:
        if self._open is None:
            scene = self._draw_summary()
        else:
            puzzle = self._puzzles[self._open]
            scene = puzzle.draw()
            scene["label"] = say("coach.puzzle.label", number=self._open + 1, total=len(self._puzzles))
            if puzzle.finished and self._open + 1 < len(self._puzzles):
                scene["tools"].append(Button(name="puzzle", value=self._open + 1, label=say("coach.next"), look="main"))
            scene["tools"].append(Button(name="summary", label=say("coach.review.back")))
        if "chart" in scene:
            label = say("coach.no_numbers" if self._numbers else "coach.numbers_too")
            scene["tools"].append(Button(name="figures", label=label))
            if not self._numbers:
                del scene["chart"]
        scene["page"] = scene["board"]["deal"] = f"review/{self._open}"
        return scene

    def _draw_summary(self) -> Scene:
        review, voice = self._review, self._voice
        mistakes, unit, luck = len(review.mistakes), review.unit, review.luck
        fortune = "even" if abs(luck) < _NOTICEABLE_LUCK else "good" if luck > 0 else "bad"
        lines: list[Text] = [
            say(f"coach.review.{'skill' if mistakes else 'sound'}", count=mistakes),
            say(f"coach.review.luck.{'very_' * (abs(luck) >= _GREAT_LUCK)}{fortune}"),
        ]
        actions = [
            Button(
                name="puzzle",
                value=place,
                role="answer",
                label=say(
                    "coach.review.puzzle",
                    number=review.decisions.index(decision) + 1,
                    move=decision.made.move.describe(),
                ).spoken_in(voice),
                detail=(
                    say("coach.review.cost", amount=amount(unit, decision.made.cost, brief=True))
                    if self._numbers
                    else size_of(decision.made.cost)
                ),
            )
            for place, decision in enumerate(review.puzzles)
        ]
        return Scene(
            label=say("coach.review.label", number=self._game.round),
            prompt=say("coach.review.prompt" if actions else "coach.review.no_puzzles", count=len(review.decisions)),
            board=draw_board(self._game.view(self._seat), voice, totals=True, moved=False),
            actions=actions,
            feedback=Feedback(tone="info" if mistakes else "right", lines=lines),
            chart=self._accounts(),
            tools=[Button(name="leave", label=say("coach.review.leave"), look="main")],
        )

    def _accounts(self) -> Chart:
        review = self._review
        parts = {"expected": review.expected, "skill": -review.cost, "luck": review.luck, "result": review.result}
        bars = [
            Bar(
                label=say(f"coach.accounts.{name}"),
                value=value,
                text=decimal(value, signed=review.unit == "lead" or name in ("skill", "luck")),
                note=say(f"coach.accounts.notes.{name}"),
            )
            for name, value in parts.items()
        ]
        return chart(say(f"coach.accounts.{review.unit}"), bars, {})

    def parts(self) -> Iterable[HandlesEvents]:
        return [] if self._open is None else [self._puzzles[self._open]]

    @on("puzzle")
    def _open_puzzle(self, event: Event) -> None:
        self._open = event.number

    @on("figures")
    def _toggle_numbers(self) -> None:
        self._numbers = not self._numbers

    @on("summary")
    def _close_puzzle(self) -> None:
        self._open = None
