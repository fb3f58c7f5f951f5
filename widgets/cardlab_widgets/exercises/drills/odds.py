"""Skills in counting and expected value, small enough to do on paper."""

from collections.abc import Mapping
from functools import partial
from itertools import combinations
from math import comb

from cardlab.cards import SUITS, Cards, in_order
from cardlab.chance import Chance
from cardlab.probability.counting import hand_values, of_suit, outs, unseen
from cardlab.probability.estimates import share_interval
from cardlab.rules.register import make_rules
from cardlab.strategy.style import Style
from cardlab.teaching.hand_builder import HandBuilder
from cardlab.text.messages import numeral, say
from cardlab.text.stock_names import BOTS
from cardlab_widgets.core.scene.board import Board, Row, faces
from cardlab_widgets.drawing.board import tell
from cardlab_widgets.drawing.charts import whole
from cardlab_widgets.exercises.drills.set_ups import any_seed, in_game
from cardlab_widgets.exercises.drills.skills import skill
from cardlab_widgets.exercises.situations.challenge import Challenge
from cardlab_widgets.exercises.situations.knock import Knock
from cardlab_widgets.exercises.situations.position import Position
from cardlab_widgets.exercises.tasks.base import Task
from cardlab_widgets.exercises.tasks.choice_question import AnswerChoice, ChoiceQuestion
from cardlab_widgets.exercises.tasks.questions import NumberQuestion, QuestionSetup
from cardlab_widgets.odds.hidden import CHARACTERS, describe_bot

_skill = partial(skill, "")
_CHINESE_51 = make_rules("chinese-51", {})


def _row(cards: Cards) -> Board:
    return Board(rows=[Row(zone="hand", label=say("sums.cards"), cards=faces(in_order(cards)))])


def _setting(key: str, board: Board, /, **words: object) -> QuestionSetup:
    prompt, hint, working = (tell(f"sums.{key}.{part}", **words) for part in ("ask", "hint", "working"))
    return QuestionSetup(prompt, hint, board, [working])


def _number(key: str, board: Board, answer: int, slips: Mapping[str, float], unit: str, /, **words: object) -> Task:
    mistakes = {number: tell(f"sums.{key}.{slip}", **words) for slip, number in slips.items()}
    sign = "−" * (key == "knock")
    return NumberQuestion(_setting(key, board, answer=answer, **words), answer, mistakes, unit, sign)


@_skill("flush-odds")
def count_flushes(chance: Chance) -> Task:
    builder, suit, size = HandBuilder(chance), chance.choice(SUITS), chance.between(6, 7)
    cards = builder.any(size, suit) + builder.any(1, avoid=suit)
    slips = {"strays": comb(size + 1, 5), "one": 1}
    return _number("flushes", _row(cards), comb(size, 5), slips, "hands", size=size, spare=size - 5)


@_skill("flush-odds")
def count_good_flushes(chance: Chance) -> Task:
    cards = HandBuilder(chance).any(6, chance.choice(SUITS))
    values = sorted(map(_CHINESE_51.value, combinations(cards, 5)))
    least, total = chance.choice(values[1:]), sum(_CHINESE_51.points(card) for card in cards)
    slips = {"equal": sum(value > least for value in values)}
    answer = sum(value >= least for value in values)
    return _number("good_flushes", _row(cards), answer, slips, "hands", least=least, total=total, values=values)


@_skill("flush-odds")
def expected_count(chance: Chance) -> Task:
    one_in, times = round(comb(len(_CHINESE_51.pack), 5) / hand_values(_CHINESE_51).total()), chance.between(2, 12)
    board = _row(HandBuilder(chance).flush(chance.between(25, 50)))
    return _number("expected", board, times, {}, "hands", one_in=one_in, deals=whole(one_in * times))


def _count_outs(chance: Chance, hand: Cards, layout: Cards, game: str = "chinese-51") -> Task:
    position = Position(hand, game=game, layout=layout, seed=any_seed(chance))
    view = position.game.view(0)
    rules, found = view.rules, outs(view.rules, hand, unseen(view))
    slips: dict[str, float] = {"seen": len(outs(rules, hand, unseen(view) + layout))}
    if rules.value(hand):
        slips["lower"] = len(of_suit(unseen(view), rules.main_suit(hand)))
    key = "outs_to_raise" if rules.value(hand) else "outs"
    cards = in_order(found) or say("view.empty")
    return _number(key, position.tasks.board(), len(found), slips, "cards", cards=cards)


@_skill("outs")
def outs_to_a_flush(chance: Chance) -> Task:
    builder, suit, seen = HandBuilder(chance), chance.choice(SUITS), chance.between(1, 2)
    hand = builder.any(4, suit) + builder.any(1, avoid=suit)
    return _count_outs(chance, hand, tuple(chance.shuffled(builder.any(seen, suit) + builder.any(2, avoid=suit))))


@_skill("outs")
def outs_to_raise(chance: Chance) -> Task:
    hand = (builder := HandBuilder(chance)).flush(chance.between(38, 46))
    return _count_outs(chance, hand, builder.any(1, hand[0].suit) + builder.any(2, avoid=hand[0].suit))


@_skill("outs")
def outs_in_thirty_one(chance: Chance) -> Task:
    builder, suit = HandBuilder(chance), chance.choice(SUITS)
    hand = builder.named([chance.choice("AKQJ") + suit]) + builder.any(2, suit)
    rules = make_rules("thirty-one", {})
    while rules.value(hand) == rules.best_value:
        hand = hand[:2] + builder.any(1, suit)
    return in_game("thirty-one", _count_outs(chance, hand, builder.any(1, avoid=suit), "thirty-one"))


@_skill("outs")
def unseen_cards(chance: Chance) -> Task:
    builder = HandBuilder(chance)
    position = Position(builder.mixed(), layout=builder.any(chance.between(1, 5)), seed=any_seed(chance))
    view = position.game.view(0)
    slips = {"stock": view.stock_size, "layout": len(unseen(view)) + len(view.layout)}
    board, words = position.tasks.board(), {"pack": len(_CHINESE_51.pack), "layout": len(view.layout)}
    return _number("unseen", board, len(unseen(view)), slips, "cards", **words)


def _wins_and_losses(chance: Chance, scores: list[int]) -> tuple[int, int, int]:
    """So many times in so many, chosen so that the average of a win and a loss is a whole number."""
    odds = [(wins, times) for times in (2, 3, 4, 5, 10) for wins in range(1, times)]
    whole_ones = [(wins, times) for wins, times in odds if not (wins * scores[0] + (times - wins) * scores[1]) % times]
    wins, times = chance.choice(whole_ones)
    return wins, times, (wins * scores[0] + (times - wins) * scores[1]) // times


def _challenged(chance: Chance) -> tuple[Board, dict[str, int]]:
    mine = chance.between(43, 47)
    low = chance.choice([value for value in range(36, mine) if (mine + value) % 2 == 0])
    high = chance.between(mine + 1, 50)
    win, loss = (Challenge([mine, theirs], [0], caller=1).game.totals[0] for theirs in (low, high))
    wins, times, average = _wins_and_losses(chance, [win, loss])
    words = {"mine": mine, "low": low, "high": high, "win": win, "wins": wins, "times": times, "average": average}
    return _row(HandBuilder(chance).flush(mine)), words


@_skill("call-or-wait")
def value_of_a_challenge(chance: Chance) -> Task:
    board, words = _challenged(chance)
    slips = {"best_case": words["win"], "own_only": words["mine"] * words["wins"] / words["times"]}
    return _number("challenge", board, words["average"], slips, "points", **words)


@_skill("call-or-wait")
def challenge_or_pass(chance: Chance) -> Task:
    board, words = _challenged(chance)
    gain = words["average"] - words["mine"]
    faults = {"challenge": gain < 0, "pass": gain > 0}
    if not gain:
        return challenge_or_pass(chance)
    choices = [
        AnswerChoice(_CHINESE_51.say(f"table.moves.{kind}"), say(f"sums.either.not_{kind}", **words) if wrong else None)
        for kind, wrong in faults.items()
    ]
    return ChoiceQuestion(_setting("either", board, **words), choices)


@_skill("call-or-wait")
def value_of_a_knock(chance: Chance) -> Task:
    mine = 2 * chance.between(20, 24)
    win, loss = (Knock([mine, theirs], game="wushiyi-fen").game.totals[0] for theirs in (0, 50))
    wins, times, average = _wins_and_losses(chance, [win, loss])
    words = {"mine": mine, "win": win, "wins": wins, "times": times, "losses": times - wins, "loss": numeral(loss)}
    slips = {"best_case": win, "no_penalty": win * wins / times}
    return in_game(
        "wushiyi-fen", _number("knock", _row(HandBuilder(chance).flush(mine)), average, slips, "points", **words)
    )


@_skill("tournament")
def who_would_call(chance: Chance) -> Task:
    value = chance.between(36, 46)
    styles = {say(BOTS[name]): Style(least) for name, least in CHARACTERS.items()}
    setting = _setting("callers", _row(HandBuilder(chance).flush(value)), value=value)
    setting.story = [describe_bot(_CHINESE_51, name, style) for name, style in styles.items()]
    choices = [
        AnswerChoice(
            name,
            None if value >= style.call_at else say("sums.callers.waits", name=name, least=style.call_at),
            say("sums.callers.missed"),
        )
        for name, style in styles.items()
    ]
    return ChoiceQuestion(setting, choices, several=True)


@_skill("tournament")
def luck_or_skill(chance: Chance) -> Task:
    games, percent = chance.choice([20, 100, 400, 2000]), chance.choice([55, 60, 65, 70])
    wins = games * percent // 100
    low, high = (round(100 * end) for end in share_interval(wins, games))
    if low == 50:
        return luck_or_skill(chance)
    words = {"wins": whole(wins), "games": whole(games), "low": low, "high": high}
    clear, board = low > 50, Board(caption=say("sums.luck.score", **words))
    setting = _setting("luck", board, verdict=say(f"sums.luck.{'above' if clear else 'spans'}"), **words)
    choices = [
        AnswerChoice(say("sums.luck.better"), None if clear else say("sums.luck.spans")),
        AnswerChoice(say("sums.luck.unsure"), say("sums.luck.above") if clear else None),
    ]
    return ChoiceQuestion(setting, choices)
