"""A puzzle in words. Each sentence is either counted from the cards on show, or is a figure from the long search."""

from collections.abc import Iterator
from typing import NamedTuple

from cardlab.cards import SUITS, Cards, in_order, without
from cardlab.moves import Move
from cardlab.probability.counting import of_suit
from cardlab.puzzles.puzzle import Outlook, Puzzle, Rating
from cardlab.strategy.coach.effects import describe_effect, kept_after, left_on_offer
from cardlab.strategy.coach.reasons import describe_hand, how_often
from cardlab.strategy.rollout import rollout_of
from cardlab.text.messages import Message, Seat, say

# The least differences that are given as reasons: in points, and in chances in 100.
_POINTS, _HIGHER = 2, 4
_LIFE, _GAME, _CHANCE, _FED = 2, 4, 8, 20
_UNREADY = 35  # a hand that counts no more often than this is said to be probably unfinished
_COUNTS = ("own", "others", "value", "length", "stock", "higher")  # the reasons whose figures are not chances
CAUSES = (
    "stock",
    "higher",
    "feeds",
    "feeds_suit",
)  # those that are about the cards, and not about the result


class Reason(NamedTuple):
    """One way in which the best move does better than another. `name` is a key under `puzzles.for` and `.against`."""

    name: str
    best: float
    other: float
    cards: Cards = ()
    suits: tuple[str, ...] = ()


def next_seat(puzzle: Puzzle) -> Seat:
    return Seat((puzzle.view.seat + 1) % puzzle.scenario.players)


def reasons_against(puzzle: Puzzle, other: Rating) -> list[Reason]:
    """The weightiest first. There may be none, if the move is a little worse in several ways."""
    ours, theirs = puzzle.best.outlook, other.outlook
    if not (ours and theirs):
        return list(_in_the_hand(puzzle, other.move))
    reasons = list(_in_the_game(ours, theirs))
    if puzzle.view.rules.starting_lives:
        return [*_feeding(puzzle, other.move, ours, theirs), *reasons, *_in_lives(ours, theirs)]
    denied, gained = theirs.others - ours.others, ours.own - theirs.own
    suit = list(_in_the_suit(puzzle, other.move))
    feeding = list(_feeding(puzzle, other.move, ours, theirs)) if denied > 0 else []
    return [*reasons, *(feeding + suit if denied > gained else suit + feeding), *_in_points(ours, theirs)]


def _in_the_hand(puzzle: Puzzle, move: Move) -> Iterator[Reason]:
    rules = puzzle.view.rules
    ours, theirs = (kept_after(puzzle.view, made) for made in (puzzle.best.move, move))
    our_length, their_length = (len(of_suit(hand, rules.main_suit(hand))) for hand in (ours, theirs))
    if rules.value(ours) > rules.value(theirs):
        yield Reason("value", rules.value(ours), rules.value(theirs))
    elif our_length > their_length and not rules.is_complete(theirs):
        yield Reason("length", our_length, their_length)


def _in_the_game(ours: Outlook, theirs: Outlook) -> Iterator[Reason]:
    won, saved = ours.wins - theirs.wins, theirs.beaten - ours.beaten
    if won >= max(saved, _GAME):
        yield Reason("wins", ours.wins, theirs.wins)
    elif saved >= _GAME:
        yield Reason("beaten", ours.beaten, theirs.beaten)


def _in_lives(ours: Outlook, theirs: Outlook) -> Iterator[Reason]:
    if theirs.loses - ours.loses >= _LIFE:
        yield Reason("life", ours.loses, theirs.loses)
    if 100 * (theirs.others - ours.others) >= _LIFE:
        yield Reason("their_lives", round(-100 * ours.others), round(-100 * theirs.others))


def _in_points(ours: Outlook, theirs: Outlook) -> list[Reason]:
    gained, denied = round(ours.own) - round(theirs.own), round(theirs.others) - round(ours.others)
    own = [Reason("own", round(ours.own), round(theirs.own))] * (gained >= _POINTS)
    others = [Reason("others", round(ours.others), round(theirs.others))] * (denied >= _POINTS)
    if own and theirs.loses - ours.loses >= _CHANCE:
        own.insert(0, Reason("minus", ours.loses, theirs.loses))
    elif own and ours.complete - theirs.complete >= _CHANCE and ours.complete < 100:
        own.insert(0, Reason("complete", ours.complete, theirs.complete))
    return own + others if gained >= denied else others + own


def _in_the_suit(puzzle: Puzzle, move: Move) -> Iterator[Reason]:
    """Where the two moves collect different suits, and the best move's is no longer than the other's."""
    rules, stock = puzzle.view.rules, dict(zip(SUITS, puzzle.hunch.stock, strict=False))
    hands = [kept_after(puzzle.view, made) for made in (puzzle.best.move, move)]
    ours, theirs = suits = tuple(map(rules.main_suit, hands))
    our_points, their_points = (rules.suit_points(hand)[suit] for hand, suit in zip(hands, suits, strict=True))
    if ours == theirs or any(map(rules.is_complete, hands)) or len(our_points) > len(their_points):
        return
    if stock and stock[ours] > stock[theirs]:
        yield Reason("stock", stock[ours], stock[theirs], suits=suits)
    if sum(our_points) - sum(their_points) >= _HIGHER:
        yield Reason("higher", sum(our_points), sum(their_points), suits=suits)


def _feeding(puzzle: Puzzle, move: Move, ours: Outlook, theirs: Outlook) -> Iterator[Reason]:
    """Where the move is as good for the hand, but leaves what the next player wants."""
    view, best, suit = puzzle.view, puzzle.best.move, puzzle.hunch.suit
    gain = view.rules.promise(kept_after(view, best)) - view.rules.promise(kept_after(view, move))
    as_good = gain < 0 if best.kind == "draw" else gain <= 0
    if as_good and theirs.fed - ours.fed >= _FED and best.kind not in (view.rules.way_out, "declare"):
        wanted = of_suit(without(left_on_offer(view, move), left_on_offer(view, best)), suit) if suit else ()
        yield Reason("feeds_suit" if wanted else "feeds", ours.fed, theirs.fed, in_order(wanted), (suit,) * bool(suit))


def _worded(puzzle: Puzzle, side: str, reason: Reason) -> Message:
    best, other = (number if reason.name in _COUNTS else _chance(number) for number in (reason.best, reason.other))
    suits = dict(zip(("suit", "other_suit"), (say(f"view.suits.{suit}") for suit in reason.suits), strict=False))
    key, others = f"puzzles.{side}.{reason.name}", puzzle.scenario.players - 1
    return say(key, best=best, other=other, cards=reason.cards, who=next_seat(puzzle), others=others, **suits)


def _chance(in_100: float) -> Message:
    key = {0: "none", 100: "all"}.get(int(in_100), "some")
    return say(f"puzzles.chance.{key}", number=in_100)


def _danger(puzzle: Puzzle) -> list[Message]:
    danger = rollout_of(puzzle.view.rules).danger(puzzle.view, [])
    if danger is None or puzzle.hunch.danger is None:
        return []
    return [say(f"coach.others.{danger[0]}", how_often=how_often(puzzle.hunch.danger / 100))]


def _effect(puzzle: Puzzle, rating: Rating) -> list[Message]:
    """What the move does. For one that stakes the hand as it is, also how that hand is likely to compare."""
    view, kind = puzzle.view, rating.move.kind
    lines = describe_effect(view, rating.move)
    if kind == "challenge" and rating.outlook:
        lines.append(say("puzzles.contest", chance=_chance(rating.outlook.scores)))
    elif kind == "pass" and view.phase == "answer" and puzzle.is_late:
        lines.append(say("puzzles.total", total=view.totals[view.seat] + view.rules.value(view.hand)))
    elif kind == view.rules.way_out and rating.right and puzzle.hunch.ready <= _UNREADY:
        lines.append(say("puzzles.unready", others=puzzle.scenario.players - 1))
    elif kind == view.rules.way_out:
        lines += _danger(puzzle)
    return lines


def why_best(puzzle: Puzzle) -> list[Message]:
    reasons = reasons_against(puzzle, puzzle.rival)
    return [*_effect(puzzle, puzzle.best), *(_worded(puzzle, "for", reason) for reason in reasons[:1])]


def why_not(puzzle: Puzzle, rating: Rating) -> list[Message]:
    """It does not name the best move, so it can be said while the learner is still looking."""
    reasons = reasons_against(puzzle, rating)
    causes, results = ([reason for reason in reasons if (reason.name in CAUSES) == cause] for cause in (True, False))
    lines = [_worded(puzzle, "against", reason) for reason in causes[:1] + results[:1]]
    return [*_effect(puzzle, rating), *(lines or [say("puzzles.against.overall")])]


def hint(puzzle: Puzzle) -> list[Message]:
    """A question to ask oneself, and the facts that bear on it."""
    view, themes = puzzle.view, puzzle.themes
    lines = [say(f"puzzles.themes.{themes[0]}.hint", who=next_seat(puzzle))]
    if view.phase in ("turn", "discard"):
        lines.append(describe_hand(view, view.hand, view.rules.main_suit(view.hand)))
    if "defence" in themes and puzzle.hunch.suit:
        return [
            *lines,
            say("coach.others.collects", who=next_seat(puzzle), suit=say(f"view.suits.{puzzle.hunch.suit}")),
        ]
    return lines + (_danger(puzzle) if {"stop", "answer"} & {*themes} else [])
