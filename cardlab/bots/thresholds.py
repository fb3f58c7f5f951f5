"""Bots that collect one suit and go out by rules of thumb."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import fsum

from cardlab.bots.base import Bot
from cardlab.cards import Cards
from cardlab.moves import CALL, CHALLENGE, DECLARE, DRAW, KNOCK, PASS, PICKUP, Move
from cardlab.probability.counting import unseen
from cardlab.rules.base import Rules
from cardlab.strategy.rollout import find_rollout
from cardlab.strategy.style import Style
from cardlab.view import SeatView


def _exchanges(view: SeatView) -> list[Move]:
    """The legal moves that change the hand by known cards."""
    return [move for move in view.legal_moves if move.cards or move == PICKUP]


def _first_legal(view: SeatView, moves: Iterable[Move]) -> Move | None:
    return next((move for move in moves if move in view.legal_moves), None)


def _waiting_move(view: SeatView) -> Move | None:
    """A draw or a pass; or None, if a whole lap of passes has changed nothing and another would do the same."""
    wait, lap = _first_legal(view, (DRAW, PASS)), view.history[-len(view.hands) :]
    is_stuck = wait == PASS and len(lap) == len(view.hands) and all(e.move == PASS and not e.swept for e in lap)
    return None if is_stuck and _first_legal(view, (CALL, KNOCK)) else wait


@dataclass(frozen=True)
class BeginnerBot(Bot):
    """Counts suits but not points, goes out as soon as it dares, and challenges on the toss of a coin."""

    def _decide(self, view: SeatView) -> Move:
        rules, chance = view.rules, self._chance(view)
        if view.phase == "answer":
            return CHALLENGE if rules.value(view.hand) and chance.fraction() < 0.5 else PASS
        way_out = _first_legal(view, (DECLARE, CALL, KNOCK))
        if way_out and rules.value(view.hand) >= rules.modest_value:
            return way_out
        # A whole hand of one suit may still be too low to go out, and then points are all that is left to improve.
        measure: Callable[[Rules, Cards], float]
        measure = _highest if _longest(rules, view.hand) >= rules.hand_size else _longest
        exchanges = chance.shuffled(_exchanges(view))
        best = max(exchanges, key=lambda move: measure(rules, view.hand_after(move)), default=DRAW)
        if view.phase == "discard" or measure(rules, view.hand_after(best)) > measure(rules, view.hand):
            return best
        return _waiting_move(view) or way_out or best


def _longest(rules: Rules, cards: Cards) -> int:
    return max(map(len, rules.suit_points(cards).values()))


def _highest(rules: Rules, cards: Cards) -> int:
    """The best whole hand of one suit among `cards`, or 0."""
    size, suits = rules.hand_size, rules.suit_points(cards).values()
    return max(sum(sorted(points)[-size:]) * (len(points) >= size) for points in suits)


@dataclass(frozen=True)
class SteadyBot(Bot):
    """Trades with the table when that beats an average draw, and goes out or challenges only with a good hand.

    The thresholds are a `Style`'s. One left as None is the usual one for the game and the number playing.
    """

    call_at: int | None = None
    challenge_at: int | None = None
    caution: int | None = None

    def style(self, rules: Rules, players: int) -> Style:
        chosen = {name: value for name in Style._fields if (value := getattr(self, name)) is not None}
        rollout = find_rollout(rules)
        untuned = Style(round(0.8 * rules.best_value), round(0.9 * rules.best_value))
        return (rollout.usual_style(players) if rollout else untuned)._replace(**chosen)

    def _decide(self, view: SeatView) -> Move:
        style, rollout = self.style(view.rules, len(view.playing)), find_rollout(view.rules)
        return rollout.choose(view, style) if rollout else _choose_in_any_game(view, style)


def _choose_in_any_game(view: SeatView, style: Style) -> Move:
    """Steady's way of playing, for a game that has no rollout to supply a quicker and tuned one."""
    rules, hand = view.rules, view.hand
    if view.phase == "answer":
        return CHALLENGE if rules.value(hand) >= style.least_challenge(len(view.challengers)) else PASS
    way_out, wait = _first_legal(view, (DECLARE, CALL, KNOCK)), _waiting_move(view)
    if way_out and rules.value(hand) >= min(style.call_at, rules.best_value):
        return way_out
    best = max(_exchanges(view), key=lambda move: rules.promise(view.hand_after(move)), default=None)
    draws = unseen(view) if wait == DRAW else ()
    promises = [rules.promise((*hand, card)) for card in draws] or [rules.promise(hand)]
    to_beat = fsum(promises) / len(promises)  # importing statistics would slow a browser's start
    if best and rules.promise(view.hand_after(best)) > to_beat:
        return best
    return wait or way_out or best or view.legal_moves[0]
