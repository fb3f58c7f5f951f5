"""Experiments on what the stock will bring to a hand."""

from collections.abc import Sequence
from copy import deepcopy
from math import comb
from typing import NamedTuple

from cardlab import Move
from cardlab.cards import Cards
from cardlab.chance import Chance
from cardlab.errors import error
from cardlab.probability.counting import chance_of_hits, of_suit, outs, unseen
from cardlab.text.messages import Text, say
from cardlab.view import SeatView
from cardlab_widgets.core.scene.board import Board, Row, faces
from cardlab_widgets.drawing.board import mark, move_label, tell
from cardlab_widgets.drawing.charts import whole
from cardlab_widgets.odds.experiment import Experiment


class _Route(NamedTuple):
    """After one first move, the hand needs so many of the `wanted` cards from so many draws."""

    wanted: frozenset[str]
    needed: int
    draws: int


class Drawing(Experiment):
    """How often a hand becomes a flush within so many turns. If it is complete already, how often it gets better.

    The first turn is one of `moves`, and the rest are draws.
    """

    trials_are = "shuffles"

    def __init__(self, view: SeatView, board: Board, moves: Sequence[Move], turns: int) -> None:
        rules = view.rules
        self._unseen, self._turns, self.board = unseen(view), turns, board
        goal = "better" if rules.is_complete(view.hand) else "flush"
        if view.phase != "turn" or any(m.kind != "draw" and (goal != "flush" or not m.cards) for m in moves):
            raise error("author.no_route")
        self._routes = [self._route(view, view.hand_after(move), goal, turns - bool(move.cards)) for move in moves]
        suit = say(f"view.suits.{rules.main_suit(view.hand)}")
        ask = "route" if len(moves) > 1 else goal + "_soon" * (turns > 1)
        self.prompt = say(f"odds.drawing.{ask}", turns=turns, suit=suit)
        self.hint, self.title = say(f"odds.drawing.hints.{goal}"), say(f"odds.drawing.titles.{goal}", turns=turns)
        self.arms, self.subject = [move_label(move) for move in moves], [turns, *map(str, moves)]
        among = len(self._unseen)
        self.exact = [float(chance_of_hits(len(r.wanted), among, r.draws, r.needed)) for r in self._routes]
        if len(moves) == 1 and not 0 < self.exact[0] < 1:
            raise error("author.certain")
        self.working = [say("odds.drawing.unseen", count=among), *map(self._count, range(len(moves)))]

    def _route(self, view: SeatView, hand: Cards, goal: str, draws: int) -> _Route:
        rules = view.rules
        needed = rules.hand_size - len(of_suit(hand, rules.main_suit(hand))) if goal == "flush" else 1
        return _Route(frozenset(outs(rules, hand, self._unseen)), needed, draws)

    def _count(self, arm: int) -> Text:
        assert self.exact is not None
        route, share = self._routes[arm], self.exact[arm]
        total = comb(len(self._unseen), route.draws)
        how = (
            "made"
            if not route.needed
            else "short"
            if route.needed > route.draws
            else "one"
            if route.draws == 1
            else "many"
        )
        counts = {"outs": len(route.wanted), "needed": route.needed, "draws": route.draws}
        ways = {"total": whole(total), "hits": whole(share * total), "share": self.figure(share)}
        line = say(f"odds.drawing.counts.{how}", **counts, **ways)
        return say("odds.after", label=self.arms[arm], line=line) if len(self.arms) > 1 else line

    def _outcomes(self, drawn: Sequence[str]) -> list[float]:
        return [len(route.wanted.intersection(drawn[: route.draws])) >= route.needed for route in self._routes]

    def trial(self, chance: Chance) -> Sequence[float]:
        return self._outcomes(chance.sample(self._unseen, self._turns))

    def illustrate(self, chance: Chance) -> tuple[Board, list[Text]]:
        drawn, board = chance.sample(self._unseen, self._turns), deepcopy(self.board)
        mark(cards := faces(drawn), [card for route in self._routes for card in route.wanted], "lit")
        board["rows"] = [Row(zone="peek", label=say("odds.drawing.drawn"), cards=cards)]
        said = [say(f"odds.drawing.{'hit' if hit else 'miss'}") for hit in self._outcomes(drawn)]
        return board, [tell("odds.after", label=label, line=line) for label, line in zip(self.arms, said, strict=True)]
