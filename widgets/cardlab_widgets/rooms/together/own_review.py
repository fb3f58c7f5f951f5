"""One person's review of a finished round, while the others carry on."""

from collections.abc import Iterable
from dataclasses import replace

from cardlab.strategy.coach.review import review
from cardlab.strategy.rollout import find_rollout
from cardlab.text.messages import Voice, say
from cardlab_widgets.core.handlers import HandlesEvents
from cardlab_widgets.core.job import Job, show_work
from cardlab_widgets.core.scene import Event, Scene
from cardlab_widgets.rooms.together.shared_game import SharedGame
from cardlab_widgets.tables.coaching.review import ReviewScreen

_METER_STEPS = 20  # each is a message to the reader


def own_moves(shared: SharedGame, seat: int, round: int) -> set[int]:
    """The places in a round of the moves that a person made at this seat, and not a bot that stood in for them."""
    made = {place for place, event in enumerate(shared.game.rounds[round - 1].events) if event.seat == seat}
    return made - {place for number, place in shared.bot_moves if number == round}


def reviewable_rounds(shared: SharedGame, seat: int | None) -> list[int]:
    if seat is None or find_rollout(shared.game.rules) is None:
        return []
    return [round for round in range(1, shared.rounds_finished + 1) if own_moves(shared, seat, round)]


class OwnReview(HandlesEvents):
    """It has its own copy of the game, which ends with that round. The room's clock drives it, and not the view's."""

    def __init__(self, shared: SharedGame, seat: int, round: int, voice: Voice) -> None:
        self._game = shared.game.wound_back(round, len(shared.game.rounds[round - 1].events))
        self._seat, self._voice, self._own = seat, voice, own_moves(shared, seat, round)
        self._job = Job(review(self._game, seat))
        self._screen: ReviewScreen | None = None
        self.working = True

    @property
    def is_open(self) -> bool:
        return self._screen is not None

    @property
    def _share(self) -> float:
        return int(self._job.share * _METER_STEPS) / _METER_STEPS

    def draw(self, table: Scene) -> Scene:
        """Until the review is ready, that is the `table` with a meter."""
        if self._screen:
            scene = self._screen.draw()
        else:
            scene = table
            show_work(scene, say("coach.working.review"), self._share)
        scene.pop("busy", None)
        return scene

    def advance(self) -> bool:
        """Work a little, and say whether there is anything new to see."""
        if self._screen:
            return self.act(Event("tick"))
        before = self._share
        if done := self._job.advance(slices=1):
            own = [decision for decision in done.decisions if decision.moves_before in self._own]
            self._screen = ReviewScreen(self._game, self._seat, replace(done, decisions=own), self._voice)
            self.working = False
        return self.is_open or self._share != before

    def parts(self) -> Iterable[HandlesEvents]:
        return [self._screen] if self._screen else []

    def act(self, event: Event) -> bool:
        handled = super().act(event)
        if self._screen:
            self.working = "busy" in self._screen.draw()
        return handled
