"""A round, as it was set up and with its moves so far, as the code of a notebook cell."""

import json
from collections.abc import Mapping

from cardlab import Game
from cardlab.cards import spell
from cardlab_widgets.sandbox.links import changed_options


def table_arguments(game: Game, bots: Mapping[int, str], face_up: bool) -> str | None:
    """How to ask a `Table` for these seats, or None if it cannot have them. It has one person, or no bots."""
    people = [seat for seat in range(game.players) if seat not in bots]
    levels = {bots[seat] for seat in range(game.players) if seat in bots}
    if len(people) == len(levels) == 1:
        return f'seat={people[0]}, bots="{levels.pop()}", face_up={face_up}'
    return "bots=None" if face_up and not levels else None


def write_cell(game: Game, seats: str) -> str:
    played = game.rounds[-1]
    opening = played.states[0]
    named = {"layout": spell(opening.layout), "stock": spell(opening.stock)}
    arguments = [f'"{game.name}"', json.dumps([spell(hand) for hand in opening.hands])]
    arguments += [f'{name}="{cards}"' for name, cards in named.items()]
    numbers = {"to_move": opening.seat, "totals": list(opening.totals), "seed": 0, **changed_options(game.rules)}
    arguments += [f"{name}={value}" for name, value in numbers.items()]
    lines = ["from cardlab import Game", "from cardlab_widgets import Table", "", "game = Game.position("]
    lines += [*(f"    {argument}," for argument in arguments), ")"]
    return "\n".join([*lines, *(f'game.play("{event.move}")' for event in played.events), f"Table(game, {seats})"])
