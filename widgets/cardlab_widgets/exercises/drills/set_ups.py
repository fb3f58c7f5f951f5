"""Random deals and positions that the skills build their tasks on."""

from dataclasses import replace
from typing import Any

from cardlab.cards import Cards
from cardlab.chance import Chance
from cardlab.rules.register import GAMES
from cardlab.teaching.hand_builder import HandBuilder
from cardlab.text.messages import say
from cardlab_widgets.exercises.situations.challenge import Challenge
from cardlab_widgets.exercises.situations.checks import fault
from cardlab_widgets.exercises.situations.deal import Deal
from cardlab_widgets.exercises.situations.house_rules import rules_in_force
from cardlab_widgets.exercises.situations.knock import Knock
from cardlab_widgets.exercises.situations.position import Position
from cardlab_widgets.exercises.tasks.base import Task


def in_game(game: str, task: Task) -> Task:
    """The same task, with its game named in the prompt."""
    task.prompt = say("questions.compare.ask", rules=GAMES[game]().title, question=task.prompt)
    return task


def option_in_force(game: str, name: str) -> Any:
    return rules_in_force(game).options()[name]


def target_in_force(game: str) -> int:
    return int(option_in_force(game, GAMES[game].length))


def unless_changed(game: str, **options: Any) -> dict[str, Any]:
    """Options that suit a skill, for when no house rules are in force."""
    return options if rules_in_force(game) == GAMES[game]() else {}


def require(possible: object) -> None:
    """Give up on these cards, which the rules in force could not lead to."""
    if not possible:
        raise fault("cannot_occur")


def any_seed(chance: Chance) -> int:
    return chance.between(0, 10**9)


def any_deal(chance: Chance, game: str = "chinese-51") -> Deal:
    players = chance.between(2, min(6, GAMES[game].most_players))
    return Deal(players, game=game, starter=chance.between(0, players - 1), seed=any_seed(chance))


def flush_values(chance: Chance, count: int) -> list[int]:
    """Different flush values under 51, highest first."""
    return sorted(chance.shuffled(range(33, 51))[:count], reverse=True)


def seated(chance: Chance, hands: list[Any]) -> tuple[list[Any], list[int]]:
    """Turn the table, so that the first of these hands sits anywhere. Gives the hands by seat, and each one's seat."""
    first = chance.between(0, len(hands) - 1)
    seats = [(first + step) % len(hands) for step in range(len(hands))]
    return [hands[seats.index(seat)] for seat in range(len(hands))], seats


def any_contest(chance: Chance, values: list[int], challengers: list[int], **rules: Any) -> tuple[Challenge, list[int]]:
    """Seat the caller anywhere. `values`, `challengers` and the seats returned all count from the caller."""
    hands, seats = seated(chance, values)
    answering = [seats[step] for step in challengers]
    return Challenge(hands, answering, caller=seats[0], seed=any_seed(chance), **rules), seats


def any_knock(
    chance: Chance, game: str, hands: list[Any], totals: list[int] | None = None, **rules: Any
) -> tuple[Knock, list[int]]:
    """Seat the knocker anywhere. `hands`, `totals` and the seats returned count from the knocker."""
    hands, seats = seated(chance, hands)
    lives = replace(rules_in_force(game), **rules).starting_lives
    require(not (lives and totals) or max(totals or ()) <= lives)
    by_seat = totals and [totals[seats.index(seat)] for seat in range(len(seats))]
    return Knock(hands, game=game, knocker=seats[0], totals=by_seat, seed=any_seed(chance), **rules), seats


def short_of(chance: Chance, value: int, lacking: int, layout_size: int, **table: Any) -> tuple[Position, Cards, Cards]:
    """A hand that the layout can turn into a flush worth `value`; also its stray cards, and the layout."""
    builder = HandBuilder(chance)
    flush = builder.flush(value)
    strays = builder.any(lacking, avoid=flush[0].suit)
    layout = tuple(chance.shuffled(flush[:lacking] + builder.any(layout_size - lacking, avoid=flush[0].suit)))
    return Position(flush[lacking:] + strays, layout=layout, seed=any_seed(chance), **table), strays, layout


def mid_round(chance: Chance, layout_size: int, **table: Any) -> tuple[Position, Cards, Cards]:
    """A position with a mixed hand to move; also that hand, and the layout."""
    builder = HandBuilder(chance)
    hand, layout = builder.mixed(), builder.any(layout_size)
    return Position(hand, layout=layout, seed=any_seed(chance), **table), hand, layout


def stock_runs_out(chance: Chance, hands: list[Any], **table: Any) -> Position:
    """A round that has just ended, because its last card was drawn."""
    position = Position(*hands, stock_size=1, seed=any_seed(chance), **table)
    return position.after("draw", f"discard {position.game.stock[0]}")
