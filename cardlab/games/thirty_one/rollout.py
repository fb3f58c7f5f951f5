"""Rollouts of Thirty-One."""

from collections.abc import Sequence
from math import sqrt

from cardlab.bitmasks import cards_of, mask_of
from cardlab.games.lives.scoring import lives_lost
from cardlab.games.thirty_one.hand_reader import TurnRetracer
from cardlab.games.thirty_one.rules import ThirtyOne
from cardlab.games.thirty_one.rules_of_thumb import RulesOfThumb
from cardlab.moves import DRAW, KNOCK, PASS, PICKUP, Move
from cardlab.state import Standing
from cardlab.strategy.evidence import Evidence
from cardlab.strategy.habits import Habits, Priors
from cardlab.strategy.rollout import Effort, Rollout, World, rollout_for
from cardlab.strategy.style import Style
from cardlab.view import SeatView


@rollout_for(ThirtyOne)
class ThirtyOneRollout(RulesOfThumb, Rollout):
    effort = Effort(2500, doubt=2.0, slack=0.15, shuffles=4)  # this game turns on finer differences
    priors = Priors(calls=(14, 17, 19, 21, 23, 25, 27, 29), middle=21, spread=6)

    def __init__(self, rules: ThirtyOne) -> None:
        Rollout.__init__(self, rules)
        RulesOfThumb.__init__(self, rules.three_of_a_kind)
        self._best, self._risky_knocker = float(rules.best_value), rules.risky_knocker

    def usual_style(self, players: int) -> Style:
        return Style(23 if players == 3 else 22)

    def pinned(self, view: SeatView) -> int:
        last = view.history[-1] if view.history else None
        return mask_of(last.gained) if last and last.move == PICKUP else 0

    def hand_reader(self, view: SeatView, evidence: Evidence, seat: int, habits: Habits) -> TurnRetracer:
        return TurnRetracer(view, evidence, seat, self)

    def danger(self, view: SeatView, worlds: Sequence[World]) -> tuple[str, int] | None:
        if view.phase != "turn":
            return None
        value, others = self.rules.value(view.hand), set(view.playing) - {view.seat}
        return "lowest", sum(min(self.value(world.hands[seat]) for seat in others) >= value for world in worlds)

    def strengths(self, standing: Standing) -> list[float]:
        return [lives * sqrt(lives) for lives in standing.totals]

    def choose(self, view: SeatView, style: Style) -> Move:
        hand = mask_of(view.hand)
        if view.phase == "discard":
            return Move("discard", cards_of(hand ^ self.keep(hand, self.pinned(view))))
        if view.caller is None and self.value(hand) >= style.call_at:
            return KNOCK
        if self.picks_up(hand, mask_of(view.layout[-1:]), view.stock_size):
            return PICKUP
        return DRAW if view.stock_size else PASS

    def candidates(self, view: SeatView) -> list[Move]:
        hand = mask_of(view.hand)
        if view.phase == "turn":
            return list(view.legal_moves)
        bar = self.value(self.keep(hand, self.pinned(view))) - 3
        return [move for move in view.legal_moves if self.value(hand ^ mask_of(move.cards)) >= bar]

    # Playing out

    def play_out(self, world: World, first: Move | None = None, log: list[tuple[int, int]] | None = None) -> list[int]:
        hands, pile, seat, trades, knocker = world.hands[:], world.layout, world.seat, world.trades, world.ender
        stock, left, top, following = world.stock[:] or [0], len(world.stock), 0, world.following
        kind = first.kind if first else ""
        if not first and world.phase == "turn" and self._best in map(self.value, hands):  # it was dealt
            return self._showdown(hands, world.totals, knocker)
        while True:
            hand = after = hands[seat]
            drawn = 0
            if hand.bit_count() > 3:
                after = hand ^ mask_of(first.cards) if first else self.keep(hand, world.pinned)
            elif kind == "knock" or (not kind and knocker is None and self.value(hand) >= world.styles[seat].call_at):
                knocker = seat
            else:
                after = self.keep(hand | pile, pile) if kind == "pickup" else 0
                if after or (not kind and (after := self.picks_up(hand, pile, left))):
                    hand, trades = hand | pile, trades + 1
                elif left:
                    drawn, left, trades = stock[top], left - 1, 0
                    hand |= drawn
                    after = self.keep(hand)
                else:
                    return self._showdown(hands, world.totals, knocker)
            if left and not drawn:
                stock.append(stock[top])
            if log is not None:
                log.append((drawn, after))
            hands[seat], pile = after, hand ^ after or pile
            seat, top, kind = following[seat], top + 1, ""
            if seat == knocker or self.value(after) == self._best or trades >= self.stall_limit:
                return self._showdown(hands, world.totals, knocker)

    def _showdown(self, hands: list[int], lives: tuple[int, ...], knocker: int | None) -> list[int]:
        return lives_lost(list(map(self.value, hands)), lives, self._best, self._risky_knocker(knocker))
