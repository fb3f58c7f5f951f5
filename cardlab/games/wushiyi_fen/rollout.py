"""How a rollout of Wushiyi Fen ends: with a knock, or an empty stock."""

from cardlab.bitmasks import JOKER_SHIFT, cards_of
from cardlab.games.five_card.rollout import FiveCardRollout
from cardlab.games.wushiyi_fen.rules import WushiyiFen
from cardlab.games.wushiyi_fen.scoring import points_after_knock
from cardlab.result import Cause, Worth
from cardlab.strategy.rollout import World, rollout_for
from cardlab.strategy.style import Style


@rollout_for(WushiyiFen)
class WushiyiFenRollout(FiveCardRollout):
    def __init__(self, rules: WushiyiFen) -> None:
        super().__init__(rules, zero_jokers=rules.zero_jokers)
        self._short_flushes = rules.short_flushes

    def usual_style(self, players: int) -> Style:
        return Style(47 if players == 2 else 48)

    def _values(self, hands: list[int], cause: Cause) -> list[int]:
        if cause == "out" and not self._short_flushes:
            return super()._values(hands, cause)
        return [int(self.rules.worth(cards_of(hand), cause).value) if hand else 0 for hand in hands]

    def _go_out(self, world: World, hands: list[int], seat: int, kind: str) -> list[int]:
        values = self._values(hands, "out")
        return points_after_knock(values, seat, lambda owner: self._worth(hands[owner], values[owner]))

    def _worth(self, hand: int, value: int) -> Worth:
        return Worth(value, (hand >> JOKER_SHIFT).bit_count(), short=not self.value(hand))
