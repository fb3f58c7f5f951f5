"""The skills of Wushiyi Fen. Each function makes a task that tests one."""

from functools import partial

from cardlab.cards import JOKERS, SUITS, Cards, spell
from cardlab.chance import Chance
from cardlab.games import WushiyiFen
from cardlab.teaching.hand_builder import HandBuilder
from cardlab_widgets.exercises.drills.set_ups import (
    any_deal,
    any_knock,
    any_seed,
    flush_values,
    mid_round,
    require,
    seated,
    short_of,
    stock_runs_out,
    target_in_force,
)
from cardlab_widgets.exercises.drills.skills import skill
from cardlab_widgets.exercises.situations.hand import Hand
from cardlab_widgets.exercises.situations.house_rules import rules_in_force
from cardlab_widgets.exercises.situations.knock import Knock
from cardlab_widgets.exercises.situations.position import Position
from cardlab_widgets.exercises.tasks.base import Task
from cardlab_widgets.exercises.tasks.goal import Goal

GAME = WushiyiFen.name
_skill = partial(skill, GAME)


def _builder(chance: Chance) -> HandBuilder:
    return HandBuilder(chance, rules=rules_in_force(GAME))


def _with_jokers(chance: Chance, ranks: str, jokers: int) -> Cards:
    """A flush of these ranks, so many jokers, and low cards for the rest."""
    suit = chance.choice(SUITS)
    ranks_held = [*ranks, *chance.shuffled("98765432")][: 5 - jokers]
    return _builder(chance).named([*(rank + suit for rank in ranks_held), *chance.shuffled(JOKERS)[:jokers]])


def _of_lengths(chance: Chance, *lengths: int) -> Cards:
    """Cards of different suits, so many of each."""
    builder = _builder(chance)
    return sum((builder.any(length, suit) for length, suit in zip(lengths, chance.shuffled(SUITS), strict=False)), ())


@_skill("wushiyi-turns")
def five_each(chance: Chance) -> Task:
    deal = any_deal(chance, GAME)
    return deal.tasks.stock() if chance.fraction() < 0.6 else deal.tasks.count(deal.game.starter)


@_skill("wushiyi-turns")
def opening_draw(chance: Chance) -> Task:
    return mid_round(chance, 0, game=GAME)[0].tasks.allowed(())


@_skill("wushiyi-turns")
def all_or_nothing(chance: Chance) -> Task:
    size = chance.between(2, 4)
    position, hand, layout = mid_round(chance, size, game=GAME)
    moves = [f"take {spell(hand[:size])}", f"take {hand[0]}", f"take {spell(hand[1:size] + layout[:1])}"]
    return position.tasks.allowed(chance.shuffled(moves))


@_skill("wushiyi-turns")
def take_or_swap_five(chance: Chance) -> Task:
    if chance.fraction() < 0.4:
        return mid_round(chance, 5, game=GAME)[0].tasks.allowed(())
    return short_of(chance, chance.between(28, 50), chance.choice([1, 5]), 5, game=GAME)[0].tasks.move(Goal(flush=True))


@_skill("wushiyi-turns")
def full_layout_swept(chance: Chance) -> Task:
    position, hand, _ = mid_round(chance, chance.choice([5, 5, 4]), game=GAME)
    return position.tasks.layout_size(["draw", f"discard {chance.choice(hand)}"])


@_skill("wushiyi-jokers")
def joker_is_highest(chance: Chance) -> Task:
    hand = Hand(_with_jokers(chance, chance.choice(["", "K", "QJ", "A", "AK", "AQT"]), 1), game=GAME)
    return hand.tasks.value() if chance.fraction() < 0.7 else hand.tasks.joker()


@_skill("wushiyi-jokers")
def two_jokers(chance: Chance) -> Task:
    hand = Hand(_with_jokers(chance, chance.choice(["", "K", "A", "AJ"]), 2), game=GAME)
    return hand.tasks.value() if chance.fraction() < 0.7 else hand.tasks.joker()


@_skill("wushiyi-jokers")
def joker_needs_one_suit(chance: Chance) -> Task:
    return Hand((*_of_lengths(chance, 3, 1), chance.choice(JOKERS)), game=GAME).tasks.value()


@_skill("wushiyi-jokers")
def joker_completes(chance: Chance) -> Task:
    cards = _of_lengths(chance, 4, 3, 2)
    layout = chance.shuffled([*cards[5:], chance.choice(JOKERS)])
    return Position(cards[:5], game=GAME, layout=layout, seed=any_seed(chance)).tasks.move(Goal(flush=True))


@_skill("wushiyi-knock")
def even_51_waits(chance: Chance) -> Task:
    position, strays, _ = short_of(chance, chance.choice([51, 51, 47]), 1, 1, game=GAME)
    return position.tasks.what_next([f"take {spell(strays)}"])


@_skill("wushiyi-knock")
def knock_doubles(chance: Chance) -> Task:
    knock, seats = any_knock(chance, GAME, flush_values(chance, 3))
    return knock.tasks.points(chance.choice([seats[0], seats[0], seats[1]]))


@_skill("wushiyi-knock")
def knock_beaten(chance: Chance) -> Task:
    best, second, third = flush_values(chance, 3)
    knock, seats = any_knock(chance, GAME, [second, *chance.shuffled([best, third])])
    return knock.tasks.points(seats[0])


@_skill("wushiyi-knock")
def only_best_collects(chance: Chance) -> Task:
    *higher, lowest = flush_values(chance, 3)
    knock, seats = any_knock(chance, GAME, [lowest, *chance.shuffled(higher)])
    return knock.tasks.points(chance.choice(seats[1:]))


@_skill("wushiyi-knock")
def fewer_jokers(chance: Chance) -> Task:
    builder, value = _builder(chance), chance.between(40, 50)
    tied = chance.shuffled([builder.flush(value, jokers=1), builder.flush(value, jokers=chance.choice([0, 0, 0, 1]))])
    knock, seats = any_knock(chance, GAME, [*tied, chance.between(30, 39)])
    return knock.tasks.points(seats[0]) if chance.fraction() < 0.5 else knock.tasks.winner()


@_skill("wushiyi-game")
def best_suit_scores(chance: Chance) -> Task:
    hand = _of_lengths(chance, 3, 2) if chance.fraction() < 0.6 else (*_of_lengths(chance, 2, 2), JOKERS[0])
    return stock_runs_out(chance, [hand, 0, 0], game=GAME).tasks.points(0)


@_skill("wushiyi-game")
def race_to_1000(chance: Chance) -> Task:
    """The knocker was about to win, and is beaten."""
    best, stake, other = flush_values(chance, 3)
    short_by = [chance.between(-40, -5), chance.between(-15, 25) - best - stake, chance.between(-200, -60)]
    totals = [target_in_force(GAME) + gap for gap in short_by]
    require(min(totals) >= 0)
    pairs, seats = seated(chance, list(zip([stake, best, other], totals, strict=True)))
    hands, totals = [hand for hand, _ in pairs], [total for _, total in pairs]
    return Knock(hands, game=GAME, knocker=seats[0], totals=totals, seed=any_seed(chance)).tasks.outcome()


@_skill("wushiyi-game")
def zero_jokers(chance: Chance) -> Task:
    hand = _with_jokers(chance, chance.choice(["K", "A", "QJ"]), 1)
    return Hand(hand, game=GAME, zero_jokers=True).tasks.value()


@_skill("wushiyi-game")
def short_flushes(chance: Chance) -> Task:
    hand = _of_lengths(chance, *chance.choice([(4, 1), (4, 1), (3, 1, 1)]))
    return Hand(hand, game=GAME, short_flushes=True).tasks.value()
