"""How a rollout of Chinese 51 ends: with a call, and the answers to it."""

from collections.abc import Sequence

from cardlab.games.chinese51.rules import Chinese51
from cardlab.games.chinese51.scoring import points_after_call
from cardlab.games.five_card.rollout import FiveCardRollout
from cardlab.strategy.rollout import World, rollout_for
from cardlab.strategy.style import Style
from cardlab.view import SeatView


@rollout_for(Chinese51)
class Chinese51Rollout(FiveCardRollout):
    def __init__(self, rules: Chinese51) -> None:
        super().__init__(rules, least_call=rules.min_call or 0)
        self._challenger_wins_ties = rules.challenger_wins_ties

    def usual_style(self, players: int) -> Style:
        return Style(0, 39) if players == 2 else Style(45, 47, 0 if players == 3 else 1)

    def _go_out(self, world: World, hands: list[int], seat: int, kind: str) -> list[int]:
        values, following = [self.value(hand) for hand in hands], world.following
        caller, challengers = seat if world.ender is None else world.ender, list(world.challengers)
        if kind == "challenge":
            challengers.append(seat)
        if kind or seat == caller:
            seat = following[seat]
        while seat != caller:
            if values[seat] and values[seat] >= world.styles[seat].least_challenge(len(challengers)):
                challengers.append(seat)
            seat = following[seat]
        return points_after_call(values, caller, challengers, self._best, self._challenger_wins_ties)

    def danger(self, view: SeatView, worlds: Sequence[World]) -> tuple[str, int] | None:
        if view.phase != "answer" or view.caller is None or not (value := self.rules.value(view.hand)):
            return super().danger(view, worlds)
        rivals = (view.caller, *view.challengers)
        return "contest", sum(max(self.value(world.hands[seat]) for seat in rivals) >= value for world in worlds)
