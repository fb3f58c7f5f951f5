"""The skills of Chinese 51. Each function makes a task that tests one."""

from functools import partial

from cardlab.cards import SUITS, spell
from cardlab.chance import Chance
from cardlab.teaching.hand_builder import HandBuilder
from cardlab.text.messages import say
from cardlab_widgets.exercises.drills.set_ups import (
    any_contest,
    any_deal,
    any_seed,
    flush_values,
    mid_round,
    option_in_force,
    require,
    short_of,
    stock_runs_out,
    target_in_force,
)
from cardlab_widgets.exercises.drills.skills import skill
from cardlab_widgets.exercises.situations.challenge import Challenge
from cardlab_widgets.exercises.situations.hand import Hand
from cardlab_widgets.exercises.situations.position import Position
from cardlab_widgets.exercises.tasks.base import Task
from cardlab_widgets.exercises.tasks.goal import Goal

GAME = "chinese-51"
_skill = partial(skill, GAME)


def _last_round(chance: Chance, finals: list[int]) -> Challenge:
    """An unchallenged round that brings three totals, each under the target before it, to `finals` in some order."""
    finals, values = chance.shuffled(finals), flush_values(chance, 3)
    totals = [final - value for final, value in zip(finals, values, strict=True)]
    require(min(totals) >= 0)
    return Challenge(values, caller=chance.between(0, 2), totals=totals, seed=any_seed(chance))


@_skill("welcome")
def one_move_from_51(chance: Chance) -> Task:
    lacking = chance.between(1, 2)
    task = short_of(chance, 51, lacking, lacking)[0].tasks.move(Goal(points=102))
    task.prompt = say("tasks.drill.make_51")
    return task


@_skill("dealing")
def deal_order(chance: Chance) -> Task:
    deal = any_deal(chance)
    return deal.tasks.seat(chance.between(2, 2 * deal.game.players + 1))


@_skill("dealing")
def sixth_card(chance: Chance) -> Task:
    deal = any_deal(chance)
    if chance.fraction() < 0.5:
        return deal.tasks.seat(-1)
    return deal.tasks.count(chance.choice([deal.game.starter, chance.between(0, deal.game.players - 1)]))


@_skill("dealing")
def stock_size(chance: Chance) -> Task:
    return any_deal(chance).tasks.stock()


@_skill("dealing")
def first_discard(chance: Chance) -> Task:
    builder = HandBuilder(chance)
    hand = builder.flush(chance.between(25, 49))
    position = Position(hand + builder.any(1, avoid=hand[0].suit), seed=any_seed(chance))
    return position.tasks.allowed(()) if chance.fraction() < 0.5 else position.tasks.move(Goal(flush=True))


@_skill("dealing")
def next_starter(chance: Chance) -> Task:
    return any_deal(chance).tasks.starter()


@_skill("layout")
def take_whole(chance: Chance) -> Task:
    size = chance.between(2, 4)
    position, hand, layout = mid_round(chance, size)
    moves = [f"take {spell(hand[:size])}", f"take {hand[0]}", f"swap {hand[0]} for {layout[0]}"]
    return position.tasks.allowed(chance.shuffled(moves))


@_skill("layout")
def put_down_first(chance: Chance) -> Task:
    size = chance.between(2, 3)
    position, hand, layout = mid_round(chance, size)
    moves = [f"take {spell(hand[:size])}", f"take {spell(hand[1:size] + layout[:1])}", "draw"]
    return position.tasks.allowed(chance.shuffled(moves))


@_skill("layout")
def layout_of_five(chance: Chance) -> Task:
    if chance.fraction() < 0.5:
        return mid_round(chance, 5)[0].tasks.allowed(())
    return short_of(chance, chance.between(28, 50), 1, 5)[0].tasks.move(Goal(flush=True))


@_skill("layout")
def sweep(chance: Chance) -> Task:
    position, hand, _ = mid_round(chance, chance.choice([5, 5, 5, 4]))
    tasks, moves = position.tasks, ["draw", f"discard {chance.choice(hand)}"]
    return tasks.layout_size(moves) if chance.fraction() < 0.6 else tasks.layout_cards(moves)


@_skill("layout")
def take_to_flush(chance: Chance) -> Task:
    lacking = chance.between(1, 3)
    return short_of(chance, chance.between(28, 50), lacking, lacking)[0].tasks.move(Goal(flush=True))


@_skill("scoring")
def card_values(chance: Chance) -> Task:
    builder, suit = HandBuilder(chance), chance.choice(SUITS)
    honours = builder.named([f"A{suit}", chance.choice("KQJ") + suit])
    return Hand(honours + builder.any(3, suit)).tasks.value()


@_skill("scoring")
def mixed_hand(chance: Chance) -> Task:
    builder, suit = HandBuilder(chance), chance.choice(SUITS)
    same_colour = SUITS[(SUITS.index(suit) + 2) % 4]
    return Hand(builder.any(4, suit) + builder.any(1, same_colour)).tasks.value()


@_skill("scoring")
def best_five(chance: Chance) -> Task:
    builder, suit = HandBuilder(chance), chance.choice(SUITS)
    return Hand(chance.shuffled(builder.any(6, suit) + builder.any(2, avoid=suit))).tasks.pick()


@_skill("scoring")
def wait_a_lap(chance: Chance) -> Task:
    value = 51 if chance.fraction() < 0.25 else chance.between(42, 50)
    require(value >= (option_in_force(GAME, "min_call") or 0))
    position, strays, _ = short_of(chance, value, 1, 1)
    return position.tasks.what_next([f"take {spell(strays)}"])


@_skill("scoring")
def declared_51(chance: Chance) -> Task:
    challenge, seats = any_contest(chance, [51, *flush_values(chance, 2)], [])
    return challenge.tasks.points(chance.choice(seats[:2]))


@_skill("challenges")
def winner_takes_all(chance: Chance) -> Task:
    challenge, seats = any_contest(chance, chance.shuffled(flush_values(chance, 3)), [1])
    return challenge.tasks.points(chance.choice(seats[:2]))


@_skill("challenges")
def passing(chance: Chance) -> Task:
    best, *rest = flush_values(chance, 3)
    challenge, seats = any_contest(chance, [*chance.shuffled(rest), best], [1])
    return challenge.tasks.points(seats[2]) if chance.fraction() < 0.5 else challenge.tasks.winner()


@_skill("challenges")
def tie_with_caller(chance: Chance) -> Task:
    best, other = flush_values(chance, 2)
    challenge, seats = any_contest(chance, [best, best, other], chance.choice([[1], [1, 2]]))
    tasks = challenge.tasks
    return tasks.points(chance.choice(seats[:2])) if chance.fraction() < 0.5 else tasks.winner()


@_skill("challenges")
def tie_of_challengers(chance: Chance) -> Task:
    best, other = flush_values(chance, 2)
    challenge, seats = any_contest(chance, [other, best, best], [1, 2])
    tasks = challenge.tasks
    return tasks.points(chance.choice(seats[1:])) if chance.fraction() < 0.5 else tasks.winner()


@_skill("challenges")
def challenger_51(chance: Chance) -> Task:
    first, second = flush_values(chance, 2)
    challenge, seats = any_contest(chance, [first, 51, second], [1])
    return challenge.tasks.points(seats[1])


@_skill("whole-game")
def empty_stock(chance: Chance) -> Task:
    values = chance.shuffled([*flush_values(chance, 2), 0])
    return stock_runs_out(chance, values).tasks.points(chance.between(0, 2), values=False)


@_skill("whole-game")
def undeclared_51(chance: Chance) -> Task:
    seat, values = chance.between(1, 2), flush_values(chance, 2)
    values.insert(seat, 51)
    return stock_runs_out(chance, values).tasks.points(seat)


@_skill("whole-game")
def race(chance: Chance) -> Task:
    top = target_in_force(GAME) + chance.choice(
        [chance.between(-10, -1), 0, chance.between(5, 25), chance.between(5, 25)]
    )
    return _last_round(chance, [top, top - chance.between(1, 5), top - chance.between(20, 90)]).tasks.outcome()


@_skill("whole-game")
def playoff(chance: Chance) -> Task:
    top = target_in_force(GAME) + chance.between(5, 25)
    tasks = _last_round(chance, [top, top, top - chance.between(1, 5)]).tasks
    return tasks.next_players() if chance.fraction() < 0.5 else tasks.outcome()
