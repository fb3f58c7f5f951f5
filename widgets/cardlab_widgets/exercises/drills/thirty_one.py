"""The skills of Thirty-One. Each function makes a task that tests one."""

from functools import partial

from cardlab.cards import RANKS, SUITS, Cards, read_cards
from cardlab.chance import Chance
from cardlab.games import ThirtyOne
from cardlab_widgets.exercises.drills.set_ups import any_deal, any_knock, any_seed, seated, unless_changed
from cardlab_widgets.exercises.drills.skills import skill
from cardlab_widgets.exercises.situations.hand import Hand
from cardlab_widgets.exercises.situations.position import Position
from cardlab_widgets.exercises.tasks.base import Task
from cardlab_widgets.exercises.tasks.goal import Goal

GAME = ThirtyOne.name
_skill = partial(skill, GAME)
_TENS, _MIDDLE, _LOW = ("K", "Q", "J", "10"), ("9", "8", "7", "6"), ("5", "4", "3", "2")


def _cards(chance: Chance, *suits: list[str]) -> Cards:
    """Each list of ranks in a suit of its own."""
    return read_cards(
        [rank + suit for ranks, suit in zip(suits, chance.shuffled(SUITS), strict=False) for rank in ranks]
    )


def _some(chance: Chance, ranks: tuple[str, ...], count: int = 1) -> list[str]:
    return chance.shuffled(ranks)[:count]


def _values(chance: Chance, count: int) -> list[int]:
    """Different values under 31, lowest first."""
    return sorted(chance.shuffled(range(14, 30))[:count])


@_skill("thirty-one-counting")
def one_suit_counts(chance: Chance) -> Task:
    hand = Hand(_cards(chance, _some(chance, RANKS[:9], 2), _some(chance, RANKS[1:])), game=GAME)
    return hand.tasks.value()


@_skill("thirty-one-counting")
def best_not_longest(chance: Chance) -> Task:
    hand = Hand(_cards(chance, _some(chance, _LOW, 2), _some(chance, ("A", *_TENS))), game=GAME)
    return hand.tasks.value() if chance.fraction() < 0.5 else hand.tasks.counting()


@_skill("thirty-one-counting")
def no_three_of_a_kind(chance: Chance) -> Task:
    return Hand(_cards(chance, *[_some(chance, RANKS[:10])] * 3), game=GAME).tasks.value()


@_skill("thirty-one-counting")
def best_three(chance: Chance) -> Task:
    cards = _cards(chance, ["A", *_some(chance, _TENS)], _some(chance, _MIDDLE + _LOW[:2], 3), _some(chance, _TENS))
    return Hand(chance.shuffled(cards), game=GAME).tasks.pick()


@_skill("thirty-one-turns")
def three_and_an_upcard(chance: Chance) -> Task:
    deal = any_deal(chance, GAME)
    return deal.tasks.stock() if chance.fraction() < 0.5 else deal.tasks.seat(chance.between(2, 6))


@_skill("thirty-one-turns")
def stock_or_upcard(chance: Chance) -> Task:
    *held, better, stray, useless = _cards(chance, _some(chance, RANKS[1:10], 3), *[_some(chance, _LOW)] * 2)
    upcard, top = chance.shuffled([better, useless])
    position = Position([*held, stray], game=GAME, layout=[upcard], stock=[top], peek=True, seed=any_seed(chance))
    return position.tasks.move(Goal(value="best"))


@_skill("thirty-one-turns")
def not_straight_back(chance: Chance) -> Task:
    position = Position(0, game=GAME, seed=any_seed(chance))
    moves = [f"discard {card}" for card in (*position.game.hands[0][:2], *position.game.layout)]
    return position.after("pickup").tasks.allowed(chance.shuffled(moves))


@_skill("thirty-one-turns")
def pass_when_empty(chance: Chance) -> Task:
    position = Position(0, game=GAME, stock_size=chance.choice([0, 0, 1]), seed=any_seed(chance))
    return position.tasks.allowed(chance.shuffled(["draw", "pickup", "pass", "knock"]))


@_skill("thirty-one-knock")
def last_lap(chance: Chance) -> Task:
    players = chance.between(3, 4)
    asks_who = chance.fraction() < 0.5
    knocker = chance.between(0, players - 1) if asks_who else players - 1
    tasks = Position(0, game=GAME, players=players, to_move=knocker, seed=any_seed(chance)).after("knock").tasks
    return tasks.last_lap() if asks_who else tasks.allowed(())


@_skill("thirty-one-knock")
def lowest_loses(chance: Chance) -> Task:
    return any_knock(chance, GAME, chance.shuffled(_values(chance, 3)))[0].tasks.losers(values=False)


@_skill("thirty-one-knock")
def tie_for_lowest(chance: Chance) -> Task:
    low, high = _values(chance, 2)
    return any_knock(chance, GAME, [low, *chance.shuffled([low, high])])[0].tasks.losers()


@_skill("thirty-one-knock")
def late_31(chance: Chance) -> Task:
    *held, wanted, stray = _cards(chance, ["A", *_some(chance, _TENS, 2)], _some(chance, _LOW))
    hands, seats = seated(chance, [chance.between(25, 29), [*held, stray], chance.between(15, 24)])
    position = Position(*hands, game=GAME, layout=[wanted], to_move=seats[0], seed=any_seed(chance))
    return position.after("knock", "pickup", f"discard {stray}").tasks.losers()


@_skill("thirty-one-lives")
def out_of_lives(chance: Chance) -> Task:
    knock, _ = any_knock(chance, GAME, chance.shuffled(_values(chance, 4)), chance.shuffled([1, 1, 1, 2]))
    return knock.tasks.next_players()


@_skill("thirty-one-lives")
def never_all_out(chance: Chance) -> Task:
    return any_knock(chance, GAME, _values(chance, 1) * 2, chance.choice([[1, 1], [1, 1], [1, 2]]))[0].tasks.losers()


@_skill("thirty-one-lives")
def ride_the_bus(chance: Chance) -> Task:
    low, middle, high = _values(chance, 3)
    knock, seats = any_knock(chance, GAME, [high, low, middle], [chance.between(1, 4) for _ in range(3)], lives=5)
    return knock.tasks.lives_left(chance.choice(seats[:2]))


@_skill("thirty-one-lives")
def knocker_risk(chance: Chance) -> Task:
    low, middle, high = _values(chance, 3)
    hands = [low, chance.choice([low, middle]), high]
    knock, seats = any_knock(chance, GAME, hands, knocker_risk=True, **unless_changed(GAME, lives=4))
    return knock.tasks.lives_left(seats[0])
