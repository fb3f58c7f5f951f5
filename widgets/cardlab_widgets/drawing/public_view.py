"""Sharing one screen: the game as the whole room may see it, and what a player missed while looking away."""

from dataclasses import replace

from cardlab import Game
from cardlab.text.messages import Message
from cardlab.view import SeatView


def public_view(game: Game, near: int) -> SeatView:
    """The table from `near`'s side, with nothing that only one player knows."""
    view = game.view(near)
    history = tuple(seen for event in view.history if (seen := event.seen_by(None)))
    hands = view.hands if view.result else (None,) * game.players
    return replace(view, hands=hands, history=history, legal_moves=())


def since_last_turn(game: Game, seat: int) -> list[Message]:
    """What everyone has seen happen since `seat` last moved. If that was before this deal, how the round came out."""
    events = game.rounds[-1].events
    last = max((place for place, event in enumerate(events) if event.seat == seat), default=-1)
    news = [seen.describe().about(game.rules) for event in events[last + 1 :] if (seen := event.seen_by(None))]
    if last < 0 and game.round > 1 and (result := game.rounds[-2].states[-1].result):
        points = result.points[seat]
        key = "table.cover.last_round" + "_nothing" * (not points)
        news.insert(0, game.rules.say(key, number=game.round - 1, points=points, lost=-points))
    return news
