"""How many moves Undo takes back. It is 0 where Undo is not on offer."""

from collections.abc import Callable

from cardlab import Game
from cardlab.moves import DRAW
from cardlab.state import State

Point = tuple[int, int]  # a round, and how many moves have been made in it


def point_reached(game: Game) -> Point:
    return game.round, len(game.rounds[-1].events)


def back_to_last_decision(
    game: Game, people: list[int], skipped: Callable[[State], object] = lambda state: None
) -> int:
    """Where no person has secrets from another: the last move by a person, and the bots' moves since.

    A move that was made for them, in a state that is `skipped`, goes too. Or it would at once be made again.
    """
    faced = (state for played in reversed(game.rounds) for state in reversed(played.states[:-1]))
    return next((count for count, state in enumerate(faced, 1) if state.seat in people and not skipped(state)), 0)


def back_without_spoiling(game: Game, people: list[int], earliest: Point) -> int:
    """Between people with hidden hands: only the latest move, and only if it showed nothing that was hidden."""
    events = game.rounds[-1].events
    if game.result or not events:  # the hands were shown, or new ones were dealt
        return 0
    # A secret pass goes with the move before it. An Undo that seemed to do nothing would give the secret away.
    count = 2 if events[-1].secret else 1
    if (game.round, len(events) - count) < earliest:
        return 0
    last = events[-count]
    return count if last.seat in people and last.move != DRAW else 0
