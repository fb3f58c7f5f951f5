"""A moment in a round, kept as the seed of its deal and the moves that led to it."""

from dataclasses import replace
from typing import NamedTuple

from cardlab.game import Game
from cardlab.moves import Move
from cardlab.view import SeatView


class Scenario(NamedTuple):
    game: str
    players: int
    seed: int
    moves: tuple[Move, ...] = ()
    totals: tuple[int, ...] = ()  # as the round began; empty for the first round of a game

    def replay(self) -> Game:
        """The round so far. It knows nothing of `totals`, which only `view` shows."""
        game = Game(self.game, self.players, seed=self.seed)
        for move in self.moves:
            game.play(move)
        return game

    def view(self) -> SeatView:
        """All that the seat to move may know."""
        game = self.replay()
        view = game.view(game.state.seat)
        return replace(view, totals=self.totals or view.totals)


def plan_of(view: SeatView, move: Move) -> tuple[object, ...]:
    """Two moves have the same plan if they differ only in which spare cards go, or in cards of equal points."""
    if not move.cards:
        return (move.kind,)
    after = view.hand_after(move)
    suit = view.rules.main_suit(after)
    return (move.kind, suit, *sorted(card.points for card in after if card.suit in (suit, "")))
