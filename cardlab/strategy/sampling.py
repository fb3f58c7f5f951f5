"""Dealing the hidden cards afresh, in ways that fit all that one seat has seen."""

from collections.abc import Sequence

from cardlab.bitmasks import bits_of, mask_of
from cardlab.chance import Chance
from cardlab.strategy.evidence import Evidence
from cardlab.strategy.habits import Habits
from cardlab.strategy.rollout import World, rollout_of
from cardlab.strategy.style import Style
from cardlab.view import SeatView


class Sampler:
    """Deals worlds as the seat to move would imagine them.

    Each other seat's style is guessed from its earlier rounds, unless `styles` gives them.
    """

    def __init__(self, view: SeatView, styles: Sequence[Style] | None = None) -> None:
        self._view, rollout, evidence = view, rollout_of(view.rules), Evidence(view)
        self._hand, self._unseen = mask_of(view.hand), evidence.unseen
        self._layout = mask_of(view.rules.on_offer(view.layout))
        self._trades, self._pinned = evidence.trades, rollout.pinned(view)
        self._styles = list(styles or [rollout.usual_style(len(view.playing))] * len(view.hands))
        # The caller and the challengers are dealt first, since their moves say most about their cards.
        others = sorted(set(view.playing) - {view.seat}, key=lambda s: (s != view.caller, s not in view.challengers, s))
        self._habits = {seat: Habits(view, seat, self._styles[seat], rollout.priors, bool(styles)) for seat in others}
        self._readers = {seat: rollout.hand_reader(view, evidence, seat, self._habits[seat]) for seat in others}

    def world(self, chance: Chance) -> World:
        view, fraction = self._view, chance.fraction
        hands, styles, free = [0] * len(view.hands), self._styles[:], self._unseen
        hands[view.seat] = self._hand
        for seat, reader in self._readers.items():
            styles[seat] = self._habits[seat].style(chance)
            hands[seat] = reader.hand(chance, free, styles[seat])
            free &= ~hands[seat]
        stock = sorted(bits_of(free), key=lambda _: fraction())[: view.stock_size]
        moment = (view.phase, view.caller, view.challengers, self._trades, self._pinned)
        return World(hands, stock, self._layout, view.seat, styles, view.totals, *moment)
