"""Cards named in a lesson's words, such as Q♥, drawn as the small chips that the widgets use."""

import re

from cardlab.art import definitions
from cardlab.text.catalogue import section

_SUITS = {"♠": "S", "♥": "H", "♣": "C", "♦": "D"}
_CARD = "(10|[2-9AKQJ])([♠♥♣♦])"
_HAND = re.compile(rf"(?<![A-Za-z0-9]){_CARD}(?: {_CARD}){{0,4}}[.,;:?。，、；：？！]?")  # these stay on one line


def _chip(card: re.Match[str]) -> str:
    rank, suit, words = card[1], _SUITS[card[2]], section("view")
    name = words["card"].format(rank=words.get(f"ranks.{rank}", rank), suit=words[f"suits.{suit}"])
    path = re.sub(r' id="[^"]*"', "", definitions(f'href="#cl-suit-{suit}"'))
    # The suit's own character is kept, for when only a heading's text is read.
    picture = f'<svg viewBox="0 0 100 100" aria-hidden="true"><desc>{card[2]}</desc>{path}</svg>'
    return f'<span class="site-chip" data-suit="{suit}" role="img" aria-label="{name}">{rank}{picture}</span>'


def with_chips(html: str) -> str:
    """`html` is text that has been escaped, with no tags in it."""
    return _HAND.sub(lambda hand: f'<span class="site-hand">{re.sub(_CARD, _chip, hand[0])}</span>', html)
