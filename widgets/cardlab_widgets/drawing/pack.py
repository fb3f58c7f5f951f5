"""The whole pack, laid out to be tapped."""

from cardlab.cards import SUITS, Cards
from cardlab.rules.base import Rules
from cardlab.text.messages import say
from cardlab_widgets.core.scene.board import Row, faces
from cardlab_widgets.drawing.board import mark


def draw_pack(rules: Rules, taken: Cards) -> list[Row]:
    """A row for each suit and one for any jokers, with the `taken` cards dimmed."""
    rows = []
    for suit in (*SUITS, ""):
        if cards := faces(card for card in rules.pack if card.suit == suit):
            mark(cards, taken, "dim")
            rows.append(Row(zone="pack", label=say(f"view.suits.{suit or 'J'}"), cards=cards))
    return rows
