"""Skills on how the games differ. Each task picks a game, so a habit from another game gives a wrong answer."""

from collections.abc import Callable
from functools import partial

from cardlab.cards import SUITS, spell
from cardlab.chance import Chance
from cardlab.rules.register import GAMES
from cardlab.teaching.hand_builder import HandBuilder
from cardlab_widgets.exercises.drills.set_ups import (
    any_deal,
    any_seed,
    flush_values,
    in_game,
    mid_round,
    short_of,
    stock_runs_out,
)
from cardlab_widgets.exercises.drills.skills import skill
from cardlab_widgets.exercises.situations.challenge import Challenge
from cardlab_widgets.exercises.situations.hand import Hand
from cardlab_widgets.exercises.situations.knock import Knock
from cardlab_widgets.exercises.tasks.base import Task

_skill = partial(skill, "", "family")
_FIVE_CARD = ("chinese-51", "wushiyi-fen")
_ALL = (*_FIVE_CARD, "thirty-one")


@_skill()
def family_deal(chance: Chance) -> Task:
    deal = any_deal(chance, game := chance.choice(_ALL))
    return in_game(game, deal.tasks.count(deal.game.starter))


@_skill()
def family_mixed_hand(chance: Chance) -> Task:
    game, builder, suit = chance.choice(_ALL), HandBuilder(chance), chance.choice(SUITS)
    hand = builder.any(GAMES[game].hand_size - 1, suit) + builder.any(1, avoid=suit)
    return in_game(game, Hand(hand, game=game).tasks.value())


@_skill()
def family_five(chance: Chance) -> Task:
    game = chance.choice(_FIVE_CARD)
    return in_game(game, mid_round(chance, 5, game=game)[0].tasks.allowed(()))


@_skill()
def family_51(chance: Chance) -> Task:
    position, strays, _ = short_of(chance, 51, 1, 1, game=(game := chance.choice(_FIVE_CARD)))
    return in_game(game, position.tasks.what_next([f"take {spell(strays)}"]))


@_skill()
def family_going_out(chance: Chance) -> Task:
    game, seed = chance.choice(_ALL), any_seed(chance)
    best, mine, other = flush_values(chance, 3)
    in_thirty_one = [value - 21 for value in (mine, best, other)]
    makers: dict[str, Callable[[], Task]] = {
        "chinese-51": lambda: Challenge([mine, best, other], [1], seed=seed).tasks.points(0),
        "wushiyi-fen": lambda: Knock([mine, best, other], game=game, seed=seed).tasks.points(0),
        "thirty-one": lambda: Knock(in_thirty_one, game=game, seed=seed).tasks.losers(),
    }
    return in_game(game, makers[game]())


@_skill()
def family_empty_stock(chance: Chance) -> Task:
    game = chance.choice(_FIVE_CARD)
    return in_game(game, stock_runs_out(chance, [0, *flush_values(chance, 2)], game=game).tasks.points(0))
