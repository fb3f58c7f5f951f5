"""Working out which skill a task practises. Its author gives only cards, so this goes by clues.

A clue is the kind of question, such as "points"; the identifier of a rule that the engine used to answer it; a house
rule that is in force, as "with-take-five"; or one of the features of the cards that are named below.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from cardlab import Game
from cardlab.cards import Cards
from cardlab.rules.base import Rules
from cardlab.text.catalogue import read_entries, section
from cardlab.text.messages import Message, say

Clues = Iterable[str | None]
_TABLE = Path(__file__).with_name("clues.toml")


def skill_title(skill: str) -> Message:
    """The skill, in one sentence."""
    return say(f"drills.{skill}" if skill in section("drills") else f"review.rules.{skill}")


def skill_for(rules: Rules, clues: Clues) -> str:
    """Empty in a game that has no drills."""
    found = {*clues, *(f"with-{name.replace('_', '-')}" for name in rules.house_rules())}
    for key, ways in read_entries(_TABLE).items():
        game, _, skill = key.partition(".")
        if game == rules.name and any(found.issuperset(way.split()) for way in ways):
            return skill
    return ""


def _true(features: dict[str, object]) -> Iterator[str]:
    return (name for name, present in features.items() if present)


def joker_clues(rules: Rules, cards: Cards) -> Clues:
    jokers = sum(card in rules.jokers for card in cards)
    return _true({"joker": jokers, "two-jokers": jokers > 1})


def hand_clues(rules: Rules, hand: Cards) -> Clues:
    suits = Counter(card.suit for card in hand)
    features: dict[str, object] = {
        "honours": any(card.rank in ("A", "K", "Q", "J") for card in hand),
        "one-rank": len({card.rank for card in hand}) == 1,
        "mixed-suits": len(suits) > 1,
        "not-longest": len(rules.counting(hand)) < max(suits.values()),
    }
    return [rules.explain_value(hand).rule, *joker_clues(rules, hand), *_true(features)]


def turn_clues(game: Game) -> Clues:
    """What is special about the turn that is about to be taken."""
    state = game.state
    features: dict[str, object] = {
        "opening": state.phase == "discard" and state.event is None,
        "no-layout": not state.layout,
        "full-layout": len(state.layout) == game.rules.layout_places,
        "no-stock": not state.stock,
        "last-lap": state.ender is not None,
        "challenge": state.phase == "answer",
    }
    return _true(features)


def result_clues(game: Game, seat: int | None = None) -> Clues:
    """The rules that scored one seat, or the whole round. There are none while the round goes on."""
    if not (result := game.result):
        return []
    steps = [step for step in result.steps if seat is None or seat in step.seats or not step.seats]
    return [result.reason, *(step.message.rule for step in steps), *_true({"went-out": seat == game.state.ender})]
