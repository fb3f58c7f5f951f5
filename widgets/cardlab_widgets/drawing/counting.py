"""Counting a hand that has been shown, one card after another."""

from itertools import accumulate

from cardlab.cards import Card, Cards, without
from cardlab.rules.base import Rules
from cardlab.text.messages import numeral
from cardlab_widgets.core.scene.board import Face
from cardlab_widgets.drawing.board import hand_faces, mark


def counted(rules: Rules, hand: Cards, value: float) -> dict[Card, int]:
    """The cards that make up `value`, and what each adds. If it is not a sum of cards, they all count and add 0."""
    if not value:
        return {}
    if rules.value(hand) == value:
        return rules.counting(hand)
    for suit, points in rules.suit_points(hand).items():  # an empty stock can change how hands are counted
        cards = [card for card in hand if card.suit == suit] + [card for card in hand if card in rules.jokers]
        if sum(points) == value and len(points) == len(cards):
            return dict(zip(cards, points, strict=True))
    return dict.fromkeys(hand, 0)


def running_totals(hand: Cards, shares: dict[Card, int], value: float) -> list[float]:
    """The count after each card. It always ends on `value`."""
    return [*accumulate(shares.get(card, 0) for card in hand[:-1]), value]


def being_counted(rules: Rules, hand: Cards, count: int) -> list[Face]:
    """A hand that is being added up: `count` cards show their points, and those that do not count are dimmed."""
    cards, points = hand_faces(rules, hand), rules.counting(hand)
    for card in list(points)[:count]:
        face = cards[hand.index(card)]
        if points[card] >= 0:
            face["mark"] = "lit"
        if any(points.values()):
            face["note"] = "+" * (points[card] >= 0) + numeral(points[card])
    suits = [card.suit for card in hand if card.suit]
    kept = points or [card for card in hand if card.suit in (max(suits, key=suits.count), "")]
    mark(cards, without(hand, kept), "dim")
    return cards
