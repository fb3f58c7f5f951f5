"""The skills that only the review asks about. Each function makes a task that tests one."""

from functools import partial

from cardlab.cards import RANKS, SUITS, spell
from cardlab.chance import Chance
from cardlab.teaching.hand_builder import HandBuilder
from cardlab_widgets.exercises.drills import chinese51, thirty_one, wushiyi_fen
from cardlab_widgets.exercises.drills.set_ups import (
    any_contest,
    any_deal,
    any_knock,
    any_seed,
    flush_values,
    mid_round,
    option_in_force,
    seated,
    short_of,
)
from cardlab_widgets.exercises.drills.skills import REVIEW_ONLY, skill
from cardlab_widgets.exercises.situations.hand import Hand
from cardlab_widgets.exercises.situations.position import Position
from cardlab_widgets.exercises.tasks.base import Task

_CHINESE_51, _WUSHIYI_FEN, _THIRTY_ONE = "chinese-51", wushiyi_fen.GAME, thirty_one.GAME
_chinese_51 = partial(skill, _CHINESE_51, among=REVIEW_ONLY)
_wushiyi_fen = partial(skill, _WUSHIYI_FEN, among=REVIEW_ONLY)
_thirty_one = partial(skill, _THIRTY_ONE, among=REVIEW_ONLY)


# Questions that the two five-card games share


def _may_draw(chance: Chance, game: str) -> Task:
    return mid_round(chance, chance.between(4, 5), game=game)[0].tasks.allowed(())


def _discard_joins(chance: Chance, game: str) -> Task:
    position, hand, _ = mid_round(chance, chance.between(1, 4), game=game)
    return position.tasks.layout_size(["draw", f"discard {chance.choice(hand)}"])


def _one_card_short(chance: Chance, game: str) -> Task:
    return short_of(chance, chance.between(40, 50), 1, 2, game=game)[0].tasks.allowed(())


def _stalled(chance: Chance, game: str) -> Task:
    position, hand, _ = mid_round(chance, 1, game=game, stall_limit=1)
    return position.tasks.what_next([f"take {chance.choice(hand)}"])


# Chinese 51


@_chinese_51("dealing")
def pack_of_52(chance: Chance) -> Task:
    return chinese51.stock_size(chance)


@_chinese_51("layout")
def always_draw(chance: Chance) -> Task:
    return _may_draw(chance, _CHINESE_51)


@_chinese_51("layout")
def discard_joins(chance: Chance) -> Task:
    return _discard_joins(chance, _CHINESE_51)


@_chinese_51("layout")
def take_five(chance: Chance) -> Task:
    return mid_round(chance, 5, take_five=True)[0].tasks.allowed(())


@_chinese_51("scoring")
def call_needs_flush(chance: Chance) -> Task:
    return _one_card_short(chance, _CHINESE_51)


@_chinese_51("scoring")
def keep_quiet(chance: Chance) -> Task:
    position, strays, _ = short_of(chance, 51, 1, 1)
    return position.after(f"take {spell(strays)}").tasks.allowed(chance.shuffled(["declare", "pass", "draw"]))


@_chinese_51("scoring")
def min_call(chance: Chance) -> Task:
    builder, usual = HandBuilder(chance), chance.choice([40, 42, 45])
    least = option_in_force(_CHINESE_51, min_call.__name__) or usual
    hand = builder.flush(least - chance.between(0, 2))
    return Position(hand, layout=builder.any(2), min_call=least, seed=any_seed(chance)).tasks.allowed(())


@_chinese_51("challenges")
def own_hand(chance: Chance) -> Task:
    challenge, seats = any_contest(chance, chance.shuffled(flush_values(chance, 3)), [])
    return challenge.tasks.points(chance.choice(seats))


@_chinese_51("challenges")
def challenger_wins_ties(chance: Chance) -> Task:
    best, other = flush_values(chance, 2)
    challenge, seats = any_contest(chance, [best, best, other], [1], challenger_wins_ties=True)
    return challenge.tasks.points(chance.choice(seats[:2]))


@_chinese_51("whole-game")
def stall_limit(chance: Chance) -> Task:
    return _stalled(chance, _CHINESE_51)


# Wushiyi Fen


@_wushiyi_fen("wushiyi-turns")
def wushiyi_next_starter(chance: Chance) -> Task:
    return any_deal(chance, _WUSHIYI_FEN).tasks.starter()


@_wushiyi_fen("wushiyi-turns")
def wushiyi_always_draw(chance: Chance) -> Task:
    return _may_draw(chance, _WUSHIYI_FEN)


@_wushiyi_fen("wushiyi-turns")
def wushiyi_discard_joins(chance: Chance) -> Task:
    return _discard_joins(chance, _WUSHIYI_FEN)


@_wushiyi_fen("wushiyi-jokers")
def wushiyi_card_values(chance: Chance) -> Task:
    builder, suit = HandBuilder(chance), chance.choice(SUITS)
    honours = builder.named([f"A{suit}", chance.choice("KQJ") + suit])
    return Hand(honours + builder.any(3, suit), game=_WUSHIYI_FEN).tasks.value()


@_wushiyi_fen("wushiyi-jokers")
def wushiyi_mixed_hand(chance: Chance) -> Task:
    builder, suit = HandBuilder(chance), chance.choice(SUITS)
    return Hand(builder.any(4, suit) + builder.any(1, avoid=suit), game=_WUSHIYI_FEN).tasks.value()


@_wushiyi_fen("wushiyi-knock")
def knock_needs_flush(chance: Chance) -> Task:
    return _one_card_short(chance, _WUSHIYI_FEN)


@_wushiyi_fen("wushiyi-knock")
def others_score_own(chance: Chance) -> Task:
    knock, seats = any_knock(chance, _WUSHIYI_FEN, flush_values(chance, 3))
    return knock.tasks.points(chance.choice(seats[1:]))


@_wushiyi_fen("wushiyi-knock")
def no_pot(chance: Chance) -> Task:
    best, second, third = flush_values(chance, 3)
    knock, seats = any_knock(chance, _WUSHIYI_FEN, [second, best, third])
    return knock.tasks.points(seats[1])


@_wushiyi_fen("wushiyi-knock")
def first_in_turn(chance: Chance) -> Task:
    builder, (best, lower) = HandBuilder(chance), flush_values(chance, 2)
    hands = builder.hands([lower, best, best])  # built with no jokers, which would break the tie
    return any_knock(chance, _WUSHIYI_FEN, hands)[0].tasks.winner()


@_wushiyi_fen("wushiyi-game")
def wushiyi_playoff(chance: Chance) -> Task:
    (best, second, third), top = flush_values(chance, 3), chance.between(1005, 1025)
    totals = [top - 2 * best, top - second, top - third - chance.between(1, 5)]
    return any_knock(chance, _WUSHIYI_FEN, [best, second, third], totals)[0].tasks.next_players()


@_wushiyi_fen("wushiyi-game")
def wushiyi_stall_limit(chance: Chance) -> Task:
    return _stalled(chance, _WUSHIYI_FEN)


# Thirty-One


@_thirty_one("thirty-one-counting")
def thirty_one_card_values(chance: Chance) -> Task:
    suit = chance.choice(SUITS)
    return Hand(
        [rank + suit for rank in ("A", chance.choice("KQJ"), chance.choice(RANKS[5:]))], game=_THIRTY_ONE
    ).tasks.value()


@_thirty_one("thirty-one-turns")
def thirty_one_pack(chance: Chance) -> Task:
    return any_deal(chance, _THIRTY_ONE).tasks.stock()


@_thirty_one("thirty-one-turns")
def thirty_one_next_starter(chance: Chance) -> Task:
    return any_deal(chance, _THIRTY_ONE).tasks.starter()


@_thirty_one("thirty-one-knock")
def any_hand_knocks(chance: Chance) -> Task:
    return Position(chance.between(10, 17), game=_THIRTY_ONE, seed=any_seed(chance)).tasks.allowed(())


@_thirty_one("thirty-one-knock")
def dealt_31(chance: Chance) -> Task:
    hands, _ = seated(chance, [31, chance.between(24, 29), chance.between(12, 20)])
    return Position(*hands, game=_THIRTY_ONE, seed=any_seed(chance)).tasks.losers(values=False)


@_thirty_one("thirty-one-lives")
def three_of_a_kind(chance: Chance) -> Task:
    rank = chance.choice(RANKS)
    return Hand([rank + suit for suit in chance.sample(SUITS, 3)], game=_THIRTY_ONE, three_of_a_kind=True).tasks.value()


@_thirty_one("thirty-one-lives")
def thirty_one_stall_limit(chance: Chance) -> Task:
    position = Position(chance.between(10, 17), game=_THIRTY_ONE, stall_limit=1, seed=any_seed(chance))
    return position.tasks.what_next(["pickup", f"discard {chance.choice(position.game.hands[0])}"])
